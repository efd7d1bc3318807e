// IEEE doubles for devices that have none. Here a double is the ulong with its bits. A function is
// named after the one that it stands for, and its result is correctly rounded.

//@ C2CL_SOFT_SIGN
#define C2CL_SOFT_SIGN 0x8000000000000000UL

//@ C2CL_SOFT_ONE
#define C2CL_SOFT_ONE 0x3FF0000000000000UL

//@ C2CL_SOFT_INFINITY
#define C2CL_SOFT_INFINITY 0x7FF0000000000000UL

//@ C2CL_SOFT_NAN
// What an invalid operation gives.
#define C2CL_SOFT_NAN 0xFFF8000000000000UL

//@ C2CL_NEAREST
// One more rounding mode.
#define C2CL_NEAREST ((int)(enum c2cl_rounding)0 - 1)

//@ c2cl_soft_negate
static inline ulong c2cl_soft_negate(ulong x) { return x ^ C2CL_SOFT_SIGN; }

//@ c2cl_soft_fabs
static inline ulong c2cl_soft_fabs(ulong x) { return x & ~C2CL_SOFT_SIGN; }

//@ c2cl_soft_copysign
static inline ulong c2cl_soft_copysign(ulong x, ulong y) {
    return c2cl_soft_fabs(x) | (y & C2CL_SOFT_SIGN);
}

//@ c2cl_soft_signbit
static inline int c2cl_soft_signbit(ulong x) { return x >> 63; }

//@ c2cl_soft_is_set
static inline bool c2cl_soft_is_set(ulong x) { return c2cl_soft_fabs(x) != 0; }

//@ c2cl_soft_isnan
static inline int c2cl_soft_isnan(ulong x) { return c2cl_soft_fabs(x) > C2CL_SOFT_INFINITY; }

//@ c2cl_soft_isinf
static inline int c2cl_soft_isinf(ulong x) { return c2cl_soft_fabs(x) == C2CL_SOFT_INFINITY; }

//@ c2cl_soft_isfinite
static inline int c2cl_soft_isfinite(ulong x) { return c2cl_soft_fabs(x) < C2CL_SOFT_INFINITY; }

//@ c2cl_soft_isnormal
static inline int c2cl_soft_isnormal(ulong x) {
    return c2cl_soft_isfinite(x) && c2cl_soft_fabs(x) >> 52;
}

//@ c2cl_soft_is_regular
// Neither zero, nor infinite, nor NaN.
static inline bool c2cl_soft_is_regular(ulong x) {
    return c2cl_soft_fabs(x) - 1 < C2CL_SOFT_INFINITY - 1;
}

//@ c2cl_soft_quiet
// The first operand that is a NaN.
static inline ulong c2cl_soft_quiet(ulong x, ulong y) {
    return (c2cl_soft_isnan(x) ? x : y) | 1UL << 51;
}

//@ c2cl_soft_isunordered
static inline int c2cl_soft_isunordered(ulong x, ulong y) {
    return c2cl_soft_isnan(x) | c2cl_soft_isnan(y);
}

//@ c2cl_soft_rank
// An integer that orders numbers.
static inline long c2cl_soft_rank(ulong x) { return x >> 63 ? -(long)c2cl_soft_fabs(x) : (long)x; }

//@ c2cl_soft_isless
static inline int c2cl_soft_isless(ulong x, ulong y) {
    return !c2cl_soft_isunordered(x, y) && c2cl_soft_rank(x) < c2cl_soft_rank(y);
}

//@ c2cl_soft_islessequal
static inline int c2cl_soft_islessequal(ulong x, ulong y) {
    return !c2cl_soft_isunordered(x, y) && c2cl_soft_rank(x) <= c2cl_soft_rank(y);
}

//@ c2cl_soft_isgreater
static inline int c2cl_soft_isgreater(ulong x, ulong y) { return c2cl_soft_isless(y, x); }

//@ c2cl_soft_isgreaterequal
static inline int c2cl_soft_isgreaterequal(ulong x, ulong y) { return c2cl_soft_islessequal(y, x); }

//@ c2cl_soft_isequal
static inline int c2cl_soft_isequal(ulong x, ulong y) {
    return !c2cl_soft_isnan(x) && c2cl_soft_rank(x) == c2cl_soft_rank(y);
}

