// An iterator that repeats one value.
#pragma once

#include "../detail/iterator.cuh"

CUB_NAMESPACE_BEGIN

template <class T, class Offset = ptrdiff_t>
struct ConstantInputIterator : detail::OffsetIterator<ConstantInputIterator<T, Offset>, T, Offset> {
    T value;

    __host__ __device__ ConstantInputIterator(T value, Offset offset = 0) : value(value) {
        this->offset = offset;
    }
    __host__ __device__ T at(Offset) const { return value; }
};

CUB_NAMESPACE_END
