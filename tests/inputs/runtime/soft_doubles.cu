// Compares doubles on the device with the host's. The first argument is the number of seeded
// triples for arithmetic, which must agree in every bit. Math functions get one in fifty of them,
// and must be within one unit in the last place of what the host computes in long double.
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

struct Triple { double x, y, z; };

#define EXACT(X)                                                                                    \
    X(x + y) X(x - y) X(x * y) X(x / y) X(sqrt(x)) X(fma(x, y, z)) X(fma(x, y, -(x * y)))           \
    X((float)x) X((double)(float)y + (float)z) X(x < y) X(x >= y) X(x == y) X(x != y) X(!x)         \
    X(x ? y : z) X(floor(x)) X(ceil(x)) X(trunc(x)) X(rint(x)) X(round(x)) X(fdim(x, y))            \
    X((double)bits(x)) X((double)(int64_t)bits(y)) X((double)(int)bits(z)) X(nextafter(x, y))       \
    X(fabs(x) < 9e18 ? (int64_t)x : 0) X(x >= 0 && x < 1.8e19 ? (uint64_t)x : 0)                    \
    X(ldexp(x, (int)(bits(y) % 4001) - 2000)) X(logb(x)) X(fmin(x + 0.0, y + 0.0))                  \
    X(fmax(x + 0.0, y + 0.0))                                                                       \
    X(isnan(x) + 2 * isinf(y) + 4 * isfinite(z)) X(updates(x, y)) X(parts(x))
#define SLOW_EXACT(X) X(fmod(x, y)) X(remainder(x, y) + 0.0)
#define MATH(X)                                                                                     \
    X(exp(x)) X(exp2(x)) X(exp10(x)) X(expm1(x)) X(log(x)) X(log2(x)) X(log10(x)) X(log1p(x))       \
    X(cbrt(x)) X(sin(x)) X(cos(x)) X(tan(x)) X(asin(x)) X(acos(x)) X(atan(x)) X(atan2(x, y))        \
    X(sinh(x)) X(cosh(x)) X(tanh(x)) X(asinh(x)) X(acosh(x)) X(atanh(x)) X(erf(x)) X(erfc(x))       \
    X(pow(x, y)) X(hypot(x, y)) X(rsqrt(x)) X(sinpi(x)) X(cospi(x)) X(rcbrt(x)) X(normcdf(x))   \
    X(tgamma(x)) X(lgamma(x < -2 && x > -11 ? 1 : x)) X(erfinv(x)) X(erfcinv(x)) X(normcdfinv(x))   \
    X(erfcx(x)) X(length(x, y))
// These have zeros far from 0, so a small result is only as exact as one of 1 / 16.
#define WAVES(X) X(j0(x)) X(j1(x)) X(y0(x)) X(y1(x)) X(jn(7, x)) X(yn(3, x))

__host__ __device__ uint64_t bits(double x) {
    uint64_t result;
    memcpy(&result, &x, sizeof x);
    return result;
}

__host__ __device__ double updates(double x, double y) {
    const double table[] = {0.1, 1.0 / 3, M_PI};
    double v[3] = {x, y};
    float narrow = 1;
    int i = 0;
    v[i++] += table[bits(y) % 3];
    v[2] = v[i++]--;
    narrow /= ++v[0];
    return v[i] + v[1] + narrow;
}

__host__ __device__ double parts(double x) {
    int power = 0;
    double whole, fraction = modf(x, &whole), lead = frexp(x, &power);
    return isfinite(x) ? (lead + power + fraction) / (whole + 0.5) : fraction;
}

__device__ double length(double x, double y) {
    double parts[] = {x, y, x};
    return norm(3, parts);
}

namespace wide {
static long double length(long double x, long double y) { return hypotl(hypotl(x, y), x); }
// Bisects, by ratios, for the t at which erf is `x` and erfc is `tail`.
static long double inverse_erf(long double x, long double tail) {
    if (!(tail > 0) || x == 0) return tail == 0 ? x * INFINITY : x == 0 ? x : NAN;
    long double low = 0x1p-1100L, high = 40;
    for (int i = 0; i < 80; i++) {
        long double t = sqrtl(low * high);
        ((tail < 0.5 ? erfcl(t) > tail : erfl(t) < fabsl(x)) ? low : high) = t;
    }
    return copysignl(low, x);
}
static long double erfinv(long double x) { return inverse_erf(x, 1 - fabsl(x)); }
static long double erfcinv(long double y) { return inverse_erf(1 - y, y > 1 ? 2 - y : y); }
static long double normcdfinv(long double p) { return 0 - sqrtl(2) * erfcinv(2 * p); }
static long double erfcx(long double x) {
    long double square = x * x, sum = 1;
    if (!(x > 50)) return x < -50 ? INFINITY : expl(square) * erfcl(x) * (1 + fmal(x, x, -square));
    for (int n = 15; n > 0; n -= 2) sum = 1 - sum * n / (2 * square);
    return sum / x * M_2_SQRTPIl / 2;
}
static long double j0(long double x) { return j0l(x); }
static long double j1(long double x) { return j1l(x); }
static long double y0(long double x) { return y0l(x); }
static long double y1(long double x) { return y1l(x); }
static long double jn(int n, long double x) { return jnl(n, x); }
static long double yn(int n, long double x) { return ynl(n, x); }
static long double exp10(long double x) { return exp10l(x); }
static long double rsqrt(long double x) { return 1 / sqrtl(x); }
static long double rcbrt(long double x) { return 1 / cbrtl(x); }
static long double normcdf(long double x) { return erfcl(-x * M_SQRT1_2l) / 2; }
static long double sine_of_half_turns(long double x, long double shift) {
    long double r = remainderl(remainderl(x, 2) + shift, 2);
    return sinl(M_PIl * (fabsl(r) > 0.5 ? copysignl(1, r) - r : r));
}
static long double sinpi(long double x) { return x == truncl(x) ? x * 0 : sine_of_half_turns(x, 0); }
static long double cospi(long double x) { return sine_of_half_turns(x, 0.5) + 0; }
} // namespace wide

