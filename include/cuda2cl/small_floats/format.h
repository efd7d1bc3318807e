// Rounding to the binary formats that are narrower than float, with integer arithmetic alone, so
// that host and device agree. Devices take the common cases through src/device/small_floats.cl.
#ifndef CUDA2CL_SMALL_FLOATS_FORMAT_H
#define CUDA2CL_SMALL_FLOATS_FORMAT_H

#include "../qualifiers.h"
#include "../vector_types.h"

#include <math.h>
#include <string.h>

#define C2CL_SMALL C2CL_HOST_DEVICE inline

namespace c2cl {

enum Rounding { round_rn, round_rz, round_ru, round_rd };

#ifdef __CUDA_ARCH__
template <class To, class From> C2CL_SMALL To same_bits(From from) { return *(To *)&from; }
#else
template <class To, class From> C2CL_SMALL To same_bits(From from) {
    To to;
    __builtin_memcpy((void *)&to, &from, sizeof to);
    return to;
}
#endif

// A finite one is significand * 2^exponent.
struct Number {
    bool is_negative, is_infinite, is_nan;
    unsigned long long significand;
    int exponent;
};

C2CL_SMALL Number decode(unsigned long long bits, int exponent_bits, int fraction_bits) {
    int top = (1 << exponent_bits) - 1, biased = int(bits >> fraction_bits) & top;
    unsigned long long one = 1ULL << fraction_bits, fraction = bits & (one - 1);
    return {bits >> (exponent_bits + fraction_bits) != 0, biased == top && !fraction,
            biased == top && fraction, biased ? fraction + one : fraction,
            (biased ? biased : 1) - top / 2 - fraction_bits};
}
C2CL_SMALL Number number_of(float x) { return decode(same_bits<unsigned>(x), 8, 23); }
C2CL_SMALL Number number_of(double x) { return decode(same_bits<unsigned long long>(x), 11, 52); }
template <class Integer> C2CL_SMALL Number number_of(Integer i) {
    unsigned long long bits = i;
    return {i < 0, false, false, i < 0 ? 0 - bits : bits, 0};
}

C2CL_SMALL bool rounds_outward(Number x, Rounding mode) {
    return mode == (x.is_negative ? round_rd : round_ru);
}

// The bits of a finite x without the sign, as if the exponent field had no upper end.
C2CL_SMALL unsigned round_magnitude(Number x, int exponent_bits, int fraction_bits, Rounding mode) {
    if (!x.significand)
        return 0;
    int lowest = 2 - (1 << (exponent_bits - 1));
    int leading = 63 - __builtin_clzll(x.significand) + x.exponent;
    int binade = leading > lowest ? leading : lowest, shift = binade - fraction_bits - x.exponent;
    unsigned base = unsigned(binade - lowest) << fraction_bits;
    if (shift <= 0)
        return base + unsigned(x.significand << -shift);
    unsigned kept = shift < 64 ? unsigned(x.significand >> shift) : 0;
    unsigned long long rest = shift <= 64 ? x.significand << (64 - shift) : 1, tie = 1ULL << 63;
    bool carries = mode == round_rn ? rest > tie || (rest == tie && kept % 2)
                                    : rest && rounds_outward(x, mode);
    return base + kept + carries;
}

// To half or bfloat16.
C2CL_SMALL unsigned short encode(Number x, int fraction_bits, Rounding mode) {
    if (x.is_nan)
        return 0x7FFF;
    unsigned infinity = 0x7FFF >> fraction_bits << fraction_bits;
    unsigned limit = infinity - !(x.is_infinite || mode == round_rn || rounds_outward(x, mode));
    unsigned magnitude =
        x.is_infinite ? infinity : round_magnitude(x, 15 - fraction_bits, fraction_bits, mode);
    return (unsigned short)(x.is_negative << 15 | (magnitude < limit ? magnitude : limit));
}

// Saturates, and maps NaN as the hardware does.
template <class Integer> C2CL_SMALL Integer to_integer(float whole) {
    const bool is_signed = Integer(-1) < 0;
    const unsigned long long top_bit = 1ULL << (8 * sizeof(Integer) - 1);
    const Integer lowest = Integer(is_signed ? top_bit : 0), highest = Integer(~lowest);
    if (whole != whole)
        return Integer(sizeof(Integer) == 8 ? top_bit : 0);
    return whole <= float(lowest) ? lowest : whole >= float(highest) ? highest : Integer(whole);
}

#ifndef __CUDA_ARCH__
// a * b + c, where the product is exact. Rounding to odd makes a second rounding harmless.
inline double fused_to_odd(double a, double b, double c) {
    double product = a * b, sum = product + c, part = sum - product;
    double error = (product - (sum - part)) + (c - part);
    bool is_settled = !(fabs(error) > 0) || same_bits<unsigned long long>(sum) % 2;
    return is_settled ? sum : nextafter(sum, error * HUGE_VAL);
}

// The host's counterpart of c2cl_small_apply in small_floats.cl.
inline double apply(char operation, double a, double b, double c) {
    if (operation == '<' || operation == '>') {
        if (a == b) // -0 is below +0
            return bool(__builtin_signbit(a)) == (operation == '<') ? a : b;
        return operation == '<' ? fmin(a, b) : fmax(a, b);
    }
    return operation == '+'   ? a + b
           : operation == '-' ? a - b
           : operation == '*' ? a * b
                              : fused_to_odd(a, b, c);
}
#endif

} // namespace c2cl

#endif
