// Cooperative groups, in terms of barriers and warp operations.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_H
#define CUDA2CL_COOPERATIVE_GROUPS_H

#include "cooperative_groups/wide_tiles.h"

// Programs rely on this header for these.
#include <cfloat>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

namespace cooperative_groups {

class thread_block {
  public:
    static __device__ void sync() { __syncthreads(); }
    static __device__ unsigned thread_rank() { return details::rank_in_block(); }
    static __device__ unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
    static __device__ unsigned size() { return num_threads(); }
    static __device__ dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    static __device__ dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    static __device__ dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    static __device__ dim3 group_dim() { return dim_threads(); }

    // Arriving costs nothing here; all the waiting is in barrier_wait.
    struct arrival_token {};
    static __device__ arrival_token barrier_arrive() { return {}; }
    static __device__ void barrier_wait(arrival_token &&) { sync(); }
};

class grid_group {
  public:
    static __device__ bool is_valid() { return __c2cl_is_cooperative(); }
    static __device__ void sync() {
        if (!is_valid())
            __trap();
        __syncthreads();
        if (thread_block::thread_rank() == 0)
            __c2cl_wait_for_blocks();
        __syncthreads();
    }
    typedef thread_block::arrival_token arrival_token;
    static __device__ arrival_token barrier_arrive() { return {}; }
    static __device__ void barrier_wait(arrival_token &&) { sync(); }

    static __device__ unsigned long long block_rank() {
        return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static __device__ unsigned long long num_blocks() {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    static __device__ unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static __device__ unsigned long long num_threads() {
        return num_blocks() * thread_block::size();
    }
    static __device__ unsigned long long size() { return num_threads(); }
    static __device__ dim3 block_index() { return thread_block::group_index(); }
    static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    static __device__ dim3 group_dim() { return dim_blocks(); }
    static __device__ dim3 dim_threads() {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }
    static __device__ dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
};

// `Size` neighbouring threads. The parent is not kept in the type, only the tile's place in it.
template <unsigned Size, class Parent = void> class thread_block_tile {
    static_assert(Size && Size <= 1024 && !(Size & (Size - 1)), "a tile's size is a power of two");
    template <unsigned, class> friend class thread_block_tile;
    unsigned parent_size_;

    static __device__ unsigned first_lane() { return __c2cl_lane() & ~(Size - 1); }
    static __device__ void sync(std::false_type) { __syncwarp(lanes()); }
    static __device__ void sync(std::true_type) { details::sync_wide_tile<Size>(); }
    static __device__ int any(int vote, std::false_type) { return __any_sync(lanes(), vote); }
    static __device__ int any(int vote, std::true_type) {
        return details::combine_warps<Size>(__any_sync(0xffffffff, vote), details::Either());
    }
    static __device__ int all(int vote, std::false_type) { return __all_sync(lanes(), vote); }
    static __device__ int all(int vote, std::true_type) { return !any(!vote); }
    template <class T> static __device__ T shfl(T value, int rank, std::false_type) {
        return details::shuffle<details::from_lane>(lanes(), value, rank, Size);
    }
    template <class T> static __device__ T shfl(T value, int rank, std::true_type) {
        return details::read_wide_tile<Size>(value, rank);
    }

  public:
    __device__ explicit thread_block_tile(unsigned parent_size) : parent_size_(parent_size) {}
    template <class Other>
    __device__ thread_block_tile(const thread_block_tile<Size, Other> &other)
        : parent_size_(other.parent_size_) {}

    static constexpr __host__ __device__ unsigned num_threads() { return Size; }
    static constexpr __host__ __device__ unsigned size() { return Size; }
    static __device__ unsigned thread_rank() { return thread_block::thread_rank() % Size; }
    __device__ unsigned meta_group_rank() const {
        return thread_block::thread_rank() % parent_size_ / Size;
    }
    __device__ unsigned meta_group_size() const { return (parent_size_ + Size - 1) / Size; }

    static __device__ unsigned lanes() {
        return details::tile_lanes<Size>(std::integral_constant<int, (Size > 32) - (Size < 32)>());
    }
    static __device__ void sync() { sync(details::IsWide<Size>()); }
    static __device__ int any(int vote) { return any(vote, details::IsWide<Size>()); }
    static __device__ int all(int vote) { return all(vote, details::IsWide<Size>()); }
    static __device__ unsigned ballot(int vote) {
        return (__ballot_sync(lanes(), vote) & lanes()) >> first_lane();
    }
    template <class T> static __device__ unsigned match_any(T value) {
        return __match_any_sync(lanes(), value) >> first_lane();
    }
    template <class T> static __device__ unsigned match_all(T value, int &same) {
        return __match_all_sync(lanes(), value, &same) >> first_lane();
    }
    template <class T> static __device__ T shfl(T value, int rank) {
        return shfl(value, rank, details::IsWide<Size>());
    }
    template <class T> static __device__ T shfl_up(T value, unsigned delta) {
        return details::shuffle<details::from_below>(lanes(), value, delta, Size);
    }
    template <class T> static __device__ T shfl_down(T value, unsigned delta) {
        return details::shuffle<details::from_above>(lanes(), value, delta, Size);
    }
    template <class T> static __device__ T shfl_xor(T value, unsigned flip) {
        return details::shuffle<details::from_flipped>(lanes(), value, flip, Size);
    }
};

// Any lanes of one warp, ranked in the order of their numbers.
class coalesced_group {
    unsigned lanes_, meta_rank_, meta_size_;

    // Renumbers a set of lanes by rank.
    __device__ unsigned ranks_of(unsigned set) const {
        unsigned ranks = 0;
        for (unsigned rest = set & lanes_; rest; rest &= rest - 1)
            ranks |= 1u << __popc(lanes_ & (rest - 1) & ~rest);
        return ranks;
    }
    __device__ int lane_of(unsigned rank) const {
        return rank < size() ? details::nth_lane(lanes_, rank) : __c2cl_lane();
    }

  public:
    __device__ explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0,
                                        unsigned meta_size = 1)
        : lanes_(lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}

    __device__ unsigned lanes() const { return lanes_; }
    __device__ unsigned num_threads() const { return __popc(lanes_); }
    __device__ unsigned size() const { return __popc(lanes_); }
    __device__ unsigned thread_rank() const { return details::rank_among(lanes_); }
    __device__ unsigned meta_group_rank() const { return meta_rank_; }
    __device__ unsigned meta_group_size() const { return meta_size_; }

    __device__ void sync() const { __syncwarp(lanes_); }
    __device__ int any(int vote) const { return __any_sync(lanes_, vote); }
    __device__ int all(int vote) const { return __all_sync(lanes_, vote); }
    __device__ unsigned ballot(int vote) const { return ranks_of(__ballot_sync(lanes_, vote)); }
    template <class T> __device__ unsigned match_any(T value) const {
        return ranks_of(__match_any_sync(lanes_, value));
    }
    template <class T> __device__ unsigned match_all(T value, int &same) const {
        return ranks_of(__match_all_sync(lanes_, value, &same));
    }
    template <class T> __device__ T shfl(T value, unsigned rank) const {
        return details::shuffle<details::from_lane>(lanes_, value, lane_of(rank), 32);
    }
    template <class T> __device__ T shfl_up(T value, int delta) const {
        return shfl(value, thread_rank() - delta);
    }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + delta);
    }
};

