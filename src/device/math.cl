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