//@ c2cl_soft_islessgreater
static inline int c2cl_soft_islessgreater(ulong x, ulong y) {
    return !c2cl_soft_isunordered(x, y) && c2cl_soft_rank(x) != c2cl_soft_rank(y);
}

//@ c2cl_soft_fmin
static inline ulong c2cl_soft_fmin(ulong x, ulong y) {
    return c2cl_soft_isequal(x, y) ? x | y : c2cl_soft_isnan(y) || c2cl_soft_isless(x, y) ? x : y;
}

//@ c2cl_soft_fmax
static inline ulong c2cl_soft_fmax(ulong x, ulong y) {
    return c2cl_soft_isequal(x, y) ? x & y : c2cl_soft_isnan(y) || c2cl_soft_isless(y, x) ? x : y;
}

//@ c2cl_quad
// A finite number with 128 digits: .x and .y hold them, the first being set unless all are zero.
// .z is the power of two of the first digit, and .w the sign bit in its place. Where digits are
// cut off, the last one is set.
typedef ulong4 c2cl_quad;

//@ c2cl_quad_power
static inline int c2cl_quad_power(c2cl_quad a) { return (int)a.z; }

//@ c2cl_quad_make
static inline c2cl_quad c2cl_quad_make(ulong high, ulong low, int power, ulong sign) {
    if (!high) {
        high = low;
        low = 0;
        power -= 64;
    }
    int zeros = clz(high) & 63;
    return (c2cl_quad)(high << zeros | low >> 1 >> (63 - zeros), low << zeros,
                       (ulong)(high ? power - zeros : -100000), sign);
}

//@ c2cl_quad_of
static inline c2cl_quad c2cl_quad_of(ulong x) {
    int field = x >> 52 & 0x7FF;
    return c2cl_quad_make((x & 0xFFFFFFFFFFFFFUL) | (ulong)(field != 0) << 52, 0,
                          max(field, 1) - 1012, x & C2CL_SOFT_SIGN);
}

//@ c2cl_quad_round
// The magnitude in a format with that many digits after the point, and that bias.
static inline ulong c2cl_quad_round(c2cl_quad a, int mode, int digits, int bias) {
    int field = c2cl_quad_power(a) + bias, cut = 63 - digits + max(1 - field, 0);
    bool is_away = mode == (a.w ? C2CL_DOWN : C2CL_UP);
    if (field > 2 * bias)
        return ((ulong)(2 * bias + 1) << digits) - !(is_away || mode == C2CL_NEAREST);
    ulong bits = a.x | (a.y != 0), kept = cut < 64 ? bits >> cut : 0;
    ulong rest = cut <= 64 ? bits << (64 - cut) : bits != 0;
    kept += mode == C2CL_NEAREST ? rest > C2CL_SOFT_SIGN - (kept & 1) : is_away && rest;
    return ((ulong)max(field - 1, 0) << digits) + kept;
}

//@ c2cl_quad_pack
static inline ulong c2cl_quad_pack(c2cl_quad a, int mode) {
    return a.w | c2cl_quad_round(a, mode, 52, 1023);
}

//@ c2cl_quad_add
static inline c2cl_quad c2cl_quad_add(c2cl_quad a, c2cl_quad b) {
    int gap = c2cl_quad_power(a) - c2cl_quad_power(b);
    bool is_smaller = gap ? gap < 0 : a.x != b.x ? a.x < b.x : a.y < b.y;
    c2cl_quad large = is_smaller ? b : a, small = is_smaller ? a : b;
    // Both move one place more, to leave room for a carry.
    ulong high = large.x >> 1, low = large.x << 63 | large.y >> 1 | (large.y & 1), lost = 0;
    uint shift = min((uint)abs(gap) + 1, 127u);
    if (shift >= 64) {
        lost = small.y;
        small.y = small.x;
        small.x = 0;
        shift -= 64;
    }
    lost |= small.y << 1 << (63 - shift);
    ulong other_high = small.x >> shift;
    ulong other_low = small.x << 1 << (63 - shift) | small.y >> shift | (lost != 0);
    high += a.w == b.w ? other_high + (low + other_low < low) : -other_high - (low < other_low);
    low += a.w == b.w ? other_low : -other_low;
    return c2cl_quad_make(high, low, c2cl_quad_power(large) + 1, large.w);
}

