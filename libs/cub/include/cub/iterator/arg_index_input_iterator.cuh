// An iterator that pairs the items of another with their indices.
#pragma once

#include "../detail/iterator.cuh"

CUB_NAMESPACE_BEGIN

template <class Iterator, class Offset = ptrdiff_t, class T = detail::value_t<Iterator>>
struct ArgIndexInputIterator : detail::OffsetIterator<ArgIndexInputIterator<Iterator, Offset, T>,
                                                      KeyValuePair<Offset, T>, Offset> {
    Iterator items;

    __host__ __device__ ArgIndexInputIterator(Iterator items, Offset offset = 0) : items(items) {
        this->offset = offset;
    }
    __host__ __device__ KeyValuePair<Offset, T> at(Offset i) const {
        return KeyValuePair<Offset, T>(i, detail::value_t<Iterator>(items[i]));
    }
    __host__ __device__ Offset origin_after(const ArgIndexInputIterator &other) const {
        return items - other.items;
    }
    // Makes the current item the one with the index 0.
    __host__ __device__ void normalize() {
        items += this->offset;
        this->offset = 0;
    }
};

CUB_NAMESPACE_END
