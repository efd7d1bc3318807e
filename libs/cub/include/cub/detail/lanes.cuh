// A thread's place in its block and warp, and shuffles of any type.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <int X, int Y, int Z> __device__ int thread_rank() {
    if constexpr (Y * Z == 1)
        return threadIdx.x;
    else
        return threadIdx.x + X * (threadIdx.y + Y * threadIdx.z);
}

__device__ inline int block_rank() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

// Logical warps of a power of two divide a warp. One of another size has the warp to itself.
template <int THREADS> struct LogicalWarp {
    static_assert(THREADS >= 1 && THREADS <= 32, "a logical warp has 1 to 32 threads");
    static constexpr int WIDTH = PowerOfTwo<THREADS>::VALUE ? THREADS : 32;

    static __device__ int lane() { return block_rank() & (WIDTH - 1); }
    static __device__ int first_lane() { return block_rank() & (32 - WIDTH); }
    static __device__ unsigned mask() { return low_bits(THREADS) << first_lane(); }
};

struct SyncBlock {
    __device__ void operator()() const { __syncthreads(); }
};

struct SyncLanes {
    unsigned mask;
    __device__ void operator()() const { __syncwarp(mask); }
};

enum class Shuffle { up, down, index };

template <Shuffle KIND, int WIDTH, class T>
__device__ T shuffle(T value, int where, unsigned mask) {
    if constexpr (!std::is_arithmetic<T>::value || sizeof(T) > 8) {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, &value, sizeof(T));
        for (int i = 0; i < int(sizeof(T) + 3) / 4; i++)
            words[i] = shuffle<KIND, WIDTH>(words[i], where, mask);
        memcpy(static_cast<void *>(&value), words, sizeof(T));
        return value;
    } else if constexpr (KIND == Shuffle::up) {
        return __shfl_up_sync(mask, value, where, WIDTH);
    } else if constexpr (KIND == Shuffle::down) {
        return __shfl_down_sync(mask, value, where, WIDTH);
    } else {
        return __shfl_sync(mask, value, where, WIDTH);
    }
}

// What every collective of a block starts from: its shared memory and the thread's rank.
template <class Storage, int X, int Y, int Z> class BlockCollective {
  public:
    using TempStorage = Storage;

    __device__ BlockCollective() : storage(private_storage<Storage>()) {}
    __device__ BlockCollective(Storage &storage) : storage(storage) {}

  protected:
    static __device__ int rank() { return thread_rank<X, Y, Z>(); }

    Storage &storage;
};

} // namespace detail
CUB_NAMESPACE_END
