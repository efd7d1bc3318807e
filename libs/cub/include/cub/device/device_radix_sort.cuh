// The device-wide radix sort, which is stable. Keys are numbers, or structs with a decomposer.
#pragma once

#include "../detail/radix_sort.cuh"

CUB_NAMESPACE_BEGIN

struct DeviceRadixSort {
// After the arrays and the count, each sort takes one of these:
//   [begin_bit, end_bit, stream]
//   decomposer, begin_bit, end_bit, [stream]
//   decomposer, [stream]
#define C2CL_CUB_SORT_FORMS(Name, DESCENDING, TYPES, PARAMETERS, ARRAYS)                           \
    template <TYPES>                                                                               \
    static cudaError_t Name(void *storage, size_t &bytes, PARAMETERS, detail::Count count,         \
                            int begin_bit = 0, int end_bit = sizeof(Key) * 8, C2CL_CUB_STREAM) {   \
        return sort(storage, bytes, ARRAYS, count, detail::WholeKey(), begin_bit, end_bit,         \
                    DESCENDING, stream);                                                           \
    }                                                                                              \
    template <TYPES, class Decomposer, class = detail::IsDecomposer<Decomposer>>                   \
    static cudaError_t Name(void *storage, size_t &bytes, PARAMETERS, detail::Count count,         \
                            Decomposer decomposer, int begin_bit, int end_bit, C2CL_CUB_STREAM) {  \
        return sort(storage, bytes, ARRAYS, count, decomposer, begin_bit, end_bit, DESCENDING,     \
                    stream);                                                                       \
    }                                                                                              \
    template <TYPES, class Decomposer, class = detail::IsDecomposer<Decomposer>>                   \
    static cudaError_t Name(void *storage, size_t &bytes, PARAMETERS, detail::Count count,         \
                            Decomposer decomposer, cudaStream_t stream = 0) {                      \
        return sort(storage, bytes, ARRAYS, count, decomposer, 0,                                  \
                    detail::KeyWidth<Key, Decomposer>::BITS, DESCENDING, stream);                  \
    }
#define C2CL_CUB_LIST(...) __VA_ARGS__
#define C2CL_CUB_SORTS(Order, DESCENDING)                                                          \
    C2CL_CUB_SORT_FORMS(SortKeys##Order, DESCENDING, class Key,                                    \
                        C2CL_CUB_LIST(const Key *keys, Key *keys_out),                             \
                        C2CL_CUB_LIST(keys, keys_out, detail::NO_VALUES, detail::NO_VALUES))       \
    C2CL_CUB_SORT_FORMS(SortKeys##Order, DESCENDING, class Key, DoubleBuffer<Key> &keys, keys)     \
    C2CL_CUB_SORT_FORMS(                                                                           \
        SortPairs##Order, DESCENDING, C2CL_CUB_LIST(class Key, class Value),                       \
        C2CL_CUB_LIST(const Key *keys, Key *keys_out, const Value *values, Value *values_out),     \
        C2CL_CUB_LIST(keys, keys_out, values, values_out))                                         \
    C2CL_CUB_SORT_FORMS(SortPairs##Order, DESCENDING, C2CL_CUB_LIST(class Key, class Value),       \
                        C2CL_CUB_LIST(DoubleBuffer<Key> &keys, DoubleBuffer<Value> &values),       \
                        C2CL_CUB_LIST(keys, values))
    C2CL_CUB_SORTS(, false)
    C2CL_CUB_SORTS(Descending, true)
#undef C2CL_CUB_SORTS
#undef C2CL_CUB_LIST
#undef C2CL_CUB_SORT_FORMS

  private:
    template <class Key, class Value, class... Rest>
    static cudaError_t sort(void *storage, size_t &bytes, const Key *keys, Key *keys_out,
                            const Value *values, Value *values_out, detail::Count count,
                            Rest... rest) {
        DoubleBuffer<Key> key_arrays(const_cast<Key *>(keys), keys_out);
        DoubleBuffer<Value> value_arrays(const_cast<Value *>(values), values_out);
        return detail::radix_sort(storage, bytes, key_arrays, value_arrays, false, count, rest...);
    }
    template <class Key, class Value, class... Rest>
    static cudaError_t sort(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                            DoubleBuffer<Value> &values, detail::Count count, Rest... rest) {
        return detail::radix_sort(storage, bytes, keys, values, true, count, rest...);
    }
    template <class Key, class... Rest>
    static cudaError_t sort(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                            detail::Count count, Rest... rest) {
        DoubleBuffer<NullType> values;
        return detail::radix_sort(storage, bytes, keys, values, true, count, rest...);
    }
};

CUB_NAMESPACE_END
