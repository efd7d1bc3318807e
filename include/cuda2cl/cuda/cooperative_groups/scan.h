// Prefix sums over a tile or a coalesced group, and the operators that they and `reduce` take.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_SCAN_H
#define CUDA2CL_COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define C2CL_GROUP_OPERATOR(name, combined)                                                        \
    template <class T> struct name {                                                               \
        __device__ T operator()(T a, T b) const { return combined; }                               \
    };
C2CL_GROUP_OPERATOR(plus, a + b)
C2CL_GROUP_OPERATOR(less, b < a ? b : a)
C2CL_GROUP_OPERATOR(greater, a < b ? b : a)
C2CL_GROUP_OPERATOR(bit_and, a &b)
C2CL_GROUP_OPERATOR(bit_or, a | b)
C2CL_GROUP_OPERATOR(bit_xor, a ^ b)
#undef C2CL_GROUP_OPERATOR

template <class Group, class T, class Operator = plus<T>>
__device__ auto inclusive_scan(const Group &group, T value, Operator op = Operator()) ->
    typename std::decay<decltype(op(value, value))>::type {
    typename std::decay<decltype(op(value, value))>::type sum = value;
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        auto below = group.shfl_up(sum, delta);
        if (delta <= group.thread_rank())
            sum = op(sum, below);
    }
    return sum;
}

template <class Group, class T, class Operator = plus<T>>
__device__ auto exclusive_scan(const Group &group, T value, Operator op = Operator()) ->
    typename std::decay<decltype(op(value, value))>::type {
    auto below = group.shfl_up(cooperative_groups::inclusive_scan(group, value, op), 1);
    return group.thread_rank() ? below : decltype(below)();
}

// A tile of several warps scans each warp, and puts the totals of the earlier ones in front.
template <unsigned Size, class Parent, class T, class Operator = plus<T>,
          class = typename std::enable_if<(Size > 32)>::type>
__device__ auto inclusive_scan(const thread_block_tile<Size, Parent> &tile, T value,
                               Operator op = Operator()) ->
    typename std::decay<decltype(op(value, value))>::type {
    unsigned warp = tile.thread_rank() / 32;
    auto sum = cooperative_groups::inclusive_scan(thread_block_tile<32>(Size), value, op);
    auto before = details::combine_warps<Size>(sum, op, warp);
    return warp ? op(before, sum) : sum;
}

template <unsigned Size, class Parent, class T, class Operator = plus<T>,
          class = typename std::enable_if<(Size > 32)>::type>
__device__ auto exclusive_scan(const thread_block_tile<Size, Parent> &tile, T value,
                               Operator op = Operator()) ->
    typename std::decay<decltype(op(value, value))>::type {
    unsigned warp = tile.thread_rank() / 32;
    auto sum = cooperative_groups::inclusive_scan(thread_block_tile<32>(Size), value, op);
    auto below = thread_block_tile<32>::shfl_up(sum, 1);
    auto before = details::combine_warps<Size>(sum, op, warp);
    if (tile.thread_rank() % 32 == 0)
        return warp ? before : decltype(sum)();
    return warp ? op(before, below) : below;
}

} // namespace cooperative_groups

#endif
