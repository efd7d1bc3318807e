// The time of each common math function, with arguments that differ within a warp.
#include "timing.h"

const int BLOCKS = 8192, THREADS = 256, ROUNDS = 32;

// x lies between 0 and 1.
#define FUNCTIONS                                                                                  \
    F(divide, 3 / (x + 1))                                                                         \
    F(sqrt, sqrt(x))                                                                               \
    F(rsqrt, rsqrt(x))                                                                             \
    F(cbrt, cbrt(x))                                                                               \
    F(hypot, hypot(x, 1 - x))                                                                      \
    F(pow, pow(x, x + 1))                                                                          \
    F(square, pow(x, T(2)))                                                                        \
    F(exp, exp(x * 9))                                                                             \
    F(exp2, exp2(x * 9))                                                                           \
    F(expm1, expm1(x * 2))                                                                         \
    F(log, log(x))                                                                                 \
    F(log2, log2(x))                                                                               \
    F(log10, log10(x))                                                                             \
    F(log1p, log1p(x))                                                                             \
    F(sin, sin(x * 9))                                                                             \
    F(cos, cos(x * 9))                                                                             \
    F(sin_and_cos, sin(x * 9) * cos(x * 9))                                                        \
    F(tan, tan(x * 9))                                                                             \
    F(sinpi, sinpi(x * 3))                                                                         \
    F(asin, asin(x))                                                                               \
    F(acos, acos(x))                                                                               \
    F(atan, atan(x * 3))                                                                           \
    F(atan2, atan2(x, 1 - 2 * x))                                                                  \
    F(sinh, sinh(x * 3))                                                                           \
    F(cosh, cosh(x * 3))                                                                           \
    F(tanh, tanh(x * 3))                                                                           \
    F(erf, erf(x * 3))                                                                             \
    F(erfc, erfc(x * 3))                                                                           \
    F(lgamma, lgamma(x * 9))                                                                       \
    F(fmod, fmod(x * 9, x + 1))                                                                    \
    F(round, round(x * 9))

#define F(name, call)                                                                              \
    template <class T> __global__ void sum_of_##name(T *sums) {                                    \
        unsigned index = blockIdx.x * THREADS + threadIdx.x;                                       \
        T x = (index * 2654435761u >> 9) * T(0x1p-24) + T(0.001), sum = 0;                         \
        for (int i = 0; i < ROUNDS; i++, x += T(0.015))                                            \
            sum += call;                                                                           \
        sums[index] = sum;                                                                         \
    }
FUNCTIONS
#undef F

template <class T> static double microseconds(void (*kernel)(T *), void *sums) {
    return 1e6 * best_time(8, [&] { kernel<<<BLOCKS, THREADS>>>((T *)sums); });
}

int main() {
    print_device();
    void *sums;
    CHECK(cudaMalloc(&sums, BLOCKS * THREADS * sizeof(double)));
    printf("%-12s %9s %9s\n", "us", "float", "double");
#define F(name, call)                                                                              \
    printf("%-12s %9.1f %9.1f\n", #name, microseconds(sum_of_##name<float>, sums),                 \
           microseconds(sum_of_##name<double>, sums));
    FUNCTIONS
    CHECK(cudaFree(sums));
}
