// The functors of CUB 1.x and 2.x. CCCL 3 uses those of libcu++ instead.
#pragma once

#include "../util_type.cuh"

#include <cuda/std/functional>

CUB_NAMESPACE_BEGIN

#define C2CL_CUB_OPERATOR(Name, symbol)                                                            \
    struct Name {                                                                                  \
        template <class A, class B>                                                                \
        __host__ __device__ auto operator()(const A &a, const B &b) const                          \
            -> decltype(a symbol b) {                                                              \
            return a symbol b;                                                                     \
        }                                                                                          \
    };
C2CL_CUB_OPERATOR(Equality, ==)
C2CL_CUB_OPERATOR(Inequality, !=)
C2CL_CUB_OPERATOR(Sum, +)
C2CL_CUB_OPERATOR(Difference, -)
C2CL_CUB_OPERATOR(Division, /)
#undef C2CL_CUB_OPERATOR

struct Max {
    template <class A, class B>
    __host__ __device__ std::common_type_t<A, B> operator()(const A &a, const B &b) const {
        return a < b ? b : a;
    }
};

struct Min {
    template <class A, class B>
    __host__ __device__ std::common_type_t<A, B> operator()(const A &a, const B &b) const {
        return b < a ? b : a;
    }
};

// Of two pairs with equal values, ArgMax and ArgMin take the one with the lower key.
struct ArgMax {
    template <class K, class V>
    __host__ __device__ KeyValuePair<K, V> operator()(const KeyValuePair<K, V> &a,
                                                      const KeyValuePair<K, V> &b) const {
        if (b.value > a.value || (b.value == a.value && b.key < a.key))
            return b;
        return a;
    }
};

struct ArgMin {
    template <class K, class V>
    __host__ __device__ KeyValuePair<K, V> operator()(const KeyValuePair<K, V> &a,
                                                      const KeyValuePair<K, V> &b) const {
        if (b.value < a.value || (b.value == a.value && b.key < a.key))
            return b;
        return a;
    }
};

template <class To> struct CastOp {
    template <class From> __host__ __device__ To operator()(const From &from) const {
        return static_cast<To>(from);
    }
};

template <class Op> struct InequalityWrapper {
    Op op;

    __host__ __device__ InequalityWrapper(Op op) : op(op) {}
    template <class A, class B> __host__ __device__ bool operator()(const A &a, const B &b) {
        return !op(a, b);
    }
};

template <class Op> struct SwizzleScanOp {
    Op op;

    __host__ __device__ SwizzleScanOp(Op op) : op(op) {}
    template <class T> __host__ __device__ T operator()(const T &a, const T &b) { return op(b, a); }
};

// The keys count the heads of segments, and a head starts the value afresh.
template <class Op> struct ReduceBySegmentOp {
    Op op;

    ReduceBySegmentOp() = default;
    __host__ __device__ ReduceBySegmentOp(Op op) : op(op) {}
    template <class Pair> __host__ __device__ Pair operator()(const Pair &a, const Pair &b) {
        Pair result = b;
        result.key = a.key + b.key;
        if (!b.key)
            result.value = op(a.value, b.value);
        return result;
    }
};

template <class Op> struct ReduceByKeyOp {
    Op op;

    ReduceByKeyOp() = default;
    __host__ __device__ ReduceByKeyOp(Op op) : op(op) {}
    template <class Pair> __host__ __device__ Pair operator()(const Pair &a, const Pair &b) {
        Pair result = b;
        if (a.key == b.key)
            result.value = op(a.value, b.value);
        return result;
    }
};

namespace detail {

// Whether an operator is known to be `+` on numbers of type T, which may be taken in any order.
template <class Op, class T> struct IsSum : std::false_type {};
template <class T> struct IsSum<Sum, T> : std::is_arithmetic<T> {};
template <class T> struct IsSum<std::plus<void>, T> : std::is_arithmetic<T> {};
template <class T> struct IsSum<std::plus<T>, T> : std::is_arithmetic<T> {};

} // namespace detail
CUB_NAMESPACE_END
