// The gamma, inverse error and Bessel functions for soft_doubles.cl, by the means of soft_math.cl.

//@ C2CL_QUAD_EULER
#define C2CL_QUAD_EULER (c2cl_quad)(0x93c467e37db0c7a4UL, 0xd1be3f810152cb56UL, (ulong)-1, 0)

//@ c2cl_quad_times
#define c2cl_quad_times(a, n) c2cl_quad_mul(a, c2cl_quad_integer(n))

//@ c2cl_gamma_terms
// Stirling's series as fractions, and zeta(k) / k with its sign for k from 5 down to 2.
constant int c2cl_gamma_terms[7][2] = {{1, 156},  {-691, 360360}, {1, 1188}, {-1, 1680},
                                       {1, 1260}, {-1, 360},      {1, 12}};
constant ulong c2cl_zeta_terms[4] = {0xbfca8b9c17aa614aUL, 0x3fd151322ac7d848UL,
                                     0xbfd9a4d55beab2d7UL, 0x3fea51a6625307d3UL};

//@ c2cl_quad_lgamma
// Of a positive number. Next to its zeros at 1 and 2, only a power series keeps enough digits.
C2CL_LONG c2cl_quad c2cl_quad_lgamma(c2cl_quad a) {
    c2cl_quad sum = c2cl_quad_integer(0), product = C2CL_QUAD_ONE;
    bool is_near_two = c2cl_quad_power(c2cl_quad_sub(a, c2cl_quad_integer(2))) < -14;
    c2cl_quad d = c2cl_quad_sub(a, c2cl_quad_integer(1 + is_near_two));
    if (c2cl_quad_power(d) < -14) {
#pragma unroll 1
        for (int k = 0; k < 4; k++)
            sum = c2cl_quad_mul(c2cl_quad_add(sum, c2cl_quad_of(c2cl_zeta_terms[k])), d);
        sum = c2cl_quad_mul(c2cl_quad_sub(sum, C2CL_QUAD_EULER), d);
        sum = is_near_two ? c2cl_quad_add(sum, c2cl_quad_log1p(d)) : sum;
        return sum.x ? sum : c2cl_quad_abs(sum);
    }
    for (; c2cl_quad_power(a) < 5; a = c2cl_quad_add(a, C2CL_QUAD_ONE))
        product = c2cl_quad_mul(product, a);
    c2cl_quad r = c2cl_quad_div(C2CL_QUAD_ONE, a);
#pragma unroll 1
    for (int k = 0; k < 7; k++)
        sum = c2cl_quad_add(c2cl_quad_mul(sum, c2cl_quad_mul(r, r)),
                            c2cl_quad_over(c2cl_quad_integer(c2cl_gamma_terms[k][0]), c2cl_gamma_terms[k][1]));
    c2cl_quad root = c2cl_quad_sqrt(c2cl_quad_mul(c2cl_quad_scale(C2CL_QUAD_PI, 1), r));
    sum = c2cl_quad_add(c2cl_quad_mul(sum, r), c2cl_quad_log(c2cl_quad_div(root, product)));
    return c2cl_quad_add(sum, c2cl_quad_mul(a, c2cl_quad_sub(c2cl_quad_log(a), C2CL_QUAD_ONE)));
}

//@ c2cl_soft_gamma
// Or the logarithm of its magnitude. A negative argument is reflected.
C2CL_LONG ulong c2cl_soft_gamma(ulong x, bool is_logarithm) {
    if (c2cl_soft_isnan(x) || x == C2CL_SOFT_INFINITY) return x;
    if (!c2cl_soft_is_set(x)) return (is_logarithm ? 0 : x) | C2CL_SOFT_INFINITY;
    if (x >> 63 && c2cl_soft_trunc(x) == x) return is_logarithm ? C2CL_SOFT_INFINITY : C2CL_SOFT_NAN;
    c2cl_quad a = c2cl_quad_of(x), result = c2cl_quad_lgamma(c2cl_quad_abs(a)), mirror = C2CL_QUAD_ONE;
    if (a.w) {
        mirror = c2cl_quad_div(C2CL_QUAD_PI, c2cl_quad_mul(a, c2cl_quad_sine(c2cl_quad_half_turns(a), 0)));
        result = c2cl_quad_sub(c2cl_quad_log(mirror), result);
    }
    return is_logarithm ? c2cl_quad_nearest(result) : c2cl_quad_nearest(c2cl_quad_exp(result)) | mirror.w;
}

//@ c2cl_soft_lgamma
#define c2cl_soft_lgamma(x) c2cl_soft_gamma(x, true)

//@ c2cl_soft_tgamma
#define c2cl_soft_tgamma(x) c2cl_soft_gamma(x, false)

