// Reductions over a tile or a coalesced group. Every thread gets the result.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_REDUCE_H
#define CUDA2CL_COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups {

namespace details {
template <unsigned Size, class T, class Operator>
__device__ T reduce_tile(T total, Operator op, std::false_type) {
#pragma unroll
    for (unsigned flip = Size / 2; flip > 0; flip /= 2)
        total = op(total, thread_block_tile<Size>::shfl_xor(total, flip));
    return total;
}
template <unsigned Size, class T, class Operator>
__device__ T reduce_tile(T total, Operator op, std::true_type) {
    return combine_warps<Size>(reduce_tile<32>(total, op, std::false_type()), op);
}
} // namespace details

template <unsigned Size, class Parent, class T, class Operator>
__device__ auto reduce(const thread_block_tile<Size, Parent> &, T value, Operator op) ->
    typename std::decay<decltype(op(value, value))>::type {
    typename std::decay<decltype(op(value, value))>::type total = value;
    return details::reduce_tile<Size>(total, op, details::IsWide<Size>());
}

template <class T, class Operator>
__device__ auto reduce(const coalesced_group &group, T value, Operator op) ->
    typename std::decay<decltype(op(value, value))>::type {
    return group.shfl(cooperative_groups::inclusive_scan(group, value, op), group.size() - 1);
}

} // namespace cooperative_groups

#endif
