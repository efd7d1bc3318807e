// Flags the items of a block that differ from their neighbours.
#pragma once

#include "../detail/lanes.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T, int THREADS> struct Edges { Slots<T, THREADS> firsts, lasts; };

// An operator may also take the index of its second item.
template <class Op, class T>
__device__ auto call_flag_op(Op &op, const T &a, const T &b, int index, int)
    -> decltype(op(a, b, index)) {
    return op(a, b, index);
}
template <class Op, class T>
__device__ auto call_flag_op(Op &op, const T &a, const T &b, int, long) {
    return op(a, b);
}

} // namespace detail

// Without an item from beyond the tile, its first item is a head and its last a tail.
template <class T, int BLOCK_DIM_X, int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1,
          int LEGACY_PTX_ARCH = 0>
class BlockDiscontinuity
    : public detail::BlockCollective<detail::Edges<T, BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z>,
                                     BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z> {
  public:
    using BlockDiscontinuity::BlockCollective::BlockCollective;

    template <int ITEMS, class Flag, class Op>
    __device__ void FlagHeads(Flag (&heads)[ITEMS], T (&input)[ITEMS], Op op) {
        flag_heads(heads, input, op, false, input[0]);
    }
    template <int ITEMS, class Flag, class Op>
    __device__ void FlagHeads(Flag (&heads)[ITEMS], T (&input)[ITEMS], Op op, T predecessor) {
        flag_heads(heads, input, op, true, predecessor);
    }
    template <int ITEMS, class Flag, class Op>
    __device__ void FlagTails(Flag (&tails)[ITEMS], T (&input)[ITEMS], Op op) {
        flag_tails(tails, input, op, false, input[0]);
    }
    template <int ITEMS, class Flag, class Op>
    __device__ void FlagTails(Flag (&tails)[ITEMS], T (&input)[ITEMS], Op op, T successor) {
        flag_tails(tails, input, op, true, successor);
    }

    template <int ITEMS, class Flag, class Op>
    __device__ void FlagHeadsAndTails(Flag (&heads)[ITEMS], Flag (&tails)[ITEMS], T (&input)[ITEMS],
                                      Op op) {
        FlagHeads(heads, input, op);
        FlagTails(tails, input, op);
    }
    template <int ITEMS, class Flag, class Op>
    __device__ void FlagHeadsAndTails(Flag (&heads)[ITEMS], Flag (&tails)[ITEMS], T successor,
                                      T (&input)[ITEMS], Op op) {
        FlagHeads(heads, input, op);
        FlagTails(tails, input, op, successor);
    }
    template <int ITEMS, class Flag, class Op>
    __device__ void FlagHeadsAndTails(Flag (&heads)[ITEMS], T predecessor, Flag (&tails)[ITEMS],
                                      T (&input)[ITEMS], Op op) {
        FlagHeads(heads, input, op, predecessor);
        FlagTails(tails, input, op);
    }
    template <int ITEMS, class Flag, class Op>
    __device__ void FlagHeadsAndTails(Flag (&heads)[ITEMS], T predecessor, Flag (&tails)[ITEMS],
                                      T successor, T (&input)[ITEMS], Op op) {
        FlagHeads(heads, input, op, predecessor);
        FlagTails(tails, input, op, successor);
    }

  protected:
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;

    // The item before this thread's first, and the one after its last.
    __device__ T left_of(T last, T beyond) {
        this->storage.lasts[this->rank()] = last;
        __syncthreads();
        return this->rank() > 0 ? this->storage.lasts[this->rank() - 1] : beyond;
    }
    __device__ T right_of(T first, T beyond) {
        this->storage.firsts[this->rank()] = first;
        __syncthreads();
        return this->rank() < THREADS - 1 ? this->storage.firsts[this->rank() + 1] : beyond;
    }

  private:
    template <int ITEMS, class Flag, class Op>
    __device__ void flag_heads(Flag (&heads)[ITEMS], T (&input)[ITEMS], Op &op, bool has_beyond,
                               T beyond) {
        T left = left_of(input[ITEMS - 1], beyond);
#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            T item = input[i];
            if (i > 0 || this->rank() > 0 || has_beyond)
                heads[i] = detail::call_flag_op(op, left, item, this->rank() * ITEMS + i, 0);
            else
                heads[i] = 1;
            left = item;
        }
    }

    template <int ITEMS, class Flag, class Op>
    __device__ void flag_tails(Flag (&tails)[ITEMS], T (&input)[ITEMS], Op &op, bool has_beyond,
                               T beyond) {
        T right = right_of(input[0], beyond);
#pragma unroll
        for (int i = ITEMS - 1; i >= 0; i--) {
            T item = input[i];
            if (i < ITEMS - 1 || this->rank() < THREADS - 1 || has_beyond)
                tails[i] = detail::call_flag_op(op, item, right, this->rank() * ITEMS + i + 1, 0);
            else
                tails[i] = 1;
            right = item;
        }
    }
};

CUB_NAMESPACE_END
