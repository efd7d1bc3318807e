// A ladder becomes one operation, unless other lanes than the first use what a downward one gives.
__global__ void first(float *v) {
  float sum = v[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x % 32 == 0) *v = sum;
}
__global__ void all(int *v) {
  int sum = v[threadIdx.x], least = sum;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
  for (int offset = 16; offset > 0; offset /= 2) least = min(least, __shfl_xor_sync(~0u, least, offset));
  v[threadIdx.x] = sum + least;
}