//@ c2cl_quad_mul
// Exact for two doubles.
static inline c2cl_quad c2cl_quad_mul(c2cl_quad a, c2cl_quad b) {
    ulong low = a.x * b.x, first = mul_hi(a.x, b.y), second = mul_hi(a.y, b.x);
    ulong high = mul_hi(a.x, b.x) + (low + first < first) + (low + first + second < second);
    return c2cl_quad_make(high, low + first + second, c2cl_quad_power(a) + c2cl_quad_power(b) + 1,
                          a.w ^ b.w);
}

//@ c2cl_soft_sum
static inline ulong c2cl_soft_sum(c2cl_quad a, c2cl_quad b, int mode) {
    c2cl_quad sum = c2cl_quad_add(a, b);
    return sum.x ? c2cl_quad_pack(sum, mode) : mode == C2CL_DOWN ? a.w | b.w : a.w & b.w;
}

//@ c2cl_soft_add
static inline ulong c2cl_soft_add(ulong x, ulong y, int mode) {
    if (c2cl_soft_isfinite(x) & c2cl_soft_isfinite(y))
        return c2cl_soft_sum(c2cl_quad_of(x), c2cl_quad_of(y), mode);
    if (c2cl_soft_isunordered(x, y))
        return c2cl_soft_quiet(x, y);
    return x == c2cl_soft_negate(y) ? C2CL_SOFT_NAN : c2cl_soft_isinf(x) ? x : y;
}

//@ c2cl_soft_mul
static inline ulong c2cl_soft_mul(ulong x, ulong y, int mode) {
    if (c2cl_soft_isfinite(x) & c2cl_soft_isfinite(y))
        return c2cl_quad_pack(c2cl_quad_mul(c2cl_quad_of(x), c2cl_quad_of(y)), mode);
    if (c2cl_soft_isunordered(x, y))
        return c2cl_soft_quiet(x, y);
    return c2cl_soft_is_set(x) && c2cl_soft_is_set(y) ? c2cl_soft_copysign(C2CL_SOFT_INFINITY, x ^ y)
                                                      : C2CL_SOFT_NAN;
}

//@ c2cl_soft_fused
static inline ulong c2cl_soft_fused(ulong x, ulong y, ulong z, int mode) {
    bool has_finite_product = c2cl_soft_isfinite(x) & c2cl_soft_isfinite(y);
    if (has_finite_product && c2cl_soft_isfinite(z))
        return c2cl_soft_sum(c2cl_quad_mul(c2cl_quad_of(x), c2cl_quad_of(y)), c2cl_quad_of(z), mode);
    if (c2cl_soft_isunordered(x, y) || c2cl_soft_isnan(z))
        return c2cl_soft_quiet(x, c2cl_soft_quiet(y, z));
    if (has_finite_product)
        return z;
    ulong product = c2cl_soft_copysign(C2CL_SOFT_INFINITY, x ^ y);
    return !c2cl_soft_is_set(x) || !c2cl_soft_is_set(y) || z == c2cl_soft_negate(product)
               ? C2CL_SOFT_NAN
               : product;
}

//@ c2cl_soft_div
static inline ulong c2cl_soft_div(ulong x, ulong y, int mode) {
    ulong sign = (x ^ y) & C2CL_SOFT_SIGN;
    if (c2cl_soft_isunordered(x, y))
        return c2cl_soft_quiet(x, y);
    if (!c2cl_soft_is_regular(x) || !c2cl_soft_is_regular(y))
        return c2cl_soft_fabs(x) == c2cl_soft_fabs(y)  ? C2CL_SOFT_NAN
               : c2cl_soft_fabs(x) > c2cl_soft_fabs(y) ? sign | C2CL_SOFT_INFINITY
                                                       : sign;
    c2cl_quad a = c2cl_quad_of(x), b = c2cl_quad_of(y);
    ulong rest = a.x >> 2, divisor = b.x >> 2, digits = 0;
#pragma unroll 1
    for (int i = 0; i < 56; i++) {
        bool fits = rest >= divisor;
        digits = 2 * digits + fits;
        rest = 2 * (fits ? rest - divisor : rest);
    }
    int power = c2cl_quad_power(a) - c2cl_quad_power(b) + 8;
    return c2cl_quad_pack(c2cl_quad_make(digits, rest != 0, power, sign), mode);
}

