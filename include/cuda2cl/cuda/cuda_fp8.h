/* Stands in for the CUDA header of this name: 8-bit numbers, which are only stored and converted.
   E5M2 is the upper byte of a half. E4M3 has no infinity, and all ones is its only NaN.
   E8M0 is a power of two, for scaling. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#ifdef __cplusplus

#include "../small_floats/narrow.h"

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

// clang-format on

namespace c2cl {

template <__nv_fp8_interpretation_t FORMAT> struct Fp8Format {
    static const int WIDTH = 8;
    template <class T> static C2CL_SMALL unsigned char encode(T x) {
        return to_fp8(x, __NV_SATFINITE, FORMAT);
    }
    static C2CL_SMALL __half to_half(unsigned x) {
        return __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(x), FORMAT);
    }
    static C2CL_SMALL float to_float(unsigned x) { return __half2float(to_half(x)); }
};

struct ScaleFormat {
    static const int WIDTH = 8;
    template <class T>
    static C2CL_SMALL unsigned char encode(T value, __nv_saturation_t saturation = __NV_SATFINITE,
                                           cudaRoundMode mode = cudaRoundPosInf) {
        Number x = number_of(value);
        int limit = x.is_nan || saturation == __NV_NOSAT ? 0xFF : 0xFE;
        if (x.is_nan || x.is_infinite || !x.significand)
            return (unsigned char)(x.significand ? limit : 0);
        bool carries = mode == cudaRoundPosInf && (x.significand & (x.significand - 1));
        int biased = 127 + 63 - __builtin_clzll(x.significand) + x.exponent + carries;
        return (unsigned char)(biased < 0 ? 0 : biased < limit ? biased : limit);
    }
    static C2CL_SMALL float to_float(unsigned x) {
        return same_bits<float>(x == 0xFF ? 0x7FFFFFFF : x ? x << 23 : 1u << 22);
    }
    static C2CL_SMALL __half to_half(unsigned x) { return __float2half(to_float(x)); }
};

} // namespace c2cl

// clang-format off
#define C2CL_TO_SCALE(name, pair_name, Scalar, Pair, Element)                                      \
    C2CL_SMALL __nv_fp8_storage_t __nv_cvt_##name##_to_e8m0(                                       \
        Scalar x, __nv_saturation_t saturation, cudaRoundMode mode) {                              \
        return c2cl::ScaleFormat::encode(Element(x), saturation, mode);                            \
    }                                                                                              \
    C2CL_SMALL __nv_fp8x2_storage_t __nv_cvt_##pair_name##_to_e8m0x2(                              \
        Pair a, __nv_saturation_t saturation, cudaRoundMode mode) {                                \
        return __nv_fp8x2_storage_t(__nv_cvt_##name##_to_e8m0(Scalar{a.x}, saturation, mode) |     \
                                    __nv_cvt_##name##_to_e8m0(Scalar{a.y}, saturation, mode) << 8); \
    }
C2CL_TO_SCALE(double, double2, double, double2, double)
C2CL_TO_SCALE(float, float2, float, float2, float)
C2CL_TO_SCALE(bfloat16raw, bfloat162raw, __nv_bfloat16_raw, __nv_bfloat162_raw, __nv_bfloat16)
#undef C2CL_TO_SCALE
// clang-format on

C2CL_SMALL __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
    return {(unsigned short)(c2cl::same_bits<unsigned>(c2cl::ScaleFormat::to_float(x)) >> 16)};
}

C2CL_SMALL __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t a) {
    return {__nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t(a)).x,
            __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t(a >> 8)).x};
}

C2CL_NARROW_TYPES(__nv_fp8, e4m3, c2cl::Fp8Format<__NV_E4M3>)
C2CL_NARROW_TYPES(__nv_fp8, e5m2, c2cl::Fp8Format<__NV_E5M2>)
C2CL_NARROW_TYPES(__nv_fp8, e8m0, c2cl::ScaleFormat)

#endif
#endif
