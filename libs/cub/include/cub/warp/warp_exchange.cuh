// Moves a tile's items between the threads of a logical warp.
#pragma once

#include "../detail/arrangement.cuh"

CUB_NAMESPACE_BEGIN

enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

template <class T, int ITEMS, int THREADS = 32,
          WarpExchangeAlgorithm ALGORITHM = WARP_EXCHANGE_SMEM>
class WarpExchange {
    using Warp = detail::LogicalWarp<THREADS>;
    static constexpr bool SHUFFLES = ALGORITHM == WARP_EXCHANGE_SHUFFLE;

  public:
    using TempStorage =
        std::conditional_t<SHUFFLES, NullType, detail::PaddedTile<T, THREADS, ITEMS>>;

    __device__ explicit WarpExchange(TempStorage &storage) : storage(storage) {}

    template <class Out>
    __device__ void BlockedToStriped(const T (&input)[ITEMS], Out (&output)[ITEMS]) {
        if constexpr (SHUFFLES)
            transpose(input, output);
        else
            detail::exchange(storage, input, output, blocked(), striped(), sync());
    }
    template <class Out>
    __device__ void StripedToBlocked(const T (&input)[ITEMS], Out (&output)[ITEMS]) {
        if constexpr (SHUFFLES)
            transpose(input, output);
        else
            detail::exchange(storage, input, output, striped(), blocked(), sync());
    }
    template <class Out, class Rank>
    __device__ void ScatterToStriped(const T (&input)[ITEMS], Out (&output)[ITEMS],
                                     Rank (&ranks)[ITEMS]) {
        static_assert(!SHUFFLES, "a scatter needs WARP_EXCHANGE_SMEM");
        detail::exchange(storage, input, output, detail::Ranked<Rank, ITEMS>{ranks}, striped(),
                         sync());
    }
    template <class Rank>
    __device__ void ScatterToStriped(T (&items)[ITEMS], Rank (&ranks)[ITEMS]) {
        ScatterToStriped(items, items, ranks);
    }

  private:
    static __device__ auto blocked() { return detail::blocked<ITEMS>(Warp::lane()); }
    static __device__ auto striped() { return detail::striped<THREADS>(Warp::lane()); }
    static __device__ detail::SyncLanes sync() { return {Warp::mask()}; }

    // In each round, a lane trades one item with the lane at that distance in bits.
    template <class Out>
    static __device__ void transpose(const T (&input)[ITEMS], Out (&output)[ITEMS]) {
        static_assert(ITEMS == THREADS, "WARP_EXCHANGE_SHUFFLE needs a square tile");
        for (int round = 0; round < THREADS; round++) {
            int other = Warp::lane() ^ round;
            output[other] =
                detail::shuffle<detail::Shuffle::index, THREADS>(input[other], other, Warp::mask());
        }
    }

    TempStorage &storage;
};

CUB_NAMESPACE_END