//@ c2cl_soft_root
static inline ulong c2cl_soft_root(ulong x, int mode) {
    if (!c2cl_soft_is_regular(x) || x >> 63)
        return c2cl_soft_isnan(x) ? c2cl_soft_quiet(x, x) : x > C2CL_SOFT_SIGN ? C2CL_SOFT_NAN : x;
    c2cl_quad a = c2cl_quad_of(x);
    ulong left = a.x >> (~a.z & 1), rest = 0, digits = 0;
#pragma unroll 1
    for (int i = 0; i < 55; i++, left <<= 2) {
        rest = rest << 2 | left >> 62;
        bool fits = rest > 4 * digits;
        rest -= fits ? 4 * digits + 1 : 0;
        digits = 2 * digits + fits;
    }
    return c2cl_quad_pack(c2cl_quad_make(digits, rest != 0, (c2cl_quad_power(a) >> 1) + 9, 0), mode);
}

//@ c2cl_soft_add_rn
#define c2cl_soft_add_rn(x, y) c2cl_soft_add(x, y, C2CL_NEAREST)

//@ c2cl_soft_sub_rn
#define c2cl_soft_sub_rn(x, y) c2cl_soft_add_rn(x, c2cl_soft_negate(y))

//@ c2cl_soft_mul_rn
#define c2cl_soft_mul_rn(x, y) c2cl_soft_mul(x, y, C2CL_NEAREST)

//@ c2cl_soft_div_rn
#define c2cl_soft_div_rn(x, y) c2cl_soft_div(x, y, C2CL_NEAREST)

//@ c2cl_soft_rcp_rn
#define c2cl_soft_rcp_rn(x) c2cl_soft_div_rn(C2CL_SOFT_ONE, x)

//@ c2cl_soft_sqrt
#define c2cl_soft_sqrt(x) c2cl_soft_root(x, C2CL_NEAREST)

//@ c2cl_soft_fma
#define c2cl_soft_fma(x, y, z) c2cl_soft_fused(x, y, z, C2CL_NEAREST)

//@ c2cl_soft_fdim
static inline ulong c2cl_soft_fdim(ulong x, ulong y) {
    return c2cl_soft_islessequal(x, y) ? 0 : c2cl_soft_sub_rn(x, y);
}

//@ c2cl_soft_of_ulong
static inline ulong c2cl_soft_of_ulong(ulong n, int mode) {
    return c2cl_quad_pack(c2cl_quad_make(n, 0, 63, 0), mode);
}

//@ c2cl_quad_integer
// rusticl 22 loses the abs() of an int that was widened.
static inline c2cl_quad c2cl_quad_integer(long n) {
    return c2cl_quad_make(min((ulong)n, -(ulong)n), 0, 63, n & C2CL_SOFT_SIGN);
}

//@ c2cl_soft_of_long
static inline ulong c2cl_soft_of_long(long n, int mode) {
    return c2cl_quad_pack(c2cl_quad_integer(n), mode);
}

//@ c2cl_soft_to_float
static inline float c2cl_soft_to_float(ulong x, int mode) {
    uint magnitude = c2cl_soft_isfinite(x) ? c2cl_quad_round(c2cl_quad_of(x), mode, 23, 127)
                                           : (x >> 29 & INT_MAX) | c2cl_soft_isnan(x) << 22;
    return as_float(magnitude | (uint)(x >> 63) << 31);
}

//@ c2cl_soft_double2ulong
static inline ulong c2cl_soft_double2ulong(ulong x) {
    c2cl_quad a = c2cl_quad_of(x);
    int power = c2cl_quad_power(a);
    return c2cl_soft_isnan(x) ? C2CL_SOFT_SIGN
           : power < 0 || a.w ? 0
           : power > 63       ? ULONG_MAX
                              : a.x >> (63 - power);
}

