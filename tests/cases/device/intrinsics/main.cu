// Every function whose result CUDA fixes to the bit, on special and random operands. Each line is a
// hash of one function's results; expected.txt is from nvcc on a GPU. With a file name as its
// argument, the program also writes the results there.
#include <cstdio>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <vector>

typedef unsigned long long Bits;
const int SPECIALS = 16, COUNT = 3 * SPECIALS * SPECIALS * SPECIALS, MAX_PROBES = 400;

struct Operands {
  Bits floats[3], doubles[3], integers[3], halves[3], bfloats[3];
};

template <class T> __host__ __device__ T from_bits(Bits bits) {
  T value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// CUDA leaves the sign and payload of a NaN open.
template <class T> __host__ __device__ Bits bits_of(T value) { return Bits(value); }
__host__ __device__ Bits bits_of(double x) {
  Bits bits = 1;
  if (x == x)
    memcpy(&bits, &x, sizeof x);
  return bits;
}
__host__ __device__ Bits bits_of(float x) { return bits_of(double(x)); }
__host__ __device__ Bits bits_of(__half x) { return __hisnan(x) ? 1 << 16 : __half_as_ushort(x); }
__host__ __device__ Bits bits_of(__nv_bfloat16 x) { return bits_of(float(x)) >> 32; }
__host__ __device__ Bits bits_of(__half2 p) { return bits_of(p.x) | bits_of(p.y) << 32; }
__host__ __device__ Bits bits_of(__nv_bfloat162 p) { return bits_of(p.x) | bits_of(p.y) << 32; }

__device__ Bits with_predicates(unsigned a, unsigned b) {
  bool first, high, low;
  Bits sum = unsigned(__vibmax_s32(a, b, &first)) + Bits(__vibmin_u16x2(a, b, &high, &low));
  return sum << 3 | first << 2 | high << 1 | low;
}

__device__ Bits bytes_moved(Bits value, unsigned choice) {
  Bits result;
  memset(&result, choice >> 8, sizeof result);
  return *(char *)memcpy((char *)&result + choice % 4, &value, 1 + choice / 4 % 4) + result;
}

template <class Real> __host__ __device__ Real stepped(Real a, Real b) {
  a -= b++;
  return --a + b;
}

#define GLUE(a, b) GLUE_EXPANDED(a, b)
#define GLUE_EXPANDED(a, b) a##b
#define MODES(name, ...)                                                                           \
  PROBE(GLUE(name, _rn)(__VA_ARGS__)) PROBE(GLUE(name, _rz)(__VA_ARGS__))                          \
  PROBE(GLUE(name, _ru)(__VA_ARGS__)) PROBE(GLUE(name, _rd)(__VA_ARGS__))
#define OPERAND(k)                                                                                 \
  float f##k = from_bits<float>(in.floats[k]);                                                     \
  double d##k = from_bits<double>(in.doubles[k]);                                                  \
  Bits l##k = in.integers[k];                                                                      \
  long long s##k = l##k;                                                                           \
  unsigned u##k = l##k;                                                                            \
  int i##k = u##k;
#define OPERANDS OPERAND(0) OPERAND(1) OPERAND(2)

#define PROBE(...) *out++ = bits_of(__VA_ARGS__);
__global__ void scalars(const Operands *all, Bits *out) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  Operands in = all[t];
  out += t * MAX_PROBES;
  OPERANDS
#include "scalars.inc"
}
#undef PROBE

#define TEXT(...) #__VA_ARGS__,
#define PROBE(...) TEXT(__VA_ARGS__)
const std::vector<const char *> scalar_names = {
#include "scalars.inc"
};
#undef PROBE

namespace halves {
typedef __half Real;
typedef __half2 Pair;
typedef __nv_fp8_e4m3 Fp8;
typedef __nv_fp8x4_e4m3 Fp8x4;
const __nv_fp8_interpretation_t fp8 = __NV_E4M3;
#define NAME(before, after) before##half##after
#define SOURCE in.halves
#include "format.inc"
} // namespace halves

namespace bfloats {
typedef __nv_bfloat16 Real;
typedef __nv_bfloat162 Pair;
typedef __nv_fp8_e5m2 Fp8;
typedef __nv_fp8x4_e5m2 Fp8x4;
const __nv_fp8_interpretation_t fp8 = __NV_E5M2;
#define NAME(before, after) before##bfloat16##after
#define SOURCE in.bfloats
#include "format.inc"
} // namespace bfloats

