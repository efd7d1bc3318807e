// The host and a kernel count in one managed variable, with no wait between them.
#include <cstdio>

const int Rounds = 200;

__global__ void count(int *total) {
  for (int i = 0; i < Rounds; i++)
    atomicAdd_system(total, 1);
}

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof *total);
  *total = 0;
  count<<<8, 64>>>(total);
  for (int i = 0; i < 10000 * Rounds; i++)
    __atomic_fetch_add(total, 1, __ATOMIC_RELAXED);
  cudaDeviceSynchronize();
  printf("%d\n", *total / Rounds);
  cudaFree(total);
}
