// Reductions over a tile or a coalesced group. Every thread gets the result.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_REDUCE_H
#define CUDA2CL_COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups {

template <unsigned Size, class Parent, class T, class Operator>
__device__ auto reduce(const thread_block_tile<Size, Parent> &tile, T value, Operator op) ->
    typename std::decay<decltype(op(value, value))>::type {
    typename std::decay<decltype(op(value, value))>::type total = value;
#pragma unroll
    for (unsigned flip = Size / 2; flip > 0; flip /= 2)
        total = op(total, tile.shfl_xor(total, flip));
    return total;
}

template <class T, class Operator>
__device__ auto reduce(const coalesced_group &group, T value, Operator op) ->
    typename std::decay<decltype(op(value, value))>::type {
    return group.shfl(cooperative_groups::inclusive_scan(group, value, op), group.size() - 1);
}

} // namespace cooperative_groups

#endif
