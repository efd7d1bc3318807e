// Launches in every form. Each appends one digit to a number, so a lost or a doubled one shows.
#include <cstdio>

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define LAUNCH_DEEP(digit) LAUNCH(append, d, digit)
#define HEAD append<<<1, 1>>>
#define TAIL (d, 3)
#define CONFIGURATION(grid, block) <<<grid, block>>>
#define ONE_THREAD <<< 1, 1 >>>
#define PASS(statement) statement
#define PASTED(stem, digit)                                                                        \
  stem##end<<<1,                                                                                   \
              1>>>(d, digit)

__global__ void append(long long *number, int digit = 9) { *number = *number * 10 + digit; }
template <int A, int B> __global__ void sum(long long *number) { *number = *number * 10 + A + B; }
template <class T> struct Box {
  T value;
  static const int one = 1;
};
template <class T> __global__ void unbox(long long *number, T box) {
  *number = *number * 10 + box.value.value;
}
namespace outer {
namespace inner {
__global__ void append(long long *number) { *number = *number * 10 + 7; }
} // namespace inner
} // namespace outer

struct Table {
  void (*kernels[2])(long long *, int);
  Table *self() { return this; }
};
template <class T> struct Printer;
template <class T> int operator<<(Printer<T>, int) { return 1; }
template <class T> struct Printer {
  friend int operator<< <T>(Printer<T>, int);
};

static long long *d;

static void report(const char *label) {
  long long number = 0;
  cudaMemcpy(&number, d, sizeof number, cudaMemcpyDeviceToHost);
  cudaMemset(d, 0, sizeof number);
  printf("%s: %lld\n", label, number);
}

static int launchFirst() {
  cudaLaunchConfig_t single = {1, 1};
  cudaLaunchKernelEx(&single, append, d, 1.0);
  append<<<1, 1>>>(d, 2);
  return 3;
}

int main() {
  cudaMalloc(&d, sizeof *d);
  cudaMemset(d, 0, sizeof *d);
  LAUNCH(append, d, 1);
  LAUNCH_DEEP(2);
  HEAD TAIL;
  append CONFIGURATION(1, 1)(d, 4);
  sum<2, 3> ONE_THREAD(d);
  PASS((sum<3, 3><<<1, 1>>>(d)));
  PASTED(app, 7);
  report("macros");

  sum<1, 0><<<dim3(1, 1), Box<Box<Box<int>>>::one, 0, 0>>>(d);
  sum<(4 > 3), 1 << 0><<<4 >> 2, 1 < 2 ? 1 : 2>>>(d);
  unbox<Box<Box<int>>><<<1, 1>>>(d, {{3}});
  ::append << <1, 1 >> >(d, 4);
  append /* one */ <<<1, // thread
                      1>>>
      (d, 5);
  sum<(12 >> 1), 0><<<{1, 1}, {1}>>>(d);
  outer::inner::append<<<1, 1>>>(d);
  append<<<1, Printer<int>() << 3>>>(d);
  report("spellings");

  Table table = {{append, append}};
  for (int i = 0; i < 3; i++)
    if (i == 0)
      (*table.kernels[0])<<<1, 1>>>(d, 1);
    else if (i == 1) table.self()->kernels[1]<<<1, 1>>>(d, 2);
    else (void)append<<<1, 1>>>(d, 3);
  switch (sizeof table) {
  default: append<<<1, 1>>>(d, 4);
  }
  [] { return ::append<<<1, 1>>>(d, 5); }();
  report("statements");

  append<<<1, 1>>>(d, launchFirst());
  report("within an argument");
  printf("text: %s, line %d\n", "k<<<1, 1>>>(cudaMalloc)", __LINE__);
}
