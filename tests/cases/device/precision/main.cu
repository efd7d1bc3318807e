// The largest error of each math function, against the host's long double. The limits are OpenCL's
// where it has the function. With an argument, the program prints the errors in ulps.
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cuComplex.h>
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda/std/utility>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <device_launch_parameters.h>
#include <math_constants.h>
#include <vector>

const int COUNT = 1024;
typedef long double Exact;
const Exact PI = 3.141592653589793238462643383279502884L;

// Bisects for the x at which a falling function is y.
template <class Function> Exact solve(Function falling, Exact y) {
  Exact low = -40, high = 40;
  for (int i = 0; i < 90; i++)
    (falling((low + high) / 2) > y ? low : high) = (low + high) / 2;
  return low;
}
Exact exact_erfcinv(Exact y) { return solve(erfcl, y); }
Exact exact_erfinv(Exact y) { return solve([](Exact x) { return -erfl(x); }, -y); }

// The name, the call, the exact result, the range of x, and the limit in ulps. Where a function
// has zeros away from 0, the last column is the least result whose ulp counts.
#define FUNCTIONS                                                                                  \
  F(rsqrt, rsqrt(x), 1 / sqrtl(x), 1e-3, 1e3, 2, 0)                                                \
  F(cbrt, cbrt(x), cbrtl(x), -1e3, 1e3, 2, 0)                                                      \
  F(rcbrt, rcbrt(x), 1 / cbrtl(x), -1e3, 1e3, 2, 0)                                                \
  F(hypot, hypot(x, T(3)), hypotl(x, 3), -10, 10, 4, 0)                                            \
  F(norm3d, length(x, T(3), x), sqrtl(2 * x * x + 9), -10, 10, 2, 0)                               \
  F(pow, pow(x, T(7.25)), powl(x, 7.25), 0, 100, 16, 0)                                            \
  F(exp, exp(x), expl(x), -80, 80, 3, 0)                                                           \
  F(exp2, exp2(x), exp2l(x), -100, 100, 3, 0)                                                      \
  F(exp10, exp10(x), powl(10, x), -30, 30, 3, 0)                                                   \
  F(expm1, expm1(x), expm1l(x), -3, 3, 3, 0)                                                       \
  F(log, log(x), logl(x), 0, 10, 3, 0)                                                             \
  F(log2, log2(x), log2l(x), 0, 10, 3, 0)                                                          \
  F(log10, log10(x), log10l(x), 0, 10, 3, 0)                                                       \
  F(log1p, log1p(x), log1pl(x), -1, 3, 2, 0)                                                       \
  F(sin, sin(x), sinl(x), -100, 100, 4, 0)                                                         \
  F(cos, cos(x), cosl(x), -100, 100, 4, 0)                                                         \
  F(tan, tan(x), tanl(x), -100, 100, 5, 0)                                                         \
  F(sinpi, sinpi(x), sinl(PI * x), -0.9, 0.9, 4, 0)                                                \
  F(asin, asin(x), asinl(x), -1, 1, 4, 0)                                                          \
  F(acos, acos(x), acosl(x), -1, 1, 4, 0)                                                          \
  F(atan2, atan2(x, T(-2)), atan2l(x, -2), -10, 10, 6, 0)                                          \
  F(sinh, sinh(x), sinhl(x), -20, 20, 4, 0)                                                        \
  F(tanh, tanh(x), tanhl(x), -5, 5, 5, 0)                                                          \
  F(erf, erf(x), erfl(x), -4, 4, 16, 0)                                                            \
  F(erfc, erfc(x), erfcl(x), -4, 9, 16, 0)                                                         \
  F(tgamma, tgamma(x), tgammal(x), 0, 8, 16, 0)                                                    \
  F(erfinv, erfinv(x), exact_erfinv(x), -1, 1, 4, 0)                                               \
  F(erfcinv, erfcinv(x), exact_erfcinv(x), 0, 0.9, 6, 0)                                           \
  F(erfcinv_tail, erfcinv(x * T(0x1p-60)), exact_erfcinv(x * 0x1p-60), 0, 1, 6, 0)                 \
  F(erfcx, erfcx(x), expl(x * x) * erfcl(x), -5, 30, 5, 0)                                         \
  F(normcdf, normcdf(x), erfcl(-x / sqrtl(2)) / 2, -12, 5, 18, 0)                                  \
  F(normcdfinv, normcdfinv(x), -sqrtl(2) * exact_erfcinv(2 * x), 0, 0.45, 8, 0)                    \
  F(j0, j0(x), j0l(x), -30, 30, 8, 0.25)                                                           \
  F(j1, j1(x), j1l(x), -30, 30, 8, 0.25)                                                           \
  F(y0, y0(x), y0l(x), 0, 30, 8, 0.25)                                                             \
  F(y1, y1(x), y1l(x), 0, 30, 8, 0.25)                                                             \
  F(jn, jn(5, x), jnl(5, x), 0, 30, 16, 0.25)                                                      \
  F(yn, yn(5, x), ynl(5, x), 0, 30, 16, 0.25)                                                      \
  F(cyl_bessel_i0, cyl_bessel_i0(x), std::cyl_bessel_il(0, x), 0, 30, 8, 0)                        \
  F(cyl_bessel_i1, cyl_bessel_i1(x), std::cyl_bessel_il(1, x), 0, 30, 8, 0)

