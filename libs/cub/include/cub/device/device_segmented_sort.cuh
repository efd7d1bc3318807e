// Sorts each segment. All forms are the segmented radix sort, and so are stable.
#pragma once

#include "device_segmented_radix_sort.cuh"

CUB_NAMESPACE_BEGIN

struct DeviceSegmentedSort {
#define C2CL_CUB_LAST() C2CL_CUB_STREAM
#define C2CL_CUB_BITS() 0, sizeof(Key) * 8
#define C2CL_CUB_SORTS(Sort)                                                                       \
    C2CL_CUB_SEGMENTED_SORTS(Sort##Keys, Sort##Pairs, false, C2CL_CUB_LAST, C2CL_CUB_BITS)         \
    C2CL_CUB_SEGMENTED_SORTS(Sort##KeysDescending, Sort##PairsDescending, true, C2CL_CUB_LAST,     \
                             C2CL_CUB_BITS)
    C2CL_CUB_SORTS(Sort)
    C2CL_CUB_SORTS(StableSort)
#undef C2CL_CUB_SORTS
#undef C2CL_CUB_LAST
#undef C2CL_CUB_BITS
};

CUB_NAMESPACE_END
