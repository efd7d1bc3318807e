// Warp reductions, short warps, and the atomics with scopes and on 16 bits.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

const int N = 96;
const unsigned FullMask = 0xffffffffu;

__global__ void reductions(int *out) {
  int t = threadIdx.x, value = t * 37 % 101 - 50;
  unsigned half = t % 32 < 16 ? 0xffff : 0xffff0000, bits = value;
  out[t] = __reduce_add_sync(FullMask, value) + 3 * __reduce_min_sync(half, value) +
           5 * __reduce_max_sync(half, bits) + 7 * __reduce_and_sync(half, bits | 0xf0) +
           11 * __reduce_or_sync(half, bits & 0x303) + 13 * __reduce_xor_sync(FullMask, bits) +
           17 * __uni_sync(FullMask, t < 40);
}

// Everyday code adds in lanes that have left or never existed, and counts on reading zero there.
__global__ void shortWarps(int *out, int n) {
  int t = threadIdx.x, sum = t + 1;
  if (t >= n)
    return;
  for (int offset = 16; offset > 0; offset /= 2)
    sum += __shfl_down_sync(FullMask, sum, offset);
  if (t % 32 == 0)
    out[t / 32] = sum;
}

struct Cells {
  __half2 halves;
  __nv_bfloat162 brains;
  __half half[2];
  __nv_bfloat16 brain[2];
  unsigned short small[2];
  int scoped;
  float2 pair;
};

__device__ void update(Cells *c, int t) {
  atomicAdd(&c->half[t % 2], __float2half(t % 5));
  atomicAdd(&c->brain[t % 2], __float2bfloat16(t % 3));
  atomicAdd(&c->halves, __floats2half2_rn(0.5f, -1));
  atomicAdd(&c->brains, __floats2bfloat162_rn(1, -2));
  unsigned short seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(&c->small[t % 2], expected, (unsigned short)(expected + t * 700));
  } while (seen != expected);
  atomicAdd_block(&c->scoped, t);
  atomicSub_system(&c->scoped, 3);
}

__device__ void publish(const Cells &c, int *out) {
  for (int i = 0; i < 2; i++) {
    out[i] = __half2float(c.half[i]) + 1000 * __bfloat162float(c.brain[i]);
    out[2 + i] = c.small[i];
  }
  out[4] = __low2float(c.halves) + 1000 * __high2float(c.halves);
  out[5] = __low2float(c.brains) + 1000 * __high2float(c.brains);
  out[6] = c.scoped + c.pair.x + c.pair.y;
}

__global__ void atomics(int *out, Cells *global) {
  __shared__ __align__(8) char bytes[sizeof(Cells)];
  int t = threadIdx.x;
  if (t < sizeof bytes)
    bytes[t] = 0;
  __syncthreads();
  update(global, t);
  atomicAdd(&global->pair, make_float2(1, t));
  update((Cells *)bytes, t);
  __syncthreads();
  if (t == 0) {
    publish(*global, out);
    publish(*(Cells *)bytes, out + 69);
  }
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
  Cells *cells;
  cudaMalloc(&d, N * sizeof(int));
  cudaMalloc(&cells, sizeof(Cells));
  cudaMemset(cells, 0, sizeof(Cells));
  reductions<<<1, N>>>(d);
  report("reductions", d);
  shortWarps<<<1, 45>>>(d, 45);
  report("short warp", d);
  shortWarps<<<1, 64>>>(d, 41);
  report("lanes that left", d);
  atomics<<<1, N>>>(d, cells);
  report("atomics", d);
  cudaFree(cells);
  cudaFree(d);
}
