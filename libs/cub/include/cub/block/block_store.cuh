// Stores a tile. The `limits` are optional: the number of valid items.
#pragma once

#include "block_exchange.cuh"

CUB_NAMESPACE_BEGIN

template <class Iterator, class T, int ITEMS, class... Limits>
__device__ void StoreDirectBlocked(int rank, Iterator tile, T (&items)[ITEMS], Limits... limits) {
    detail::store(detail::blocked<ITEMS>(rank), tile, items, limits...);
}

template <int THREADS, class Iterator, class T, int ITEMS, class... Limits>
__device__ void StoreDirectStriped(int rank, Iterator tile, T (&items)[ITEMS], Limits... limits) {
    detail::store(detail::striped<THREADS>(rank), tile, items, limits...);
}

template <class Iterator, class T, int ITEMS, class... Limits>
__device__ void StoreDirectWarpStriped(int rank, Iterator tile, T (&items)[ITEMS],
                                       Limits... limits) {
    detail::store(detail::warp_striped<ITEMS>(rank), tile, items, limits...);
}

template <class T, int ITEMS>
__device__ void StoreDirectBlockedVectorized(int rank, T *tile, T (&items)[ITEMS]) {
    detail::store_vectorized(rank, tile, items);
}

enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

template <class T, int BLOCK_DIM_X, int ITEMS, BlockStoreAlgorithm ALGORITHM = BLOCK_STORE_DIRECT,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockStore {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;
    static_assert(ALGORITHM < BLOCK_STORE_WARP_TRANSPOSE || THREADS % 32 == 0,
                  "a transposition by warps needs whole warps");
    using Exchange =
        BlockExchange<T, BLOCK_DIM_X, ITEMS, ALGORITHM == BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
                      BLOCK_DIM_Y, BLOCK_DIM_Z>;

  public:
    using TempStorage = std::conditional_t<(ALGORITHM >= BLOCK_STORE_TRANSPOSE),
                                           typename Exchange::TempStorage, NullType>;

    __device__ BlockStore() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockStore(TempStorage &storage) : storage(storage) {}

    template <class Iterator, class... Limits>
    __device__ void Store(Iterator tile, T (&items)[ITEMS], Limits... limits) {
        int rank = detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
        if constexpr (ALGORITHM == BLOCK_STORE_STRIPED) {
            StoreDirectStriped<THREADS>(rank, tile, items, limits...);
        } else if constexpr (ALGORITHM == BLOCK_STORE_TRANSPOSE) {
            Exchange(storage).BlockedToStriped(items);
            StoreDirectStriped<THREADS>(rank, tile, items, limits...);
        } else if constexpr (ALGORITHM >= BLOCK_STORE_WARP_TRANSPOSE) {
            Exchange(storage).BlockedToWarpStriped(items);
            StoreDirectWarpStriped(rank, tile, items, limits...);
        } else if constexpr (ALGORITHM == BLOCK_STORE_VECTORIZE && sizeof...(Limits) == 0) {
            detail::store_vectorized(rank, tile, items);
        } else {
            StoreDirectBlocked(rank, tile, items, limits...);
        }
    }

  private:
    TempStorage &storage;
};

CUB_NAMESPACE_END
