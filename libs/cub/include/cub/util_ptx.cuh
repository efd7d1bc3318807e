// CUB's wrappers of PTX instructions, in plain CUDA.
#pragma once

#include "detail/lanes.cuh"

CUB_NAMESPACE_BEGIN

__device__ inline unsigned LaneId() { return detail::block_rank() % 32u; }
__device__ inline unsigned WarpId() { return detail::block_rank() / 32u; }
__device__ inline unsigned LaneMaskLt() { return (1u << LaneId()) - 1; }
__device__ inline unsigned LaneMaskLe() { return (2u << LaneId()) - 1; }
__device__ inline unsigned LaneMaskGt() { return ~LaneMaskLe(); }
__device__ inline unsigned LaneMaskGe() { return ~LaneMaskLt(); }

__device__ inline int RowMajorTid(int x, int y, int z) {
    return threadIdx.x + (y == 1 ? 0 : x * threadIdx.y) + (z == 1 ? 0 : x * y * threadIdx.z);
}

template <int LOGICAL_WARP_THREADS, int LEGACY_PTX_ARCH = 0>
__host__ __device__ unsigned WarpMask(unsigned warp) {
    unsigned lanes = detail::low_bits(LOGICAL_WARP_THREADS);
    bool shares = PowerOfTwo<LOGICAL_WARP_THREADS>::VALUE && LOGICAL_WARP_THREADS < 32;
    return shares ? lanes << warp * LOGICAL_WARP_THREADS : lanes;
}

__device__ inline unsigned SHR_ADD(unsigned x, unsigned shift, unsigned addend) {
    return (shift < 32 ? x >> shift : 0) + addend;
}
__device__ inline unsigned SHL_ADD(unsigned x, unsigned shift, unsigned addend) {
    return (shift < 32 ? x << shift : 0) + addend;
}
__device__ inline unsigned IADD3(unsigned x, unsigned y, unsigned z) { return x + y + z; }
__device__ inline int PRMT(unsigned a, unsigned b, unsigned selector) {
    int result;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(selector));
    return result;
}
template <class Bits> __device__ unsigned BFE(Bits source, unsigned start, unsigned count) {
    return start < 8 * sizeof(Bits) ? unsigned(source >> start) & detail::low_bits(count) : 0;
}
__device__ inline void BFI(unsigned &result, unsigned x, unsigned y, unsigned start,
                           unsigned count) {
    unsigned field = SHL_ADD(detail::low_bits(count), start, 0);
    result = (x & ~field) | (SHL_ADD(y, start, 0) & field);
}

__device__ inline void CTA_SYNC() { __syncthreads(); }
__device__ inline int CTA_SYNC_AND(int predicate) { return __syncthreads_and(predicate); }
__device__ inline int CTA_SYNC_OR(int predicate) { return __syncthreads_or(predicate); }
__device__ inline void WARP_SYNC(unsigned mask) { __syncwarp(mask); }
__device__ inline int WARP_ANY(int predicate, unsigned mask) { return __any_sync(mask, predicate); }
__device__ inline int WARP_ALL(int predicate, unsigned mask) { return __all_sync(mask, predicate); }
__device__ inline int WARP_BALLOT(int predicate, unsigned mask) {
    return __ballot_sync(mask, predicate);
}
__device__ inline void ThreadTrap() { __trap(); }

// A lane whose source lies beyond `first` or `last` keeps its own value.
template <int THREADS, class T>
__device__ T ShuffleUp(T input, int offset, int first, unsigned mask) {
    using Warp = detail::LogicalWarp<THREADS>;
    T other = detail::shuffle<detail::Shuffle::up, Warp::WIDTH>(input, offset, mask);
    return Warp::lane() - offset >= first ? other : input;
}
template <int THREADS, class T>
__device__ T ShuffleDown(T input, int offset, int last, unsigned mask) {
    using Warp = detail::LogicalWarp<THREADS>;
    T other = detail::shuffle<detail::Shuffle::down, Warp::WIDTH>(input, offset, mask);
    return Warp::lane() + offset <= last ? other : input;
}
template <int THREADS, class T> __device__ T ShuffleIndex(T input, int lane, unsigned mask) {
    constexpr int WIDTH = detail::LogicalWarp<THREADS>::WIDTH;
    return detail::shuffle<detail::Shuffle::index, WIDTH>(input, lane, mask);
}

template <int LABEL_BITS> __device__ unsigned MatchAny(unsigned label) {
    return __match_any_sync(~0u, label & detail::low_bits(LABEL_BITS));
}

CUB_NAMESPACE_END
