// Sorts a block's items by a comparison.
#pragma once

#include "../detail/merge_sorter.cuh"

CUB_NAMESPACE_BEGIN

template <class Key, int BLOCK_DIM_X, int ITEMS, class Value = NullType, int BLOCK_DIM_Y = 1,
          int BLOCK_DIM_Z = 1>
struct BlockMergeSort
    : detail::MergeSorter<BlockMergeSort<Key, BLOCK_DIM_X, ITEMS, Value, BLOCK_DIM_Y, BLOCK_DIM_Z>,
                          Key, Value, BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z, ITEMS> {
    using Base = typename BlockMergeSort::MergeSorter;
    using typename Base::TempStorage;

    __device__ BlockMergeSort() : Base(detail::private_storage<TempStorage>()) {}
    __device__ explicit BlockMergeSort(TempStorage &storage) : Base(storage) {}

    static __device__ int rank() {
        return detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
    }
    static __device__ detail::SyncBlock sync() { return {}; }
};

CUB_NAMESPACE_END
