// The arithmetic of a 16-bit format. It follows types.h, and undefines the macros of both.
// C2CL_SCALAR_OPERATORS and C2CL_PAIR_OPERATORS are defined unless the user has turned those off.

// clang-format off
#ifdef __CUDA_ARCH__
#define C2CL_APPLY(operation, a, b, c)                                                             \
    C2CL_FROM_BITS(C2CL_NAME(__c2cl_, _apply)(operation, a.__x, b.__x, c.__x))
#define C2CL_APPLY2(operation, a, b, c)                                                            \
    c2cl::same_bits<C2CL_PAIR>(C2CL_NAME(__c2cl_, 2_apply)(operation,                              \
        c2cl::same_bits<unsigned>(a), c2cl::same_bits<unsigned>(b), c2cl::same_bits<unsigned>(c)))
#else
#define C2CL_APPLY(operation, a, b, c)                                                             \
    C2CL_NAME(__double2, )(c2cl::apply(operation, C2CL_WIDEN(a), C2CL_WIDEN(b), C2CL_WIDEN(c)))
#define C2CL_APPLY2(operation, a, b, c)                                                            \
    C2CL_PAIR(C2CL_APPLY(operation, a.x, b.x, c.x), C2CL_APPLY(operation, a.y, b.y, c.y))
#endif

#define C2CL_ONE C2CL_FROM_BITS(0x3FFF >> C2CL_FRACTION_BITS << C2CL_FRACTION_BITS)
#define C2CL_ZERO C2CL_FROM_BITS(0)
#define C2CL_TWICE(x) C2CL_PAIR(x, x)
#define C2CL_UNARY(name, pair_name, result)                                                        \
    C2CL_SMALL C2CL_REAL name(C2CL_REAL a) { return result; }                                      \
    C2CL_SMALL C2CL_PAIR pair_name(C2CL_PAIR a) { return {name(a.x), name(a.y)}; }
#define C2CL_BINARY(name, pair_name, result)                                                       \
    C2CL_SMALL C2CL_REAL name(C2CL_REAL a, C2CL_REAL b) { return result; }                         \
    C2CL_SMALL C2CL_PAIR pair_name(C2CL_PAIR a, C2CL_PAIR b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define C2CL_TERNARY(name, pair_name, result)                                                      \
    C2CL_SMALL C2CL_REAL name(C2CL_REAL a, C2CL_REAL b, C2CL_REAL c) { return result; }            \
    C2CL_SMALL C2CL_PAIR pair_name(C2CL_PAIR a, C2CL_PAIR b, C2CL_PAIR c) {                        \
        return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                                         \
    }

// Comparisons. Those that end in `u` also hold where an operand is NaN.

#define C2CL_COMPARISON(name, holds)                                                               \
    C2CL_SMALL bool __h##name(C2CL_REAL a, C2CL_REAL b) {                                          \
        float x = C2CL_WIDEN(a), y = C2CL_WIDEN(b);                                                \
        return holds;                                                                              \
    }                                                                                              \
    C2CL_SMALL bool __hb##name##2(C2CL_PAIR a, C2CL_PAIR b) {                                      \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    C2CL_SMALL C2CL_PAIR __h##name##2(C2CL_PAIR a, C2CL_PAIR b) {                                  \
        return {__h##name(a.x, b.x) ? C2CL_ONE : C2CL_ZERO, __h##name(a.y, b.y) ? C2CL_ONE : C2CL_ZERO}; \
    }                                                                                              \
    C2CL_SMALL unsigned __h##name##2_mask(C2CL_PAIR a, C2CL_PAIR b) {                              \
        return (__h##name(a.x, b.x) ? 0xFFFFu : 0) | (__h##name(a.y, b.y) ? 0xFFFF0000u : 0);      \
    }
C2CL_COMPARISON(eq, x == y)
C2CL_COMPARISON(ne, x < y || x > y)
C2CL_COMPARISON(lt, x < y)
C2CL_COMPARISON(le, x <= y)
C2CL_COMPARISON(gt, x > y)
C2CL_COMPARISON(ge, x >= y)
C2CL_COMPARISON(equ, !(x < y || x > y))
C2CL_COMPARISON(neu, x != y)
C2CL_COMPARISON(ltu, !(x >= y))
C2CL_COMPARISON(leu, !(x > y))
C2CL_COMPARISON(gtu, !(x <= y))
C2CL_COMPARISON(geu, !(x < y))

C2CL_SMALL bool __hisnan(C2CL_REAL a) { return __hneu(a, a); }
C2CL_SMALL C2CL_PAIR __hisnan2(C2CL_PAIR a) { return __hneu2(a, a); }
C2CL_SMALL int __hisinf(C2CL_REAL a) { return __builtin_isinf_sign(C2CL_WIDEN(a)); }

// Arithmetic

