// Stands in for the CUDA header of this name: random numbers in kernels. Each distribution draws as
// many words as cuRAND's does, and turns them into the same uniform numbers.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include <curand.h>

#include <math.h>
#include <string.h>

#include <curand_details/generators.h>

#define CURAND_2POW32_INV 2.3283064e-10f
#define CURAND_2POW32_INV_DOUBLE 2.3283064365386963e-10
#define CURAND_2POW53_INV_DOUBLE 1.1102230246251565e-16
#define CURAND_2PI 6.2831855f
#define CURAND_PI_DOUBLE 3.1415926535897932
#define CURAND_2PI_DOUBLE 6.2831853071795860

// ---- Uniform numbers, above 0 and up to 1

C2CL_RANDOM float _curand_uniform(unsigned x) {
    return x * CURAND_2POW32_INV + CURAND_2POW32_INV / 2;
}
C2CL_RANDOM float _curand_uniform(unsigned long long x) {
    return _curand_uniform(unsigned(x >> 32));
}
C2CL_RANDOM double _curand_uniform_double(unsigned x) {
    return (x + 1.0) * CURAND_2POW32_INV_DOUBLE;
}
C2CL_RANDOM double _curand_uniform_double(unsigned long long x) {
    return (x >> 11) * CURAND_2POW53_INV_DOUBLE + CURAND_2POW53_INV_DOUBLE / 2;
}
C2CL_RANDOM double _curand_uniform_double_hq(unsigned x, unsigned y) {
    return _curand_uniform_double((x ^ (unsigned long long)y << 21) << 11);
}

template <class State> C2CL_RANDOM float curand_uniform(State *state) {
    return _curand_uniform(curand(state));
}
template <class State> C2CL_RANDOM double curand_uniform_double(State *state) {
    return _curand_uniform_double(curand(state));
}

C2CL_RANDOM double curand_uniform_double(curandStateXORWOW *state) {
    unsigned first = curand(state);
    return _curand_uniform_double_hq(first, curand(state));
}

C2CL_RANDOM double curand_uniform_double(curandStateMRG32k3a *state) {
    return cuda2cl::mrg_next(state) * 2.3283065498378288e-10;
}
C2CL_RANDOM float curand_uniform(curandStateMRG32k3a *state) {
    return float(curand_uniform_double(state));
}

C2CL_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
    uint4 x = curand4(state);
    return make_float4(_curand_uniform(x.x), _curand_uniform(x.y), _curand_uniform(x.z),
                       _curand_uniform(x.w));
}

C2CL_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10 *state) {
    uint4 x = curand4(state);
    return make_double2(_curand_uniform_double_hq(x.x, x.y), _curand_uniform_double_hq(x.z, x.w));
}

C2CL_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10 *state) {
    double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
    return make_double4(first.x, first.y, second.x, second.y);
}

// ---- Normal numbers, by Box and Muller's method