//@ c2cl_soft_double2long
static inline long c2cl_soft_double2long(ulong x) {
    ulong size = min(c2cl_soft_double2ulong(c2cl_soft_fabs(x)), LONG_MAX + (x >> 63));
    return c2cl_soft_isnan(x) ? C2CL_SOFT_SIGN : x >> 63 ? -size : size;
}

//@ c2cl_soft_double2int
static inline int c2cl_soft_double2int(ulong x) {
    return clamp(c2cl_soft_double2long(x), (long)INT_MIN, (long)INT_MAX);
}

//@ c2cl_soft_double2uint
static inline uint c2cl_soft_double2uint(ulong x) {
    return c2cl_soft_isnan(x) ? 0x80000000u : min(c2cl_soft_double2ulong(x), (ulong)UINT_MAX);
}

//@ c2cl_soft_high_word
static inline int c2cl_soft_high_word(ulong x) { return x >> 32; }

//@ c2cl_soft_trunc
static inline ulong c2cl_soft_trunc(ulong x) {
    int power = (int)(x >> 52 & 0x7FF) - 1023;
    return power < 0 ? x & C2CL_SOFT_SIGN : power < 52 ? x & ~0UL << (52 - power) : x;
}

//@ c2cl_soft_away
// The nearest integer that is no closer to zero.
static inline ulong c2cl_soft_away(ulong x) {
    int power = (int)(x >> 52 & 0x7FF) - 1023;
    ulong whole = c2cl_soft_trunc(x);
    return whole == x ? x : power < 0 ? whole | C2CL_SOFT_ONE : whole + (1UL << (52 - power));
}

//@ c2cl_soft_floor
static inline ulong c2cl_soft_floor(ulong x) {
    return x >> 63 ? c2cl_soft_away(x) : c2cl_soft_trunc(x);
}

//@ c2cl_soft_ceil
static inline ulong c2cl_soft_ceil(ulong x) {
    return x >> 63 ? c2cl_soft_trunc(x) : c2cl_soft_away(x);
}

//@ c2cl_soft_to_integer
static inline ulong c2cl_soft_to_integer(ulong x, bool prefers_even) {
    int power = (int)(x >> 52 & 0x7FF) - 1023;
    if (power < -1 || power >= 52)
        return c2cl_soft_trunc(x);
    ulong digits = c2cl_quad_of(x).x, is_odd = digits >> 1 >> (62 - power) & 1;
    bool goes_up = digits << (power + 1) >= C2CL_SOFT_SIGN + (prefers_even && !is_odd);
    return goes_up ? c2cl_soft_away(x) : c2cl_soft_trunc(x);
}

//@ c2cl_soft_rint
#define c2cl_soft_rint(x) c2cl_soft_to_integer(x, true)

//@ c2cl_soft_round
#define c2cl_soft_round(x) c2cl_soft_to_integer(x, false)

//@ c2cl_quad_scale
static inline c2cl_quad c2cl_quad_scale(c2cl_quad a, int power) {
    return (c2cl_quad)(a.x, a.y, a.z + (ulong)power, a.w);
}

//@ c2cl_soft_ldexp
static inline ulong c2cl_soft_ldexp(ulong x, int power) {
    c2cl_quad scaled = c2cl_quad_scale(c2cl_quad_of(x), clamp(power, -4000, 4000));
    return c2cl_soft_is_regular(x) ? c2cl_quad_pack(scaled, C2CL_NEAREST) : x;
}

//@ c2cl_soft_ilogb
static inline int c2cl_soft_ilogb(ulong x) {
    return c2cl_soft_is_regular(x) ? c2cl_quad_power(c2cl_quad_of(x))
           : c2cl_soft_isinf(x)    ? INT_MAX
                                   : INT_MIN;
}

//@ c2cl_soft_logb
static inline ulong c2cl_soft_logb(ulong x) {
    return c2cl_soft_is_regular(x) ? c2cl_soft_of_long(c2cl_soft_ilogb(x), C2CL_NEAREST)
           : c2cl_soft_is_set(x)   ? c2cl_soft_fabs(x)
                                   : c2cl_soft_negate(C2CL_SOFT_INFINITY);
}

