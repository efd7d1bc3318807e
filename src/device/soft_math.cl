// The math functions for soft_doubles.cl. They work with about 80 digits, so plain series suffice
// for an error of little over half a unit. An infinity enters as 2^1024 where that gives its limit.

//@ C2CL_LONG
// A function that would make builds take minutes if each call were a copy of it.
#define C2CL_LONG static __attribute__((__noinline__))

//@ C2CL_QUAD_ONE
#define C2CL_QUAD_ONE (c2cl_quad)(C2CL_SOFT_SIGN, 0, 0, 0)

//@ C2CL_QUAD_PI
#define C2CL_QUAD_PI (c2cl_quad)(0xc90fdaa22168c234UL, 0xc4c6628b80dc1cd1UL, 1, 0)

//@ C2CL_QUAD_LN2
#define C2CL_QUAD_LN2 (c2cl_quad)(0xb17217f7d1cf79abUL, 0xc9e3b39803f2f6afUL, (ulong)-1, 0)

//@ C2CL_QUAD_LN10
#define C2CL_QUAD_LN10 (c2cl_quad)(0x935d8dddaaa8ac16UL, 0xea56d62b82d30a28UL, 1, 0)

//@ C2CL_QUAD_1_SQRTPI
#define C2CL_QUAD_1_SQRTPI (c2cl_quad)(0x906eba8214db688dUL, 0x71d48a7f6bfec344UL, (ulong)-1, 0)

//@ c2cl_quad_nearest
static inline ulong c2cl_quad_nearest(c2cl_quad a) { return c2cl_quad_pack(a, C2CL_NEAREST); }

//@ c2cl_quad_negate
static inline c2cl_quad c2cl_quad_negate(c2cl_quad a) {
    return (c2cl_quad)(a.x, a.y, a.z, a.w ^ C2CL_SOFT_SIGN);
}

//@ c2cl_quad_abs
static inline c2cl_quad c2cl_quad_abs(c2cl_quad a) { return (c2cl_quad)(a.x, a.y, a.z, 0); }

//@ c2cl_quad_sub
static inline c2cl_quad c2cl_quad_sub(c2cl_quad a, c2cl_quad b) {
    return c2cl_quad_add(a, c2cl_quad_negate(b));
}

//@ c2cl_quad_over
// Divides by a small integer.
static inline c2cl_quad c2cl_quad_over(c2cl_quad a, uint n) {
    return c2cl_quad_make(a.x / n, (a.x % n << 32 | a.y >> 32) / n << 32, c2cl_quad_power(a), a.w);
}

//@ c2cl_quad_rsqrt
// Of the magnitude, by Newton's method.
C2CL_LONG c2cl_quad c2cl_quad_rsqrt(c2cl_quad a) {
    float lead = (float)(uint)(a.x >> 40) * (a.z & 1 ? 0x1p-22f : 0x1p-23f);
    c2cl_quad r = c2cl_quad_make((uint)(rsqrt(lead) * 0x1p30f), 0, 33 - (c2cl_quad_power(a) >> 1), 0);
#pragma unroll 1
    for (int i = 0; i < 2; i++) {
        c2cl_quad product = c2cl_quad_mul(c2cl_quad_mul(r, r), c2cl_quad_abs(a));
        r = c2cl_quad_mul(c2cl_quad_scale(r, -1), c2cl_quad_sub(c2cl_quad_integer(3), product));
    }
    return r;
}

//@ c2cl_quad_sqrt
static inline c2cl_quad c2cl_quad_sqrt(c2cl_quad a) {
    return a.x ? c2cl_quad_mul(c2cl_quad_abs(a), c2cl_quad_rsqrt(a)) : c2cl_quad_abs(a);
}

//@ c2cl_quad_div
C2CL_LONG c2cl_quad c2cl_quad_div(c2cl_quad a, c2cl_quad b) {
    c2cl_quad r = c2cl_quad_make(ULONG_MAX / (b.x >> 32), 0, 30 - c2cl_quad_power(b), b.w);
#pragma unroll 1
    for (int i = 0; i < 2; i++)
        r = c2cl_quad_mul(r, c2cl_quad_sub(c2cl_quad_integer(2), c2cl_quad_mul(r, b)));
    return c2cl_quad_mul(a, r);
}

