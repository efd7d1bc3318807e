// malloc and free in kernels: blocks are distinct, outlive a launch, run out, and merge when freed.
#include <cstdio>
#include <cstdlib>

const int Threads = 256, HeapSize = 1 << 20;

__device__ int wordsOf(int thread) { return 1 + thread * 37 % 300; }

__global__ void allocate(int **blocks) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int *block = blocks[t] = (int *)malloc(wordsOf(t) * sizeof(int));
  for (int i = 0; block && i < wordsOf(t); i++)
    block[i] = t;
}

__global__ void release(int **blocks, int *intact) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  bool is_intact = blocks[t] && (size_t)blocks[t] % 16 == 0;
  for (int i = 0; is_intact && i < wordsOf(t); i++)
    is_intact = blocks[t][i] == t;
  atomicAdd(intact, is_intact);
  free(blocks[t]);
}

__global__ void exhaust() {
  void *most = malloc(HeapSize - 1024);
  void *more = malloc(HeapSize / 2);
  printf("nearly all: %d, more: %d, absurd: %d\n", most != nullptr, more != nullptr,
         malloc(~size_t(0)) != nullptr);
  free(most);
  free(more);
}

int main() {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, HeapSize);
  int **blocks, *intact, count = 0;
  cudaMalloc(&blocks, Threads * sizeof *blocks);
  cudaMalloc(&intact, sizeof count);
  cudaMemset(intact, 0, sizeof count);
  for (int round = 0; round < 20; round++) {
    allocate<<<Threads / 32, 32>>>(blocks);
    release<<<Threads / 32, 32>>>(blocks, intact);
  }
  cudaMemcpy(&count, intact, sizeof count, cudaMemcpyDeviceToHost);
  printf("intact: %d\n", count);
  exhaust<<<1, 1>>>();
  printf("status: %d\n", cudaDeviceSynchronize());
  cudaFree(blocks);
  cudaFree(intact);
}
