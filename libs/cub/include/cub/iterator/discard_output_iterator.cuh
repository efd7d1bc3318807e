// An iterator that ignores what is written to it.
#pragma once

#include "../detail/iterator.cuh"

CUB_NAMESPACE_BEGIN

template <class Offset = ptrdiff_t>
struct DiscardOutputIterator
    : detail::OffsetIterator<DiscardOutputIterator<Offset>, void, Offset, NullType> {
    __host__ __device__ DiscardOutputIterator(Offset offset = 0) { this->offset = offset; }
    __host__ __device__ NullType at(Offset) const { return {}; }
};

CUB_NAMESPACE_END