//@ c2cl_quad_exp_less
// exp(a) - 1 or exp(a). From 4096 on, all arguments count as that.
C2CL_LONG c2cl_quad c2cl_quad_exp_less(c2cl_quad a, bool less_one) {
    if (c2cl_quad_power(a) >= 12)
        a = (c2cl_quad)(C2CL_SOFT_SIGN, 0, 12, a.w);
    int twos = (int)rint(c2cl_soft_to_float(c2cl_quad_nearest(a), C2CL_NEAREST) * M_LOG2E_F);
    c2cl_quad r = c2cl_quad_sub(a, c2cl_quad_mul(c2cl_quad_integer(twos), C2CL_QUAD_LN2));
    c2cl_quad sum = c2cl_quad_integer(0);
#pragma unroll 1
    for (uint n = 18; n; n--)
        sum = c2cl_quad_over(c2cl_quad_mul(r, c2cl_quad_add(sum, C2CL_QUAD_ONE)), n);
    if (less_one && !twos)
        return sum;
    sum = c2cl_quad_scale(c2cl_quad_add(sum, C2CL_QUAD_ONE), twos);
    return less_one ? c2cl_quad_sub(sum, C2CL_QUAD_ONE) : sum;
}

//@ c2cl_quad_exp
#define c2cl_quad_exp(a) c2cl_quad_exp_less(a, false)

//@ c2cl_quad_expm1
#define c2cl_quad_expm1(a) c2cl_quad_exp_less(a, true)

//@ c2cl_quad_odd_series
// s (1 + z / 3 + z^2 / 5 + ...), which is atanh(s) for z = s^2 and atan(s) for z = -s^2.
C2CL_LONG c2cl_quad c2cl_quad_odd_series(c2cl_quad s, c2cl_quad z) {
    c2cl_quad sum = c2cl_quad_integer(0);
#pragma unroll 1
    for (int n = 31; n > 0; n -= 2)
        sum = c2cl_quad_add(c2cl_quad_mul(sum, z), c2cl_quad_over(C2CL_QUAD_ONE, n));
    return c2cl_quad_mul(s, sum);
}

//@ c2cl_quad_log
// Of the magnitude.
C2CL_LONG c2cl_quad c2cl_quad_log(c2cl_quad a) {
    int twos = c2cl_quad_power(a) + (a.x >> 56 > 0xB4); // which leaves about sqrt(2) at most
    c2cl_quad m = c2cl_quad_scale(c2cl_quad_abs(a), -twos);
    c2cl_quad s = c2cl_quad_div(c2cl_quad_sub(m, C2CL_QUAD_ONE), c2cl_quad_add(m, C2CL_QUAD_ONE));
    c2cl_quad result = c2cl_quad_add(c2cl_quad_scale(c2cl_quad_odd_series(s, c2cl_quad_mul(s, s)), 1),
                                     c2cl_quad_mul(c2cl_quad_integer(twos), C2CL_QUAD_LN2));
    return result.x ? result : c2cl_quad_abs(result);
}

//@ c2cl_quad_log1p
static inline c2cl_quad c2cl_quad_log1p(c2cl_quad a) {
    return c2cl_quad_power(a) < -62 ? a : c2cl_quad_log(c2cl_quad_add(a, C2CL_QUAD_ONE));
}

//@ c2cl_quad_cbrt
#define c2cl_quad_cbrt(a) c2cl_quad_exp(c2cl_quad_over(c2cl_quad_log(a), 3))

//@ c2cl_quad_other_side
// sqrt(|1 - a^2|)
static inline c2cl_quad c2cl_quad_other_side(c2cl_quad a) {
    return c2cl_quad_sqrt(c2cl_quad_sub(C2CL_QUAD_ONE, c2cl_quad_mul(a, a)));
}

