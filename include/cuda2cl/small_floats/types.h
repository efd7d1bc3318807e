// The types of a 16-bit format, and their conversions. cuda_fp16.h and cuda_bf16.h each include
// this once, with these macros:
//   C2CL_TYPE(suffix)         __half##suffix
//   C2CL_NAME(before, after)  before##half##after
//   C2CL_FRACTION_BITS, and C2CL_IMPLICIT_CONVERSIONS unless the user has turned them off

#define C2CL_REAL C2CL_TYPE()
#define C2CL_PAIR C2CL_TYPE(2)

// clang-format off
typedef struct __attribute__((aligned(2))) { unsigned short x; } C2CL_TYPE(_raw);
typedef struct __attribute__((aligned(4))) { unsigned short x, y; } C2CL_TYPE(2_raw);

namespace c2cl {

C2CL_SMALL float C2CL_NAME(, _to_float)(unsigned short bits) {
#if C2CL_FRACTION_BITS == 7
    return same_bits<float>(unsigned(bits) << 16);
#elif defined(__CUDA_ARCH__)
    return __c2cl_half_to_float(bits);
#else
    // Scaling mends the bias of the exponent, and makes subnormal numbers normal.
    unsigned magnitude = (bits & 0x7FFFu) << 13;
    float x = magnitude >> 23 == 31 ? same_bits<float>(magnitude | 0x7F800000)
                                    : same_bits<float>(magnitude) * same_bits<float>(239u << 23);
    return bits >> 15 ? -x : x;
#endif
}

C2CL_SMALL unsigned short C2CL_NAME(float_to_, )(float x) {
#ifdef __CUDA_ARCH__
    return C2CL_NAME(__c2cl_float_to_, )(x);
#else
    return encode(number_of(x), C2CL_FRACTION_BITS, round_rn);
#endif
}

template <class Integer> C2CL_SMALL unsigned short C2CL_NAME(integer_to_, )(Integer i) {
    // A float may round a large one. For half, those are out of range anyway.
#if C2CL_FRACTION_BITS == 7
    if (number_of(i).significand > 1 << 24)
        return encode(number_of(i), C2CL_FRACTION_BITS, round_rn);
#endif
    return C2CL_NAME(float_to_, )(float(i));
}

} // namespace c2cl

#define C2CL_FROM_INTEGER(Integer)                                                                 \
    C2CL_HOST_DEVICE C2CL_REAL(Integer i) : __x(c2cl::C2CL_NAME(integer_to_, )(i)) {}
#define C2CL_TO_INTEGER(Integer)                                                                   \
    C2CL_HOST_DEVICE operator Integer() const { return c2cl::to_integer<Integer>(operator float()); }
#define C2CL_BOTH_SIGNS(CONVERSION, Integer) CONVERSION(Integer) CONVERSION(unsigned Integer)

struct __attribute__((aligned(2))) C2CL_REAL {
    unsigned short __x;

    C2CL_REAL() = default;
    C2CL_HOST_DEVICE constexpr C2CL_REAL(C2CL_TYPE(_raw) raw) : __x(raw.x) {}
    C2CL_HOST_DEVICE operator C2CL_TYPE(_raw)() const { return {__x}; }

#ifdef C2CL_IMPLICIT_CONVERSIONS
    typedef float c2cl_widened;

    C2CL_HOST_DEVICE C2CL_REAL(float x) : __x(c2cl::C2CL_NAME(float_to_, )(x)) {}
    C2CL_HOST_DEVICE C2CL_REAL(double x)
        : __x(c2cl::encode(c2cl::number_of(x), C2CL_FRACTION_BITS, c2cl::round_rn)) {}
    template <class Other, class Wide = typename Other::c2cl_widened>
    C2CL_HOST_DEVICE explicit C2CL_REAL(Other x) : __x(c2cl::C2CL_NAME(float_to_, )(Wide(x))) {}
    C2CL_BOTH_SIGNS(C2CL_FROM_INTEGER, short)
    C2CL_BOTH_SIGNS(C2CL_FROM_INTEGER, int)
    C2CL_BOTH_SIGNS(C2CL_FROM_INTEGER, long)
    C2CL_BOTH_SIGNS(C2CL_FROM_INTEGER, long long)

