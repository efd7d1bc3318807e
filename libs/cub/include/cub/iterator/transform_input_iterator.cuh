// An iterator that applies a function to the items of another.
#pragma once

#include "../detail/iterator.cuh"

CUB_NAMESPACE_BEGIN

template <class T, class Function, class Iterator, class Offset = ptrdiff_t>
struct TransformInputIterator
    : detail::OffsetIterator<TransformInputIterator<T, Function, Iterator, Offset>, T, Offset> {
    Iterator items;
    Function function;

    __host__ __device__ TransformInputIterator(Iterator items, Function function)
        : items(items), function(function) {}
    __host__ __device__ T at(Offset i) const { return function(items[i]); }
    __host__ __device__ Offset origin_after(const TransformInputIterator &other) const {
        return items - other.items;
    }
};

CUB_NAMESPACE_END