__device__ float length(float x, float y, float z) { return norm3df(x, y, z); }
__device__ double length(double x, double y, double z) { return norm3d(x, y, z); }

template <class T> __global__ void evaluate(T *values) {
  values += blockIdx.x * blockDim.x + threadIdx.x;
  T x;
#define F(name, call, ...) x = *values, *values = call, values += COUNT;
  FUNCTIONS
#undef F
}

const struct {
  const char *name;
  Exact (*exact)(Exact);
  double low, high, limit, least;
} functions[] = {
#define F(name, call, exact, ...) {#name, [](Exact x) { return exact; }, __VA_ARGS__},
    FUNCTIONS
#undef F
};

template <class T> Exact ulps(T result, Exact exact, Exact least = 0) {
  int exponent = ilogbl(fmaxl(fabsl(exact), least)) + 1 - std::numeric_limits<T>::digits;
  return std::isnan(result) ? INFINITY : ldexpl(fabsl(result - exact), -exponent);
}

template <class T> void measure(const char *type, bool is_verbose) {
  std::vector<T> in;
  for (auto &f : functions)
    for (int i = 0; i < COUNT; i++)
      in.push_back(f.low + (f.high - f.low) * (i + 0.37) / COUNT);
  std::vector<T> out = in;
  T *values;
  cudaMalloc(&values, in.size() * sizeof(T));
  cudaMemcpy(values, in.data(), in.size() * sizeof(T), cudaMemcpyHostToDevice);
  evaluate<<<COUNT / 64, 64>>>(values);
  cudaMemcpy(out.data(), values, in.size() * sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(values);
  int within = 0, at = 0;
  for (auto &f : functions) {
    Exact worst = 0;
    for (int i = 0; i < COUNT; i++, at++)
      worst = fmaxl(worst, ulps(out[at], f.exact(in[at]), f.least));
    within += worst <= f.limit;
    if (is_verbose || worst > f.limit)
      printf("%s %s %.1Lf\n", type, f.name, worst);
  }
  printf("%s: %d functions are within their limits\n", type, within);
}

// These are the project's own, so they are held to CUDA's limits, and tried on every kind of value.
struct Trial {
  float base, exponent, power;
  double angle, sine, cosine, square;
};

__global__ void try_own(Trial *trials) {
  Trial &t = trials[blockIdx.x];
  t.power = powf(t.base, t.exponent);
  t.sine = sin(t.angle), t.cosine = cos(t.angle), t.square = pow(t.angle, 2);
}

template <class T> Exact error_of(T result, Exact exact) {
  T rounded = exact;
  if (std::isnan(rounded))
    return std::isnan(result) ? 0 : INFINITY;
  if (std::signbit(result) != std::signbit(rounded))
    return INFINITY;
  if (std::isinf(rounded))
    return result == rounded ? 0 : INFINITY;
  return ulps(result, exact, std::numeric_limits<T>::min());
}

void measure_own(int count, bool is_verbose) {
  const float edges[] = {0, FLT_TRUE_MIN, 1e-40f, FLT_MIN, 0.5f, 1 - FLT_EPSILON / 2, 1, 1 + FLT_EPSILON,
                         2, 2.5f, 3, 127, 128, 149, 0x1p23f + 1, 0x1p24f, 0x1p30f, 1e12f, FLT_MAX, INFINITY, NAN};
  std::vector<Trial> trials;
  for (float x : edges)
    for (float y : edges)
      for (int signs = 0; signs < 4; signs++)
        trials.push_back({signs & 1 ? -x : x, signs & 2 ? -y : y, 0, signs & 1 ? -x : x});
  for (int i = 0; i < count; i++) {
    float base = exp2(ldexp(drand48() - 0.5, 8 - i % 24));
    double angle = ldexp(drand48() - 0.5, i % 40 - 6);
    trials.push_back({base, float((drand48() * 277 - 150) / log2(base)), 0,
                      i % 3 ? angle : double(rint(angle) * PI / 2)});
  }
  size_t first_whole = trials.size();
  for (int base = 2; base <= 16; base++)
    for (int exponent = 0; pow(base, exponent) < 0x1p20; exponent++)
      trials.push_back({float(base), float(exponent)});
  Trial *given;
  cudaMalloc(&given, trials.size() * sizeof(Trial));
  cudaMemcpy(given, trials.data(), trials.size() * sizeof(Trial), cudaMemcpyHostToDevice);
  try_own<<<trials.size(), 1>>>(given);
  cudaMemcpy(trials.data(), given, trials.size() * sizeof(Trial), cudaMemcpyDeviceToHost);
  cudaFree(given);
  Exact power = 0, sine = 0, square = 0;
  int inexact = 0;
  for (const Trial &t : trials) {
    Exact error = error_of(t.power, powl(t.base, t.exponent));
    power = fmaxl(power, error);
    inexact += &t >= &trials[first_whole] && error > 0;
    sine = fmaxl(sine, fmaxl(error_of(t.sine, sinl(t.angle)), error_of(t.cosine, cosl(t.angle))));
    square = fmaxl(square, error_of(t.square, Exact(t.angle) * t.angle));
  }
  printf("powf within 4: %d, sin and cos within 2: %d, squares within 1: %d, inexact whole powers: %d\n",
         power <= 4, sine <= 2, square <= 1, inexact);
  if (is_verbose)
    printf("powf %.2Lf, sin and cos %.2Lf, squares %.2Lf\n", power, sine, square);
}

// The rest of the library's headers, each by a sample.
__global__ void samples(const float4 *in, double *out) {
  __shared__ float4 staged[2];
  __pipeline_memcpy_async(&staged[0], &in[0], sizeof(float4));
  __pipeline_memcpy_async(&staged[1], &in[1], sizeof(float4), sizeof(float2));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  cuComplex a = make_cuComplex(staged[0].x, staged[0].y), b = make_cuComplex(3, __ldg(&in->w));
  cuda::std::swap(a, b);
  cuda::std::array<double, 12> results = {
      cuCimagf(cuCdivf(a, b)), cuCabsf(a), cuCreal(cuCfma(cuComplexFloatToDouble(a), {0, 1}, {1, 0})),
      staged[1].y, staged[1].z, __ldcg(in + 1).w, CUDART_PI_F, 1 / CUDART_INF,
      cuda::std::numeric_limits<short>::max(), hexp(__half(in->x)), hsqrt(__half(in->y)),
      h2log2(__half2(1, in->w)).y};
  for (double result : results)
    __stcg(out++, result);
}

struct Counters {
  unsigned long sum;
  long least;
  float total;
  int owner, winners;
};

__global__ void count(Counters *c) {
  int t = threadIdx.x, nobody = 0;
  __nv_atomic_fetch_sub(&c->sum, t, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_min(&c->least, 5L - t, __NV_ATOMIC_RELAXED);
  __nv_atomic_add(&c->total, 0.5f, __NV_ATOMIC_RELAXED);
  if (__nv_atomic_compare_exchange_n(&c->owner, &nobody, t + 1, false, __NV_ATOMIC_SEQ_CST,
                                     __NV_ATOMIC_RELAXED))
    __nv_atomic_fetch_add(&c->winners, __nv_atomic_load_n(&c->owner, __NV_ATOMIC_ACQUIRE) - t,
                          __NV_ATOMIC_RELAXED);
}

int main(int argc, char **) {
  measure<float>("float", argc > 1);
  measure<double>("double", argc > 1);
  measure_own(argc > 1 ? 4000000 : 20000, argc > 1);

  float4 given[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}}, *in;
  double results[12], *out;
  cudaMalloc(&in, sizeof given);
  cudaMalloc(&out, sizeof results);
  cudaMemcpy(in, given, sizeof given, cudaMemcpyHostToDevice);
  samples<<<1, 1>>>(in, out);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  printf("samples:");
  for (double result : results)
    printf(" %.5g", result);
  printf("\nhost: %.9f %.9f %.9f %.9f %.9f %.9f %.9f %.9f %.6f\n", rsqrt(2.0), rcbrt(2.0), cospi(7.3),
         erfinv(-0.3), erfcinv(1e-20), erfcx(25.0), normcdf(-1.0), normcdfinv(0.975), rsqrtf(3));

  Counters c = {};
  cudaMemcpy(out, &c, sizeof c, cudaMemcpyHostToDevice);
  count<<<1, 64>>>((Counters *)out);
  cudaMemcpy(&c, out, sizeof c, cudaMemcpyDeviceToHost);
  printf("ordered atomics: %ld %ld %g %d\n", long(c.sum), c.least, c.total, c.winners);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
