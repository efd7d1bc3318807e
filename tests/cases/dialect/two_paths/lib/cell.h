#pragma once
struct Cell {
  int value;
};
__device__ inline int twice(Cell c) { return 2 * c.value + threadIdx.x; }