static Bits random_bits() {
  static Bits state = 1;
  Bits x = state += 0x9E3779B97F4A7C15;
  x = (x ^ x >> 32) * 0xD6E8FEB86659FD93;
  return x ^ x >> 32;
}

// A third are special values, a third any bits, and a third of like size with few bits set, so
// that sums cancel and products tie.
static Bits real_operand(int round, int special, int exponent_bits, int fraction_bits) {
  Bits unit = 1ULL << fraction_bits, sign = unit << exponent_bits, infinity = sign - unit;
  Bits one = (sign / 2 - 1) & infinity, any = random_bits();
  const Bits specials[] = {0, 1, unit, one - unit, one + unit / 2, infinity - 1, infinity, sign - 1};
  if (round == 0)
    return specials[special / 2] + special % 2 * sign;
  if (round == 1)
    return any & (2 * sign - 1);
  Bits fraction = any & random_bits() & (unit - 1), cut = random_bits() % fraction_bits;
  return (any & sign) + one + (random_bits() % 26 - 12) * unit + (fraction >> cut << cut);
}

static std::vector<Operands> make_operands() {
  const Bits specials[SPECIALS] = {0, 1, 2, 31, 32, 33, 0x7F, 0x8080, 0x7FFF8000, 0x7FFFFFFF,
                                   0x80000000, 0x80808080, 0xFF00FF, 1ULL << 63, ~0ULL >> 1, ~0ULL};
  std::vector<Operands> all(COUNT);
  for (int t = 0; t < COUNT; t++)
    for (int k = 0; k < 3; k++) {
      int round = 3 * t / COUNT, special = t >> 4 * k & (SPECIALS - 1);
      all[t].floats[k] = real_operand(round, special, 8, 23);
      all[t].doubles[k] = real_operand(round, special, 11, 52);
      all[t].halves[k] = real_operand(round, special, 5, 10);
      all[t].bfloats[k] = real_operand(round, special, 8, 7);
      all[t].integers[k] = round ? random_bits() : specials[special];
    }
  return all;
}

static void report(const std::vector<const char *> &names, const std::vector<Bits> &results,
                   FILE *dump) {
  for (size_t i = 0; i < names.size(); i++) {
    Bits hash = 0;
    for (int t = 0; t < COUNT; t++) {
      hash = (hash ^ hash >> 29 ^ results[t * MAX_PROBES + i]) * 0x9E3779B97F4A7C15;
      if (dump)
        fwrite(&results[t * MAX_PROBES + i], sizeof(Bits), 1, dump);
    }
    printf("%08x %s\n", unsigned(hash >> 32), names[i]);
  }
}

int main(int argc, char **argv) {
  FILE *dump = argc > 1 ? fopen(argv[1], "wb") : nullptr;
  std::vector<Operands> all = make_operands();
  std::vector<Bits> results(COUNT * MAX_PROBES);
  Operands *in;
  Bits *out;
  cudaMalloc(&in, COUNT * sizeof *in);
  cudaMalloc(&out, results.size() * sizeof *out);
  cudaMemcpy(in, all.data(), COUNT * sizeof *in, cudaMemcpyHostToDevice);

  struct {
    void (*kernel)(const Operands *, Bits *);
    int (*on_host)(Operands, Bits *);
    const std::vector<const char *> &names;
  } groups[] = {{scalars, nullptr, scalar_names},
                {halves::kernel, halves::on_both, halves::names},
                {bfloats::kernel, bfloats::on_both, bfloats::names}};
  for (auto &group : groups) {
    group.kernel<<<COUNT / 64, 64>>>(in, out);
    cudaMemcpy(results.data(), out, results.size() * sizeof *out, cudaMemcpyDeviceToHost);
    report(group.names, results, dump);
    std::vector<int> differences(MAX_PROBES);
    for (int t = 0; group.on_host && t < COUNT; t++) {
      Bits host[MAX_PROBES];
      for (int i = group.on_host(all[t], host); i-- > 0;)
        differences[i] += host[i] != results[t * MAX_PROBES + i];
    }
    for (size_t i = 0; i < group.names.size(); i++)
      if (differences[i])
        printf("the host differs %d times in %s\n", differences[i], group.names[i]);
  }
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
  cudaFree(in);
  cudaFree(out);
  return dump && fclose(dump) != 0;
}