//@ c2cl_quad_half_angle
// From the tangent of an angle to that of its half.
static inline c2cl_quad c2cl_quad_half_angle(c2cl_quad t) {
    c2cl_quad secant = c2cl_quad_sqrt(c2cl_quad_add(c2cl_quad_mul(t, t), C2CL_QUAD_ONE));
    return c2cl_quad_div(t, c2cl_quad_add(secant, C2CL_QUAD_ONE));
}

//@ c2cl_quad_atan2
C2CL_LONG c2cl_quad c2cl_quad_atan2(c2cl_quad y, c2cl_quad x) {
    c2cl_quad angle = y.x ? c2cl_quad_scale(C2CL_QUAD_PI, -1) : y;
    if (x.x && y.x) {
        c2cl_quad t = c2cl_quad_abs(c2cl_quad_div(y, x));
#pragma unroll 1
        for (int i = 0; i < 3; i++)
            t = c2cl_quad_half_angle(t);
        angle = c2cl_quad_scale(c2cl_quad_odd_series(t, c2cl_quad_negate(c2cl_quad_mul(t, t))), 3);
    }
    if (x.w)
        angle = c2cl_quad_sub(C2CL_QUAD_PI, angle);
    angle.w = y.w;
    return angle;
}

//@ c2cl_turn_digits
// Those of 1 / (2 pi), after a word for the places before the point.
constant ulong c2cl_turn_digits[] = {
    0x0000000000000000UL, 0x28be60db9391054aUL, 0x7f09d5f47d4d3770UL, 0x36d8a5664f10e410UL,
    0x7f9458eaf7aef158UL, 0x6dc91b8e909374b8UL, 0x01924bba82746487UL, 0x3f877ac72c4a69cfUL,
    0xba208d7d4baed121UL, 0x3a671c09ad17df90UL, 0x4e64758e60d4ce7dUL, 0x272117e2ef7e4a0eUL,
    0xc7fe25fff7816603UL, 0xfbcbc462d6829b47UL, 0xdb4d9fb3c9f2c26dUL, 0xd3d18fd9a797fa8bUL,
    0x5d49eeb1faf97c5eUL, 0xcf41ce7de294a4baUL, 0x9afed7ec47e35742UL, 0x1580cc11bf1edaeaUL};

//@ c2cl_quad_turns
// The fraction of |a| / (2 pi), for a double. Digits that give only whole turns are skipped.
C2CL_LONG c2cl_quad c2cl_quad_turns(c2cl_quad a) {
    int skipped = max(c2cl_quad_power(a) + 1, 0), word = skipped / 64, shift = skipped % 64;
    if (!skipped)
        return c2cl_quad_mul(c2cl_quad_scale(c2cl_quad_abs(a), -1),
                             c2cl_quad_mul(C2CL_QUAD_1_SQRTPI, C2CL_QUAD_1_SQRTPI));
#define C2CL_TURN_WORD(i) \
    (c2cl_turn_digits[word + i] << shift | c2cl_turn_digits[word + i + 1] >> 1 >> (63 - shift))
    ulong part = a.x * C2CL_TURN_WORD(1), low = part + mul_hi(a.x, C2CL_TURN_WORD(2));
    return c2cl_quad_make(a.x * C2CL_TURN_WORD(0) + mul_hi(a.x, C2CL_TURN_WORD(1)) + (low < part),
                          low, -1, 0);
}

//@ c2cl_quad_half_turns
// The fraction of |a| / 2, for a double.
static inline c2cl_quad c2cl_quad_half_turns(c2cl_quad a) {
    int power = c2cl_quad_power(a);
    return power < 0 ? c2cl_quad_scale(c2cl_quad_abs(a), -1)
                     : c2cl_quad_make(power < 64 ? a.x << power : 0, 0, -1, 0);
}