static std::vector<Triple> inputs;
static Triple *on_device;
static double *results;
static long failures;

template <class Function> __global__ void apply(const Triple *in, double *out, size_t count, Function f) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = f(in[i].x, in[i].y, in[i].z);
}

template <class Device, class Host> void compare(const char *name, size_t count, int units, Device f, Host g,
                                                  double slack = 0) {
    std::vector<double> got(count);
    apply<<<(count + 63) / 64, 64>>>(on_device, results, count, f);
    if (cudaGetLastError() || cudaMemcpy(got.data(), results, count * 8, cudaMemcpyDeviceToHost)) exit(2);
    long wrong = 0;
    for (size_t i = 0; i < count; i++) {
        auto [x, y, z] = inputs[i];
        double wanted = g(x, y, z);
        bool is_right = std::isnan(wanted) || std::isnan(got[i])
                            ? std::isnan(wanted) == std::isnan(got[i])
                            : bits(got[i]) - bits(wanted) + units <= 2u * units || fabs(got[i] - wanted) < slack;
        if (!is_right && wrong++ < 3) printf("%s of %a %a %a: %a, not %a\n", name, x, y, z, got[i], wanted);
    }
    failures += wrong;
}

static double draw(std::mt19937_64 &random, double near) {
    uint64_t word = random();
    double x;
    switch (random() % 6) {
    case 0: break;
    case 1: word = bits(near) + word % 9 - 4 + (word & 1ull << 63); break;
    case 2: word &= ~0ull << random() % 53; // few digits make ties
            word = (word & 0x800FFFFFFFFFFFFF) | (993 + random() % 90) << 52; break;
    case 3: word = (word & 0x800FFFFFFFFFFFFF) | (random() % 60) << 52; break;
    default: word = (word & 0x800FFFFFFFFFFFFF) | (1015 + random() % 18) << 52;
    }
    memcpy(&x, &word, sizeof x);
    return x;
}

int main(int, char **argv) {
    std::vector<double> edges;
    for (double x : {0.0, 0x1p-1074, 0x1p-1022, 0x1p-149, 0x1p-150, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, M_PI, 710.0,
                     0x1p52, 0x1.1p63, 0x1.ffffffp127, 0x1.fffffffffffffp1023, HUGE_VAL, (double)NAN})
        edges.insert(edges.end(), {x, -x});
    for (double x : edges)
        for (double y : edges)
            for (double z : {0.0, -0.0, 1.0, -HUGE_VAL}) inputs.push_back({x, y, z});
    size_t seeded = atol(argv[1]), few = inputs.size() + seeded / 50;
    std::mt19937_64 random(1);
    while (seeded--) {
        double x = draw(random, 1), y = draw(random, x);
        inputs.push_back({x, y, draw(random, x * y)});
    }
    size_t all = inputs.size();
    cudaMalloc(&on_device, all * sizeof(Triple));
    cudaMalloc(&results, all * sizeof(double));
    cudaMemcpy(on_device, inputs.data(), all * sizeof(Triple), cudaMemcpyHostToDevice);
    using namespace std;
#define ON_DEVICE(e) [] __device__(double x, double y, double z) -> double { return e; }
#define ON_HOST(e) [](double x, double y, double z) -> double { return e; }
#define CHECK_EXACT(e) compare(#e, all, 0, ON_DEVICE(e), ON_HOST(e));
#define CHECK_SLOW_EXACT(e) compare(#e, few, 0, ON_DEVICE(e), ON_HOST(e));
#define CHECK_MATH(e)                                                                               \
    compare(#e, few, 1, ON_DEVICE(e), [](long double x, long double y, double) -> double {                 \
        using wide::exp10, wide::rsqrt, wide::rcbrt, wide::normcdf, wide::sinpi, wide::cospi;       \
        using wide::erfinv, wide::erfcinv, wide::normcdfinv, wide::erfcx, wide::length;             \
        return e;                                                                                   \
    });
#define CHECK_WAVE(e)                                                                               \
    compare(#e, few, 1, ON_DEVICE(e), [](long double x, double, double) -> double { return wide::e; }, 0x1p-56);
#define CHECK_ROUNDED(mode, e, host)                                                                \
    fesetround(mode);                                                                               \
    compare(#e, all, 0, ON_DEVICE(e), ON_HOST(host));                                       \
    fesetround(FE_TONEAREST);
    EXACT(CHECK_EXACT) SLOW_EXACT(CHECK_SLOW_EXACT) MATH(CHECK_MATH) WAVES(CHECK_WAVE)
    CHECK_ROUNDED(FE_DOWNWARD, __dsub_rd(x, y), x - y)
    CHECK_ROUNDED(FE_UPWARD, __dmul_ru(x, y), x * y)
    CHECK_ROUNDED(FE_TOWARDZERO, __ddiv_rz(x, y), x / y)
    CHECK_ROUNDED(FE_UPWARD, __dsqrt_ru(x), sqrt(x))
    CHECK_ROUNDED(FE_DOWNWARD, __fma_rd(x, y, z), fma(x, y, z))
    CHECK_ROUNDED(FE_TOWARDZERO, __double2float_rz(x), (float)x)
    cudaFree(on_device);
    cudaFree(results);
    printf("%ld wrong\n", failures);
    return failures != 0;
}