//@ c2cl_soft_inverse_erf
// erfinv(x) times a factor, given 1 - |x| as well. Newton's method works on erf near zero, and on the
// logarithm of erfc in the tail.
C2CL_LONG ulong c2cl_soft_inverse_erf(c2cl_quad x, c2cl_quad tail, c2cl_quad factor) {
    if (!tail.x) return (x.w ^ factor.w) | C2CL_SOFT_INFINITY;
    if (tail.w) return C2CL_SOFT_NAN;
    if (!x.x) return 0;
    bool is_far = c2cl_quad_power(tail) < -1;
    c2cl_quad slope = c2cl_quad_scale(C2CL_QUAD_1_SQRTPI, 1);
    c2cl_quad goal = is_far ? c2cl_quad_log(tail) : c2cl_quad_abs(x);
    c2cl_quad t = is_far ? c2cl_quad_sqrt(goal) : c2cl_quad_div(goal, slope);
#pragma unroll 1
    for (int i = 0; i < 6; i++) {
        c2cl_quad value = c2cl_quad_erf(t, is_far), miss = c2cl_quad_sub(goal, value);
        if (is_far) miss = c2cl_quad_mul(c2cl_quad_sub(c2cl_quad_log(value), goal), value);
        c2cl_quad step = c2cl_quad_div(c2cl_quad_mul(miss, c2cl_quad_exp(c2cl_quad_mul(t, t))), slope);
        t = c2cl_quad_add(t, step);
        if (c2cl_quad_power(step) < c2cl_quad_power(t) - 36) break;
    }
    return c2cl_quad_nearest(c2cl_quad_mul(t, factor)) ^ x.w;
}

//@ c2cl_soft_erfinv
static inline ulong c2cl_soft_erfinv(ulong x) {
    if (c2cl_soft_isnan(x) || !c2cl_soft_is_set(x)) return x;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_soft_inverse_erf(a, c2cl_quad_sub(C2CL_QUAD_ONE, c2cl_quad_abs(a)), C2CL_QUAD_ONE);
}

//@ c2cl_soft_inverse_erfc
// Of y times 2^power.
static inline ulong c2cl_soft_inverse_erfc(ulong y, int power, c2cl_quad factor) {
    if (c2cl_soft_isnan(y)) return y;
    c2cl_quad a = c2cl_quad_scale(c2cl_quad_of(y), power), x = c2cl_quad_sub(C2CL_QUAD_ONE, a);
    return c2cl_soft_inverse_erf(x, x.w ? c2cl_quad_sub(c2cl_quad_integer(2), a) : a, factor);
}

//@ c2cl_soft_erfcinv
#define c2cl_soft_erfcinv(y) c2cl_soft_inverse_erfc(y, 0, C2CL_QUAD_ONE)

//@ c2cl_soft_normcdfinv
#define c2cl_soft_normcdfinv(p) \
    c2cl_soft_inverse_erfc(p, 1, c2cl_quad_negate(c2cl_quad_sqrt(c2cl_quad_integer(2))))

//@ c2cl_soft_erfcx
// Where the square is too large for the exponential, both factors take the same one in its place.
C2CL_LONG ulong c2cl_soft_erfcx(ulong x) {
    if (c2cl_soft_isnan(x)) return x;
    if (x == C2CL_SOFT_INFINITY) return 0;
    c2cl_quad a = c2cl_quad_of(x);
    return c2cl_quad_nearest(c2cl_quad_mul(c2cl_quad_erfc(a), c2cl_quad_exp(c2cl_quad_mul(a, a))));
}

