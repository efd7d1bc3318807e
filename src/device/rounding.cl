// Arithmetic with an explicit rounding mode, and conversions to integers. NVIDIA has instructions
// for these. Elsewhere the nearest result is moved by one step if its exact residual says so.

//@ c2cl_rounding
enum c2cl_rounding { C2CL_TO_ZERO, C2CL_UP, C2CL_DOWN };

//@ C2CL_PTX_REAL
// Sets `result` by one PTX instruction on up to three operands.
#define C2CL_PTX_REAL(type, instruction, operands, a, b, c)                                        \
    __asm__(instruction C2CL_SUFFIX_##type operands                                                \
        : "=" C2CL_REGISTER_##type(result)                                                         \
        : C2CL_REGISTER_##type(a), C2CL_REGISTER_##type(b), C2CL_REGISTER_##type(c))
#ifdef C2CL_FLUSHES // under -ftz=true
#define C2CL_SUFFIX_float ".ftz.f32 "
#else
#define C2CL_SUFFIX_float ".f32 "
#endif
#define C2CL_SUFFIX_double ".f64 "
#define C2CL_REGISTER_float "f"
#define C2CL_REGISTER_double "d"

//@ C2CL_PTX_DIRECTED
#define C2CL_PTX_DIRECTED(type, operation, operands, a, b, c)                                      \
    if (mode == C2CL_TO_ZERO) C2CL_PTX_REAL(type, operation ".rz", operands, a, b, c);             \
    else if (mode == C2CL_UP) C2CL_PTX_REAL(type, operation ".rp", operands, a, b, c);             \
    else C2CL_PTX_REAL(type, operation ".rm", operands, a, b, c)

//@ c2cl_add_rn_TYPE
// Never contracted into a fused multiply-add.
static inline TYPE c2cl_add_rn_TYPE(TYPE a, TYPE b) {
#pragma OPENCL FP_CONTRACT OFF
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_REAL(TYPE, "add.rn", "%0, %1, %2;", a, b, b);
    return result;
#else
    return a + b;
#endif
}

//@ c2cl_mul_rn_TYPE
// Never contracted into a fused multiply-add.
static inline TYPE c2cl_mul_rn_TYPE(TYPE a, TYPE b) {
#pragma OPENCL FP_CONTRACT OFF
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_REAL(TYPE, "mul.rn", "%0, %1, %2;", a, b, b);
    return result;
#else
    return a * b;
#endif
}

//@ c2cl_div_rn_TYPE
static inline TYPE c2cl_div_rn_TYPE(TYPE a, TYPE b) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_REAL(TYPE, "div.rn", "%0, %1, %2;", a, b, b);
    return result;
#else
    return c2cl_quotient_TYPE(a, b);
#endif
}

//@ c2cl_rcp_rn_TYPE
static inline TYPE c2cl_rcp_rn_TYPE(TYPE a) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_REAL(TYPE, "rcp.rn", "%0, %1;", a, a, a);
    return result;
#else
    return c2cl_quotient_TYPE(1, a);
#endif
}

//@ c2cl_sqrt_rn_TYPE
static inline TYPE c2cl_sqrt_rn_TYPE(TYPE a) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_REAL(TYPE, "sqrt.rn", "%0, %1;", a, a, a);
    return result;
#else
    return c2cl_root_TYPE(a);
#endif
}

//@ c2cl_rsqrt_rn
static inline float c2cl_rsqrt_rn(float x) {
#pragma OPENCL FP_CONTRACT OFF
    if (!(x > 0) || isinf(x)) return rsqrt(x);
    float scale = x < 0x1p-60f ? 0x1p40f : x > 0x1p60f ? 0x1p-40f : 1.0f;
    x *= scale * scale;
    float r = rsqrt(x), root = x * r;
    float error = fma(-fma(x, r, -root), r, fma(-root, r, 1.0f));
    return fma(r * error, fma(error, 0.375f, 0.5f), r) * scale;
}

//@ c2cl_redirect_TYPE
// `residual` has the sign of the exact result minus `nearest`.
static inline TYPE c2cl_redirect_TYPE(TYPE nearest, TYPE residual, enum c2cl_rounding mode) {
    if (residual > 0 && (mode == C2CL_UP || (mode == C2CL_TO_ZERO && nearest < 0)))
        return nextafter(nearest, (TYPE)INFINITY);
    if (residual < 0 && (mode == C2CL_DOWN || (mode == C2CL_TO_ZERO && nearest > 0)))
        return nextafter(nearest, (TYPE)-INFINITY);
    return nearest;
}

//@ c2cl_sum_sign_TYPE
// A number with the sign of the exact sum of four terms, which are overwritten. Error-free
// additions leave parts that do not overlap, so the largest one decides.
static inline TYPE c2cl_sum_sign_TYPE(TYPE *terms) {
    for (int i = 1; i < 4; i++) {
        for (int k = 0; k < i; k++) {
            TYPE sum = terms[i] + terms[k], share = sum - terms[i];
            terms[k] = (terms[i] - (sum - share)) + (terms[k] - share);
            terms[i] = sum;
        }
    }
    return terms[3] != 0 ? terms[3] : terms[2] != 0 ? terms[2] : terms[1] != 0 ? terms[1] : terms[0];
}

