// The device-wide sort by a comparison. All of its forms are stable.
#pragma once

#include "../detail/merge_sort.cuh"

CUB_NAMESPACE_BEGIN

struct DeviceMergeSort {
#define C2CL_CUB_SORTS(Sort)                                                                       \
    template <class KeysIn, class ValuesIn, class Keys, class Values, class Less>                  \
    static cudaError_t Sort##PairsCopy(void *storage, size_t &bytes, KeysIn keys_in,               \
                                       ValuesIn values_in, Keys keys, Values values,               \
                                       detail::Count count, Less less, C2CL_CUB_STREAM) {          \
        return detail::merge_sort(storage, bytes, keys_in, values_in, keys, values, count, less,   \
                                  stream);                                                         \
    }                                                                                              \
    template <class Keys, class Values, class Less>                                                \
    static cudaError_t Sort##Pairs(void *storage, size_t &bytes, Keys keys, Values values,         \
                                   detail::Count count, Less less, C2CL_CUB_STREAM) {              \
        return Sort##PairsCopy(storage, bytes, keys, values, keys, values, count, less, stream);   \
    }                                                                                              \
    template <class KeysIn, class Keys, class Less>                                                \
    static cudaError_t Sort##KeysCopy(void *storage, size_t &bytes, KeysIn keys_in, Keys keys,     \
                                      detail::Count count, Less less, C2CL_CUB_STREAM) {           \
        return Sort##PairsCopy(storage, bytes, keys_in, detail::NO_VALUES, keys,                   \
                               detail::NO_VALUES, count, less, stream);                            \
    }                                                                                              \
    template <class Keys, class Less>                                                              \
    static cudaError_t Sort##Keys(void *storage, size_t &bytes, Keys keys, detail::Count count,    \
                                  Less less, C2CL_CUB_STREAM) {                                    \
        return Sort##KeysCopy(storage, bytes, keys, keys, count, less, stream);                    \
    }
    C2CL_CUB_SORTS(Sort)
    C2CL_CUB_SORTS(StableSort)
#undef C2CL_CUB_SORTS
};

CUB_NAMESPACE_END
