// Threads that meet from different statements, wait for each other in loops, or jump with goto.
#include <cstdio>

const int N = 96;
const unsigned FullMask = 0xffffffffu;

// One warp produces and the others consume, each in a loop of its own.
__global__ void specialised(int *out) {
  __shared__ int buffer[32];
  int t = threadIdx.x, weights[3] = {1, t, 3};
  if (t < 32) {
    for (int round = 0; round < 3; round++) {
      buffer[t] = t * t + round;
      __syncthreads();
      __syncthreads();
    }
  } else {
    for (int weight : weights) {
      __syncthreads();
      out[t] += buffer[(t + weight) % 32] * weight;
      __syncthreads();
    }
  }
}

__device__ int swapWithNeighbour(int value) {
  if (threadIdx.x % 2)
    return __shfl_xor_sync(FullMask, value, 1) + 1000;
  return __float_as_int(__shfl_xor_sync(FullMask, __int_as_float(value * 2), 1));
}

__global__ void bothArms(int *out) {
  __shared__ int slots[N];
  int t = threadIdx.x;
  if (t % 32 < 16) {
    __syncwarp();
    out[t] = slots[t + 16];
  } else {
    slots[t] = t * 3;
    __syncwarp();
  }
  out[t] += swapWithNeighbour(t);
}

// The first warps wait for a flag from the last, and then all take a lock in turn.
__global__ void waiting(int *out) {
  __shared__ int flag, lock, total;
  int t = threadIdx.x;
  if (t == 0)
    flag = lock = total = 0;
  __syncthreads();
  if (t == N - 1)
    atomicExch(&flag, 7);
  int seen = 0;
  if (t < 64)
    do
      seen = atomicAdd(&flag, 0);
    while (seen == 0);
  if (t % 32 == 0)
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
  __syncwarp();
  atomicAdd(&total, t + seen);
  __syncwarp();
  if (t % 32 == 0)
    atomicExch(&lock, 0);
  __syncthreads();
  out[t] = total + seen;
}

__global__ void jumping(int *out) {
  int t = threadIdx.x, value = t, rounds = 0;
again:
  value += __shfl_down_sync(FullMask, value, 1) % 7;
  if (++rounds <= t / 32)
    goto again;
  out[t] = value;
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
  cudaMemset(d, 0, N * sizeof(int));
  specialised<<<1, N>>>(d);
  report("specialised warps", d);
  bothArms<<<1, N>>>(d);
  report("both arms", d);
  waiting<<<1, N>>>(d);
  report("waiting", d);
  jumping<<<1, N>>>(d);
  report("goto", d);
  cudaFree(d);
}
