// Sorts a block's keys by their digits, stably. Keys are numbers, or structs with a decomposer.
#pragma once

#include "../detail/radix.cuh"
#include "block_exchange.cuh"
#include "block_radix_rank.cuh"

CUB_NAMESPACE_BEGIN

template <class Key, int BLOCK_DIM_X, int ITEMS, class Value = NullType, int RADIX_BITS = 4,
          bool MEMOIZE_OUTER_SCAN = true,
          BlockScanAlgorithm INNER_SCAN_ALGORITHM = BLOCK_SCAN_WARP_SCANS, int SMEM_CONFIG = 0,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockRadixSort {
    using Rank = BlockRadixRank<BLOCK_DIM_X, RADIX_BITS, false, true, BLOCK_SCAN_WARP_SCANS, 0,
                                BLOCK_DIM_Y, BLOCK_DIM_Z>;
    template <class T>
    using Exchange = BlockExchange<T, BLOCK_DIM_X, ITEMS, false, BLOCK_DIM_Y, BLOCK_DIM_Z>;

  public:
    union TempStorage {
        typename Rank::TempStorage rank;
        typename Exchange<Key>::TempStorage keys;
        typename Exchange<Value>::TempStorage values;
    };

    __device__ BlockRadixSort() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockRadixSort(TempStorage &storage) : storage(storage) {}

// After the keys and any values, a sort may take a decomposer, and then a range of bits.
#define C2CL_CUB_SORT(Name, DESCENDING, STRIPED)                                                   \
    template <class... Rest>                                                                       \
    __device__ void Name(Key(&keys)[ITEMS], Value(&values)[ITEMS], Rest... rest) {                 \
        sort<DESCENDING, STRIPED>(keys, values, rest...);                                          \
    }                                                                                              \
    __device__ void Name(Key(&keys)[ITEMS], int begin_bit = 0, int end_bit = sizeof(Key) * 8) {    \
        NullType none[ITEMS];                                                                      \
        sort<DESCENDING, STRIPED>(keys, none, begin_bit, end_bit);                                 \
    }                                                                                              \
    template <class Decomposer, class... Bits, class = IsDecomposer<Decomposer>>                   \
    __device__ void Name(Key(&keys)[ITEMS], Decomposer decomposer, Bits... bits) {                 \
        NullType none[ITEMS];                                                                      \
        sort<DESCENDING, STRIPED>(keys, none, decomposer, bits...);                                \
    }

  private:
    template <class T>
    using IsDecomposer =
        std::enable_if_t<std::is_class<T>::value && !std::is_convertible<T, int>::value>;

  public:
    C2CL_CUB_SORT(Sort, false, false)
    C2CL_CUB_SORT(SortDescending, true, false)
    C2CL_CUB_SORT(SortBlockedToStriped, false, true)
    C2CL_CUB_SORT(SortDescendingBlockedToStriped, true, true)
#undef C2CL_CUB_SORT

  private:
    template <class Decomposer> struct Extractor {
        detail::Digit<Decomposer> digit;
        __device__ unsigned Digit(const Key &key) { return digit(key); }
    };

    template <bool DESCENDING, bool STRIPED, class V>
    __device__ void sort(Key (&keys)[ITEMS], V (&values)[ITEMS], int begin_bit = 0,
                         int end_bit = sizeof(Key) * 8) {
        sort<DESCENDING, STRIPED>(keys, values, detail::WholeKey(), begin_bit, end_bit);
    }

    template <bool DESCENDING, bool STRIPED, class V, class Decomposer,
              class = IsDecomposer<Decomposer>>
    __device__ void sort(Key (&keys)[ITEMS], V (&values)[ITEMS], Decomposer decomposer, int bit = 0,
                         int end_bit = detail::KeyWidth<Key, Decomposer>::BITS) {
        for (bool last = false; !last; bit += RADIX_BITS) {
            int width = detail::lesser(end_bit - bit, RADIX_BITS), ranks[ITEMS];
            Extractor<Decomposer> extractor{{decomposer, bit, width, DESCENDING}};
            Rank(storage.rank).RankKeys(keys, ranks, extractor);
            last = bit + RADIX_BITS >= end_bit;
            scatter(storage.keys, keys, ranks, STRIPED && last);
            if constexpr (!detail::IsNull<V>::value)
                scatter(storage.values, values, ranks, STRIPED && last);
            __syncthreads();
        }
    }

    template <class Tile, class T>
    static __device__ void scatter(Tile &tile, T (&items)[ITEMS], int (&ranks)[ITEMS],
                                   bool striped) {
        constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;
        int rank = detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
        __syncthreads();
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            tile[ranks[i]] = items[i];
        __syncthreads();
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            items[i] = tile[striped ? i * THREADS + rank : rank * ITEMS + i];
    }

    TempStorage &storage;
};

CUB_NAMESPACE_END
