// All work-items must reach the barrier, so the early return becomes a flag.
__global__ void k(int *v, int n) {
  if (threadIdx.x >= n) return;
  __syncthreads();
  *v = 1;
}