//@ c2cl_soft_frexp_SPACE
static inline ulong c2cl_soft_frexp_SPACE(ulong x, SPACE int *power) {
    int found = c2cl_soft_is_regular(x) ? c2cl_soft_ilogb(x) + 1 : 0;
    *power = found;
    return c2cl_soft_ldexp(x, -found);
}

//@ c2cl_soft_modf_SPACE
static inline ulong c2cl_soft_modf_SPACE(ulong x, SPACE ulong *whole) {
    *whole = c2cl_soft_trunc(x);
    return c2cl_soft_copysign(c2cl_soft_isinf(x) ? 0 : c2cl_soft_sub_rn(x, c2cl_soft_trunc(x)), x);
}

//@ c2cl_soft_nextafter
static inline ulong c2cl_soft_nextafter(ulong x, ulong y) {
    if (!c2cl_soft_islessgreater(x, y))
        return c2cl_soft_isnan(x) ? x : y;
    if (!c2cl_soft_is_set(x))
        return c2cl_soft_copysign(1, y);
    return c2cl_soft_isless(x, y) != c2cl_soft_signbit(x) ? x + 1 : x - 1;
}

//@ c2cl_soft_divide_whole
// The remainder in .x, and the quotient's last bits in .y. That is rounded to zero or to nearest.
static inline ulong2 c2cl_soft_divide_whole(ulong x, ulong y, bool to_nearest) {
    if (!c2cl_soft_isfinite(x) || !c2cl_soft_is_set(y) || c2cl_soft_isnan(y))
        return (ulong2)(C2CL_SOFT_NAN, 0);
    c2cl_quad a = c2cl_quad_of(x), b = c2cl_quad_of(y);
    int gap = c2cl_quad_power(a) - c2cl_quad_power(b);
    if (gap < -1 || c2cl_soft_isinf(y))
        return (ulong2)(x, 0);
    ulong rest = a.x >> 3, divisor = b.x >> 2, quotient = 0;
    for (; gap >= 0; gap--) {
        bool fits = 2 * rest >= divisor;
        quotient = 2 * quotient + fits;
        rest = 2 * rest - (fits ? divisor : 0);
    }
    bool goes_up = to_nearest && 2 * rest + (quotient & 1) > divisor;
    c2cl_quad result = c2cl_quad_make(goes_up ? divisor - rest : rest, 0, c2cl_quad_power(b) + 2,
                                      a.w ^ (ulong)goes_up << 63);
    return (ulong2)(c2cl_quad_pack(result, C2CL_NEAREST), quotient + goes_up);
}

//@ c2cl_soft_fmod
#define c2cl_soft_fmod(a, b) c2cl_soft_divide_whole(a, b, false).x

//@ c2cl_soft_remainder
#define c2cl_soft_remainder(a, b) c2cl_soft_divide_whole(a, b, true).x

//@ c2cl_soft_remquo_SPACE
static inline ulong c2cl_soft_remquo_SPACE(ulong x, ulong y, SPACE int *quotient) {
    ulong2 result = c2cl_soft_divide_whole(x, y, true);
    *quotient = (int)(result.y & 7) * ((x ^ y) >> 63 ? -1 : 1);
    return result.x;
}

//@ c2cl_soft_infinity_sign
static inline int c2cl_soft_infinity_sign(ulong x) {
    return !c2cl_soft_isinf(x) ? 0 : x >> 63 ? -1 : 1;
}

//@ c2cl_soft_classify
static inline int c2cl_soft_classify(int if_nan, int if_infinite, int if_normal, int if_subnormal,
                                     int if_zero, ulong x) {
    if (!c2cl_soft_isfinite(x)) return c2cl_soft_isnan(x) ? if_nan : if_infinite;
    return c2cl_soft_isnormal(x) ? if_normal : c2cl_soft_is_set(x) ? if_subnormal : if_zero;
}

//@ c2cl_soft_atomic_add_SPACE
static inline ulong c2cl_soft_atomic_add_SPACE(volatile SPACE ulong *p, ulong value) {
    ulong old = 0, expected;
    do {
        expected = old;
        old = c2cl_atom_cmpxchg(p, expected, c2cl_soft_add_rn(expected, value));
    } while (old != expected);
    return old;
}
