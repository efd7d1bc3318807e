// Code that nvcc takes and clang does not.
#include <cstdio>
#include <omp.h>

#define LANE(result) asm("mov.u32 %0, %laneid; mad.lo.u32 %0, %0, %1, %2;" : "=r"(result) : "r"(1) "r"(0))

__device__ int declared(int);
int declared(int x) { return x + 1; }

struct Pair {
  __host__ __device__ int sum() const;
  int a, b;
};
int Pair::sum() const { return a + b; }

template <class T> __device__ T special(T) { return 0; }
template <> int special(int x) { return x; }

__host__ __device__ inline int onlyForTheHost() { return fflush(nullptr); }

struct Cell {
  int value = 0;
};

template <class T> struct Scaler {
  template <int By> __device__ static T scaled(T x) { return x * By; }
};
template <class T> __device__ T twice(T x) { return Scaler<T>::scaled<2>(x); }

struct Shadowing {
  using Scaler = Scaler<int>;
};

__global__ void lenient(int *out, int choice) {
  extern __shared__ int sized[2];
  __device__ __shared__ int both;
  __shared__ Cell cells[2];
  both = sized[1] = cells[1].value = 1;
  int lane;
  LANE(lane);
#pragma unroll
  out[0] = both + lane;
#pragma unroll 0
  for (int i = 1; i < 2; i++)
    out[i] = declared(sized[1]);
  out[2] = Pair{cells[1].value, 2}.sum();
  switch (choice) {
  case 0:
    int skipped = 9;
    out[3] = skipped;
    break;
  default:
    skipped = 4;
    out[3] = skipped;
  }
  out[4] = special(5) + twice(50);
}

int main(int count, char **) {
  int *d, h[count + 4] = {0};
  cudaMalloc(&d, 5 * sizeof *d);
  lenient << <1, 1, 8 >> >(d, count);
  cudaMemcpy(h, d, 5 * sizeof *d, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d %d, line %d\n", h[0], h[1], h[2], h[3], h[4], __LINE__);
  printf("%d %d\n", omp_in_parallel(), onlyForTheHost());
}
