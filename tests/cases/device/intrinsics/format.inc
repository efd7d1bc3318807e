// The probes of one 16-bit format, and their names.
#define PROBE(...) *out++ = bits_of(__VA_ARGS__);
__host__ __device__ int on_both(Operands in, Bits *out) {
  const Bits *start = out;
  OPERANDS
  Real a = from_bits<Real>(SOURCE[0]), b = from_bits<Real>(SOURCE[1]), c = from_bits<Real>(SOURCE[2]);
  Pair p(a, c), q(b, a);
#ifdef __CUDA_ARCH__
#define DEVICE_TOO
#endif
#include "small_floats.inc"
  return out - start;
}
#undef PROBE

__global__ void kernel(const Operands *all, Bits *out) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  on_both(all[t], out + t * MAX_PROBES);
}

#define PROBE(...) TEXT(__VA_ARGS__)
#define DEVICE_TOO
const std::vector<const char *> names = {
#include "small_floats.inc"
};
#undef DEVICE_TOO
#undef PROBE
#undef SOURCE
#undef NAME
