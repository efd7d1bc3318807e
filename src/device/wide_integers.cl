// __int128, as a ulong2 with the low half first. Signed values are in two's complement.

//@ c2cl_wide_extend
static inline ulong2 c2cl_wide_extend(long x) { return (ulong2)((ulong)x, (ulong)(c2cl_veiled(x) >> 63)); }

//@ c2cl_wide_is_set
static inline bool c2cl_wide_is_set(ulong2 x) { return (x.x | x.y) != 0; }

//@ c2cl_wide_add
static inline ulong2 c2cl_wide_add(ulong2 a, ulong2 b) {
    ulong low = a.x + b.x;
    return (ulong2)(low, a.y + b.y + (low < a.x));
}

//@ c2cl_wide_subtract
static inline ulong2 c2cl_wide_subtract(ulong2 a, ulong2 b) {
    return (ulong2)(a.x - b.x, a.y - b.y - (a.x < b.x));
}

//@ c2cl_wide_negate
static inline ulong2 c2cl_wide_negate(ulong2 x) { return c2cl_wide_subtract((ulong2)(0), x); }

//@ c2cl_wide_multiply
static inline ulong2 c2cl_wide_multiply(ulong2 a, ulong2 b) {
    return (ulong2)(a.x * b.x, mul_hi(a.x, b.x) + a.x * b.y + a.y * b.x);
}

//@ c2cl_wide_compare
static inline int c2cl_wide_compare(ulong2 a, ulong2 b, bool is_signed) {
    if (a.y != b.y) return (is_signed ? (long)a.y < (long)b.y : a.y < b.y) ? -1 : 1;
    return (a.x > b.x) - (a.x < b.x);
}

//@ c2cl_wide_shift_left
static inline ulong2 c2cl_wide_shift_left(ulong2 x, uint count) {
    if (count >= 64) return (ulong2)(0, count >= 128 ? 0 : x.x << (count - 64));
    return (ulong2)(x.x << count, x.y << count | x.x >> 1 >> (63 - count));
}

//@ c2cl_wide_shift_right
static inline ulong2 c2cl_wide_shift_right(ulong2 x, uint count, bool is_signed) {
    ulong fill = is_signed ? (ulong)((long)x.y >> 63) : 0;
    if (count >= 128) return (ulong2)(fill);
    if (count >= 64) x = (ulong2)(x.y, fill);
    count &= 63;
    return (ulong2)(x.x >> count | x.y << 1 << (63 - count), x.y >> count | fill << 1 << (63 - count));
}

//@ c2cl_wide_divide
// Gives the quotient, rounded towards zero, and then the remainder.
static ulong4 c2cl_wide_divide(ulong2 a, ulong2 b, bool is_signed) {
    bool a_is_negative = is_signed && (long)a.y < 0, b_is_negative = is_signed && (long)b.y < 0;
    ulong2 quotient = (ulong2)(0), rest = a_is_negative ? c2cl_wide_negate(a) : a;
    b = b_is_negative ? c2cl_wide_negate(b) : b;
    int shift = (int)(b.y ? clz(b.y) : 64 + clz(b.x)) - (int)(rest.y ? clz(rest.y) : 64 + clz(rest.x));
    for (; shift >= 0; shift--) {
        ulong2 step = c2cl_wide_shift_left(b, shift);
        quotient = c2cl_wide_shift_left(quotient, 1);
        if (c2cl_wide_compare(rest, step, false) >= 0) {
            rest = c2cl_wide_subtract(rest, step);
            quotient.x |= 1;
        }
    }
    return (ulong4)(a_is_negative != b_is_negative ? c2cl_wide_negate(quotient) : quotient,
                    a_is_negative ? c2cl_wide_negate(rest) : rest);
}

//@ c2cl_wide_to_TYPE
// The top 64 bits round as the whole does, if the last of them tells whether any below is set.
static inline TYPE c2cl_wide_to_TYPE(ulong2 x, bool is_signed) {
    bool is_negative = is_signed && (long)x.y < 0;
    x = is_negative ? c2cl_wide_negate(x) : x;
    int shift = 64 - (int)clz(x.y);
    ulong top = c2cl_wide_shift_right(x, shift, false).x | (shift && x.x << (64 - shift));
    TYPE magnitude = ldexp((TYPE)top, shift);
    return is_negative ? -magnitude : magnitude;
}

//@ c2cl_wide_from_TYPE
static inline ulong2 c2cl_wide_from_TYPE(TYPE x) {
    TYPE high = trunc(ldexp(fabs(x), -64));
    ulong2 magnitude = (ulong2)((ulong)(fabs(x) - ldexp(high, 64)), (ulong)high);
    return x < 0 ? c2cl_wide_negate(magnitude) : magnitude;
}

//@ c2cl_soft_wide_to
static inline ulong c2cl_soft_wide_to(ulong2 x, bool is_signed) {
    ulong sign = is_signed ? x.y & C2CL_SOFT_SIGN : 0;
    x = sign ? c2cl_wide_negate(x) : x;
    return c2cl_quad_nearest(c2cl_quad_make(x.y, x.x, 127, sign));
}

//@ c2cl_soft_wide_from
static inline ulong2 c2cl_soft_wide_from(ulong x) {
    c2cl_quad a = c2cl_quad_of(x);
    ulong2 magnitude = c2cl_wide_shift_right(a.yx, max(127 - c2cl_quad_power(a), 0), false);
    return a.w ? c2cl_wide_negate(magnitude) : magnitude;
}
