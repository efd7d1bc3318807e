// A header with #pragma once is one header, by whichever path it is reached.
#include <lib/sub/grid.h>

#include <cstdio>
#include <lib/cell.h>

__global__ void show(Cell cell) { printf("%d\n", twice(cell)); }

int main() {
  show<<<1, 1>>>(Cell{3});
  return cudaDeviceSynchronize();
}