// A block or some lanes of a warp; which one is known only at run time.
class thread_group {
    unsigned lanes_; // none for a block

  public:
    __device__ thread_group(const thread_block &) : lanes_(0) {}
    __device__ thread_group(const coalesced_group &group) : lanes_(group.lanes()) {}
    template <unsigned Size, class Parent>
    __device__ thread_group(const thread_block_tile<Size, Parent> &tile) : lanes_(tile.lanes()) {}

    __device__ unsigned lanes() const { return lanes_ ? lanes_ : details::existing_lanes(); }
    __device__ unsigned long long num_threads() const {
        return lanes_ ? __popc(lanes_) : thread_block::size();
    }
    __device__ unsigned long long size() const { return num_threads(); }
    __device__ unsigned long long thread_rank() const {
        return lanes_ ? details::rank_among(lanes_) : thread_block::thread_rank();
    }
    __device__ void sync() const {
        if (lanes_)
            __syncwarp(lanes_);
        else
            __syncthreads();
    }
};

// CUDA needs this memory for tiles of several warps on older devices.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

__device__ inline thread_block this_thread_block() { return {}; }
template <unsigned Size> __device__ thread_block this_thread_block(block_tile_memory<Size> &) {
    return {};
}
__device__ inline grid_group this_grid() { return {}; }
__device__ inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__device__ inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(1); }

template <class Group> __device__ void sync(const Group &group) { group.sync(); }
template <class Group> __device__ void synchronize(const Group &group) { group.sync(); }
template <class Group> __device__ auto thread_rank(const Group &group) -> decltype(group.size()) {
    return group.thread_rank();
}
template <class Group> __device__ auto group_size(const Group &group) -> decltype(group.size()) {
    return group.size();
}

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    constexpr bool splits_block = std::is_same<Parent, thread_block>::value;
    details::prepare_tiles(details::IsWide<(splits_block ? Size : 1)>());
    return thread_block_tile<Size, Parent>(parent.size());
}

__device__ inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
    unsigned tile = parent.thread_rank() / size, lanes = 0, rank = 0;
    for (unsigned rest = parent.lanes(); rest; rest &= rest - 1, rank++)
        lanes |= rank / size == tile ? rest & -rest : 0;
    return coalesced_group(lanes, tile, (rank + size - 1) / size);
}

__device__ inline thread_group tiled_partition(const thread_group &parent, unsigned size) {
    return tiled_partition(coalesced_group(parent.lanes()), size);
}

template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group &parent, Label label) {
    unsigned lanes = __match_any_sync(parent.lanes(), (unsigned long long)label);
    unsigned first = lanes & -lanes;
    unsigned leaders = __ballot_sync(parent.lanes(), first == 1u << __c2cl_lane()) & parent.lanes();
    return coalesced_group(lanes, __popc(leaders & (first - 1)), __popc(leaders));
}

template <class Group> __device__ coalesced_group binary_partition(const Group &parent, bool vote) {
    unsigned ayes = __ballot_sync(parent.lanes(), vote) & parent.lanes();
    unsigned noes = parent.lanes() & ~ayes;
    return coalesced_group(vote ? ayes : noes, vote && noes, ayes && noes ? 2 : 1);
}

// Programs may name the size of a tile, which a call without it leaves to the one above.
template <unsigned Size, class Group>
__device__ coalesced_group binary_partition(const Group &parent, bool vote) {
    return binary_partition(parent, vote);
}

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group &group, Function &&function,
                                     Arguments &&...arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type {
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
