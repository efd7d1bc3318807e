// A device variable starts with the device's addresses, also where it holds them as numbers.
#include <cstdint>
#include <cstdio>

__device__ char pool[16];
__device__ uintptr_t start = (uintptr_t)pool;
__device__ char *fourth = pool + 3;

__global__ void show() { printf("%d %d\n", start == (uintptr_t)pool, (int)(fourth - (char *)start)); }

int main() {
  show<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