//@ c2cl_quad_bessel
// The function of kind 'J', 'Y' or 'I' and of order 0 or 1, for a > 0: Hankel's expansion for J and Y
// from 20 on, and otherwise the power series.
C2CL_LONG c2cl_quad c2cl_quad_bessel(char kind, int order, c2cl_quad a) {
    c2cl_quad term = C2CL_QUAD_ONE, sum = term, other = c2cl_quad_integer(0);
    if (kind != 'I' && !c2cl_quad_sub(a, c2cl_quad_integer(20)).w) {
        c2cl_quad r = c2cl_quad_div(C2CL_QUAD_ONE, a), turns = c2cl_quad_turns(a);
#pragma unroll 1
        for (int k = 1; k <= 40; k++) {
            int factor = (4 * order - (2 * k - 1) * (2 * k - 1)) * (k % 2 ? 1 : -1);
            term = c2cl_quad_over(c2cl_quad_times(c2cl_quad_mul(term, r), factor), 8 * k);
            if (k % 2) other = c2cl_quad_add(other, term);
            else sum = c2cl_quad_add(sum, term);
        }
        int quarters = 4 - order - (kind == 'Y');
        c2cl_quad sine = c2cl_quad_mul(c2cl_quad_sine(turns, quarters), c2cl_quad_sub(sum, other));
        c2cl_quad cosine = c2cl_quad_mul(c2cl_quad_sine(turns, quarters + 1), c2cl_quad_add(sum, other));
        return c2cl_quad_mul(c2cl_quad_add(sine, cosine), c2cl_quad_mul(c2cl_quad_rsqrt(a), C2CL_QUAD_1_SQRTPI));
    }
    a = c2cl_quad_scale(a, -1);
    c2cl_quad square = c2cl_quad_mul(a, kind == 'I' ? a : c2cl_quad_negate(a));
    c2cl_quad harmonic = c2cl_quad_integer(order);
    sum = term = order ? a : C2CL_QUAD_ONE;
    other = c2cl_quad_mul(term, harmonic);
    for (int k = 1; k < 2000 && c2cl_quad_power(term) > c2cl_quad_power(sum) - 90; k++) {
        term = c2cl_quad_over(c2cl_quad_mul(term, square), k * (k + order));
        harmonic = c2cl_quad_add(harmonic, c2cl_quad_over(c2cl_quad_integer(2 * k + order), k * (k + order)));
        sum = c2cl_quad_add(sum, term);
        other = c2cl_quad_add(other, c2cl_quad_mul(term, harmonic));
    }
    if (kind != 'Y') return sum;
    sum = c2cl_quad_mul(c2cl_quad_scale(sum, 1), c2cl_quad_add(c2cl_quad_log(a), C2CL_QUAD_EULER));
    other = c2cl_quad_add(other, c2cl_quad_div(c2cl_quad_integer(order), a));
    return c2cl_quad_div(c2cl_quad_sub(sum, other), C2CL_QUAD_PI);
}

//@ c2cl_soft_bessel
// Higher orders follow by recurrence, which for J runs down from where its start no longer matters.
C2CL_LONG ulong c2cl_soft_bessel(char kind, int n, ulong x) {
    if (n < 0 || c2cl_soft_isnan(x) || (kind == 'Y' && x > C2CL_SOFT_SIGN)) return C2CL_SOFT_NAN;
    ulong sign = n % 2 ? x & C2CL_SOFT_SIGN : 0;
    if (!c2cl_soft_is_set(x)) return kind == 'Y' ? c2cl_soft_negate(C2CL_SOFT_INFINITY) : n ? sign : C2CL_SOFT_ONE;
    c2cl_quad a = c2cl_quad_abs(c2cl_quad_of(x)), below = a, current = a;
    if (kind == 'I' ? c2cl_quad_power(a) >= 10 : c2cl_soft_isinf(x)) return sign | (kind == 'I' ? C2CL_SOFT_INFINITY : 0);
#pragma unroll 1
    for (int order = n == 1; order <= min(n, 1); order++) {
        below = current;
        current = c2cl_quad_bessel(kind, order, a);
    }
    if (kind == 'J' && n > 1 && c2cl_quad_sub(a, c2cl_quad_integer(n)).w) {
        c2cl_quad ratio = c2cl_quad_integer(0), product = C2CL_QUAD_ONE;
        bool from_first = c2cl_quad_power(current) > c2cl_quad_power(below);
        for (long k = n + 20 + (long)sqrt(60.0f * n); k > from_first; k--) {
            ratio = c2cl_quad_div(a, c2cl_quad_sub(c2cl_quad_integer(2 * k), c2cl_quad_mul(a, ratio)));
            if (k <= n && c2cl_quad_power(product) > -4000) product = c2cl_quad_mul(product, ratio);
        }
        return c2cl_quad_nearest(c2cl_quad_mul(product, from_first ? current : below)) ^ sign;
    }
    for (int k = 1; k < n && c2cl_quad_power(current) < 1030; k++) {
        c2cl_quad above = c2cl_quad_sub(c2cl_quad_div(c2cl_quad_times(current, 2L * k), a), below);
        below = current;
        current = above;
    }
    return c2cl_quad_nearest(current) ^ sign;
}

//@ c2cl_soft_j0
#define c2cl_soft_j0(x) c2cl_soft_bessel('J', 0, x)

//@ c2cl_soft_j1
#define c2cl_soft_j1(x) c2cl_soft_bessel('J', 1, x)

//@ c2cl_soft_jn
#define c2cl_soft_jn(n, x) c2cl_soft_bessel('J', n, x)

//@ c2cl_soft_y0
#define c2cl_soft_y0(x) c2cl_soft_bessel('Y', 0, x)

//@ c2cl_soft_y1
#define c2cl_soft_y1(x) c2cl_soft_bessel('Y', 1, x)

//@ c2cl_soft_yn
#define c2cl_soft_yn(n, x) c2cl_soft_bessel('Y', n, x)

//@ c2cl_soft_cyl_bessel_i0
#define c2cl_soft_cyl_bessel_i0(x) c2cl_soft_bessel('I', 0, x)

//@ c2cl_soft_cyl_bessel_i1
#define c2cl_soft_cyl_bessel_i1(x) c2cl_soft_bessel('I', 1, x)
