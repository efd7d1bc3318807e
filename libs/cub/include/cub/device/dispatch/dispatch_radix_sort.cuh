// The radix sorts with all their choices as arguments. Programs call them to choose the order, or
// to keep the input, at one place.
#pragma once

#include "../device_segmented_radix_sort.cuh"

CUB_NAMESPACE_BEGIN

enum class SortOrder { Ascending, Descending };

template <SortOrder ORDER, class Key, class Value, class Offset> struct DispatchRadixSort {
    static cudaError_t Dispatch(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                                DoubleBuffer<Value> &values, Offset count, int begin_bit,
                                int end_bit, bool may_overwrite, C2CL_CUB_STREAM) {
        return detail::radix_sort(storage, bytes, keys, values, may_overwrite, count,
                                  detail::WholeKey(), begin_bit, end_bit,
                                  ORDER == SortOrder::Descending, stream);
    }
};

template <SortOrder ORDER, class Key, class Value, class Begins, class Ends, class Offset>
struct DispatchSegmentedRadixSort {
    static cudaError_t Dispatch(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                                DoubleBuffer<Value> &values, detail::Count count,
                                detail::Count segments, Begins begins, Ends ends, int begin_bit,
                                int end_bit, bool may_overwrite, C2CL_CUB_STREAM) {
        return detail::segmented_sort(storage, bytes, keys, values, may_overwrite,
                                      ORDER == SortOrder::Descending, count, segments, begins, ends,
                                      begin_bit, end_bit, stream);
    }
};

CUB_NAMESPACE_END
