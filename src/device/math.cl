// Elementary functions that OpenCL lacks, or whose special cases differ from CUDA's.

//@ c2cl_rcbrt_TYPE
static inline TYPE c2cl_rcbrt_TYPE(TYPE x) {
    TYPE r = 1 / cbrt(x);
    if (x == 0 || isinf(x)) return r;
    return fma(fma(-(r * r), r * x, (TYPE)1), r / 3, r);
}

//@ c2cl_scaled_squares_TYPE_SPACE
// The sum of squares after scaling by a power of two that keeps it in range.
static inline TYPE c2cl_scaled_squares_TYPE_SPACE(int count, const SPACE TYPE *v, TYPE *scale) {
    const int limit = sizeof(TYPE) == 4 ? 120 : 1000;
    TYPE largest = 0, sum = 0;
    for (int i = 0; i < count; i++) largest = fmax(largest, fabs(v[i]));
    int exponent;
    frexp(largest, &exponent);
    *scale = ldexp((TYPE)1, -clamp(exponent, -limit, limit));
    for (int i = 0; i < count; i++) sum = fma(v[i] * *scale, v[i] * *scale, sum);
    return isinf(largest) ? largest : sum;
}

//@ c2cl_norm_TYPE_SPACE
static inline TYPE c2cl_norm_TYPE_SPACE(int count, const SPACE TYPE *v) {
    TYPE scale, sum = c2cl_scaled_squares_TYPE_SPACE(count, v, &scale);
    return sqrt(sum) / scale;
}

//@ c2cl_rnorm_TYPE_SPACE
static inline TYPE c2cl_rnorm_TYPE_SPACE(int count, const SPACE TYPE *v) {
    TYPE scale, sum = c2cl_scaled_squares_TYPE_SPACE(count, v, &scale);
    return rsqrt(sum) * scale;
}

//@ c2cl_norm4_TYPE
static inline TYPE c2cl_norm4_TYPE(TYPE a, TYPE b, TYPE c, TYPE d) {
    const TYPE v[] = {a, b, c, d};
    return c2cl_norm_TYPE_private(4, v);
}

//@ c2cl_rnorm4_TYPE
static inline TYPE c2cl_rnorm4_TYPE(TYPE a, TYPE b, TYPE c, TYPE d) {
    const TYPE v[] = {a, b, c, d};
    return c2cl_rnorm_TYPE_private(4, v);
}

//@ c2cl_ilogb_TYPE
static inline int c2cl_ilogb_TYPE(TYPE x) { return x == 0 || isnan(x) ? INT_MIN : ilogb(x); }

//@ c2cl_sincospi_TYPE_SPACE
static inline TYPE c2cl_sincospi_TYPE_SPACE(TYPE x, SPACE TYPE *cosine) {
    *cosine = cospi(x);
    return sinpi(x);
}

//@ c2cl_sine
#ifdef C2CL_NVIDIA
static __attribute__((noinline)) double c2cl_far_sine(double x, int quarters) {
    return quarters ? cos(x) : sin(x);
}

// The sine of x plus 0 or 1 quarter turns. In the driver's own, a warp splits by quadrant.
static inline double c2cl_sine(double x, int quarters) {
    if (!(fabs(x) < 0x1p30)) return c2cl_far_sine(x, quarters);
    double n = rint(x * M_2_PI);
    double r = fma(n, -M_PI_2, x); // pi / 2 is taken off in three parts
    r = fma(n, 1.4973849048591698e-33, fma(n, -6.123233995736766e-17, r));
    int quadrant = (int)n + quarters, odd = quadrant & 1;
    double z = r * r, first = odd ? 1 : r;
    double p = odd ? 1 / 20922789888000.0 : 1 / 355687428096000.0; // Taylor's series
    p = fma(p, z, odd ? -1 / 87178291200.0 : -1 / 1307674368000.0);
    p = fma(p, z, odd ? 1 / 479001600.0 : 1 / 6227020800.0);
    p = fma(p, z, odd ? -1 / 3628800.0 : -1 / 39916800.0);
    p = fma(p, z, odd ? 1 / 40320.0 : 1 / 362880.0);
    p = fma(p, z, odd ? -1 / 720.0 : -1 / 5040.0);
    p = fma(p, z, odd ? 1 / 24.0 : 1 / 120.0);
    p = fma(p, z, odd ? -1 / 2.0 : -1 / 6.0);
    p = fma(p, z * first, first);
    return !quarters && x == 0 ? x : quadrant & 2 ? -p : p;
}
#else
#define c2cl_sine(x, quarters) (quarters ? cos(x) : sin(x))
#endif

//@ c2cl_sin
#define c2cl_sin(x) c2cl_sine(x, 0)

//@ c2cl_cos
#define c2cl_cos(x) c2cl_sine(x, 1)

//@ c2cl_fast_sincos_SPACE
static inline float c2cl_fast_sincos_SPACE(float x, SPACE float *cosine) {
    *cosine = native_cos(x);
    return native_sin(x);
}

//@ c2cl_fast_tanh
static inline float c2cl_fast_tanh(float x) {
#if C2CL_NVIDIA >= 75
    __asm__("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return tanh(x);
#endif
}

//@ c2cl_saturate
// Clamps to [0, 1]; NaN gives 0.
static inline float c2cl_saturate(float x) {
#ifdef C2CL_NVIDIA
    __asm__("cvt.sat.f32.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return x > 0 ? fmin(x, 1.0f) : 0.0f;
#endif
}

//@ c2cl_classify_TYPE
static inline int c2cl_classify_TYPE(int if_nan, int if_infinite, int if_normal, int if_subnormal,
                                     int if_zero, TYPE x) {
    if (!isfinite(x)) return isnan(x) ? if_nan : if_infinite;
    return isnormal(x) ? if_normal : x == 0 ? if_zero : if_subnormal;
}

//@ c2cl_infinity_sign_TYPE
static inline int c2cl_infinity_sign_TYPE(TYPE x) { return !isinf(x) ? 0 : x < 0 ? -1 : 1; }
