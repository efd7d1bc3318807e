// Sorts each segment in a block of its own, with the passes of the device-wide radix sort.
#pragma once

#include "../detail/radix_sort.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Key, class Value, class Begins, class Ends>
__global__ void __launch_bounds__(256)
    sort_segments(SortArrays<Key, Value> from, SortArrays<Key, Value> to, Begins begins, Ends ends,
                  Digit<WholeKey> digit) {
#ifdef __CUDA_ARCH__
    Count segment = blockIdx.x, begin = read(begins, segment), total;
    Count end = greater<Count>(read(ends, segment), begin);
    Count next = begin + counts_before(count_range<Key>(from.keys, begin, end, digit), total);
    scatter_range(from, to, begin, end, next, digit);
#endif
}

template <class Key, class Value, class Begins, class Ends> struct SegmentedPass {
    Count segments;
    Begins begins;
    Ends ends;
    cudaStream_t stream;

    cudaError_t operator()(SortArrays<Key, Value> from, SortArrays<Key, Value> to,
                           Digit<WholeKey> digit) const {
        return Launcher{stream}(sort_segments<Key, Value, Begins, Ends>, segments, DIGITS, from, to,
                                begins, ends, digit);
    }
};

template <class Key, class Value, class Begins, class Ends>
cudaError_t segmented_sort(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                           DoubleBuffer<Value> &values, bool overwrite, bool descending,
                           Count count, Count segments, Begins begins, Ends ends, int begin_bit,
                           int end_bit, cudaStream_t stream) {
    Scratch scratch(storage, bytes);
    RadixPasses<Key, Value> passes(keys, values, overwrite, count, begin_bit, end_bit, scratch);
    if (!scratch.ready())
        return scratch.status();
    if (count <= 0 || segments <= 0)
        return cudaSuccess;
    return passes.run(WholeKey(), descending,
                      SegmentedPass<Key, Value, Begins, Ends>{segments, begins, ends, stream});
}

} // namespace detail

// The four forms of a segmented sort. LAST are the parameters after the offsets, and BITS the
// range of bits.
#define C2CL_CUB_SEGMENTED_SORTS(Keys, Pairs, DESCENDING, LAST, BITS)                              \
    template <class Key, class Value, class Begins, class Ends>                                    \
    static cudaError_t Pairs(void *storage, size_t &bytes, const Key *keys, Key *keys_out,         \
                             const Value *values, Value *values_out, detail::Count count,          \
                             detail::Count segments, Begins begins, Ends ends, LAST()) {           \
        DoubleBuffer<Key> key_arrays(const_cast<Key *>(keys), keys_out);                           \
        DoubleBuffer<Value> value_arrays(const_cast<Value *>(values), values_out);                 \
        return detail::segmented_sort(storage, bytes, key_arrays, value_arrays, false, DESCENDING, \
                                      count, segments, begins, ends, BITS(), stream);              \
    }                                                                                              \
    template <class Key, class Value, class Begins, class Ends>                                    \
    static cudaError_t Pairs(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,                \
                             DoubleBuffer<Value> &values, detail::Count count,                     \
                             detail::Count segments, Begins begins, Ends ends, LAST()) {           \
        return detail::segmented_sort(storage, bytes, keys, values, true, DESCENDING, count,       \
                                      segments, begins, ends, BITS(), stream);                     \
    }                                                                                              \
    template <class Key, class Begins, class Ends>                                                 \
    static cudaError_t Keys(void *storage, size_t &bytes, const Key *keys, Key *keys_out,          \
                            detail::Count count, detail::Count segments, Begins begins, Ends ends, \
                            LAST()) {                                                              \
        DoubleBuffer<Key> arrays(const_cast<Key *>(keys), keys_out);                               \
        DoubleBuffer<NullType> none;                                                               \
        return detail::segmented_sort(storage, bytes, arrays, none, false, DESCENDING, count,      \
                                      segments, begins, ends, BITS(), stream);                     \
    }                                                                                              \
    template <class Key, class Begins, class Ends>                                                 \
    static cudaError_t Keys(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,                 \
                            detail::Count count, detail::Count segments, Begins begins, Ends ends, \
                            LAST()) {                                                              \
        DoubleBuffer<NullType> none;                                                               \
        return detail::segmented_sort(storage, bytes, keys, none, true, DESCENDING, count,         \
                                      segments, begins, ends, BITS(), stream);                     \
    }

struct DeviceSegmentedRadixSort {
#define C2CL_CUB_LAST() int begin_bit = 0, int end_bit = sizeof(Key) * 8, C2CL_CUB_STREAM
#define C2CL_CUB_BITS() begin_bit, end_bit
    C2CL_CUB_SEGMENTED_SORTS(SortKeys, SortPairs, false, C2CL_CUB_LAST, C2CL_CUB_BITS)
    C2CL_CUB_SEGMENTED_SORTS(SortKeysDescending, SortPairsDescending, true, C2CL_CUB_LAST,
                             C2CL_CUB_BITS)
#undef C2CL_CUB_LAST
#undef C2CL_CUB_BITS
};

CUB_NAMESPACE_END