//@ c2cl_fma_residual_TYPE
// A number with the sign of a * b + c - nearest, where nearest is fma(a, b, c).
static inline TYPE c2cl_fma_residual_TYPE(TYPE a, TYPE b, TYPE c, TYPE nearest) {
#pragma OPENCL FP_CONTRACT OFF
    if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b) || !isfinite(c)) return 0;
    if (isinf(nearest)) return -nearest;
    // Scaled so that the product is near 1, nothing below overflows or underflows.
    int exponent_a, exponent_b;
    a = frexp(a, &exponent_a);
    b = frexp(b, &exponent_b);
    TYPE product = a * b, addend = ldexp(c, -exponent_a - exponent_b);
    if (fabs(addend) > 0x1p60f) return product;
    if (c != 0 && fabs(addend) < 0x1p-110f) addend = copysign((TYPE)0x1p-110f, c);
    TYPE terms[] = {fma(a, b, -product), product, addend, -ldexp(nearest, -exponent_a - exponent_b)};
    return c2cl_sum_sign_TYPE(terms);
}

//@ c2cl_fma_TYPE
static inline TYPE c2cl_fma_TYPE(TYPE a, TYPE b, TYPE c, enum c2cl_rounding mode) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_DIRECTED(TYPE, "fma", "%0, %1, %2, %3;", a, b, c);
    return result;
#else
    // Terms that cancel give -0 when rounding down.
    TYPE nearest = mode == C2CL_DOWN ? -fma(-a, b, -c) : fma(a, b, c);
    return c2cl_redirect_TYPE(nearest, c2cl_fma_residual_TYPE(a, b, c, nearest), mode);
#endif
}

//@ c2cl_add_TYPE
static inline TYPE c2cl_add_TYPE(TYPE a, TYPE b, enum c2cl_rounding mode) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_DIRECTED(TYPE, "add", "%0, %1, %2;", a, b, b);
    return result;
#else
    return c2cl_fma_TYPE(a, 1, b, mode);
#endif
}

//@ c2cl_mul_TYPE
static inline TYPE c2cl_mul_TYPE(TYPE a, TYPE b, enum c2cl_rounding mode) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_DIRECTED(TYPE, "mul", "%0, %1, %2;", a, b, b);
    return result;
#else
    return c2cl_redirect_TYPE(a * b, c2cl_fma_residual_TYPE(a, b, 0, a * b), mode);
#endif
}

//@ c2cl_div_TYPE
static inline TYPE c2cl_div_TYPE(TYPE a, TYPE b, enum c2cl_rounding mode) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_DIRECTED(TYPE, "div", "%0, %1, %2;", a, b, b);
    return result;
#else
    TYPE nearest = c2cl_quotient_TYPE(a, b);
    if (b == 0 || !isfinite(a) || !isfinite(b)) return nearest;
    int exponent_a, exponent_b;
    a = frexp(a, &exponent_a);
    b = frexp(b, &exponent_b);
    return c2cl_redirect_TYPE(nearest, fma(-ldexp(nearest, exponent_b - exponent_a), b, a) * b, mode);
#endif
}

//@ c2cl_sqrt_TYPE
static inline TYPE c2cl_sqrt_TYPE(TYPE a, enum c2cl_rounding mode) {
#ifdef C2CL_NVIDIA
    TYPE result;
    C2CL_PTX_DIRECTED(TYPE, "sqrt", "%0, %1;", a, a, a);
    return result;
#else
    TYPE nearest = c2cl_root_TYPE(a);
    int exponent;
    TYPE root = frexp(nearest, &exponent);
    return c2cl_redirect_TYPE(nearest, fma(-root, root, ldexp(a, -2 * exponent)), mode);
#endif
}

//@ c2cl_float2long
static inline long c2cl_float2long(float x) {
#ifdef C2CL_NVIDIA
    long result;
    __asm__("cvt.rzi.s64.f32 %0, %1;" : "=l"(result) : "f"(x));
    return result;
#else
    return isnan(x) ? LONG_MIN : convert_long_sat(x);
#endif
}

//@ c2cl_float2ulong
static inline ulong c2cl_float2ulong(float x) {
#ifdef C2CL_NVIDIA
    ulong result;
    __asm__("cvt.rzi.u64.f32 %0, %1;" : "=l"(result) : "f"(x));
    return result;
#else
    return isnan(x) ? 0x8000000000000000ul : convert_ulong_sat(x);
#endif
}

//@ c2cl_double2int
static inline int c2cl_double2int(double x) {
#ifdef C2CL_NVIDIA
    int result;
    __asm__("cvt.rzi.s32.f64 %0, %1;" : "=r"(result) : "d"(x));
    return result;
#else
    return isnan(x) ? INT_MIN : convert_int_sat(x);
#endif
}

//@ c2cl_double2uint
static inline uint c2cl_double2uint(double x) {
#ifdef C2CL_NVIDIA
    uint result;
    __asm__("cvt.rzi.u32.f64 %0, %1;" : "=r"(result) : "d"(x));
    return result;
#else
    return isnan(x) ? 0x80000000u : convert_uint_sat(x);
#endif
}

//@ c2cl_double2long
static inline long c2cl_double2long(double x) {
#ifdef C2CL_NVIDIA
    long result;
    __asm__("cvt.rzi.s64.f64 %0, %1;" : "=l"(result) : "d"(x));
    return result;
#else
    return isnan(x) ? LONG_MIN : convert_long_sat(x);
#endif
}

//@ c2cl_double2ulong
static inline ulong c2cl_double2ulong(double x) {
#ifdef C2CL_NVIDIA
    ulong result;
    __asm__("cvt.rzi.u64.f64 %0, %1;" : "=l"(result) : "d"(x));
    return result;
#else
    return isnan(x) ? 0x8000000000000000ul : convert_ulong_sat(x);
#endif
}
