// Sorts and sums, by CUB.
#include "sparse.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

cudaError_t c2cl_sort_keys(Key *keys, int *places, Count count, Key limit, cudaStream_t stream) {
    SUPPORT(count <= INT_MAX);
    int bits = 1;
    while (bits < 64 && limit >> bits)
        bits++;
    SCRATCH(scratch, stream);
    Key *unsorted;
    int *positions;
    void *storage;
    size_t bytes = 0;
    TRY(c2cl_take(&scratch, count * sizeof *keys, &unsorted));
    TRY(c2cl_take(&scratch, count * sizeof *places, &positions));
    TRY(c2cl_copy_bytes(unsorted, keys, count * sizeof *keys, stream));
    TRY(c2cl_count_up(positions, count, stream));
    TRY(cub::DeviceRadixSort::SortPairs(nullptr, bytes, unsorted, keys, positions, places, count, 0,
                                        bits, stream));
    TRY(c2cl_take(&scratch, bytes, &storage));
    return cub::DeviceRadixSort::SortPairs(storage, bytes, unsorted, keys, positions, places, count,
                                           0, bits, stream);
}

cudaError_t c2cl_sum_counts(const int *counts, Count *starts, Count count, cudaStream_t stream) {
    SCRATCH(scratch, stream);
    void *storage;
    size_t bytes = 0;
    TRY(cub::DeviceScan::ExclusiveScan(nullptr, bytes, counts, starts, cub::Sum(), Count(0),
                                       count + 1, stream));
    TRY(c2cl_take(&scratch, bytes, &storage));
    return cub::DeviceScan::ExclusiveScan(storage, bytes, counts, starts, cub::Sum(), Count(0),
                                          count + 1, stream);
}
