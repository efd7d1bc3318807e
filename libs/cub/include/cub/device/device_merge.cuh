// Merges two sorted sequences. Of equal keys, those of the first come first.
#pragma once

#include "../detail/merge_sort.cuh"

#include <cuda/std/functional>

CUB_NAMESPACE_BEGIN
namespace detail {

// Two places, one after the other.
template <class First, class Second> struct JoinedPlace {
    using Key = typename First::Key;
    using Value = typename First::Value;

    First first;
    Second second;
    Count split;

    __device__ Key key(Count i) { return i < split ? first.key(i) : Key(second.key(i - split)); }
    __device__ Value value(Count i) {
        return i < split ? first.value(i) : Value(second.value(i - split));
    }
};

} // namespace detail

struct DeviceMerge {
    template <class Keys1, class Values1, class Keys2, class Values2, class Keys, class Values,
              class Less = cuda::std::less<>>
    static cudaError_t MergePairs(void *storage, size_t &bytes, Keys1 keys1, Values1 values1,
                                  detail::Count count1, Keys2 keys2, Values2 values2,
                                  detail::Count count2, Keys keys, Values values, Less less = {},
                                  cudaStream_t stream = 0) {
        using From = detail::JoinedPlace<detail::IteratorPlace<Keys1, Values1>,
                                         detail::IteratorPlace<Keys2, Values2>>;
        detail::Count count = count1 + count2;
        detail::Scratch scratch(storage, bytes);
        auto *splits =
            scratch.take<detail::Count>(detail::merge_tiles_of<typename From::Key>(count));
        if (!scratch.ready())
            return scratch.status();
        if (count <= 0)
            return cudaSuccess;
        return detail::merge_runs(From{{keys1, values1}, {keys2, values2}, count1},
                                  detail::OutputPlace<Keys, Values>{keys, values},
                                  detail::Runs{count, count1, count}, splits, less, stream);
    }

    template <class Keys1, class Keys2, class Keys, class Less = cuda::std::less<>>
    static cudaError_t MergeKeys(void *storage, size_t &bytes, Keys1 keys1, detail::Count count1,
                                 Keys2 keys2, detail::Count count2, Keys keys, Less less = {},
                                 cudaStream_t stream = 0) {
        return MergePairs(storage, bytes, keys1, detail::NO_VALUES, count1, keys2,
                          detail::NO_VALUES, count2, keys, detail::NO_VALUES, less, stream);
    }
};

CUB_NAMESPACE_END
