// A null pointer stays null as it passes between memory spaces and integers, also on devices where
// the first private or shared variable has the address 0.
#include <cstdint>
#include <cstdio>

struct Counter {
  int *count;
  __device__ Counter(int *count = nullptr) : count(count) {}
  __device__ void raise() { if (count) ++*count; }
};

__device__ int *nothing(int *calls) { ++*calls; return nullptr; }

__global__ void from_default(int *out, int n) {
  int first[2] = {10, 20}, calls = 0;
  Counter counters[3];
  counters[n].count = &first[n];
  counters[2].count = nothing(&calls);
  for (int i = 0; i <= 2 * n; i++) counters[i].raise();
  out[0] = first[0] * 1000 + first[1] * 10 + calls;
}

__global__ void through_integer(int *out, int n) {
  __shared__ int cell;
  cell = 5;
  int *none = (int *)((uintptr_t)(n > 1 ? &cell : nullptr) & ~uintptr_t(3));
  int *some = (int *)((uintptr_t)(n > 0 ? &cell : nullptr) & ~uintptr_t(3));
  out[1] = (none == nullptr) * 100 + (some != nullptr) * 10 + *some;
}

int main() {
  int *out, found[2];
  cudaMalloc(&out, sizeof found);
  from_default<<<1, 1>>>(out, 1);
  through_integer<<<1, 1>>>(out, 1);
  cudaMemcpy(found, out, sizeof found, cudaMemcpyDeviceToHost);
  printf("%d %d\n", found[0], found[1]);
  return cudaFree(out);
}
