// Under -ftz=true a float that is too small to be normal becomes zero. Under -ftz=false it stays,
// even with --use_fast_math.
#include <cstdio>

__global__ void divide(float *values) { values[2] = values[0] / values[1]; }

int main() {
  float values[3] = {0x1p-120f, 0x1p10f, 1}, *device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  divide<<<1, 1>>>(device);
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
  printf("%a\n", values[2]);
}
