// Reduces the items of one thread.
#pragma once

#include "thread_operators.cuh"

CUB_NAMESPACE_BEGIN

template <class T, int ITEMS, class Op>
__device__ auto ThreadReduce(const T (&items)[ITEMS], Op op) {
    detail::accumulator_t<Op, T, T> result = items[0];
#pragma unroll
    for (int i = 1; i < ITEMS; i++)
        result = op(result, items[i]);
    return result;
}

template <class T, int ITEMS, class Op, class Prefix>
__device__ auto ThreadReduce(const T (&items)[ITEMS], Op op, Prefix prefix) {
    detail::accumulator_t<Op, Prefix, T> result = prefix;
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        result = op(result, items[i]);
    return result;
}

CUB_NAMESPACE_END