#define C2CL_INSTRUCTION(name, operation)                                                          \
    C2CL_SMALL C2CL_REAL name(C2CL_REAL a, C2CL_REAL b) { return C2CL_APPLY(operation, a, b, b); } \
    C2CL_SMALL C2CL_PAIR name##2(C2CL_PAIR a, C2CL_PAIR b) { return C2CL_APPLY2(operation, a, b, b); }
C2CL_INSTRUCTION(__hadd, '+')
C2CL_INSTRUCTION(__hsub, '-')
C2CL_INSTRUCTION(__hmul, '*')
C2CL_INSTRUCTION(__hmin, '<')
C2CL_INSTRUCTION(__hmax, '>')
C2CL_SMALL C2CL_REAL __hfma(C2CL_REAL a, C2CL_REAL b, C2CL_REAL c) { return C2CL_APPLY('f', a, b, c); }
C2CL_SMALL C2CL_PAIR __hfma2(C2CL_PAIR a, C2CL_PAIR b, C2CL_PAIR c) { return C2CL_APPLY2('f', a, b, c); }

C2CL_UNARY(__habs, __habs2, C2CL_FROM_BITS(a.__x & 0x7FFF))
C2CL_UNARY(__hneg, __hneg2, C2CL_FROM_BITS(a.__x ^ 0x8000))
C2CL_BINARY(__hdiv, __h2div, C2CL_SHRINK(C2CL_WIDEN(a) / C2CL_WIDEN(b)))
C2CL_BINARY(__hmin_nan, __hmin2_nan, __hisnan(a) || __hisnan(b) ? C2CL_FROM_BITS(0x7FFF) : __hmin(a, b))
C2CL_BINARY(__hmax_nan, __hmax2_nan, __hisnan(a) || __hisnan(b) ? C2CL_FROM_BITS(0x7FFF) : __hmax(a, b))

// No compiler contracts a fused operation any further.
C2CL_SMALL C2CL_REAL __hadd_rn(C2CL_REAL a, C2CL_REAL b) { return __hfma(a, C2CL_ONE, b); }
C2CL_SMALL C2CL_REAL __hsub_rn(C2CL_REAL a, C2CL_REAL b) { return __hadd_rn(a, __hneg(b)); }
C2CL_SMALL C2CL_REAL __hmul_rn(C2CL_REAL a, C2CL_REAL b) { return __hfma(a, b, __hneg(C2CL_ZERO)); }
C2CL_SMALL C2CL_PAIR __hadd2_rn(C2CL_PAIR a, C2CL_PAIR b) { return __hfma2(a, C2CL_TWICE(C2CL_ONE), b); }
C2CL_SMALL C2CL_PAIR __hsub2_rn(C2CL_PAIR a, C2CL_PAIR b) { return __hadd2_rn(a, __hneg2(b)); }
C2CL_SMALL C2CL_PAIR __hmul2_rn(C2CL_PAIR a, C2CL_PAIR b) { return __hfma2(a, b, C2CL_TWICE(__hneg(C2CL_ZERO))); }

#define C2CL_SATURATED(x) __hmin(__hmax(x, C2CL_ZERO), C2CL_ONE)
C2CL_BINARY(__hadd_sat, __hadd2_sat, C2CL_SATURATED(__hadd(a, b)))
C2CL_BINARY(__hsub_sat, __hsub2_sat, C2CL_SATURATED(__hsub(a, b)))
C2CL_BINARY(__hmul_sat, __hmul2_sat, C2CL_SATURATED(__hmul(a, b)))
C2CL_TERNARY(__hfma_sat, __hfma2_sat, C2CL_SATURATED(__hfma(a, b, c)))
C2CL_TERNARY(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), C2CL_ZERO))

