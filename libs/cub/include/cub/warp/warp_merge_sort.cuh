// Sorts a logical warp's items by a comparison.
#pragma once

#include "../detail/merge_sorter.cuh"

CUB_NAMESPACE_BEGIN

template <class Key, int ITEMS, int THREADS = 32, class Value = NullType, int LEGACY_PTX_ARCH = 0>
struct WarpMergeSort
    : detail::MergeSorter<WarpMergeSort<Key, ITEMS, THREADS, Value>, Key, Value, THREADS, ITEMS> {
    using Base = typename WarpMergeSort::MergeSorter;
    using typename Base::TempStorage;

    __device__ WarpMergeSort(TempStorage &storage) : Base(storage) {}

    __device__ unsigned get_member_mask() const { return sync().mask; }
    static __device__ int rank() { return detail::LogicalWarp<THREADS>::lane(); }
    static __device__ detail::SyncLanes sync() { return {detail::LogicalWarp<THREADS>::mask()}; }
};

CUB_NAMESPACE_END
