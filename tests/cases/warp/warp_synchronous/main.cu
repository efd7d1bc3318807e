// Code that counts on the lanes of a warp running in step, and the warp functions of that time.
#include <cstdio>

const int N = 96;

__device__ int warpScan(int value, volatile int *scratch) {
  int at = 2 * threadIdx.x - threadIdx.x % 32;
  scratch[at] = 0;
  at += 32;
  scratch[at] = value;
  for (int offset = 1; offset < 32; offset *= 2)
    scratch[at] += scratch[at - offset];
  return scratch[at];
}

__global__ void scan(int *out) {
  extern __shared__ int scratch[];
  out[threadIdx.x] = warpScan(threadIdx.x * 7 % 11, scratch);
}

// A warp sums a row, whose bounds two of its lanes fetch. The rows differ in length.
__global__ void rows(int *out) {
  __shared__ volatile int bounds[N / 32][2], sums[N + 16];
  int t = threadIdx.x, lane = t % 32, warp = t / 32;
  for (int row = warp; row < 7; row += N / 32) {
    if (lane < 2)
      bounds[warp][lane] = (row + lane) * (row + lane) * 9;
    int sum = 0, end = bounds[warp][1];
    for (int i = bounds[warp][0] + lane; i < end; i += 32)
      sum += i;
    sums[t] = sum;
    if (lane < 16) {
      sums[t] = sum = sum + sums[t + 16];
      sums[t] = sum = sum + sums[t + 8];
      sum = sums[t] = sum + sums[t + 4];
      sums[t] = sum = sum + sums[t + 2];
      sums[t] = sum = sum + sums[t + 1];
    }
    if (lane == 0)
      out[row] = sums[t];
  }
}

__global__ void withoutMasks(int *out) {
  int t = threadIdx.x;
  float x = t;
  x += __shfl_xor(x, 3) + __shfl_up(x, 2, 8) + __shfl_down(t, 1) + __shfl(t, 5);
  out[t] = x;
  if (t % 3 == 1)
    out[t] += __popc(__ballot(t > 40)) * 1000 + !!__any(t == 70) * 50000 + !!__all(t < 64) * 100000;
}

static void report(const char *label, int *d) {
  int h[N];
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int value : h)
    sum = sum * 1000003 + value;
  printf("%s: sum=%08x [1]=%d [70]=%d\n", label, sum, h[1], h[70]);
  cudaMemset(d, 0, sizeof h);
}

int main() {
  int *d;
  cudaMalloc(&d, N * sizeof(int));
  scan<<<1, N, 2 * N * sizeof(int)>>>(d);
  report("scan", d);
  rows<<<1, N>>>(d);
  report("rows", d);
  withoutMasks<<<1, N>>>(d);
  report("without masks", d);
  cudaFree(d);
}
