// A pointer that loads with a cache modifier.
#pragma once

#include "../detail/iterator.cuh"
#include "../thread/thread_load.cuh"

CUB_NAMESPACE_BEGIN

template <CacheLoadModifier MODIFIER, class T, class Offset = ptrdiff_t>
struct CacheModifiedInputIterator
    : detail::OffsetIterator<CacheModifiedInputIterator<MODIFIER, T, Offset>, T, Offset> {
    const T *items;

    __host__ __device__ CacheModifiedInputIterator(const T *items) : items(items) {}
    __device__ T at(Offset i) const { return ThreadLoad<MODIFIER>(items + i); }
    __host__ __device__ Offset origin_after(const CacheModifiedInputIterator &other) const {
        return items - other.items;
    }
};

CUB_NAMESPACE_END
