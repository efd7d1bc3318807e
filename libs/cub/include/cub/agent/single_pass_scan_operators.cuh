// The parts from which programs build a scan in one pass. Each block publishes its own sum, and
// then adds up those of the blocks before it, until it meets one whose whole prefix is known.
// Unlike the rest of this library, it counts on earlier blocks running while a later one waits.
#pragma once

#include "../thread/thread_operators.cuh"
#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN

template <class T, bool = false> struct ScanTileState {
    enum Status : unsigned { UNKNOWN, PARTIAL, INCLUSIVE };
    struct Tile {
        T partial, inclusive;
        unsigned status;
    };

    Tile *tiles = nullptr;

    static __host__ __device__ cudaError_t AllocationSize(int count, size_t &bytes) {
        bytes = sizeof(Tile) * (size_t(count) + 1);
        return cudaSuccess;
    }
    __host__ __device__ cudaError_t Init(int count, void *storage, size_t bytes) {
        tiles = static_cast<Tile *>(storage);
        return bytes < sizeof(Tile) * size_t(count) ? cudaErrorInvalidValue : cudaSuccess;
    }
    __device__ void InitializeStatus(int count) {
        int tile = blockIdx.x * blockDim.x + threadIdx.x;
        if (tile < count)
            tiles[tile].status = UNKNOWN;
    }
    __device__ void SetPartial(int tile, T sum) {
        tiles[tile].partial = sum;
        publish(tile, PARTIAL);
    }
    __device__ void SetInclusive(int tile, T sum) {
        tiles[tile].inclusive = sum;
        publish(tile, INCLUSIVE);
    }

    // The sum of all tiles before this one, which is not the first.
    template <class Op> __device__ T look_back(int tile, Op &op) {
        T sum;
        for (int earlier = tile - 1;; earlier--) {
            unsigned status;
            do
                status = atomicOr(&tiles[earlier].status, 0u);
            while (status == UNKNOWN);
            __threadfence();
            T term = read(status == PARTIAL ? tiles[earlier].partial : tiles[earlier].inclusive);
            sum = earlier == tile - 1 ? term : T(op(term, sum));
            if (status == INCLUSIVE)
                return sum;
        }
    }

  private:
    __device__ void publish(int tile, Status status) {
        __threadfence();
        atomicExch(&tiles[tile].status, unsigned(status));
    }

    // A plain load could come from a line that the cache got for a neighbour.
    static __device__ T read(const T &place) {
        T value;
        for (size_t i = 0; i < sizeof(T); i++)
            reinterpret_cast<unsigned char *>(&value)[i] =
                reinterpret_cast<const volatile unsigned char *>(&place)[i];
        return value;
    }
};

// The first warp of each block but the first calls it, as BlockScan does.
template <class T, class Op, class State, int = 0> struct TilePrefixCallbackOp {
    struct Sums {
        T exclusive, inclusive, aggregate;
    };
    struct TempStorage : Uninitialized<Sums> {};

    __device__ TilePrefixCallbackOp(State &state, TempStorage &storage, Op op, int tile)
        : state(state), sums(storage.Alias()), op(op), tile(tile) {}
    __device__ TilePrefixCallbackOp(State &state, TempStorage &storage, Op op)
        : TilePrefixCallbackOp(state, storage, op, blockIdx.x) {}

    __device__ T operator()(T aggregate) {
        if (!(threadIdx.x | threadIdx.y | threadIdx.z)) {
            state.SetPartial(tile, aggregate);
            T exclusive = state.look_back(tile, op), inclusive = op(exclusive, aggregate);
            state.SetInclusive(tile, inclusive);
            sums = {exclusive, inclusive, aggregate};
        }
        __syncwarp();
        return sums.exclusive;
    }

    __device__ T GetExclusivePrefix() const { return sums.exclusive; }
    __device__ T GetInclusivePrefix() const { return sums.inclusive; }
    __device__ T GetBlockAggregate() const { return sums.aggregate; }
    __device__ int GetTileIdx() const { return tile; }

  private:
    State &state;
    Sums &sums;
    Op op;
    int tile;
};

CUB_NAMESPACE_END
