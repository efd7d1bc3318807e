// Macros that stand for a #pragma, in device code and in code that the host shares.
#include <cstdio>

#define UNROLL #pragma unroll
#define TWICE 2
#define UNROLL_TWICE # pragma unroll \
  TWICE // a comment

__host__ __device__ int sum(int n) {
  int total = 0;
  UNROLL
  for (int i = 0; i < 4; i++) total += i * n;
  return total;
}

__global__ void show(int n) {
  int product = 1;
  UNROLL_TWICE
  for (int i = 1; i <= n; i++) product *= i;
  printf("%d %d\n", sum(n), product);
}

int main() {
  printf("%d\n", sum(5));
  show<<<1, 1>>>(5);
  return cudaDeviceSynchronize();
}
