// An iterator over consecutive numbers.
#pragma once

#include "../detail/iterator.cuh"

CUB_NAMESPACE_BEGIN

template <class T, class Offset = ptrdiff_t>
struct CountingInputIterator : detail::OffsetIterator<CountingInputIterator<T, Offset>, T, Offset> {
    T first;

    __host__ __device__ CountingInputIterator(const T &first) : first(first) {}
    __host__ __device__ T at(Offset i) const { return first + T(i); }
    __host__ __device__ Offset origin_after(const CountingInputIterator &other) const {
        return Offset(first) - Offset(other.first);
    }
};

CUB_NAMESPACE_END
