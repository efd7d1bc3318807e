// Kernels whose packs of parameters are const or restrict.
#include <cstdio>

template <int Start, class... Terms> __global__ void add(const Terms... terms) { printf("%d\n", (Start + ... + int(terms))); }
template <class... Terms> __global__ void load(const Terms *__restrict__... terms) { printf("%d\n", (0 + ... + int(*terms))); }

int main() {
  int *number, seven = 7;
  cudaMalloc(&number, sizeof seven);
  cudaMemcpy(number, &seven, sizeof seven, cudaMemcpyHostToDevice);
  add<100><<<1, 1>>>(1, 20.0f);
  add<100><<<1, 1>>>(1);
  add<100><<<1, 1>>>();
  load<<<1, 1>>>(number, number);
  return cudaFree(number);
}
