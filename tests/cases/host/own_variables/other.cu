#include "shared.cuh"
#include <cstdio>

__global__ void show_other() { printf("other: %d\n", factor); }

void run_other(int value) {
  cudaMemcpyToSymbol(factor, &value, sizeof value);
  show_other<<<1, 1>>>();
}
