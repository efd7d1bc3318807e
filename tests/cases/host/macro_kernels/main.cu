// Kernels and lambdas from macros whose uses each need an edit of their own.
#include <cstdio>

#define CAT_(a, b) a##b
#define CAT(a, b) CAT_(a, b)
#define UNWRAP(...) __VA_ARGS__

#define KERNEL(name, parameters, ...)                                                              \
  __global__ void name parameters { __VA_ARGS__ }
#define UNARY(name, T, x, result) KERNEL(CAT(name, T), (int *out, T x), *out = result;)
#define FOR_TYPES(name, x, result) UNARY(name, int, x, result) UNARY(name, float, x##f, x##f * 2)
FOR_TYPES(add_, a, a + 1)
FOR_TYPES(sub_, b, b - 1)

#define OPERATIONS(X) X(plus, +, left) X(minus, -, first) X(times, *, factor)
#define BINARY(name, op, x) KERNEL(name##Kernel, (int *out, int x, int y), *out = x op y;)
OPERATIONS(BINARY)

#define BOTH(body) __global__ void narrow(int *out, char x) body __global__ void broad(int *out, long x) body
BOTH({ *out = sizeof x; })

#define PAIR int *out, int twice
#define WITH(name, first, second) __global__ void name(first, second)
#define DEFINE_plain(name, ...) WITH(name, __VA_ARGS__) { *out = 2 * twice; }
#define DEFINE(kind, name) DEFINE_##kind(name, PAIR)
DEFINE(plain, doubled)
DEFINE(plain, again)

#define IGNORING(name, ...) __global__ void name(int *out __VA_OPT__(,) __VA_ARGS__) { *out = 9; }
IGNORING(none)
IGNORING(some, int, float)

#define BEGIN(name) __global__ void name(int *out) {
#define END }
BEGIN(split)
*out = 7 + threadIdx.x;
END

template <class F> __global__ void run(int *out, F f) { *out = f(); }
#define RUN(value) run<<<1, 1>>>(d, [=] __device__() { return value; }), report()
#define RUN_BOTH(first, second) RUN(first), RUN(second)
#define NEGATED(n, m) run<<<1, 1>>>(d, [=, negative = -n] __device__() { return negative + m; }), report()

static int *d;
static void report() {
  int value = 0;
  cudaMemcpy(&value, d, sizeof value, cudaMemcpyDeviceToHost);
  printf(" %d", value);
}
#define launch(kernel, ...) kernel<<<1, 1>>>(d, ##__VA_ARGS__), report()

__global__ void older(int *out) { *out = 1; }
__global__ void newer(int *out) { *out = 2; }

int main() {
  cudaMalloc(&d, sizeof *d);
  launch(add_int, 1), launch(add_float, 2), launch(sub_int, 4), launch(sub_float, 5);
  launch(plusKernel, 5, 3), launch(minusKernel, 5, 3), launch(timesKernel, 5, 3);
  launch(narrow, 0), launch(broad, 0), launch(doubled, 3), launch(again, 4), launch(split);
  launch(none), launch(some, 1, 2);
  puts("");
  int n = 1, m = 20;
  char c = 3;
  RUN_BOTH(n, m + c);
  RUN_BOTH(c, 4);
  NEGATED(-m, n);
  printf(" %d", m);
  launch(older), launch(newer);
  puts("");
}
#define older newer