    C2CL_HOST_DEVICE operator float() const { return c2cl::C2CL_NAME(, _to_float)(__x); }
    C2CL_HOST_DEVICE constexpr operator bool() const { return (__x & 0x7FFF) != 0; }
    C2CL_TO_INTEGER(signed char)
    C2CL_BOTH_SIGNS(C2CL_TO_INTEGER, char)
    C2CL_BOTH_SIGNS(C2CL_TO_INTEGER, short)
    C2CL_BOTH_SIGNS(C2CL_TO_INTEGER, int)
    C2CL_BOTH_SIGNS(C2CL_TO_INTEGER, long)
    C2CL_BOTH_SIGNS(C2CL_TO_INTEGER, long long)
#endif
};

#undef C2CL_BOTH_SIGNS
#undef C2CL_TO_INTEGER
#undef C2CL_FROM_INTEGER

struct __attribute__((aligned(4))) C2CL_PAIR {
    C2CL_REAL x, y;

    C2CL_PAIR() = default;
    C2CL_HOST_DEVICE constexpr C2CL_PAIR(C2CL_REAL low, C2CL_REAL high) : x(low), y(high) {}
    C2CL_HOST_DEVICE C2CL_PAIR(C2CL_TYPE(2_raw) raw)
        : x(C2CL_TYPE(_raw){raw.x}), y(C2CL_TYPE(_raw){raw.y}) {}
    C2CL_HOST_DEVICE operator C2CL_TYPE(2_raw)() const { return {x.__x, y.__x}; }
};

// Bits

#define C2CL_FROM_BITS C2CL_NAME(__ushort_as_, )
C2CL_SMALL C2CL_REAL C2CL_FROM_BITS(unsigned short bits) { C2CL_REAL x; x.__x = bits; return x; }
C2CL_SMALL C2CL_REAL C2CL_NAME(__short_as_, )(short bits) { return C2CL_FROM_BITS(bits); }
C2CL_SMALL unsigned short C2CL_NAME(__, _as_ushort)(C2CL_REAL x) { return x.__x; }
C2CL_SMALL short C2CL_NAME(__, _as_short)(C2CL_REAL x) { return short(x.__x); }

// To and from other numbers

