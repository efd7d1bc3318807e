// The functions of CUDA's math library that nvcc also offers to host code and libm lacks.
#ifndef CUDA2CL_HOST_MATH_H
#define CUDA2CL_HOST_MATH_H

#include <math.h>

namespace c2cl {
template <class T> inline T lesser(T a, T b) { return a < b ? a : b; }
template <class T> inline T greater(T a, T b) { return a > b ? a : b; }

template <class T> struct OnlyFloat {};
template <> struct OnlyFloat<float> { typedef float type; };

// These work in long double, which leaves digits to spare for double.
const long double pi = 3.141592653589793238462643383279502884L;

inline long double rsqrt(long double x) { return 1 / sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / cbrtl(x); }

inline long double sinpi(long double x) {
    long double turn = remainderl(x, 2), part = fabsl(turn);
    part = part > 0.5L ? 1 - part : part;
    return copysignl(sinl(pi * part), part == 0 ? x : turn);
}

inline long double cospi(long double x) { return sinpi(0.5L - fabsl(remainderl(x, 2))); }

inline long double erfcx(long double x) {
    if (!(x > 20))
        return expl(x * x) * erfcl(x);
    long double fraction = x; // Laplace's continued fraction
    for (int k = 12; k > 0; k--)
        fraction = x + k / (2 * fraction);
    return 1 / (sqrtl(pi) * fraction);
}

// The x >= 0 with erf(x) = y and erfc(x) = tail, by Newton's method on the more exact of the two.
inline long double inverse_erf(long double y, long double tail) {
    if (!(tail > 0))
        return tail == 0 ? HUGE_VALL : NAN;
    long double x = y < 0.5L ? y : sqrtl(-logl(tail));
    for (int i = 0; i < 8; i++)
        x += sqrtl(pi) / 2 *
             (y < 0.5L ? (y - erfl(x)) * expl(x * x) : logl(erfcl(x) / tail) * erfcx(x));
    return x;
}

inline long double erfinv(long double y) {
    return copysignl(inverse_erf(fabsl(y), 1 - fabsl(y)), y);
}
inline long double erfcinv(long double y) {
    return y <= 1 ? inverse_erf(1 - y, y) : -inverse_erf(y - 1, 2 - y);
}
inline long double normcdf(long double x) { return erfcl(-x / sqrtl(2)) / 2; }
inline long double normcdfinv(long double p) { return 0 - sqrtl(2) * erfcinv(2 * p); }
} // namespace c2cl

// As templates, these yield to a C library or a program that has them too.
#define C2CL_HOST_FUNCTION(name)                                                                   \
    template <int...> double name(double x) { return double(c2cl::name(x)); }                      \
    template <int...> float name##f(float x) { return float(c2cl::name(x)); }                      \
    template <class T, class = typename c2cl::OnlyFloat<T>::type> float name(T x) {                \
        return name##f(x);                                                                         \
    }
C2CL_HOST_FUNCTION(rsqrt)
C2CL_HOST_FUNCTION(rcbrt)
C2CL_HOST_FUNCTION(sinpi)
C2CL_HOST_FUNCTION(cospi)
C2CL_HOST_FUNCTION(erfinv)
C2CL_HOST_FUNCTION(erfcinv)
C2CL_HOST_FUNCTION(erfcx)
C2CL_HOST_FUNCTION(normcdf)
C2CL_HOST_FUNCTION(normcdfinv)
#undef C2CL_HOST_FUNCTION

template <class T> void sincospi(double x, T *sine, T *cosine) {
    *sine = T(c2cl::sinpi(x));
    *cosine = T(c2cl::cospi(x));
}
template <int...> void sincospif(float x, float *sine, float *cosine) { sincospi(x, sine, cosine); }
template <int...> void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }

#define C2CL_MIN_MAX(prefix, Result, A, B)                                                         \
    static inline Result prefix##min(A a, B b) { return c2cl::lesser<Result>(a, b); }              \
    static inline Result prefix##max(A a, B b) { return c2cl::greater<Result>(a, b); }
#define C2CL_INTEGER_MIN_MAX(T)                                                                    \
    C2CL_MIN_MAX(, T, T, T)                                                                        \
    C2CL_MIN_MAX(, unsigned T, unsigned T, unsigned T)                                             \
    C2CL_MIN_MAX(, unsigned T, T, unsigned T)                                                      \
    C2CL_MIN_MAX(, unsigned T, unsigned T, T)
C2CL_INTEGER_MIN_MAX(int)
C2CL_INTEGER_MIN_MAX(long)
C2CL_INTEGER_MIN_MAX(long long)
C2CL_MIN_MAX(u, unsigned, unsigned, unsigned)
C2CL_MIN_MAX(ll, long long, long long, long long)
C2CL_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)
#undef C2CL_INTEGER_MIN_MAX
#undef C2CL_MIN_MAX

static inline float min(float a, float b) { return fminf(a, b); }
static inline float max(float a, float b) { return fmaxf(a, b); }
static inline double min(double a, double b) { return fmin(a, b); }
static inline double max(double a, double b) { return fmax(a, b); }
static inline double min(float a, double b) { return fmin(double(a), b); }
static inline double max(float a, double b) { return fmax(double(a), b); }
static inline double min(double a, float b) { return fmin(a, double(b)); }
static inline double max(double a, float b) { return fmax(a, double(b)); }

#endif
