// A library's header defines a device variable, and declares what assert() calls.
#include "shared.cuh"
#include <cstdio>

void run_other(int value);

__global__ void show(int limit) {
  if (factor > limit)
    __assertfail("too large", "main.cu", 9, "show", sizeof(char));
  printf("main: %d\n", factor);
}

int main() {
  int value = 3;
  cudaMemcpyToSymbol(factor, &value, sizeof value);
  run_other(4);
  show<<<1, 1>>>(3);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  show<<<1, 1>>>(2);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
