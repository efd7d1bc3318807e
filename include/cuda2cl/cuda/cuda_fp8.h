/* Stands in for the CUDA header of this name: 8-bit numbers, which are only stored and converted.
   E5M2 is the upper byte of a half. E4M3 has no infinity, and all ones is its only NaN. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#ifdef __cplusplus

#include "cuda_bf16.h"

#define __CUDA_FP8_TYPES_EXIST__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace c2cl {

C2CL_SMALL __nv_fp8_storage_t encode_fp8(Number x, __nv_saturation_t saturation,
                                         __nv_fp8_interpretation_t format) {
    if (x.is_nan)
        return 0x7F;
    int fraction_bits = format == __NV_E4M3 ? 3 : 2;
    unsigned largest = format == __NV_E4M3 ? 0x7E : 0x7B;
    unsigned limit = largest + (saturation == __NV_NOSAT);
    unsigned magnitude =
        x.is_infinite ? limit : round_magnitude(x, 7 - fraction_bits, fraction_bits, round_rn);
    return __nv_fp8_storage_t(x.is_negative << 7 | (magnitude < limit ? magnitude : limit));
}

C2CL_SMALL Number number_of(__half x) { return decode(x.__x, 5, 10); }
C2CL_SMALL Number number_of(__nv_bfloat16 x) { return decode(x.__x, 8, 7); }

template <class T>
C2CL_SMALL __nv_fp8_storage_t to_fp8(T x, __nv_saturation_t saturation,
                                     __nv_fp8_interpretation_t format) {
    return encode_fp8(number_of(x), saturation, format);
}

#ifdef __CUDA_ARCH__
C2CL_SMALL __nv_fp8_storage_t to_fp8(float x, __nv_saturation_t saturation,
                                     __nv_fp8_interpretation_t format) {
    return saturation == __NV_SATFINITE ? __c2cl_float_to_fp8(x, format == __NV_E4M3 ? 3 : 2)
                                        : encode_fp8(number_of(x), saturation, format);
}
#endif

} // namespace c2cl

// clang-format off
#define C2CL_TO_FP8(name, Scalar, Pair, Element)                                                   \
    C2CL_SMALL __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(                                        \
        Scalar x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                \
        return c2cl::to_fp8(Element(x), saturation, format);                                       \
    }                                                                                              \
    C2CL_SMALL __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(                                   \
        Pair a, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                  \
        return __nv_fp8x2_storage_t(__nv_cvt_##name##_to_fp8(Scalar{a.x}, saturation, format) |    \
                                    __nv_cvt_##name##_to_fp8(Scalar{a.y}, saturation, format) << 8); \
    }
C2CL_TO_FP8(double, double, double2, double)
C2CL_TO_FP8(float, float, float2, float)
C2CL_TO_FP8(halfraw, __half_raw, __half2_raw, __half)
C2CL_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __nv_bfloat16)
#undef C2CL_TO_FP8

C2CL_SMALL __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
    if ((x & 0x7F) > (format == __NV_E4M3 ? 0x7E : 0x7C))
        return {0x7FFF};
    if (format == __NV_E5M2)
        return {(unsigned short)(x << 8)};
    // Read as a half, these bits are 256 times too small.
    return __hmul(__ushort_as_half((unsigned short)((x & 0x80) << 8 | (x & 0x7F) << 7)),
                  __ushort_as_half(0x5C00));
}

C2CL_SMALL __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t a, __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(a), format).x,
            __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(a >> 8), format).x};
}

#define C2CL_FP8_FROM(Fp8, format, T)                                                              \
    C2CL_HOST_DEVICE explicit Fp8(T x) : __x(c2cl::to_fp8(x, __NV_SATFINITE, format)) {}
#define C2CL_FP8_TO(Integer)                                                                       \
    C2CL_HOST_DEVICE explicit operator Integer() const { return c2cl::to_integer<Integer>(operator float()); }
#define C2CL_FP8_INTEGER(Fp8, format, Integer)                                                     \
    C2CL_FP8_FROM(Fp8, format, Integer) C2CL_FP8_FROM(Fp8, format, unsigned Integer)               \
    C2CL_FP8_TO(Integer) C2CL_FP8_TO(unsigned Integer)
#define C2CL_FP8X2_FROM(Fp8, Fp8x2, T)                                                             \
    C2CL_HOST_DEVICE explicit Fp8x2(T a) : __x(__nv_fp8x2_storage_t(Fp8(a.x).__x | Fp8(a.y).__x << 8)) {}
#define C2CL_FP8X4_FROM(Fp8x2, Fp8x4, parameters, low, high)                                       \
    C2CL_HOST_DEVICE explicit Fp8x4 parameters : __x(Fp8x2(low).__x | unsigned(Fp8x2(high).__x) << 16) {}

#define C2CL_FP8_TYPES(Fp8, Fp8x2, Fp8x4, format)                                                  \
    struct Fp8 {                                                                                   \
        __nv_fp8_storage_t __x;                                                                    \
        Fp8() = default;                                                                           \
        C2CL_FP8_FROM(Fp8, format, __half)                                                         \
        C2CL_FP8_FROM(Fp8, format, __nv_bfloat16)                                                  \
        C2CL_FP8_FROM(Fp8, format, float)                                                          \
        C2CL_FP8_FROM(Fp8, format, double)                                                         \
        C2CL_HOST_DEVICE explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); } \
        C2CL_HOST_DEVICE explicit operator float() const { return __half2float(operator __half()); } \
        C2CL_HOST_DEVICE explicit operator double() const { return operator float(); }             \
        C2CL_HOST_DEVICE explicit operator __nv_bfloat16() const { return __float2bfloat16(operator float()); } \
        C2CL_HOST_DEVICE explicit operator bool() const { return (__x & 0x7F) != 0; }              \
        C2CL_FP8_TO(char) C2CL_FP8_TO(signed char) C2CL_FP8_TO(unsigned char)                      \
        C2CL_FP8_INTEGER(Fp8, format, short)                                                       \
        C2CL_FP8_INTEGER(Fp8, format, int)                                                         \
        C2CL_FP8_INTEGER(Fp8, format, long)                                                        \
        C2CL_FP8_INTEGER(Fp8, format, long long)                                                   \
    };                                                                                             \
    struct Fp8x2 {                                                                                 \
        __nv_fp8x2_storage_t __x;                                                                  \
        Fp8x2() = default;                                                                         \
        C2CL_FP8X2_FROM(Fp8, Fp8x2, __half2)                                                       \
        C2CL_FP8X2_FROM(Fp8, Fp8x2, __nv_bfloat162)                                                \
        C2CL_FP8X2_FROM(Fp8, Fp8x2, float2)                                                        \
        C2CL_FP8X2_FROM(Fp8, Fp8x2, double2)                                                       \
        C2CL_HOST_DEVICE explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, format); } \
        C2CL_HOST_DEVICE explicit operator float2() const { return __half22float2(operator __half2()); } \
    };                                                                                             \
    struct Fp8x4 {                                                                                 \
        __nv_fp8x4_storage_t __x;                                                                  \
        Fp8x4() = default;                                                                         \
        C2CL_FP8X4_FROM(Fp8x2, Fp8x4, (__half2 a, __half2 b), a, b)                                \
        C2CL_FP8X4_FROM(Fp8x2, Fp8x4, (__nv_bfloat162 a, __nv_bfloat162 b), a, b)                  \
        C2CL_FP8X4_FROM(Fp8x2, Fp8x4, (float4 a), make_float2(a.x, a.y), make_float2(a.z, a.w))    \
        C2CL_FP8X4_FROM(Fp8x2, Fp8x4, (double4 a), make_double2(a.x, a.y), make_double2(a.z, a.w)) \
        C2CL_HOST_DEVICE explicit operator float4() const {                                        \
            __half2 low = __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t(__x), format);           \
            __half2 high = __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t(__x >> 16), format);    \
            return {__low2float(low), __high2float(low), __low2float(high), __high2float(high)};   \
        }                                                                                          \
    };
C2CL_FP8_TYPES(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
C2CL_FP8_TYPES(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)
// clang-format on

#undef C2CL_FP8_TYPES
#undef C2CL_FP8X4_FROM
#undef C2CL_FP8X2_FROM
#undef C2CL_FP8_INTEGER
#undef C2CL_FP8_TO
#undef C2CL_FP8_FROM

#endif
#endif
