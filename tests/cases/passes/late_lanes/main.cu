// Kernels in which a lane could come late to a warp operation, and none does: nothing may trap.
#include "../expect.cuh"

const unsigned All = 0xffffffff;

__device__ int warpSum(int value) {
  for (int step = 16; step; step /= 2)
    value += __shfl_xor_sync(All, value, step);
  return value;
}

// The lanes past the end are in the mask, and then exit.
__global__ void tail(int *out, int n) {
  for (int round = 0; round < 3; round++)
    if (round * blockDim.x + threadIdx.x < n)
      out[round * blockDim.x + threadIdx.x] = __popc(__ballot_sync(All, 1));
}

// Whole warps skip rows, and stay for different numbers of rounds.
__global__ void rows(int *out, const int *lengths) {
  for (int row = threadIdx.x / 32; row < 8; row += blockDim.x / 32) {
    int sum = 0;
    for (int i = 0; i < lengths[row]; i++) {
      sum += warpSum(i + 1);
      __syncwarp();
    }
    out[row] = warpSum(sum) / 32;
  }
}

// The mask is exact, and is worked out once.
__global__ void balloted(int *out, const int *lengths) {
  int calls = 0;
  for (int round = 0; round < 4; round++) {
    bool takes_part = lengths[threadIdx.x % 8] > round;
    unsigned mask = __ballot_sync(All, takes_part);
    if (takes_part)
      out[threadIdx.x] += __reduce_add_sync((calls++, mask), 1);
  }
  out[threadIdx.x] += 1000 * calls;
}

// Half a warp waits for the other to exit, which first does some work of its own.
__global__ void halves(int *out) {
  if (threadIdx.x < 16) {
    out[threadIdx.x] = __reduce_add_sync(All, 1);
  }
  out[threadIdx.x] += __reduce_add_sync(threadIdx.x < 16 ? 0xffff : 0xffff0000, 2);
}

// The mask is too wide, but a barrier shows that nobody means to come.
__global__ void careless(int *out, const int *lengths) {
  for (int round = 0; round < 3; round++) {
    if (lengths[threadIdx.x % 8] > round)
      out[threadIdx.x] += __shfl_sync(All, 1, threadIdx.x);
    __syncthreads();
    if (round == lengths[7])
      break;
  }
}

int main() {
  static const int lengths[8] = {2, 0, 3, 1, 0, 1, 3, 2};
  int *device = zeros(), *out = zeros();
  cudaMemcpy(device, lengths, sizeof lengths, cudaMemcpyHostToDevice);
  tail<<<1, 64>>>(out, 74);
  expect("tail", out, 96, [](int i) { return i < 64 ? 32 : i < 74 ? 10 : 0; });
  rows<<<1, 96>>>(out = zeros(), device);
  expect("rows", out, 8, [](int row) { return 16 * lengths[row] * (lengths[row] + 1); });
  balloted<<<1, 64>>>(out = zeros(), device);
  expect("balloted", out, 64, [](int i) {
    const int sums[] = {0, 24, 40, 48};
    return sums[lengths[i % 8]] + 1000 * lengths[i % 8];
  });
  halves<<<1, 32>>>(out = zeros());
  expect("halves", out, 32, [](int i) { return i < 16 ? 48 : 32; });
  careless<<<1, 32>>>(out = zeros(), device);
  expect("careless", out, 32, [](int i) { return lengths[i % 8]; });
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
