// Loads a logical warp's tile. The `limits` are optional: the number of valid items, and a value
// for the others.
#pragma once

#include "warp_exchange.cuh"

CUB_NAMESPACE_BEGIN

enum WarpLoadAlgorithm {
    WARP_LOAD_DIRECT,
    WARP_LOAD_STRIPED,
    WARP_LOAD_VECTORIZE,
    WARP_LOAD_TRANSPOSE
};

template <class T, int ITEMS, WarpLoadAlgorithm ALGORITHM = WARP_LOAD_DIRECT, int THREADS = 32,
          int LEGACY_PTX_ARCH = 0>
class WarpLoad {
    using Exchange = WarpExchange<T, ITEMS, THREADS>;

  public:
    using TempStorage = std::conditional_t<ALGORITHM == WARP_LOAD_TRANSPOSE,
                                           typename Exchange::TempStorage, NullType>;

    __device__ WarpLoad() : storage(detail::private_storage<TempStorage>()) {}
    __device__ WarpLoad(TempStorage &storage) : storage(storage) {}

    template <class Iterator, class... Limits>
    __device__ void Load(Iterator tile, T (&items)[ITEMS], Limits... limits) {
        int lane = detail::LogicalWarp<THREADS>::lane();
        if constexpr (ALGORITHM == WARP_LOAD_STRIPED) {
            detail::load(detail::striped<THREADS>(lane), tile, items, limits...);
        } else if constexpr (ALGORITHM == WARP_LOAD_TRANSPOSE) {
            detail::load(detail::striped<THREADS>(lane), tile, items, limits...);
            Exchange(storage).StripedToBlocked(items, items);
        } else if constexpr (ALGORITHM == WARP_LOAD_VECTORIZE && sizeof...(Limits) == 0) {
            detail::load_vectorized(lane, tile, items);
        } else {
            detail::load(detail::blocked<ITEMS>(lane), tile, items, limits...);
        }
    }

  private:
    TempStorage &storage;
};

CUB_NAMESPACE_END
