// To nvcc, __host__ and __device__ take no part in overloading. And it is lax about pointers.
#include <cstdio>

#define ON_DEVICE __device__
#define LOW_BITS(p) ((unsigned)(p) & 3)

struct Defaulted {
  ON_DEVICE Defaulted() = default;
  __host__ Defaulted(const Defaulted &) = default;
  int value;
};
struct HostBuilt {
  HostBuilt() {}
  int value;
};

__device__ short narrow(int x) { return x + threadIdx.x; }
long long wide(int x) { return x; }

int late(int x);
__device__ int late(int x) { return x + 1; }

__device__ int overloaded(int);
int overloaded(float) { return 20; }
int overloaded(int) { return 10; }

#ifdef __CUDA_ARCH__
#define THIS_SIDE __device__
#else
#define THIS_SIDE
#endif
THIS_SIDE int either(int x) { return x + 30; }

struct Tiny {
  __host__ __device__ operator float() const { return 1; }
  __host__ __device__ operator int() const { return 1; }
};
THIS_SIDE inline Tiny operator-(Tiny a, Tiny) { return a; }
inline Tiny difference(Tiny a, Tiny b) { return a - b; }

template <class T> __global__ void pick(T *out) { *out = 1; }
template <> void pick(int *out) { *out = 2; }

__global__ void show(int *out, Defaulted given) {
  __shared__ HostBuilt built;
  built.value = 3;
  Defaulted copy = given;
  decltype(wide(1)) sum = built.value + copy.value + sizeof(wide(2));
  _Pragma("unroll") _Pragma("unroll 2") for (int i = 0; i < 2; i++) sum += late(i);
  printf("%d %lld %d %d\n", *out, sum, narrow(5), overloaded(1));
  printf("%d %d %d\n", out > 0 && out != '\0', LOW_BITS((char *)out + 1), int((char *)out + 2) & 3);
#pragma unroll
#ifdef NEVER_DEFINED
#endif
}

int main() {
  int *d;
  cudaMalloc(&d, sizeof *d);
  Defaulted given;
  given.value = 4;
  pick<<<1, 1>>>(d);
  show<<<1, 1>>>(d, given);
  cudaDeviceSynchronize();
  printf("%zu %d %d\n", sizeof(narrow(1)), either(1), overloaded(1.f));
}
