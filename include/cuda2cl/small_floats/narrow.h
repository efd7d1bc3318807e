// The classes of numbers of 8 bits or fewer, which are only stored and converted. A `Format` has
// `encode`, `to_half`, `to_float`, and the WIDTH that a number takes in a vector.
#ifndef CUDA2CL_SMALL_FLOATS_NARROW_H
#define CUDA2CL_SMALL_FLOATS_NARROW_H

#include "../cuda/cuda_bf16.h"

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

namespace c2cl {

C2CL_SMALL Number number_of(__half x) { return decode(x.__x, 5, 10); }
C2CL_SMALL Number number_of(__nv_bfloat16 x) { return decode(x.__x, 8, 7); }

// The formats of 4 and 6 bits have neither infinity nor NaN, which becomes the largest number.
template <int EXPONENT_BITS, int FRACTION_BITS> struct FiniteFormat {
    static const int SIGN = 1 << (EXPONENT_BITS + FRACTION_BITS), WIDTH = SIGN > 8 ? 8 : 4;

    template <class T> static C2CL_SMALL unsigned char encode(T value, Rounding mode = round_rn) {
        Number x = number_of(value);
        if (x.is_nan)
            return SIGN - 1;
        unsigned magnitude =
            x.is_infinite ? SIGN : round_magnitude(x, EXPONENT_BITS, FRACTION_BITS, mode);
        return (unsigned char)(x.is_negative * SIGN | (magnitude < SIGN ? magnitude : SIGN - 1));
    }
    static C2CL_SMALL float to_float(unsigned x) {
        const unsigned one = 1 << FRACTION_BITS, exponent = x % SIGN / one, fraction = x % one;
        const float least = 4.0f / (one << (1 << (EXPONENT_BITS - 1)));
        float magnitude = least * float(exponent ? (one + fraction) << (exponent - 1) : fraction);
        return x & SIGN ? -magnitude : magnitude;
    }
    static C2CL_SMALL __half to_half(unsigned x) { return __float2half(to_float(x)); }
};

} // namespace c2cl

// clang-format off
#define C2CL_NARROW_FROM(One, Format, T)                                                           \
    C2CL_HOST_DEVICE explicit One(T x) : __x(Format::encode(x)) {}
#define C2CL_NARROW_TO(Integer)                                                                    \
    C2CL_HOST_DEVICE explicit operator Integer() const { return c2cl::to_integer<Integer>(operator float()); }
#define C2CL_NARROW_INTEGER(One, Format, Integer)                                                  \
    C2CL_NARROW_FROM(One, Format, Integer) C2CL_NARROW_FROM(One, Format, unsigned Integer)         \
    C2CL_NARROW_TO(Integer) C2CL_NARROW_TO(unsigned Integer)
#define C2CL_TWO_FROM(Two, Format, T)                                                              \
    C2CL_HOST_DEVICE explicit Two(T a) : __x(Format::encode(a.x) | Format::encode(a.y) << Format::WIDTH) {}
#define C2CL_FOUR_FROM(Two, Four, Format, parameters, low, high)                                   \
    C2CL_HOST_DEVICE explicit Four parameters : __x(Two(low).__x | unsigned(Two(high).__x) << 2 * Format::WIDTH) {}
#define C2CL_NARROW_PART(Format, to, i) Format::to(__x >> i * Format::WIDTH & ((1 << Format::WIDTH) - 1))

