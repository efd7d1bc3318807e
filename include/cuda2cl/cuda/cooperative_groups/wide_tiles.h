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

// A value for each warp of the block.
template <class T> struct WarpValues {
    static __device__ char *slot(unsigned warp) {
        __shared__ char values[32][sizeof(T)];
        return values[warp];
    }
    static __device__ void write(const T &value) {
        memcpy(slot(rank_in_block() / 32), &value, sizeof(T));
    }
    // `warp` counts within the tile, and `value` only has the right type.
    template <unsigned Size> static __device__ T read(unsigned warp, T value) {
        memcpy((void *)&value, slot(rank_in_block() / Size * (Size / 32) + warp), sizeof(T));
        return value;
    }
};

// Folds the values that the last lanes of the tile's first `count` warps give.
template <unsigned Size, class T, class Operator>
__device__ T combine_warps(T value, Operator op, unsigned count = Size / 32) {
    if (rank_in_block() % 32 == 31)
        WarpValues<T>::write(value);
    sync_wide_tile<Size>();
    T total = WarpValues<T>::template read<Size>(0, value);
    for (unsigned warp = 1; warp < count; warp++)
        total = op(total, WarpValues<T>::template read<Size>(warp, value));
    sync_wide_tile<Size>();
    return total;
}

// As in CUDA, all threads must name the same rank.
template <unsigned Size, class T> __device__ T read_wide_tile(T value, unsigned rank) {
    if (rank_in_block() % Size == rank % Size)
        WarpValues<T>::write(value);
    sync_wide_tile<Size>();
    value = WarpValues<T>::template read<Size>(rank % Size / 32, value);
    sync_wide_tile<Size>();
    return value;
}

struct Either {
    __device__ int operator()(int a, int b) const { return a || b; }
};

} // namespace details
} // namespace cooperative_groups

#endif
