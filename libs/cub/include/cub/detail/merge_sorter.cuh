// The interface of the merge sorts of a warp and a block. All forms are stable.
#pragma once

#include "merge.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// Group has rank() and sync().
template <class Group, class Key, class Value, int THREADS, int ITEMS> class MergeSorter {
  public:
    using TempStorage = MergeSortStorage<Key, Value, THREADS * ITEMS>;

    __device__ explicit MergeSorter(TempStorage &storage) : storage(storage) {}

    __device__ unsigned get_linear_tid() const { return Group::rank(); }

    template <class Less>
    __device__ void Sort(Key (&keys)[ITEMS], Value (&values)[ITEMS], Less less) {
        merge_sort_tile<THREADS>(storage, Group::rank(), keys, values, less, THREADS * ITEMS,
                                 Group::sync());
    }
    template <class Less> __device__ void Sort(Key (&keys)[ITEMS], Less less) {
        Value none[ITEMS];
        Sort(keys, none, less);
    }
    // The items past the valid ones take no part, so they need no default.
    template <class Less>
    __device__ void Sort(Key (&keys)[ITEMS], Value (&values)[ITEMS], Less less, int valid, Key) {
        merge_sort_tile<THREADS>(storage, Group::rank(), keys, values, less,
                                 lesser(valid, THREADS * ITEMS), Group::sync());
    }
    template <class Less> __device__ void Sort(Key (&keys)[ITEMS], Less less, int valid, Key last) {
        Value none[ITEMS];
        Sort(keys, none, less, valid, last);
    }
    template <class... Arguments> __device__ void StableSort(Arguments &&...arguments) {
        Sort(arguments...);
    }

  private:
    TempStorage &storage;
};

} // namespace detail
CUB_NAMESPACE_END