namespace cuda2cl {

C2CL_RANDOM float2 normal_pair(float uniform, float angle) {
    float radius = sqrtf(-2 * logf(uniform));
#ifdef __CUDA_ARCH__
    return make_float2(radius * __sinf(angle), radius * __cosf(angle));
#else
    return make_float2(radius * sinf(angle), radius * cosf(angle));
#endif
}

C2CL_RANDOM double2 normal_pair(double uniform, double turns) {
    double radius = sqrt(-2 * log(uniform));
#ifdef __CUDA_ARCH__
    return make_double2(radius * ::sinpi(2 * turns), radius * ::cospi(2 * turns));
#else
    return make_double2(radius * sin(CURAND_2PI_DOUBLE * turns),
                        radius * cos(CURAND_2PI_DOUBLE * turns));
#endif
}

C2CL_RANDOM float2 normal_pair(unsigned x, unsigned y) {
    const float unit = CURAND_2POW32_INV * CURAND_2PI;
    return normal_pair(_curand_uniform(x), y * unit + unit / 2);
}

C2CL_RANDOM double2 normal_pair(uint4 x) {
    return normal_pair(_curand_uniform_double_hq(x.x, x.y), _curand_uniform_double_hq(x.z, x.w));
}

// A spare number serves only the kind of call that left it.
enum { SPARE_NORMAL = 1, SPARE_LOG_NORMAL };

template <class State> C2CL_RANDOM float one_normal(State *state, int kind) {
    if (state->boxmuller_flag == kind) {
        state->boxmuller_flag = 0;
        return state->boxmuller_extra;
    }
    float2 pair = curand_normal2(state);
    state->boxmuller_flag = kind;
    state->boxmuller_extra = pair.y;
    return pair.x;
}

template <class State> C2CL_RANDOM double one_normal_double(State *state, int kind) {
    if (state->boxmuller_flag_double == kind) {
        state->boxmuller_flag_double = 0;
        return state->boxmuller_extra_double;
    }
    double2 pair = curand_normal2_double(state);
    state->boxmuller_flag_double = kind;
    state->boxmuller_extra_double = pair.y;
    return pair.x;
}

#ifdef __CUDACC__
C2CL_RANDOM float inverse_erfc(float x) { return ::erfcinvf(x); }
C2CL_RANDOM double inverse_erfc(double x) { return ::erfcinv(x); }

// Pairs would spoil a quasirandom sequence, so there the distribution is inverted. Each tail is
// computed from its own end, where the numbers are dense.
template <class Real> C2CL_RANDOM Real normal_quantile(unsigned long long x, int bits) {
    unsigned long long half = 1ull << (bits - 1);
    Real tail = (Real(x > half ? 2 * half - 1 - x : x) + Real(0.5)) / Real(half);
    Real size = Real(1.4142135623730951) * inverse_erfc(tail);
    return x > half ? size : -size;
}

template <class Real, class Word> C2CL_RANDOM Real normal_of_word(Word x) {
    const int bits = sizeof(Real) == 8 && sizeof(Word) == 8 ? 53 : 32;
    return normal_quantile<Real>(x >> (8 * sizeof(Word) - bits), bits);
}
#endif

} // namespace cuda2cl

template <class State> C2CL_RANDOM float2 curand_normal2(State *state) {
    unsigned first = curand(state);
    return cuda2cl::normal_pair(first, curand(state));
}

C2CL_RANDOM float2 curand_normal2(curandStateMRG32k3a *state) {
    float first = curand_uniform(state);
    return cuda2cl::normal_pair(first, curand_uniform(state) * CURAND_2PI);
}

template <class State> C2CL_RANDOM double2 curand_normal2_double(State *state) {
    double first = curand_uniform_double(state);
    return cuda2cl::normal_pair(first, curand_uniform_double(state));
}

C2CL_RANDOM double2 curand_normal2_double(curandStatePhilox4_32_10 *state) {
    return cuda2cl::normal_pair(curand4(state));
}

C2CL_RANDOM float4 curand_normal4(curandStatePhilox4_32_10 *state) {
    uint4 x = curand4(state);
    float2 first = cuda2cl::normal_pair(x.x, x.y), second = cuda2cl::normal_pair(x.z, x.w);
    return make_float4(first.x, first.y, second.x, second.y);
}

C2CL_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10 *state) {
    double2 first = curand_normal2_double(state), second = curand_normal2_double(state);
    return make_double4(first.x, first.y, second.x, second.y);
}

#define C2CL_NORMALS(State, single, wide)                                                          \
    C2CL_RANDOM float curand_normal(State *state) { return single(state, cuda2cl::SPARE_NORMAL); } \
    C2CL_RANDOM double curand_normal_double(State *state) {                                        \
        return wide(state, cuda2cl::SPARE_NORMAL);                                                 \
    }                                                                                              \
    C2CL_RANDOM float curand_log_normal(State *state, float mean, float deviation) {               \
        return expf(mean + deviation * single(state, cuda2cl::SPARE_LOG_NORMAL));                  \
    }                                                                                              \
    C2CL_RANDOM double curand_log_normal_double(State *state, double mean, double deviation) {     \
        return exp(mean + deviation * wide(state, cuda2cl::SPARE_LOG_NORMAL));                     \
    }