#define C2CL_NARROW_TYPES(prefix, suffix, Format)                                                  \
    struct prefix##_##suffix {                                                                     \
        prefix##_storage_t __x;                                                                    \
        prefix##_##suffix() = default;                                                             \
        C2CL_NARROW_FROM(prefix##_##suffix, Format, __half)                                        \
        C2CL_NARROW_FROM(prefix##_##suffix, Format, __nv_bfloat16)                                 \
        C2CL_NARROW_FROM(prefix##_##suffix, Format, float)                                         \
        C2CL_NARROW_FROM(prefix##_##suffix, Format, double)                                        \
        C2CL_HOST_DEVICE explicit operator __half() const { return Format::to_half(__x); }         \
        C2CL_HOST_DEVICE explicit operator float() const { return Format::to_float(__x); }         \
        C2CL_HOST_DEVICE explicit operator double() const { return operator float(); }             \
        C2CL_HOST_DEVICE explicit operator __nv_bfloat16() const { return __float2bfloat16(operator float()); } \
        C2CL_HOST_DEVICE explicit operator bool() const { return c2cl::same_bits<unsigned>(operator float()) << 1 != 0; } \
        C2CL_NARROW_TO(char) C2CL_NARROW_TO(signed char) C2CL_NARROW_TO(unsigned char)             \
        C2CL_NARROW_INTEGER(prefix##_##suffix, Format, short)                                      \
        C2CL_NARROW_INTEGER(prefix##_##suffix, Format, int)                                        \
        C2CL_NARROW_INTEGER(prefix##_##suffix, Format, long)                                       \
        C2CL_NARROW_INTEGER(prefix##_##suffix, Format, long long)                                  \
    };                                                                                             \
    struct prefix##x2_##suffix {                                                                   \
        prefix##x2_storage_t __x;                                                                  \
        prefix##x2_##suffix() = default;                                                           \
        C2CL_TWO_FROM(prefix##x2_##suffix, Format, __half2)                                        \
        C2CL_TWO_FROM(prefix##x2_##suffix, Format, __nv_bfloat162)                                 \
        C2CL_TWO_FROM(prefix##x2_##suffix, Format, float2)                                         \
        C2CL_TWO_FROM(prefix##x2_##suffix, Format, double2)                                        \
        C2CL_HOST_DEVICE explicit operator __half2() const {                                       \
            return __halves2half2(C2CL_NARROW_PART(Format, to_half, 0), C2CL_NARROW_PART(Format, to_half, 1)); \
        }                                                                                          \
        C2CL_HOST_DEVICE explicit operator float2() const {                                        \
            return {C2CL_NARROW_PART(Format, to_float, 0), C2CL_NARROW_PART(Format, to_float, 1)}; \
        }                                                                                          \
        C2CL_HOST_DEVICE explicit operator __nv_bfloat162() const { return __float22bfloat162_rn(operator float2()); } \
    };                                                                                             \
    struct prefix##x4_##suffix {                                                                   \
        prefix##x4_storage_t __x;                                                                  \
        prefix##x4_##suffix() = default;                                                           \
        C2CL_FOUR_FROM(prefix##x2_##suffix, prefix##x4_##suffix, Format, (__half2 a, __half2 b), a, b) \
        C2CL_FOUR_FROM(prefix##x2_##suffix, prefix##x4_##suffix, Format, (__nv_bfloat162 a, __nv_bfloat162 b), a, b) \
        C2CL_FOUR_FROM(prefix##x2_##suffix, prefix##x4_##suffix, Format, (float4 a), make_float2(a.x, a.y), make_float2(a.z, a.w)) \
        C2CL_FOUR_FROM(prefix##x2_##suffix, prefix##x4_##suffix, Format, (double4 a), make_double2(a.x, a.y), make_double2(a.z, a.w)) \
        C2CL_HOST_DEVICE explicit operator float4() const {                                        \
            return {C2CL_NARROW_PART(Format, to_float, 0), C2CL_NARROW_PART(Format, to_float, 1),  \
                    C2CL_NARROW_PART(Format, to_float, 2), C2CL_NARROW_PART(Format, to_float, 3)}; \
        }                                                                                          \
    };

// The functions that convert to fp4 or fp6, and back. CHOSEN calls a member of `format`.
#define C2CL_FINITE_FROM(fp, WIDTH, CHOSEN, name, Scalar, Pair, Element)                           \
    C2CL_SMALL __nv_##fp##_storage_t __nv_cvt_##name##_to_##fp(                                    \
        Scalar x, __nv_##fp##_interpretation_t format, cudaRoundMode mode) {                       \
        return CHOSEN(encode(Element(x), c2cl::Rounding(mode)));                                   \
    }                                                                                              \
    C2CL_SMALL __nv_##fp##x2_storage_t __nv_cvt_##name##2_to_##fp##x2(                             \
        Pair a, __nv_##fp##_interpretation_t format, cudaRoundMode mode) {                         \
        return __nv_##fp##x2_storage_t(__nv_cvt_##name##_to_##fp(Scalar{a.x}, format, mode) |      \
                                       __nv_cvt_##name##_to_##fp(Scalar{a.y}, format, mode) << WIDTH); \
    }
#define C2CL_FINITE_CONVERSIONS(fp, WIDTH, CHOSEN)                                                 \
    C2CL_FINITE_FROM(fp, WIDTH, CHOSEN, double, double, double2, double)                           \
    C2CL_FINITE_FROM(fp, WIDTH, CHOSEN, float, float, float2, float)                               \
    C2CL_FINITE_FROM(fp, WIDTH, CHOSEN, halfraw, __half_raw, __half2_raw, __half)                  \
    C2CL_FINITE_FROM(fp, WIDTH, CHOSEN, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __nv_bfloat16) \
    C2CL_SMALL __half_raw __nv_cvt_##fp##_to_halfraw(__nv_##fp##_storage_t x, __nv_##fp##_interpretation_t format) { \
        return CHOSEN(to_half(x));                                                                 \
    }                                                                                              \
    C2CL_SMALL __half2_raw __nv_cvt_##fp##x2_to_halfraw2(__nv_##fp##x2_storage_t a, __nv_##fp##_interpretation_t format) { \
        return {__nv_cvt_##fp##_to_halfraw(__nv_##fp##_storage_t(a), format).x,                    \
                __nv_cvt_##fp##_to_halfraw(__nv_##fp##_storage_t(a >> WIDTH), format).x};          \
    }
// clang-format on

#endif
