// Stores a logical warp's tile. The `limits` are optional: the number of valid items.
#pragma once

#include "warp_exchange.cuh"

CUB_NAMESPACE_BEGIN

enum WarpStoreAlgorithm {
    WARP_STORE_DIRECT,
    WARP_STORE_STRIPED,
    WARP_STORE_VECTORIZE,
    WARP_STORE_TRANSPOSE
};

template <class T, int ITEMS, WarpStoreAlgorithm ALGORITHM = WARP_STORE_DIRECT, int THREADS = 32,
          int LEGACY_PTX_ARCH = 0>
class WarpStore {
    using Exchange = WarpExchange<T, ITEMS, THREADS>;

  public:
    using TempStorage = std::conditional_t<ALGORITHM == WARP_STORE_TRANSPOSE,
                                           typename Exchange::TempStorage, NullType>;

    __device__ WarpStore() : storage(detail::private_storage<TempStorage>()) {}
    __device__ WarpStore(TempStorage &storage) : storage(storage) {}

    template <class Iterator, class... Limits>
    __device__ void Store(Iterator tile, T (&items)[ITEMS], Limits... limits) {
        int lane = detail::LogicalWarp<THREADS>::lane();
        if constexpr (ALGORITHM == WARP_STORE_STRIPED) {
            detail::store(detail::striped<THREADS>(lane), tile, items, limits...);
        } else if constexpr (ALGORITHM == WARP_STORE_TRANSPOSE) {
            Exchange(storage).BlockedToStriped(items, items);
            detail::store(detail::striped<THREADS>(lane), tile, items, limits...);
        } else if constexpr (ALGORITHM == WARP_STORE_VECTORIZE && sizeof...(Limits) == 0) {
            detail::store_vectorized(lane, tile, items);
        } else {
            detail::store(detail::blocked<ITEMS>(lane), tile, items, limits...);
        }
    }

  private:
    TempStorage &storage;
};

CUB_NAMESPACE_END
