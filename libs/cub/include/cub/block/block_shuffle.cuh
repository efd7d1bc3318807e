// Shifts items between the threads of a block.
#pragma once

#include "../detail/lanes.cuh"

CUB_NAMESPACE_BEGIN

template <class T, int BLOCK_DIM_X, int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1,
          int LEGACY_PTX_ARCH = 0>
class BlockShuffle
    : public detail::BlockCollective<detail::Slots<T, BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z>,
                                     BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z> {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;

  public:
    using BlockShuffle::BlockCollective::BlockCollective;

    __device__ void Offset(T input, T &output, int distance = 1) {
        this->storage[this->rank()] = input;
        __syncthreads();
        if (unsigned(this->rank() + distance) < THREADS)
            output = this->storage[this->rank() + distance];
    }
    __device__ void Rotate(T input, T &output, unsigned distance = 1) {
        Offset(input, output, int((this->rank() + distance) % THREADS) - this->rank());
    }

    template <int ITEMS> __device__ void Up(T (&input)[ITEMS], T (&previous)[ITEMS]) {
        T last = input[ITEMS - 1];
#pragma unroll
        for (int i = ITEMS - 1; i > 0; i--)
            previous[i] = input[i - 1];
        Offset(last, previous[0], -1);
    }
    template <int ITEMS> __device__ void Up(T (&input)[ITEMS], T (&previous)[ITEMS], T &suffix) {
        Up(input, previous);
        suffix = this->storage[THREADS - 1];
    }

    template <int ITEMS> __device__ void Down(T (&input)[ITEMS], T (&next)[ITEMS]) {
        T first = input[0];
#pragma unroll
        for (int i = 0; i < ITEMS - 1; i++)
            next[i] = input[i + 1];
        Offset(first, next[ITEMS - 1], 1);
    }
    template <int ITEMS> __device__ void Down(T (&input)[ITEMS], T (&next)[ITEMS], T &prefix) {
        Down(input, next);
        prefix = this->storage[0];
    }
};

CUB_NAMESPACE_END