C2CL_SMALL C2CL_PAIR __hcmadd(C2CL_PAIR a, C2CL_PAIR b, C2CL_PAIR c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

// Functions, computed in float

#define C2CL_IN_FLOAT(name, function) C2CL_UNARY(h##name, h2##name, C2CL_SHRINK(function(C2CL_WIDEN(a))))
C2CL_IN_FLOAT(trunc, truncf)
C2CL_IN_FLOAT(ceil, ceilf)
C2CL_IN_FLOAT(floor, floorf)
C2CL_IN_FLOAT(rint, rintf)
C2CL_IN_FLOAT(sqrt, sqrtf)
C2CL_IN_FLOAT(rsqrt, 1 / sqrtf)
C2CL_IN_FLOAT(rcp, 1 /)
C2CL_IN_FLOAT(log, logf)
C2CL_IN_FLOAT(log2, log2f)
C2CL_IN_FLOAT(log10, log10f)
C2CL_IN_FLOAT(exp, expf)
C2CL_IN_FLOAT(exp2, exp2f)
C2CL_IN_FLOAT(exp10, exp10f)
C2CL_IN_FLOAT(sin, sinf)
C2CL_IN_FLOAT(cos, cosf)
C2CL_IN_FLOAT(tanh, tanhf)
C2CL_IN_FLOAT(tanh_approx, tanhf)

// Operators

#define C2CL_ARITHMETIC_OPERATOR(T, symbol, function)                                              \
    C2CL_SMALL T operator symbol(T a, T b) { return function(a, b); }                              \
    C2CL_SMALL T &operator symbol##=(T &a, T b) { return a = function(a, b); }
#define C2CL_STEP_OPERATOR(T, symbol, assignment, one)                                             \
    C2CL_SMALL T &operator symbol(T &a) { return a assignment one; }                               \
    C2CL_SMALL T operator symbol(T &a, int) { T old = a; a assignment one; return old; }
#define C2CL_OPERATORS(T, compare, suffix, divide, one)                                            \
    C2CL_ARITHMETIC_OPERATOR(T, +, __hadd##suffix)                                                 \
    C2CL_ARITHMETIC_OPERATOR(T, -, __hsub##suffix)                                                 \
    C2CL_ARITHMETIC_OPERATOR(T, *, __hmul##suffix)                                                 \
    C2CL_ARITHMETIC_OPERATOR(T, /, divide)                                                         \
    C2CL_STEP_OPERATOR(T, ++, +=, one)                                                             \
    C2CL_STEP_OPERATOR(T, --, -=, one)                                                             \
    C2CL_SMALL T operator+(T a) { return a; }                                                      \
    C2CL_SMALL T operator-(T a) { return __hneg##suffix(a); }                                      \
    C2CL_SMALL bool operator==(T a, T b) { return compare##eq##suffix(a, b); }                     \
    C2CL_SMALL bool operator!=(T a, T b) { return compare##neu##suffix(a, b); }                    \
    C2CL_SMALL bool operator<(T a, T b) { return compare##lt##suffix(a, b); }                      \
    C2CL_SMALL bool operator<=(T a, T b) { return compare##le##suffix(a, b); }                     \
    C2CL_SMALL bool operator>(T a, T b) { return compare##gt##suffix(a, b); }                      \
    C2CL_SMALL bool operator>=(T a, T b) { return compare##ge##suffix(a, b); }
#ifdef C2CL_SCALAR_OPERATORS
C2CL_OPERATORS(C2CL_REAL, __h, , __hdiv, C2CL_ONE)
#endif
#ifdef C2CL_PAIR_OPERATORS
C2CL_OPERATORS(C2CL_PAIR, __hb, 2, __h2div, C2CL_TWICE(C2CL_ONE))
#endif

// Shuffles and atomics. As templates, these yield to the versions that programs write for old GPUs.

#ifdef CUDA2CL_PRELUDE_H
#define C2CL_SHUFFLE(name, Lane)                                                                   \
    template <int...> __device__ C2CL_REAL name(unsigned mask, C2CL_REAL a, Lane lane, int width = 32) { \
        return C2CL_FROM_BITS(name(mask, unsigned(a.__x), lane, width));                           \
    }                                                                                              \
    template <int...> __device__ C2CL_PAIR name(unsigned mask, C2CL_PAIR a, Lane lane, int width = 32) { \
        return c2cl::same_bits<C2CL_PAIR>(name(mask, c2cl::same_bits<unsigned>(a), lane, width));  \
    }
C2CL_SHUFFLE(__shfl_sync, int)
C2CL_SHUFFLE(__shfl_up_sync, unsigned)
C2CL_SHUFFLE(__shfl_down_sync, unsigned)
C2CL_SHUFFLE(__shfl_xor_sync, int)

template <int...> __device__ C2CL_REAL atomicAdd(C2CL_REAL *address, C2CL_REAL a) {
    return C2CL_FROM_BITS(C2CL_NAME(__c2cl_atomic_add_, )(&address->__x, a.__x));
}
template <int...> __device__ C2CL_PAIR atomicAdd(C2CL_PAIR *address, C2CL_PAIR a) {
    return c2cl::same_bits<C2CL_PAIR>(
        C2CL_NAME(__c2cl_atomic_add_, 2)((unsigned *)address, c2cl::same_bits<unsigned>(a)));
}
#endif
// clang-format on

#undef C2CL_SHUFFLE
#undef C2CL_OPERATORS
#undef C2CL_STEP_OPERATOR
#undef C2CL_ARITHMETIC_OPERATOR
#undef C2CL_IN_FLOAT
#undef C2CL_SATURATED
#undef C2CL_INSTRUCTION
#undef C2CL_COMPARISON
#undef C2CL_TERNARY
#undef C2CL_BINARY
#undef C2CL_UNARY
#undef C2CL_TWICE
#undef C2CL_ZERO
#undef C2CL_ONE
#undef C2CL_APPLY2
#undef C2CL_APPLY
#undef C2CL_SHRINK
#undef C2CL_WIDEN
#undef C2CL_FROM_BITS
#undef C2CL_PAIR
#undef C2CL_REAL
#undef C2CL_PAIR_OPERATORS
#undef C2CL_SCALAR_OPERATORS
#undef C2CL_IMPLICIT_CONVERSIONS
#undef C2CL_FRACTION_BITS
#undef C2CL_NAME
#undef C2CL_TYPE
