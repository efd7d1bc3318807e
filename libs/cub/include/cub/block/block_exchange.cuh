// Moves a tile's items between the threads of a block.
#pragma once

#include "../detail/arrangement.cuh"

CUB_NAMESPACE_BEGIN

// With WARP_TIME_SLICING, the storage holds one warp's items, and the tile passes through in
// slices.
template <class T, int BLOCK_DIM_X, int ITEMS, bool WARP_TIME_SLICING = false, int BLOCK_DIM_Y = 1,
          int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockExchange {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;
    static constexpr int LANES = detail::lesser(THREADS, 32);

  public:
    using TempStorage = detail::PaddedTile<T, WARP_TIME_SLICING ? LANES : THREADS, ITEMS>;

    __device__ BlockExchange() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockExchange(TempStorage &storage) : storage(storage) {}

#define C2CL_CUB_EXCHANGE(Name, to, from, IN_WARP)                                                 \
    template <class Out> __device__ void Name(const T(&input)[ITEMS], Out(&output)[ITEMS]) {       \
        move<false, IN_WARP>(input, output, to(), from());                                         \
    }                                                                                              \
    __device__ void Name(T(&items)[ITEMS]) { Name(items, items); }
    C2CL_CUB_EXCHANGE(StripedToBlocked, striped, blocked, false)
    C2CL_CUB_EXCHANGE(BlockedToStriped, blocked, striped, false)
    C2CL_CUB_EXCHANGE(WarpStripedToBlocked, warp_striped, blocked, true)
    C2CL_CUB_EXCHANGE(BlockedToWarpStriped, blocked, warp_striped, true)
#undef C2CL_CUB_EXCHANGE

#define C2CL_CUB_SCATTER(Name, from, GUARDED)                                                      \
    template <class Out, class Rank>                                                               \
    __device__ void Name(const T(&input)[ITEMS], Out(&output)[ITEMS], Rank(&ranks)[ITEMS]) {       \
        move<GUARDED, false>(input, output, detail::Ranked<Rank, ITEMS>{ranks}, from());           \
    }                                                                                              \
    template <class Rank> __device__ void Name(T(&items)[ITEMS], Rank(&ranks)[ITEMS]) {            \
        Name(items, items, ranks);                                                                 \
    }
    C2CL_CUB_SCATTER(ScatterToBlocked, blocked, false)
    C2CL_CUB_SCATTER(ScatterToStriped, striped, false)
    C2CL_CUB_SCATTER(ScatterToStripedGuarded, striped, true)
#undef C2CL_CUB_SCATTER

    template <class Out, class Rank, class Flag>
    __device__ void ScatterToStripedFlagged(const T (&input)[ITEMS], Out (&output)[ITEMS],
                                            Rank (&ranks)[ITEMS], Flag (&valid)[ITEMS]) {
        int places[ITEMS];
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            places[i] = valid[i] ? int(ranks[i]) : -1;
        ScatterToStripedGuarded(input, output, places);
    }
    template <class Rank, class Flag>
    __device__ void ScatterToStripedFlagged(T (&items)[ITEMS], Rank (&ranks)[ITEMS],
                                            Flag (&valid)[ITEMS]) {
        ScatterToStripedFlagged(items, items, ranks, valid);
    }

  private:
    static __device__ int rank() {
        return detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
    }
    static __device__ auto blocked() { return detail::blocked<ITEMS>(rank()); }
    static __device__ auto striped() { return detail::striped<THREADS>(rank()); }
    static __device__ auto warp_striped() {
        return detail::Strided<LANES>{detail::warp_striped<ITEMS>(rank()).first};
    }

    template <bool GUARDED, bool IN_WARP, class Out, class To, class From>
    __device__ void move(const T (&input)[ITEMS], Out (&output)[ITEMS], To to, From from) {
        if constexpr (WARP_TIME_SLICING) {
            constexpr int SLICE = TempStorage::SIZE;
            T moved[ITEMS];
            for (int first = 0; first < THREADS * ITEMS; first += SLICE) {
                __syncthreads();
#pragma unroll
                for (int i = 0; i < ITEMS; i++)
                    if (unsigned(to(i) - first) < SLICE)
                        storage[to(i) - first] = input[i];
                __syncthreads();
#pragma unroll
                for (int i = 0; i < ITEMS; i++)
                    if (unsigned(from(i) - first) < SLICE)
                        moved[i] = storage[from(i) - first];
            }
#pragma unroll
            for (int i = 0; i < ITEMS; i++)
                output[i] = moved[i];
        } else if constexpr (IN_WARP) {
            detail::exchange(storage, input, output, to, from, detail::SyncLanes{~0u});
        } else {
            detail::exchange<GUARDED>(storage, input, output, to, from, detail::SyncBlock());
        }
    }

    TempStorage &storage;
};

CUB_NAMESPACE_END
