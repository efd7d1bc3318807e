// Blocks whose rows have one thread. Each thread must run once, and know its place.
#include <cstdio>

__global__ void count(int *counts, int waits) {
  __shared__ int places[64];
  int rank = threadIdx.y + blockDim.y * threadIdx.z, size = blockDim.x * blockDim.y * blockDim.z;
  atomicAdd(counts, 1);
  places[rank] = threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z + 1000 * (blockIdx.x + blockIdx.y * gridDim.x);
  if (waits) {
    __syncthreads();
    atomicAdd(counts + 1, places[size - 1 - rank]);
    atomicAdd(counts + 2, __shfl_xor_sync(0xff, rank * rank, 1) * rank);
  }
}

int main() {
  int *counts, found[3];
  cudaMalloc(&counts, sizeof found);
  for (dim3 block : {dim3(1, 8), dim3(1, 1, 8), dim3(1, 4, 2)}) {
    cudaMemset(counts, 0, sizeof found);
    count<<<dim3(2, 3), block>>>(counts, 1);
    cudaMemcpy(found, counts, sizeof found, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", found[0], found[1], found[2]);
  }
  cudaFree(counts);
}