C2CL_NORMALS(curandStateXORWOW, cuda2cl::one_normal, cuda2cl::one_normal_double)
C2CL_NORMALS(curandStateMRG32k3a, cuda2cl::one_normal, cuda2cl::one_normal_double)
C2CL_NORMALS(curandStatePhilox4_32_10, cuda2cl::one_normal, cuda2cl::one_normal_double)
#ifdef __CUDACC__
#define C2CL_SINGLE_QUANTILE(state, kind) cuda2cl::normal_of_word<float>(curand(state))
#define C2CL_WIDE_QUANTILE(state, kind) cuda2cl::normal_of_word<double>(curand(state))
C2CL_NORMALS(cuda2cl::Sobol<unsigned>, C2CL_SINGLE_QUANTILE, C2CL_WIDE_QUANTILE)
C2CL_NORMALS(cuda2cl::Sobol<unsigned long long>, C2CL_SINGLE_QUANTILE, C2CL_WIDE_QUANTILE)
#endif
#undef C2CL_NORMALS

template <class State>
C2CL_RANDOM float2 curand_log_normal2(State *state, float mean, float deviation) {
    float2 x = curand_normal2(state);
    return make_float2(expf(mean + deviation * x.x), expf(mean + deviation * x.y));
}

template <class State>
C2CL_RANDOM double2 curand_log_normal2_double(State *state, double mean, double deviation) {
    double2 x = curand_normal2_double(state);
    return make_double2(exp(mean + deviation * x.x), exp(mean + deviation * x.y));
}

C2CL_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10 *state, float mean,
                                      float deviation) {
    float2 first = curand_log_normal2(state, mean, deviation),
           second = curand_log_normal2(state, mean, deviation);
    return make_float4(first.x, first.y, second.x, second.y);
}

C2CL_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10 *state, double mean,
                                              double deviation) {
    double2 first = curand_log_normal2_double(state, mean, deviation),
            second = curand_log_normal2_double(state, mean, deviation);
    return make_double4(first.x, first.y, second.x, second.y);
}

// ---- Poisson's distribution

namespace cuda2cl {

// The least count whose upper tail is at most `tail`. The sum starts where that tail is negligible.
C2CL_RANDOM unsigned poisson_quantile(double tail, double mean) {
    double count = floor(mean + 7 * sqrt(mean) + 12);
    double term = exp(count * log(mean) - mean - lgamma(count + 1));
    for (double sum = term; count > 0 && sum <= tail; sum += term)
        term *= count-- / mean;
    return unsigned(count);
}

const int POISSON_PRODUCTS_BELOW = 64, POISSON_NORMAL_ABOVE = 4000;

} // namespace cuda2cl

template <class State> C2CL_RANDOM unsigned curand_poisson(State *state, double mean) {
    if (mean > cuda2cl::POISSON_NORMAL_ABOVE)
        return unsigned(sqrt(mean) * curand_normal_double(state) + mean + 0.5);
    if (mean >= cuda2cl::POISSON_PRODUCTS_BELOW)
        return cuda2cl::poisson_quantile(curand_uniform_double(state), mean);
    unsigned count = 0;
    for (float product = expf(float(mean)); (product *= curand_uniform(state)) > 1;)
        count++;
    return count;
}

template <class Word>
C2CL_RANDOM unsigned c2cl_quasirandom_poisson(cuda2cl::Sobol<Word> *state, double mean) {
    return cuda2cl::poisson_quantile(1 - curand_uniform_double(state), mean);
}
#define C2CL_POISSON(State)                                                                        \
    C2CL_RANDOM unsigned curand_poisson(State *state, double mean) {                               \
        return c2cl_quasirandom_poisson(state, mean);                                              \
    }
C2CL_POISSON(curandStateSobol32)
C2CL_POISSON(curandStateSobol64)
C2CL_POISSON(curandStateScrambledSobol32)
C2CL_POISSON(curandStateScrambledSobol64)
#undef C2CL_POISSON

C2CL_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean) {
    unsigned counts[4];
    for (int i = 0; i < 4; i++)
        counts[i] = curand_poisson(state, mean);
    return make_uint4(counts[0], counts[1], counts[2], counts[3]);
}

#endif
