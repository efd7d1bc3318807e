// Launches a kernel hundreds of times, then changes each thing that a variant may have assumed.
// The host repeats every launch on its own copy of the data.
#include <cstdio>
#include <cstring>
#include <vector>

const int Size = 512;

struct Step {
  int stride;
  unsigned bias;
};

// If `in` is `out`, each turn of the loop reads what the one before it wrote.
__host__ __device__ void mix(unsigned *out, const unsigned *in, int i, int turns, Step step,
                             unsigned salt) {
  for (int k = 0; k < turns; k++)
    out[i] += in[i] * step.stride + step.bias + salt;
}

__global__ void blend(unsigned *out, const unsigned *in, int turns, Step step, char salt) {
  mix(out, in, blockIdx.x * blockDim.x + threadIdx.x, turns, step,
      salt + blockDim.x * 3 + gridDim.x * 5);
}

static unsigned host[2][Size], *device[2];

struct Setting {
  int in_buffer = 1, out_offset = 0, in_offset = 0;
  int blocks = 4, threads = 32, turns = 3;
  Step step = {2, 7};
  char salt = -1;
};

static void run(const char *label, const Setting &s, int launches) {
  for (int launch = 0; launch < launches; launch++) {
    blend<<<s.blocks, s.threads>>>(device[0] + s.out_offset, device[s.in_buffer] + s.in_offset,
                                    s.turns, s.step, s.salt);
    for (int i = 0; i < s.blocks * s.threads; i++)
      mix(host[0] + s.out_offset, host[s.in_buffer] + s.in_offset, i, s.turns, s.step,
          s.salt + s.threads * 3 + s.blocks * 5);
  }
  unsigned result[Size];
  cudaError_t error = cudaMemcpy(result, device[0], sizeof result, cudaMemcpyDeviceToHost);
  bool same = !error && !cudaGetLastError() && memcmp(result, host[0], sizeof result) == 0;
  printf("%s: %s\n", label, same ? "right" : "WRONG");
}

template <class Change> static void vary(const char *label, Change change) {
  Setting setting;
  change(setting);
  run(label, setting, 1);
}

// However its threads are dealt out to work-groups, each must run once, and know where it is.
__global__ void locate(unsigned *out, unsigned width) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width)
    return;
  out[(threadIdx.z * gridDim.y * blockDim.y + y) * width + x] += 1 + threadIdx.x + 3 * gridDim.x;
}

static void regroup(const char *label, dim3 grid, dim3 block) {
  const unsigned width = grid.x * block.x - 3, launches = 45;
  std::vector<unsigned> result(width * grid.y * block.y * block.z);
  size_t size = result.size() * sizeof(unsigned), right = 0;
  unsigned *out;
  cudaMalloc(&out, size);
  cudaMemset(out, 0, size);
  for (unsigned launch = 0; launch < launches; launch++)
    locate<<<grid, block>>>(out, width);
  cudaMemcpy(result.data(), out, size, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (size_t i = 0; i < result.size(); i++)
    right += result[i] == launches * (1 + i % width % block.x + 3 * grid.x);
  printf("%s: %s\n", label, right == result.size() ? "right" : "WRONG");
}

int main() {
  for (int b = 0; b < 2; b++) {
    for (int i = 0; i < Size; i++)
      host[b][i] = i * 31 + b;
    cudaMalloc(&device[b], sizeof host[b]);
    cudaMemcpy(device[b], host[b], sizeof host[b], cudaMemcpyHostToDevice);
  }
  run("hot", Setting(), 300);
  vary("the same buffer twice", [](Setting &s) { s.in_buffer = 0; });
  vary("an integer", [](Setting &s) { s.turns = 4; });
  vary("a member", [](Setting &s) { s.step.bias = 8; });
  vary("a byte", [](Setting &s) { s.salt = 127; });
  vary("the grid", [](Setting &s) { s.blocks = 5; });
  vary("aligned offsets", [](Setting &s) { s.out_offset = 4, s.in_offset = 64; });
  vary("other offsets", [](Setting &s) { s.out_offset = 1, s.in_offset = 3; });
  vary("the block", [](Setting &s) { s.threads = 64; });
  run("as at first", Setting(), 20);
  cudaDeviceProp limits;
  cudaGetDeviceProperties(&limits, 0);
  unsigned resident_blocks = limits.multiProcessorCount * limits.maxThreadsPerMultiProcessor / 128;
  regroup("few blocks", dim3(1, 2), dim3(24, 4, 2));
  regroup("many blocks", dim3(resident_blocks + 5, 2), dim3(64, 2));
  cudaFree(device[0]);
  cudaFree(device[1]);
}
