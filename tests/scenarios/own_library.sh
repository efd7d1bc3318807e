#!/bin/bash
# A program's own copy of a template library wins where -I finds it, although, like NVIDIA's, its
# files call themselves system headers and include each other many times.
mkdir -p cccl/cub cccl/cuda
header() { printf '#pragma once\n#pragma GCC system_header\n%s\n' "$2" >"cccl/$1"; }
header cub/twice.cuh 'namespace cub { __device__ inline int twice(int n) { return 2 * n; } }'
header cuda/atomic '#include <cub/twice.cuh>'
header cub/cub.cuh $'#include <cub/twice.cuh>\n#include <cuda/atomic>'
cat >main.cu <<'END'
#include <cub/cub.cuh>
__global__ void show() { printf("%d\n", cub::twice(21)); }
int main() { show<<<1, 1>>>(); return cudaDeviceSynchronize(); }
END
"$CUDA2CL" nvcc -Icccl main.cu -o program
expect_status 0 ./program
expect_text 42
