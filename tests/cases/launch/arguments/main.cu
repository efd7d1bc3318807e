// Arguments beyond the device's size limit, pointers outside any allocation, first values that
// point at each other, a launch inside another's argument, and launch bounds.
#include <cstdio>

struct Table {
  int values[3000];
};

struct Node {
  const Node *next;
  int value;
};
__device__ Node ring[2] = {{&ring[1], 10}, {&ring[0], 20}};

__global__ void __launch_bounds__(64)
    gather(int *out, Table table, const int *before, const int *null, int extra) {
  *out = table.values[1] + table.values[2999] + before[1] + (null == nullptr) + extra +
         ring[0].next->next->next->value;
}

static Table table;
static int *in, *out;

static int result() {
  int value = 0;
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

static int inner() {
  gather<<<1, 1>>>(out, table, in - 1, nullptr, 0);
  table.values[1] = 2000; // the launch has its own copy
  return result();
}

int main() {
  int first = 300;
  cudaMalloc(&in, sizeof first);
  cudaMalloc(&out, sizeof first);
  cudaMemcpy(in, &first, sizeof first, cudaMemcpyHostToDevice);
  table.values[1] = 1000;
  table.values[2999] = 40000;
  printf("first: %d\n", inner());
  gather<<<1, 1>>>(out, table, in - 1, nullptr, inner());
  printf("nested: %d\n", result());

  gather<<<1, 65>>>(out, table, in - 1, nullptr, 0);
  printf("beyond the bounds: %d\n", cudaGetLastError() != cudaSuccess);
  cudaFuncAttributes attributes;
  int grid = 0, block = 0;
  cudaFuncGetAttributes(&attributes, gather);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, gather);
  printf("largest block: %d, suggested: %d\n", attributes.maxThreadsPerBlock, block);
  printf("not a kernel: %d\n", cudaLaunchKernel((const void *)inner, 1, 1, nullptr, 0, 0) != 0);
  cudaFree(in);
  cudaFree(out);
}