//@ c2cl_quad_sine
// Of a fraction of a turn, and some quarters more. A zero is positive.
C2CL_LONG c2cl_quad c2cl_quad_sine(c2cl_quad turns, int quarters) {
    int power = c2cl_quad_power(turns);
    int nearest = power < -3 ? 0 : (int)((turns.x >> (60 - power)) + 1) / 2;
    turns = c2cl_quad_sub(turns, c2cl_quad_scale(c2cl_quad_integer(nearest), -2));
    quarters += nearest;
    c2cl_quad r = c2cl_quad_mul(turns, c2cl_quad_scale(C2CL_QUAD_PI, 1)), z = c2cl_quad_mul(r, r);
    c2cl_quad sum = C2CL_QUAD_ONE;
#pragma unroll 1
    for (int n = 21 - (quarters & 1); n > 1; n -= 2)
        sum = c2cl_quad_sub(C2CL_QUAD_ONE, c2cl_quad_over(c2cl_quad_mul(sum, z), n * (n - 1)));
    sum = quarters & 1 ? sum : c2cl_quad_mul(sum, r);
    return !sum.x ? c2cl_quad_abs(sum) : quarters & 2 ? c2cl_quad_negate(sum) : sum;
}

//@ c2cl_quad_erf
// Or erfc, for a >= 0: a series below 2, and a continued fraction from there on.
C2CL_LONG c2cl_quad c2cl_quad_erf(c2cl_quad a, bool is_complement) {
    c2cl_quad z = c2cl_quad_mul(a, a), result;
    bool is_far = c2cl_quad_power(a) >= 1;
    if (is_far) {
        c2cl_quad above = C2CL_QUAD_ONE, below = a;
#pragma unroll 1
        for (int n = 70; n; n--) {
            c2cl_quad part = c2cl_quad_mul(c2cl_quad_scale(c2cl_quad_integer(n), -1), above);
            above = below;
            below = c2cl_quad_add(c2cl_quad_mul(a, below), part);
        }
        result = c2cl_quad_div(above, below);
    } else {
        result = C2CL_QUAD_ONE;
#pragma unroll 1
        for (int n = 81; n > 1; n -= 2)
            result = c2cl_quad_add(C2CL_QUAD_ONE,
                                   c2cl_quad_over(c2cl_quad_mul(result, c2cl_quad_scale(z, 1)), n));
        result = c2cl_quad_mul(result, c2cl_quad_scale(a, 1));
    }
    c2cl_quad bell = c2cl_quad_mul(c2cl_quad_exp(c2cl_quad_negate(z)), C2CL_QUAD_1_SQRTPI);
    result = c2cl_quad_mul(result, bell);
    return is_far == is_complement ? result : c2cl_quad_sub(C2CL_QUAD_ONE, result);
}

//@ c2cl_quad_erfc
static inline c2cl_quad c2cl_quad_erfc(c2cl_quad a) {
    c2cl_quad tail = c2cl_quad_erf(c2cl_quad_abs(a), true);
    return a.w ? c2cl_quad_sub(c2cl_quad_integer(2), tail) : tail;
}

//@ c2cl_soft_exp
C2CL_LONG ulong c2cl_soft_exp(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_exp(a));
}

//@ c2cl_soft_exp2
C2CL_LONG ulong c2cl_soft_exp2(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_exp(c2cl_quad_mul(a, C2CL_QUAD_LN2)));
}

//@ c2cl_soft_exp10
C2CL_LONG ulong c2cl_soft_exp10(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_exp(c2cl_quad_mul(a, C2CL_QUAD_LN10)));
}

//@ c2cl_soft_expm1
C2CL_LONG ulong c2cl_soft_expm1(ulong x) {
    if (c2cl_soft_isnan(x) || !c2cl_soft_is_set(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_expm1(a));
}

//@ c2cl_soft_log
C2CL_LONG ulong c2cl_soft_log(ulong x) {
    if (!c2cl_soft_is_set(x)) return c2cl_soft_negate(C2CL_SOFT_INFINITY);
    if (x >= C2CL_SOFT_INFINITY) return x >> 63 ? C2CL_SOFT_NAN : x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_log(a));
}

