// Sorts the items of one thread.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN

template <class T> __device__ void Swap(T &a, T &b) {
    T held = a;
    a = b;
    b = held;
}

// Its indices are all constants, so the items can stay in registers.
template <class Key, class Value, class Less, int ITEMS>
__device__ void StableOddEvenSort(Key (&keys)[ITEMS], Value (&values)[ITEMS], Less less,
                                  int valid = ITEMS) {
#pragma unroll
    for (int round = 0; round < ITEMS; round++) {
#pragma unroll
        for (int i = round % 2; i + 1 < ITEMS; i += 2) {
            if (i + 1 < valid && less(keys[i + 1], keys[i])) {
                cub::Swap(keys[i], keys[i + 1]);
                if constexpr (!detail::IsNull<Value>::value)
                    cub::Swap(values[i], values[i + 1]);
            }
        }
    }
}

CUB_NAMESPACE_END
