// Compares what a kernel wrote with what the host works out.
#pragma once
#include <cstdio>

template <class Wanted> void expect(const char *title, const int *device, int count, Wanted wanted) {
  fflush(stdout);
  int got[256] = {};
  cudaError_t error = cudaGetLastError();
  cudaMemcpy(got, device, count * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; i++)
    if (error || got[i] != (int)wanted(i)) {
      printf("%s: %s, element %d is %d, not %d\n", title, cudaGetErrorName(error), i, got[i], (int)wanted(i));
      return;
    }
  printf("%s: ok\n", title);
}

inline int *zeros() {
  int *device;
  cudaMalloc(&device, 256 * sizeof(int));
  cudaMemset(device, 0, 256 * sizeof(int));
  return device;
}
