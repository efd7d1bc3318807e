// Reductions by five shuffles give each lane the bits that the shuffles would, wherever it looks at them.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

const unsigned All = 0xffffffff;
const int Most = 1024;

// Each use has its own copy, so that one use does not decide for another.
template <int Use> __device__ float sum_down(float value) {
  for (int offset = warpSize / 2; offset > 0; offset >>= 1) value += __shfl_down_sync(All, value, offset);
  return value;
}
__device__ int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }

__global__ void first_lanes(float *x) {
  float total = sum_down<0>(x[rank()]) * 2;
  int lane = threadIdx.x & 31;
  if (lane == 0) x[rank()] = total;
}
__global__ void every_lane(float *x) { x[rank()] = sum_down<1>(x[rank()]); }
__global__ void second_lane(float *x) {
  float total = sum_down<2>(x[rank()]);
  if (threadIdx.x % 32 == 1) x[rank()] = total;
}
__global__ void sixteenth_lanes(float *x) {
  float total = sum_down<3>(x[rank()]);
  if (threadIdx.x % 16 == 0) x[rank()] = total;
}
__global__ void next_round(float *x, int rounds) {
  float total = 0;
  for (int i = 0; i < rounds; i++) {
    x[rank()] += total;
    total = sum_down<4>(x[rank()]);
  }
}
__global__ void broadcast(float *x) { x[rank()] = __shfl_sync(All, sum_down<5>(x[rank()]), 0); }
__global__ void early_return(float *x) {
  float total = sum_down<6>(x[rank()]);
  if (threadIdx.x % warpSize) return;
  x[rank()] = total;
}
__global__ void twice(float *x) {
  float total = sum_down<8>(sum_down<7>(x[rank()]));
  if (!(threadIdx.x % 32)) x[rank()] = total;
}
__global__ void odd_warps(float *x) {
  if (rank() / 32 % 2 == 0) return;
  float value = x[rank()];
  for (int mask = 16; mask; mask /= 2) value = __shfl_xor_sync(All, value, mask) + value;
  x[rank()] = value;
}
__global__ void extremes(float *x) {
  float high = x[rank()];
  int low = int(high);
  high = fmaxf(high, __shfl_xor_sync(All, high, 16));
  high = fmaxf(high, __shfl_xor_sync(All, high, 8));
  high = fmaxf(high, __shfl_xor_sync(All, high, 4));
  high = fmaxf(high, __shfl_xor_sync(All, high, 2));
  high = fmaxf(high, __shfl_xor_sync(All, high, 1));
  for (int mask = 16; mask >= 1; mask = mask / 2) low = min(low, __shfl_xor_sync(All, low, mask));
  x[rank()] = high - low;
}

typedef std::vector<float> Values;
template <class Combine> Values ladder(Values x, bool goes_down, Combine combine) {
  for (int distance = 16; distance; distance /= 2) {
    Values old = x;
    for (size_t i = 0; i < x.size(); i++)
      x[i] = combine(old[i], old[!goes_down ? i ^ distance : i % 32 + distance < 32 ? i + distance : i]);
  }
  return x;
}
Values sums(Values x, bool goes_down = true) { return ladder(x, goes_down, [](float a, float b) { return a + b; }); }

int main() {
  float *on_device;
  cudaMalloc(&on_device, Most * sizeof(float));
  for (dim3 block : {dim3(256), dim3(64, 5), dim3(48, 2)}) {
    Values x(block.x * block.y), found = x;
    for (size_t i = 0; i < x.size(); i++) x[i] = (int(i * 2654435761u % 2001) - 1000) * 1.37f;
    Values down = sums(x), down_twice = sums(down), across = sums(x, false), whole = x;
    for (float &value : whole) value = int(value);
    Values high = ladder(x, false, [](float a, float b) { return std::max(a, b); });
    Values low = ladder(whole, false, [](float a, float b) { return std::min(a, b); });
    printf("%u x %u:", block.x, block.y);
    auto check = [&](auto launch, auto wanted) {
      cudaMemcpy(on_device, x.data(), x.size() * sizeof(float), cudaMemcpyHostToDevice);
      launch();
      cudaMemcpy(found.data(), on_device, x.size() * sizeof(float), cudaMemcpyDeviceToHost);
      int wrong = 0;
      for (size_t i = 0; i < x.size(); i++) wrong += found[i] != wanted(i, i % block.x);
      printf(" %d", wrong);
    };
#define CHECK(call, value) check([&] { call; }, [&](size_t i, size_t column) { return (void)column, value; })
    CHECK((first_lanes<<<1, block>>>(on_device)), column % 32 ? x[i] : down[i] * 2);
    CHECK((every_lane<<<1, block>>>(on_device)), down[i]);
    CHECK((second_lane<<<1, block>>>(on_device)), column % 32 == 1 ? down[i] : x[i]);
    CHECK((sixteenth_lanes<<<1, block>>>(on_device)), column % 16 ? x[i] : down[i]);
    CHECK((next_round<<<1, block>>>(on_device, 2)), x[i] + down[i]);
    CHECK((broadcast<<<1, block>>>(on_device)), down[i / 32 * 32]);
    CHECK((early_return<<<1, block>>>(on_device)), column % 32 ? x[i] : down[i]);
    CHECK((twice<<<1, block>>>(on_device)), column % 32 ? x[i] : down_twice[i]);
    CHECK((odd_warps<<<1, block>>>(on_device)), i / 32 % 2 ? across[i] : x[i]);
    CHECK((extremes<<<1, block>>>(on_device)), high[i] - low[i]);
    printf("\n");
  }
  return cudaFree(on_device);
}
