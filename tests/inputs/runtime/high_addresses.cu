// Intel's GPUs have global addresses whose top bits are all set. Those must not be taken for a tag.
#include <cstdio>
#include <initializer_list>

__constant__ int table[4] = {5, 6, 7, 8};

__global__ void classify(unsigned long long address, unsigned long long *out) {
  __shared__ int shared;
  int own = 1;
  shared = 2;
  const int *pointers[] = {reinterpret_cast<const int *>(address), &shared, &own, table + 1};
  const int *chosen = pointers[blockIdx.x];
  out[2 * blockIdx.x] = blockIdx.x == 3 || __isGlobal(chosen) == (blockIdx.x == 0);
  out[2 * blockIdx.x + 1] = blockIdx.x ? *chosen : reinterpret_cast<unsigned long long>(chosen + 1);
}

int main() {
  unsigned long long *device, results[8];
  cudaMalloc(&device, sizeof results);
  for (unsigned long long address : {0x00007f0012345600ull, 0xffff800012345600ull}) {
    classify<<<4, 1>>>(address, device);
    cudaMemcpy(results, device, sizeof results, cudaMemcpyDeviceToHost);
    for (unsigned long long result : results)
      printf(" %llx", result);
    puts("");
  }
  cudaFree(device);
}
