// Loads a tile. The `limits` are optional: the number of valid items, and a value for the others.
#pragma once

#include "block_exchange.cuh"

CUB_NAMESPACE_BEGIN

template <class Iterator, class T, int ITEMS, class... Limits>
__device__ void LoadDirectBlocked(int rank, Iterator tile, T (&items)[ITEMS], Limits... limits) {
    detail::load(detail::blocked<ITEMS>(rank), tile, items, limits...);
}

template <int THREADS, class Iterator, class T, int ITEMS, class... Limits>
__device__ void LoadDirectStriped(int rank, Iterator tile, T (&items)[ITEMS], Limits... limits) {
    detail::load(detail::striped<THREADS>(rank), tile, items, limits...);
}

template <class Iterator, class T, int ITEMS, class... Limits>
__device__ void LoadDirectWarpStriped(int rank, Iterator tile, T (&items)[ITEMS],
                                      Limits... limits) {
    detail::load(detail::warp_striped<ITEMS>(rank), tile, items, limits...);
}

template <class T, int ITEMS>
__device__ void LoadDirectBlockedVectorized(int rank, const T *tile, T (&items)[ITEMS]) {
    detail::load_vectorized(rank, tile, items);
}

enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};

template <class T, int BLOCK_DIM_X, int ITEMS, BlockLoadAlgorithm ALGORITHM = BLOCK_LOAD_DIRECT,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockLoad {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;
    static_assert(ALGORITHM < BLOCK_LOAD_WARP_TRANSPOSE || THREADS % 32 == 0,
                  "a transposition by warps needs whole warps");
    using Exchange =
        BlockExchange<T, BLOCK_DIM_X, ITEMS, ALGORITHM == BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
                      BLOCK_DIM_Y, BLOCK_DIM_Z>;

  public:
    using TempStorage = std::conditional_t<(ALGORITHM >= BLOCK_LOAD_TRANSPOSE),
                                           typename Exchange::TempStorage, NullType>;

    __device__ BlockLoad() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockLoad(TempStorage &storage) : storage(storage) {}

    template <class Iterator, class... Limits>
    __device__ void Load(Iterator tile, T (&items)[ITEMS], Limits... limits) {
        int rank = detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
        if constexpr (ALGORITHM == BLOCK_LOAD_STRIPED) {
            LoadDirectStriped<THREADS>(rank, tile, items, limits...);
        } else if constexpr (ALGORITHM == BLOCK_LOAD_TRANSPOSE) {
            LoadDirectStriped<THREADS>(rank, tile, items, limits...);
            Exchange(storage).StripedToBlocked(items);
        } else if constexpr (ALGORITHM >= BLOCK_LOAD_WARP_TRANSPOSE) {
            LoadDirectWarpStriped(rank, tile, items, limits...);
            Exchange(storage).WarpStripedToBlocked(items);
        } else if constexpr (ALGORITHM == BLOCK_LOAD_VECTORIZE && sizeof...(Limits) == 0) {
            detail::load_vectorized(rank, tile, items);
        } else {
            LoadDirectBlocked(rank, tile, items, limits...);
        }
    }

  private:
    TempStorage &storage;
};

CUB_NAMESPACE_END