//@ c2cl_soft_log2
C2CL_LONG ulong c2cl_soft_log2(ulong x) {
    if (!c2cl_soft_is_set(x)) return c2cl_soft_negate(C2CL_SOFT_INFINITY);
    if (x >= C2CL_SOFT_INFINITY) return x >> 63 ? C2CL_SOFT_NAN : x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_div(c2cl_quad_log(a), C2CL_QUAD_LN2));
}

//@ c2cl_soft_log10
C2CL_LONG ulong c2cl_soft_log10(ulong x) {
    if (!c2cl_soft_is_set(x)) return c2cl_soft_negate(C2CL_SOFT_INFINITY);
    if (x >= C2CL_SOFT_INFINITY) return x >> 63 ? C2CL_SOFT_NAN : x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_div(c2cl_quad_log(a), C2CL_QUAD_LN10));
}

//@ c2cl_soft_log1p
C2CL_LONG ulong c2cl_soft_log1p(ulong x) {
    if (x >= c2cl_soft_negate(C2CL_SOFT_ONE))
        return x << 1 == C2CL_SOFT_ONE << 1 ? c2cl_soft_negate(C2CL_SOFT_INFINITY) : C2CL_SOFT_NAN;
    if (!c2cl_soft_is_regular(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_log1p(a));
}

//@ c2cl_soft_rsqrt
C2CL_LONG ulong c2cl_soft_rsqrt(ulong x) {
    if (!c2cl_soft_is_set(x)) return x | C2CL_SOFT_INFINITY;
    if (x >= C2CL_SOFT_INFINITY) return x == C2CL_SOFT_INFINITY ? 0 : C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_rsqrt(a));
}

//@ c2cl_soft_cbrt
C2CL_LONG ulong c2cl_soft_cbrt(ulong x) {
    if (!c2cl_soft_is_regular(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_cbrt(a)), x);
}

//@ c2cl_soft_rcbrt
C2CL_LONG ulong c2cl_soft_rcbrt(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    if (!c2cl_soft_is_regular(x)) return x ^ C2CL_SOFT_INFINITY;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_div(C2CL_QUAD_ONE, c2cl_quad_cbrt(a))), x);
}

//@ c2cl_soft_sinh
C2CL_LONG ulong c2cl_soft_sinh(ulong x) {
    if (!c2cl_soft_is_regular(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    c2cl_quad e = c2cl_quad_expm1(c2cl_quad_abs(a));
    c2cl_quad rest = c2cl_quad_div(e, c2cl_quad_add(e, C2CL_QUAD_ONE));
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_scale(c2cl_quad_add(e, rest), -1)), x);
}

//@ c2cl_soft_cosh
C2CL_LONG ulong c2cl_soft_cosh(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    c2cl_quad e = c2cl_quad_exp(a);
    return c2cl_quad_nearest(c2cl_quad_scale(c2cl_quad_add(e, c2cl_quad_div(C2CL_QUAD_ONE, e)), -1));
}

//@ c2cl_soft_tanh
C2CL_LONG ulong c2cl_soft_tanh(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    c2cl_quad e = c2cl_quad_expm1(c2cl_quad_scale(a, 1)), two = c2cl_quad_integer(2);
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_div(e, c2cl_quad_add(e, two))), x);
}

//@ c2cl_soft_asinh
C2CL_LONG ulong c2cl_soft_asinh(ulong x) {
    if (!c2cl_soft_is_regular(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    c2cl_quad sum = c2cl_quad_add(c2cl_quad_abs(a), c2cl_quad_mul(a, c2cl_quad_half_angle(a)));
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_log1p(sum)), x);
}

//@ c2cl_soft_acosh
C2CL_LONG ulong c2cl_soft_acosh(ulong x) {
    if (x < C2CL_SOFT_ONE || x > C2CL_SOFT_INFINITY) return C2CL_SOFT_NAN;
    if (x == C2CL_SOFT_INFINITY) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_log(c2cl_quad_add(a, c2cl_quad_other_side(a))));
}

