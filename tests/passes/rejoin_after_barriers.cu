// Threads part ways after a barrier, under a uniform condition.
__global__ void k(int *v, int n) {
  if (n) {
    __syncthreads();
    if (threadIdx.x) *v = 1;
  }
}
