// One written body that serves device code and host code, and directives that outlast a body.
#include <cstdio>
#include <library/all.h>

namespace gpu {
#define WHERE __device__
#include "triple.inc"
#undef WHERE
} // namespace gpu
namespace cpu {
#define WHERE
#include "triple.inc"
} // namespace cpu

#define CONSTANT(name, value) int name() { return value; }
__device__ CONSTANT(four, 4 + threadIdx.x)
CONSTANT(five, 5)

#define FILL(qualifier, name) qualifier void name(int *out) { out[1] = 6; }
FILL(__global__, fillOnDevice)
FILL(static, fillOnHost)

#define ON_BOTH(body) __global__ void markOnDevice(int *out) body void markOnHost(int *out) body
ON_BOTH({ out[1] += 10; })

#define SCALE 7
__global__ void compute(int *out) {
#pragma push_macro("SCALE")
#undef SCALE
#define SCALE 10
  out[0] = gpu::triple(SCALE) + four();
#pragma pop_macro("SCALE")
}

int main() {
  int *d, h[3], own[2];
  cudaMalloc(&d, sizeof h);
  compute<<<1, 1>>>(d);
  fillOnDevice<<<1, 1>>>(d);
  markOnDevice<<<1, 1>>>(d);
  fromLibrary<<<1, 1>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  fillOnHost(own);
  markOnHost(own);
  printf("%d %d %d\n", h[0], h[1], h[2]);
  printf("%d %d %d %d\n", cpu::triple(1), five(), own[1], SCALE);
}