//@ c2cl_soft_atanh
C2CL_LONG ulong c2cl_soft_atanh(ulong x) {
    if (c2cl_soft_fabs(x) > C2CL_SOFT_ONE) return C2CL_SOFT_NAN;
    if (c2cl_soft_fabs(x) == C2CL_SOFT_ONE) return x | C2CL_SOFT_INFINITY;
    c2cl_quad a = c2cl_quad_of(x);
    a.w = 0;
    c2cl_quad t = c2cl_quad_div(c2cl_quad_scale(a, 1), c2cl_quad_sub(C2CL_QUAD_ONE, a));
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_scale(c2cl_quad_log1p(t), -1)), x);
}

//@ c2cl_soft_atan
C2CL_LONG ulong c2cl_soft_atan(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_atan2(a, C2CL_QUAD_ONE));
}

//@ c2cl_soft_asin
C2CL_LONG ulong c2cl_soft_asin(ulong x) {
    if (c2cl_soft_fabs(x) > C2CL_SOFT_ONE) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_atan2(a, c2cl_quad_other_side(a)));
}

//@ c2cl_soft_acos
C2CL_LONG ulong c2cl_soft_acos(ulong x) {
    if (c2cl_soft_fabs(x) > C2CL_SOFT_ONE) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_atan2(c2cl_quad_other_side(a), a));
}

//@ c2cl_soft_sin
C2CL_LONG ulong c2cl_soft_sin(ulong x) {
    if (!c2cl_soft_isfinite(x)) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_sine(c2cl_quad_turns(a), 0)) ^ a.w;
}

//@ c2cl_soft_cos
C2CL_LONG ulong c2cl_soft_cos(ulong x) {
    if (!c2cl_soft_isfinite(x)) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_sine(c2cl_quad_turns(a), 1));
}

//@ c2cl_soft_tan
C2CL_LONG ulong c2cl_soft_tan(ulong x) {
    if (!c2cl_soft_isfinite(x)) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    c2cl_quad turns = c2cl_quad_turns(a);
    return c2cl_quad_nearest(c2cl_quad_div(c2cl_quad_sine(turns, 0), c2cl_quad_sine(turns, 1))) ^ a.w;
}

//@ c2cl_soft_sinpi
C2CL_LONG ulong c2cl_soft_sinpi(ulong x) {
    if (!c2cl_soft_isfinite(x)) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_sine(c2cl_quad_half_turns(a), 0)) ^ a.w;
}

//@ c2cl_soft_cospi
C2CL_LONG ulong c2cl_soft_cospi(ulong x) {
    if (!c2cl_soft_isfinite(x)) return C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_sine(c2cl_quad_half_turns(a), 1));
}

//@ c2cl_soft_erf
C2CL_LONG ulong c2cl_soft_erf(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_soft_copysign(c2cl_quad_nearest(c2cl_quad_erf(c2cl_quad_abs(a), false)), x);
}

//@ c2cl_soft_erfc
C2CL_LONG ulong c2cl_soft_erfc(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_erfc(a));
}

//@ c2cl_soft_normcdf
C2CL_LONG ulong c2cl_soft_normcdf(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    c2cl_quad t = c2cl_quad_mul(c2cl_quad_negate(a), c2cl_quad_rsqrt(c2cl_quad_integer(2)));
    return c2cl_quad_nearest(c2cl_quad_scale(c2cl_quad_erfc(t), -1));
}

//@ c2cl_soft_sincos_SPACE
static inline ulong c2cl_soft_sincos_SPACE(ulong x, SPACE ulong *cosine) {
    *cosine = c2cl_soft_cos(x);
    return c2cl_soft_sin(x);
}

//@ c2cl_soft_sincospi_SPACE
static inline ulong c2cl_soft_sincospi_SPACE(ulong x, SPACE ulong *cosine) {
    *cosine = c2cl_soft_cospi(x);
    return c2cl_soft_sinpi(x);
}

