// Device and shared variables are handed down as parameters.
__device__ int total;
__device__ void add() {
  __shared__ int part[4];
  total += part[1];
}
__global__ void k() { add(); }
