// Tiles of several warps. OpenCL has no barrier for a part of a work-group, so their threads count
// themselves in shared memory and wait there for the rest.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_WIDE_TILES_H
#define CUDA2CL_COOPERATIVE_GROUPS_WIDE_TILES_H

#include "lanes.h"

namespace cooperative_groups {
namespace details {

template <unsigned Size> using IsWide = std::integral_constant<bool, (Size > 32)>;

// One for each tile of each size, in the order of a binary heap.
__device__ inline unsigned *arrival_counts() {
    __shared__ unsigned counts[32];
    return counts;
}

__device__ inline void prepare_tiles(std::false_type) {}
__device__ inline void prepare_tiles(std::true_type) {
    __syncthreads();
    if (rank_in_block() < 32)
        arrival_counts()[rank_in_block()] = 0;
    __syncthreads();
}

template <unsigned Size> __device__ void sync_wide_tile() {
    unsigned *count = arrival_counts() + 1024 / Size + rank_in_block() / Size;
    __threadfence_block();
    unsigned round = atomicAdd(count, 1u) / Size;
    while (*static_cast<volatile unsigned *>(count) / Size == round) {
    }
    __threadfence_block();
}

// Folds one value from each warp of the tile, for all of its threads.
template <unsigned Size, class T, class Operator> __device__ T combine_warps(T value, Operator op) {
    __shared__ char values[32][sizeof(T)];
    unsigned first = rank_in_block() / Size * (Size / 32);
    if (rank_in_block() % 32 == 0)
        memcpy(values[rank_in_block() / 32], &value, sizeof(T));
    sync_wide_tile<Size>();
    T total = value;
    memcpy((void *)&total, values[first], sizeof(T));
    for (unsigned warp = 1; warp < Size / 32; warp++) {
        memcpy((void *)&value, values[first + warp], sizeof(T));
        total = op(total, value);
    }
    sync_wide_tile<Size>();
    return total;
}

} // namespace details
} // namespace cooperative_groups

#endif