//@ c2cl_soft_store_SPACE
static inline void c2cl_soft_store_SPACE(SPACE ulong *p, ulong x) { *p = x; }

//@ c2cl_soft_atan2
C2CL_LONG ulong c2cl_soft_atan2(ulong y, ulong x) {
    if (c2cl_soft_isunordered(y, x)) return c2cl_soft_quiet(y, x);
    return c2cl_quad_nearest(c2cl_quad_atan2(c2cl_quad_scale(c2cl_quad_of(y), c2cl_soft_isinf(y) << 12),
                                             c2cl_quad_scale(c2cl_quad_of(x), c2cl_soft_isinf(x) << 12)));
}

//@ c2cl_soft_length_SPACE
// Of a vector, or its inverse.
static ulong c2cl_soft_length_SPACE(int count, const SPACE ulong *parts, bool is_inverse) {
    c2cl_quad sum = c2cl_quad_integer(0);
    bool has_nan = false;
#pragma unroll 1
    for (int i = 0; i < count; i++) {
        if (c2cl_soft_isinf(parts[i])) return is_inverse ? 0 : C2CL_SOFT_INFINITY;
        has_nan |= c2cl_soft_isnan(parts[i]);
        sum = c2cl_quad_add(sum, c2cl_quad_mul(c2cl_quad_of(parts[i]), c2cl_quad_of(parts[i])));
    }
    if (has_nan) return C2CL_SOFT_NAN;
    if (!sum.x) return is_inverse ? C2CL_SOFT_INFINITY : 0;
    return c2cl_quad_nearest(c2cl_quad_mul(c2cl_quad_rsqrt(sum), is_inverse ? C2CL_QUAD_ONE : sum));
}

//@ c2cl_soft_norm_SPACE
#define c2cl_soft_norm_SPACE(count, parts) c2cl_soft_length_SPACE(count, parts, false)

//@ c2cl_soft_rnorm_SPACE
#define c2cl_soft_rnorm_SPACE(count, parts) c2cl_soft_length_SPACE(count, parts, true)

//@ c2cl_soft_length4
static inline ulong c2cl_soft_length4(ulong a, ulong b, ulong c, ulong d, bool is_inverse) {
    ulong parts[] = {a, b, c, d};
    return c2cl_soft_length_private(4, parts, is_inverse);
}

//@ c2cl_soft_norm4
#define c2cl_soft_norm4(a, b, c, d) c2cl_soft_length4(a, b, c, d, false)

//@ c2cl_soft_rnorm4
#define c2cl_soft_rnorm4(a, b, c, d) c2cl_soft_length4(a, b, c, d, true)

//@ c2cl_soft_hypot
#define c2cl_soft_hypot(a, b) c2cl_soft_norm4(a, b, 0, 0)

//@ c2cl_soft_pow
C2CL_LONG ulong c2cl_soft_pow(ulong x, ulong y) {
    if (x == C2CL_SOFT_ONE || !c2cl_soft_is_set(y)) return C2CL_SOFT_ONE;
    if (c2cl_soft_isunordered(x, y)) return c2cl_soft_quiet(x, y);
    if (y == 0x4000000000000000UL) return c2cl_soft_mul_rn(x, x);
    c2cl_quad b = c2cl_quad_of(y);
    bool is_whole = c2cl_soft_trunc(y) == y;
    bool is_odd = is_whole && c2cl_quad_power(b) < 53 && b.x >> (63 - c2cl_quad_power(b)) & 1;
    ulong sign = is_odd ? x & C2CL_SOFT_SIGN : 0;
    if (!c2cl_soft_is_regular(x))
        return sign | (c2cl_soft_isinf(x) != c2cl_soft_signbit(y) ? C2CL_SOFT_INFINITY : 0);
    if (x >> 63 && !is_whole) return C2CL_SOFT_NAN;
    return sign | c2cl_quad_nearest(c2cl_quad_exp(c2cl_quad_mul(b, c2cl_quad_log(c2cl_quad_of(x)))));
}
