// Half and bfloat16, held as their bits. NVIDIA has instructions for them. Elsewhere they are
// computed in float, which has enough digits that rounding twice gives the nearest result.

//@ c2cl_half_to_float
static inline float c2cl_half_to_float(ushort bits) {
#ifdef C2CL_NVIDIA
    float x;
    __asm__("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
    return x;
#else
    return vload_half(0, (const half *)&bits);
#endif
}

//@ c2cl_float_to_half
static inline ushort c2cl_float_to_half(float x) {
    ushort bits = 0x7FFF;
#ifdef C2CL_NVIDIA
    __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
#else
    if (!isnan(x)) vstore_half_rte(x, 0, (half *)&bits);
#endif
    return bits;
}

//@ c2cl_bfloat16_to_float
static inline float c2cl_bfloat16_to_float(ushort bits) { return as_float((uint)bits << 16); }

//@ c2cl_float_to_bfloat16
static inline ushort c2cl_float_to_bfloat16(float x) {
#if C2CL_NVIDIA >= 80
    ushort bits;
    __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#else
    return isnan(x) ? 0x7FFF : (as_uint(x) + 0x7FFF + (as_uint(x) >> 16 & 1)) >> 16;
#endif
}

//@ c2cl_float_to_fp8
// Rounds to nearest and saturates. E4M3 has 3 fraction bits, and E5M2 has 2.
static inline uchar c2cl_float_to_fp8(float x, int fraction_bits) {
#if C2CL_NVIDIA >= 89
    ushort pair;
    if (fraction_bits == 3) __asm__("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %1;" : "=h"(pair) : "f"(x));
    else __asm__("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %1;" : "=h"(pair) : "f"(x));
    return (uchar)pair;
#else
    int bias = fraction_bits == 3 ? 7 : 15, dropped = 23 - fraction_bits;
    float size = fmin(fabs(x), fraction_bits == 3 ? 448.0f : 57344.0f);
    float units = size * (1 << (bias - 1 + fraction_bits)); // of the least subnormal number
    uint rounded = as_uint(size) + (1 << (dropped - 1)) - 1 + (as_uint(size) >> dropped & 1);
    uint magnitude = units < 1 << fraction_bits ? (uint)rint(units)
                                                : (rounded >> dropped) - ((127 - bias) << fraction_bits);
    return isnan(x) ? 0x7F : as_uint(x) >> 31 << 7 | magnitude;
#endif
}

//@ c2cl_small_apply
// The operations are '+', '-', '*', '<' for the lesser, '>' for the greater, and 'f' for fma.
static inline float c2cl_small_apply(char operation, float a, float b, float c) {
    if (operation == '+') return a + b;
    if (operation == '-') return a - b;
    if (operation == '*') return a * b;
    if (operation == '<') return a == b ? as_float(as_uint(a) | as_uint(b)) : fmin(a, b);
    if (operation == '>') return a == b ? as_float(as_uint(a) & as_uint(b)) : fmax(a, b);
    // A sum that only looks like a tie after its first rounding is moved off it.
    float sum = fma(a, b, c);
    float residual = as_uint(sum) % 4096 ? 0 : c2cl_fma_residual_float(a, b, c, sum);
    return residual == 0 ? sum : nextafter(sum, residual * INFINITY);
}

//@ C2CL_PTX_SMALL
// Returns the result of one instruction, where GPUs from those generations on have it.
#define C2CL_PTX_SMALL(type, kind, arithmetic_since, extremes_since)                               \
    C2CL_PTX_SMALL_IF('+', arithmetic_since, kind, "add." type " %0, %1, %2;")                     \
    C2CL_PTX_SMALL_IF('-', arithmetic_since, kind, "sub." type " %0, %1, %2;")                     \
    C2CL_PTX_SMALL_IF('*', arithmetic_since, kind, "mul." type " %0, %1, %2;")                     \
    C2CL_PTX_SMALL_IF('f', arithmetic_since, kind, "fma.rn." type " %0, %1, %2, %3;")              \
    C2CL_PTX_SMALL_IF('<', extremes_since, kind, "min." type " %0, %1, %2;")                       \
    C2CL_PTX_SMALL_IF('>', extremes_since, kind, "max." type " %0, %1, %2;")
#ifdef C2CL_NVIDIA
#define C2CL_PTX_SMALL_IF(symbol, since, kind, instruction)                                        \
    if (C2CL_NVIDIA >= since && operation == symbol) {                                             \
        __asm__(instruction : "=" kind(a) : kind(a), kind(b), kind(c));                            \
        return a;                                                                                  \
    }
#else
#define C2CL_PTX_SMALL_IF(symbol, since, kind, instruction)
#endif

//@ c2cl_half_apply
static inline ushort c2cl_half_apply(char operation, ushort a, ushort b, ushort c) {
    C2CL_PTX_SMALL("f16", "h", 53, 80)
    return c2cl_float_to_half(c2cl_small_apply(operation, c2cl_half_to_float(a),
                                               c2cl_half_to_float(b), c2cl_half_to_float(c)));
}

//@ c2cl_half2_apply
static inline uint c2cl_half2_apply(char operation, uint a, uint b, uint c) {
    C2CL_PTX_SMALL("f16x2", "r", 53, 80)
    return upsample(c2cl_half_apply(operation, a >> 16, b >> 16, c >> 16),
                    c2cl_half_apply(operation, a, b, c));
}

//@ c2cl_bfloat16_apply
static inline ushort c2cl_bfloat16_apply(char operation, ushort a, ushort b, ushort c) {
    C2CL_PTX_SMALL("bf16", "h", 90, 80)
    return c2cl_float_to_bfloat16(c2cl_small_apply(
        operation, c2cl_bfloat16_to_float(a), c2cl_bfloat16_to_float(b), c2cl_bfloat16_to_float(c)));
}

//@ c2cl_bfloat162_apply
static inline uint c2cl_bfloat162_apply(char operation, uint a, uint b, uint c) {
    C2CL_PTX_SMALL("bf16x2", "r", 90, 80)
    return upsample(c2cl_bfloat16_apply(operation, a >> 16, b >> 16, c >> 16),
                    c2cl_bfloat16_apply(operation, a, b, c));
}
