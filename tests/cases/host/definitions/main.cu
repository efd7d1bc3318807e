// Kernels, device functions and device variables in the forms that host edits have to survive.
#include <cstdio>
#include <type_traits>

__device__ void put(long long *number, int digit) { *number = *number * 10 + digit; }

__global__ void unnamed(long long *number, int, float[], void (*)(int), char = 'x') {
  put(number, 1);
}
__global__ void number(long long *number) { put(number, 2); }
__global__ void overloaded(long long *__restrict__ const number, int) { put(number, 3); }
__global__ void overloaded(long long *number, volatile float) { put(number, 4); }
extern "C" __global__ void __launch_bounds__(32) plain(long long *number) {
#define FIVE 5
#ifdef __CUDA_ARCH__
#pragma unroll
  for (int i = 0; i < 1; i++) {
#else
  if (true) {
#endif
    put(number, FIVE + threadIdx.x);
  }
}

template <int... Digits> __global__ void digits(long long *number) {
  for (int digit : {Digits...})
    put(number, digit);
}
template <class... Types> __global__ void count(long long *number, Types...) {
  put(number, sizeof...(Types));
}
template <class T, typename std::enable_if<std::is_integral<T>::value>::type * = nullptr>
__global__ void select(long long *number, T) { put(number, 4); }
template <class T, typename std::enable_if<!std::is_integral<T>::value, int>::type = 0>
__global__ void select(long long *number, T) { put(number, 5); }
template <> __global__ void count(long long *number, char) { put(number, 6); }

enum class Digit { seven = 7 };
struct stat {
  int digit;
};
namespace {
template <Digit D, char C> struct Tag {};
} // namespace
typedef struct {
  int digit;
} Untagged;
static int stat(int) { return 0; }
template <template <Digit, char> class T, Digit D> __global__ void tagged(long long *number, T<D, '>'>) {
  put(number, int(D));
}
template <class T> __global__ void field(long long *number, T holder) { put(number, holder.digit); }
__device__ int twice(int x) { return 2 * x; }
template <int (*F)(int)> __global__ void through(long long *number, const int (*)[2]) {
  put(number, F(0));
}

#define DEFINE(stem, digit)                                                                        \
  template <class T> __global__ void stem##_kernel(T *number, int) {                               \
    put(number, digit);                                                                            \
  }
DEFINE(first, 1)
DEFINE(second, 2)
#define SIGNATURE(name) __global__ void name(long long *number)
SIGNATURE(third) { put(number, 3); }
#define WHOLE(name, ...) __global__ void name(__VA_ARGS__) { put(number, digit); }
WHOLE(fourth, long long *number, int digit)
WHOLE(fifth, int digit,
      long long *number)
#define NAME fromShort
#define TYPE short
#include "each_type.inc"
#undef NAME
#undef TYPE
#define NAME fromLong
#define TYPE long
#include "each_type.inc"
#define FUNCTION(qualifier, name) qualifier int name() { return 8; }
FUNCTION(__device__, eightOnDevice)
FUNCTION(__host__, eightOnHost)

__device__ constexpr int square(int x) { return x * x; }
__device__ auto lane() { return threadIdx.x % 32; }
template <class T> __device__ auto bits(T x) { return __popc(x); }
struct Counter {
  int value;
  __device__ Counter() {}
  __device__ explicit Counter(unsigned mask) : value(__popc(mask)) { __syncthreads(); }
};
template <class T> __host__ __device__ T onlyOnDevice(T *p) { return atomicAdd(p, 0); }
__device__ Counter counter;
__constant__ int table[square(2)] = {1, 2, 3, 4}, other = 5;
namespace space {
extern __device__ int declared;
__device__ int declared = 6;
} // namespace space
__shared__ int tile[2];
__global__ void functions(long long *number) {
  counter = Counter(1);
  tile[0] = 2;
  put(number, counter.value);
  put(number, onlyOnDevice(tile));
  put(number, bits(7) + lane());
  put(number, table[3]);
  put(number, other);
  put(number, space::declared);
  put(number, eightOnDevice());
}

static long long *d;

static void report(const char *label) {
  long long number = 0;
  cudaMemcpy(&number, d, sizeof number, cudaMemcpyDeviceToHost);
  cudaMemset(d, 0, sizeof number);
  printf("%s: %lld\n", label, number);
}

int main() {
  cudaMalloc(&d, sizeof *d);
  cudaMemset(d, stat(0), sizeof *d);
  unnamed<<<1, 1>>>(d, 0, nullptr, nullptr);
  number<<<1, 1>>>(d);
  overloaded<<<1, 1>>>(d, 0);
  overloaded<<<1, 1>>>(d, 0.f);
  plain<<<1, FIVE - 4>>>(d);
  report("signatures");

  digits<1, 2><<<1, 1>>>(d);
  count<<<1, 1>>>(d, 1, 'a', 2.f);
  select<<<1, 1>>>(d, 0);
  select<<<1, 1>>>(d, 0.f);
  count<<<1, 1>>>(d, 'a');
  tagged<<<1, 1>>>(d, Tag<Digit::seven, '>'>());
  struct stat hidden = {8};
  field<<<1, 1>>>(d, hidden);
  field<<<1, 1>>>(d, Untagged{9});
  through<twice><<<1, 1>>>(d, nullptr);
  report("templates");

  first_kernel<<<1, 1>>>(d, 0);
  second_kernel<<<1, 1>>>(d, 0);
  third<<<1, 1>>>(d);
  fourth<<<1, 1>>>(d, 4);
  fifth<<<1, 1>>>(5, d);
  fromShort<<<1, 1>>>(d, 6);
  fromLong<<<1, 1>>>(d, eightOnHost() - 1);
  report("macros");

  functions<<<1, 1>>>(d);
  report("functions and variables");
  printf("implicit: %d %g %d, line %d\n", max(1, 2), sqrt(4.0), isdigit('1') != 0, __LINE__);
}
