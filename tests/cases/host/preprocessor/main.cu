// The two sides of __CUDA_ARCH__, nvcc's macros, and names that only look like CUDA's.
#include "cuda_runtime.h"
#include <cstdio>
#include <cuda.h>

#if !defined(__CUDACC__) || !defined(__NVCC__) || CUDA_VERSION < 11000 || CUDART_VERSION < 11000
#error "this is not nvcc"
#endif
#ifdef NEVER_DEFINED
this branch is not C++ <<< at all, and doesn't have to be
#endif

// The host compiler takes this branch, because it reads __CUDA_ARCH__ as 0.
#if __CUDA_ARCH__ < 600
__device__ double addSlowly(double *address, double value) {
  asm("not for the host" : "=l"(address));
  return value;
}
#endif

__global__ void set(int *out, int value) { out[0] = value; }

__host__ __device__ int fill(int *out) {
#ifndef __CUDA_ARCH__
  set<<<1, 1>>>(out, 7);
  return 1;
#else
  return 2;
#endif
}
__global__ void side(int *out) { out[2] = fill(out); }

#define TWO_CALLS(p) (cudaMalloc(&p, 3 * sizeof *p), cudaMemset(p, 0, 3 * sizeof *p))

int main() {
  int *d, h[3];
  int32_t cublasCreate = uint64_t(5); // cuda.h brings stdint.h
  if (cudaMallocCount())
    TWO_CALLS(d);
  else
    cudaDeviceReset();
  int host = fill(d);
  inHeader<<<1, 1>>>(d);
  side<<<1, 1>>>(d);
  cudaMemcpyAsync(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaError_t cudaError = cudaDeviceSynchronize();
  printf("%d %d %d %d %d %d\n", h[0], h[1], h[2], host, cublasCreate, cudaError);
#define SHOW(expression) printf("%s is %d\n", #expression, expression)
  SHOW(cudaFree(d));
}
