// Reductions over a block. The result is in the first thread. Every algorithm reduces each warp
// and then the warps' results, and keeps the operands in order.
#pragma once

#include "../warp/warp_reduce.cuh"

CUB_NAMESPACE_BEGIN

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS,
    BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC
};

template <class T, int BLOCK_DIM_X, BlockReduceAlgorithm ALGORITHM = BLOCK_REDUCE_WARP_REDUCTIONS,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockReduce {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;
    static constexpr int WARPS = (THREADS + 31) / 32;

  public:
    struct TempStorage {
        detail::Slots<T, WARPS> warps;
    };

    __device__ BlockReduce() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockReduce(TempStorage &storage) : storage(storage) {}

    template <class Op> __device__ T Reduce(T value, Op op, int valid = THREADS) {
        unsigned rank = detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
        valid = valid < THREADS ? valid : THREADS;
        int end = valid - int(rank & ~31u);
        // Where all warps are full, no lane needs a test: what reaches the first lane is right.
        if (valid == THREADS && THREADS % 32 == 0)
            end = 64;
        value = detail::reduce_warp<32>(value, op, rank % 32, end, ~0u);
        if (rank % 32 == 0)
            storage.warps[rank / 32] = value;
        __syncthreads();
        if (rank == 0)
            for (int warp = 1; warp < WARPS; warp++)
                if (warp * 32 < valid)
                    value = op(value, storage.warps[warp]);
        return value;
    }
    template <int ITEMS, class Op> __device__ T Reduce(T (&inputs)[ITEMS], Op op) {
        return Reduce(detail::reduce_items(inputs, op), op);
    }

    __device__ T Sum(T input, int valid = THREADS) { return Reduce(input, cub::Sum(), valid); }
    template <int ITEMS> __device__ T Sum(T (&inputs)[ITEMS]) { return Reduce(inputs, cub::Sum()); }

  private:
    TempStorage &storage;
};

CUB_NAMESPACE_END
