// A pointer that stores with a cache modifier.
#pragma once

#include "../detail/iterator.cuh"
#include "../thread/thread_store.cuh"

CUB_NAMESPACE_BEGIN

namespace detail {
template <CacheStoreModifier MODIFIER, class T> struct ModifiedStore {
    T *place;
    __device__ T operator=(T value) const {
        ThreadStore<MODIFIER>(place, value);
        return value;
    }
};
} // namespace detail

template <CacheStoreModifier MODIFIER, class T, class Offset = ptrdiff_t>
struct CacheModifiedOutputIterator
    : detail::OffsetIterator<CacheModifiedOutputIterator<MODIFIER, T, Offset>, void, Offset,
                             detail::ModifiedStore<MODIFIER, T>> {
    T *items;

    __host__ __device__ CacheModifiedOutputIterator(T *items) : items(items) {}
    __host__ __device__ detail::ModifiedStore<MODIFIER, T> at(Offset i) const {
        return {items + i};
    }
    __host__ __device__ Offset origin_after(const CacheModifiedOutputIterator &other) const {
        return items - other.items;
    }
};

CUB_NAMESPACE_END
