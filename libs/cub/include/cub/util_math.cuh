// Integer helpers.
#pragma once

#include "config.cuh"

CUB_NAMESPACE_BEGIN

template <class A, class B> __host__ __device__ constexpr A DivideAndRoundUp(A a, B b) {
    return static_cast<A>(a / b + (a % b != 0));
}

template <int N> struct Log2 { static constexpr int VALUE = 1 + Log2<(N + 1) / 2>::VALUE; };
template <> struct Log2<1> { static constexpr int VALUE = 0; };

template <int N> struct PowerOfTwo { static constexpr bool VALUE = (N & (N - 1)) == 0; };

namespace detail {

template <class T> __host__ __device__ constexpr T lesser(T a, T b) { return b < a ? b : a; }
template <class T> __host__ __device__ constexpr T greater(T a, T b) { return a < b ? b : a; }

// A mask of the lowest `count` bits, for a count of 0 to 32.
__host__ __device__ constexpr unsigned low_bits(int count) {
    return count < 32 ? (1u << count) - 1 : ~0u;
}

} // namespace detail
CUB_NAMESPACE_END
