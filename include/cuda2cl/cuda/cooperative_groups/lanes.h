// What the groups in cooperative_groups.h are built from.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_LANES_H
#define CUDA2CL_COOPERATIVE_GROUPS_LANES_H

#include <cuda_runtime.h>
#include <type_traits>

namespace cooperative_groups {

#ifndef C2CL_FRONTEND
// The host compiler reads these classes, but generates no code for them.
void __syncthreads();
void __syncwarp(unsigned);
void __threadfence_block();
void __trap();
void __c2cl_wait_for_blocks();
bool __c2cl_is_cooperative();
unsigned __c2cl_multi_warp_tile();
unsigned __c2cl_lane();
unsigned __activemask();
int __popc(unsigned);
int __any_sync(unsigned, int);
int __all_sync(unsigned, int);
unsigned __ballot_sync(unsigned, int);
unsigned __match_any_sync(unsigned, unsigned long long);
#endif

namespace details {

__device__ inline unsigned rank_among(unsigned lanes) {
    return __popc(lanes & ((1u << __c2cl_lane()) - 1));
}

__device__ inline int nth_lane(unsigned lanes, unsigned rank) {
    while (rank--)
        lanes &= lanes - 1;
    return __popc(~lanes & (lanes - 1));
}

__device__ inline unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// The last warp of a block may be short.
__device__ inline unsigned existing_lanes() {
    unsigned count = blockDim.x * blockDim.y * blockDim.z - rank_in_block() / 32 * 32;
    return count < 32 ? (1u << count) - 1 : 0xffffffff;
}

// The lanes of a tile that is smaller than a warp, as large, or larger.
template <unsigned Size> __device__ unsigned tile_lanes(std::integral_constant<int, -1>) {
    return ((1u << Size) - 1) << (__c2cl_lane() & ~(Size - 1));
}
template <unsigned Size> __device__ unsigned tile_lanes(std::integral_constant<int, 0>) {
    return 0xffffffff;
}
template <unsigned Size> __device__ unsigned tile_lanes(std::integral_constant<int, 1>) {
    return __c2cl_multi_warp_tile();
}

#define C2CL_SHUFFLE_KIND(name, primitive)                                                         \
    struct name {                                                                                  \
        template <class T> static __device__ T get(unsigned lanes, T value, int step, int width) { \
            return primitive(lanes, value, step, width);                                           \
        }                                                                                          \
    };
C2CL_SHUFFLE_KIND(from_lane, __shfl_sync)
C2CL_SHUFFLE_KIND(from_below, __shfl_up_sync)
C2CL_SHUFFLE_KIND(from_above, __shfl_down_sync)
C2CL_SHUFFLE_KIND(from_flipped, __shfl_xor_sync)
#undef C2CL_SHUFFLE_KIND

template <class Kind, class T>
__device__ typename std::enable_if<std::is_arithmetic<T>::value, T>::type
shuffle(unsigned lanes, T value, int step, int width) {
    return Kind::get(lanes, value, step, width);
}

// Any other type goes word by word.
template <class Kind, class T>
__device__ typename std::enable_if<!std::is_arithmetic<T>::value, T>::type
shuffle(unsigned lanes, T value, int step, int width) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
    for (unsigned i = 0; i < (sizeof(T) + 3) / 4; i++)
        words[i] = Kind::get(lanes, words[i], step, width);
    memcpy((void *)&value, words, sizeof(T));
    return value;
}

} // namespace details
} // namespace cooperative_groups

#endif
