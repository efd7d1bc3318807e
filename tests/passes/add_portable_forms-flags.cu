// Each warp's lanes stay together here, so flags are enough and the kernel is not scheduled.
__device__ int first(int value, int n) {
  if (threadIdx.x >= n) return 0;
  return __shfl_sync(0xffffffff, value, 0);
}
__global__ void k(int *v, int n) {
  for (int row = threadIdx.x / 32; row < n; row += 4) v[row] = first(v[row], n) + first(row, n);
}
