// Binary searches by one thread, which give offsets.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <bool UPPER, class Iterator, class Offset, class T>
__device__ Offset bound(Iterator items, Offset count, T value) {
    Offset low = 0;
    while (low < count) {
        Offset middle = low + (count - low) / 2;
        if (UPPER ? !(value < read(items, middle)) : read(items, middle) < value)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

} // namespace detail

template <class Iterator, class Offset, class T>
__device__ Offset LowerBound(Iterator items, Offset count, T value) {
    return detail::bound<false>(items, count, value);
}

template <class Iterator, class Offset, class T>
__device__ Offset UpperBound(Iterator items, Offset count, T value) {
    return detail::bound<true>(items, count, value);
}

CUB_NAMESPACE_END
