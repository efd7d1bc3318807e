// The functions of CUDA's math library that nvcc also offers to host code and libm lacks.
#ifndef CUDA2CL_HOST_MATH_H
#define CUDA2CL_HOST_MATH_H

#include <math.h>

namespace c2cl {
template <class T> inline T lesser(T a, T b) { return a < b ? a : b; }
template <class T> inline T greater(T a, T b) { return a > b ? a : b; }
} // namespace c2cl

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
