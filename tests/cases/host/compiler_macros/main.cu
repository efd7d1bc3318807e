// Both sides see the host compiler's macros, and count __COUNTER__ alike.
#include <cstdio>
#include <cstring>
#include <map>
#include <thread>
#include <variant>

#define QUOTE(...) #__VA_ARGS__
#define VALUE(...) QUOTE(__VA_ARGS__)
#define MACROS                                                                                     \
  VALUE(__clang__ __clang_major__ __llvm__ __CUDA__ __NVPTX__ __GNUC__ __GNUC_MINOR__ __VERSION__  \
            __OPTIMIZE__ __NO_INLINE__ _OPENMP _REENTRANT __SSE4_2__ __GXX_RTTI __FAST_MATH__      \
                __cplusplus __cpp_static_call_operator BY_HAND)

#ifdef __clang__
typedef double real;
#else
typedef float real;
#endif

__global__ void look(char *text, real *number) {
  const char seen[] = MACROS;
  for (unsigned i = 0; i < sizeof seen; i++)
    text[i] = seen[i];
  number[1] = 2.5;
}

#define TICKET() __COUNTER__
#define TAKER(name, first)                                                                         \
  __device__ int name() { return 10 * first + __COUNTER__; }
TAKER(one, __COUNTER__)
TAKER(two, 0)
__device__ int three() {
  int sum = 0;
#pragma unroll
  for (int i = 0; i < 1; i++)
    sum += TICKET() + threadIdx.x;
#if 0
  sum += __COUNTER__;
#endif
  return sum;
}
constexpr int next = __COUNTER__;
template <int N> __global__ void count() { printf("%d %d %d %d %d\n", one(), two(), three(), N, __COUNTER__); }

int main() {
  char *text;
  real *number;
  cudaMallocManaged(&text, 1000);
  cudaMallocManaged(&number, 32);
  look<<<1, 1>>>(text, number);
  count<next><<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%s %g %d\n", strcmp(text, MACROS) ? text : "same", (double)number[1], __COUNTER__);
}
