// The differences of a block's items from their neighbours. An item without one is copied.
#pragma once

#include "block_discontinuity.cuh"

CUB_NAMESPACE_BEGIN

template <class T, int BLOCK_DIM_X, int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1,
          int LEGACY_PTX_ARCH = 0>
class BlockAdjacentDifference : BlockDiscontinuity<T, BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z> {
    using Base = BlockDiscontinuity<T, BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>;

  public:
    using typename Base::TempStorage;

    __device__ BlockAdjacentDifference() {}
    __device__ BlockAdjacentDifference(TempStorage &storage) : Base(storage) {}

    template <int ITEMS, class Out, class Op>
    __device__ void SubtractLeft(T (&input)[ITEMS], Out (&output)[ITEMS], Op op) {
        subtract_left(input, output, op, 1, Base::THREADS * ITEMS, input[0]);
    }
    template <int ITEMS, class Out, class Op>
    __device__ void SubtractLeft(T (&input)[ITEMS], Out (&output)[ITEMS], Op op, T predecessor) {
        subtract_left(input, output, op, 0, Base::THREADS * ITEMS, predecessor);
    }
    template <int ITEMS, class Out, class Op>
    __device__ void SubtractLeftPartialTile(T (&input)[ITEMS], Out (&output)[ITEMS], Op op,
                                            int valid) {
        subtract_left(input, output, op, 1, valid, input[0]);
    }
    template <int ITEMS, class Out, class Op>
    __device__ void SubtractLeftPartialTile(T (&input)[ITEMS], Out (&output)[ITEMS], Op op,
                                            int valid, T predecessor) {
        subtract_left(input, output, op, 0, valid, predecessor);
    }

    template <int ITEMS, class Out, class Op>
    __device__ void SubtractRight(T (&input)[ITEMS], Out (&output)[ITEMS], Op op) {
        subtract_right(input, output, op, Base::THREADS * ITEMS - 1, input[0]);
    }
    template <int ITEMS, class Out, class Op>
    __device__ void SubtractRight(T (&input)[ITEMS], Out (&output)[ITEMS], Op op, T successor) {
        subtract_right(input, output, op, Base::THREADS * ITEMS, successor);
    }
    template <int ITEMS, class Out, class Op>
    __device__ void SubtractRightPartialTile(T (&input)[ITEMS], Out (&output)[ITEMS], Op op,
                                             int valid) {
        subtract_right(input, output, op, detail::lesser(valid, Base::THREADS * ITEMS) - 1,
                       input[0]);
    }

  private:
    // The items from `begin` to `end` have a neighbour.
    template <int ITEMS, class Out, class Op>
    __device__ void subtract_left(T (&input)[ITEMS], Out (&output)[ITEMS], Op &op, int begin,
                                  int end, T beyond) {
        T left = this->left_of(input[ITEMS - 1], beyond);
#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            T item = input[i];
            int index = this->rank() * ITEMS + i;
            if (index >= begin && index < end)
                output[i] = op(item, left);
            else
                output[i] = item;
            left = item;
        }
    }

    template <int ITEMS, class Out, class Op>
    __device__ void subtract_right(T (&input)[ITEMS], Out (&output)[ITEMS], Op &op, int end,
                                   T beyond) {
        T right = this->right_of(input[0], beyond);
#pragma unroll
        for (int i = ITEMS - 1; i >= 0; i--) {
            T item = input[i];
            if (this->rank() * ITEMS + i < end)
                output[i] = op(item, right);
            else
                output[i] = item;
            right = item;
        }
    }
};

CUB_NAMESPACE_END