#define C2CL_WIDEN C2CL_NAME(__, 2float)
#define C2CL_SHRINK C2CL_NAME(__float2, )
#define C2CL_ENCODE(x, mode)                                                                       \
    C2CL_FROM_BITS(c2cl::encode(c2cl::number_of(x), C2CL_FRACTION_BITS, c2cl::round##mode))

C2CL_SMALL float C2CL_WIDEN(C2CL_REAL x) { return c2cl::C2CL_NAME(, _to_float)(x.__x); }
C2CL_SMALL C2CL_REAL C2CL_SHRINK(float x) { return C2CL_FROM_BITS(c2cl::C2CL_NAME(float_to_, )(x)); }
C2CL_SMALL C2CL_REAL C2CL_NAME(__float2, _rn)(float x) { return C2CL_SHRINK(x); }
C2CL_SMALL C2CL_REAL C2CL_NAME(__double2, )(double x) { return C2CL_ENCODE(x, _rn); }

#define C2CL_FROM_DIRECTED(name, T)                                                                \
    C2CL_SMALL C2CL_REAL C2CL_NAME(__##name##2, _rz)(T x) { return C2CL_ENCODE(x, _rz); }          \
    C2CL_SMALL C2CL_REAL C2CL_NAME(__##name##2, _ru)(T x) { return C2CL_ENCODE(x, _ru); }          \
    C2CL_SMALL C2CL_REAL C2CL_NAME(__##name##2, _rd)(T x) { return C2CL_ENCODE(x, _rd); }
#define C2CL_TO_ROUNDED(suffix, T, round)                                                          \
    C2CL_SMALL T C2CL_NAME(__, suffix)(C2CL_REAL x) { return c2cl::to_integer<T>(round(C2CL_WIDEN(x))); }
#define C2CL_INTEGER_CONVERSIONS(name, T)                                                          \
    C2CL_SMALL C2CL_REAL C2CL_NAME(__##name##2, _rn)(T i) {                                        \
        return C2CL_FROM_BITS(c2cl::C2CL_NAME(integer_to_, )(i));                                  \
    }                                                                                              \
    C2CL_FROM_DIRECTED(name, T)                                                                    \
    C2CL_TO_ROUNDED(2##name##_rn, T, rintf)                                                        \
    C2CL_TO_ROUNDED(2##name##_rz, T, truncf)                                                       \
    C2CL_TO_ROUNDED(2##name##_ru, T, ceilf)                                                        \
    C2CL_TO_ROUNDED(2##name##_rd, T, floorf)

C2CL_FROM_DIRECTED(float, float)
C2CL_TO_ROUNDED(2char_rz, signed char, truncf)
C2CL_TO_ROUNDED(2uchar_rz, unsigned char, truncf)
C2CL_INTEGER_CONVERSIONS(short, short)
C2CL_INTEGER_CONVERSIONS(ushort, unsigned short)
C2CL_INTEGER_CONVERSIONS(int, int)
C2CL_INTEGER_CONVERSIONS(uint, unsigned)
C2CL_INTEGER_CONVERSIONS(ll, long long)
C2CL_INTEGER_CONVERSIONS(ull, unsigned long long)

#undef C2CL_INTEGER_CONVERSIONS
#undef C2CL_TO_ROUNDED
#undef C2CL_FROM_DIRECTED
#undef C2CL_ENCODE

// Pairs

C2CL_SMALL C2CL_PAIR C2CL_NAME(make_, 2)(C2CL_REAL x, C2CL_REAL y) { return {x, y}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__halves2, 2)(C2CL_REAL x, C2CL_REAL y) { return {x, y}; }
C2CL_SMALL C2CL_REAL C2CL_NAME(__low2, )(C2CL_PAIR a) { return a.x; }
C2CL_SMALL C2CL_REAL C2CL_NAME(__high2, )(C2CL_PAIR a) { return a.y; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__low2, 2)(C2CL_PAIR a) { return {a.x, a.x}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__high2, 2)(C2CL_PAIR a) { return {a.y, a.y}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__lows2, 2)(C2CL_PAIR a, C2CL_PAIR b) { return {a.x, b.x}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__highs2, 2)(C2CL_PAIR a, C2CL_PAIR b) { return {a.y, b.y}; }
C2CL_SMALL C2CL_PAIR __lowhigh2highlow(C2CL_PAIR a) { return {a.y, a.x}; }
C2CL_SMALL float __low2float(C2CL_PAIR a) { return C2CL_WIDEN(a.x); }
C2CL_SMALL float __high2float(C2CL_PAIR a) { return C2CL_WIDEN(a.y); }
C2CL_SMALL float2 C2CL_NAME(__, 22float2)(C2CL_PAIR a) { return {C2CL_WIDEN(a.x), C2CL_WIDEN(a.y)}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__floats2, 2_rn)(float x, float y) { return {C2CL_SHRINK(x), C2CL_SHRINK(y)}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__float22, 2_rn)(float2 a) { return {C2CL_SHRINK(a.x), C2CL_SHRINK(a.y)}; }
C2CL_SMALL C2CL_PAIR C2CL_NAME(__float2, 2_rn)(float x) { return {C2CL_SHRINK(x), C2CL_SHRINK(x)}; }
// clang-format on
