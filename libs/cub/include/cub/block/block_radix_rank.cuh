// Ranks a block's keys by one digit, stably. Each thread counts its own keys for each digit, and
// the block scans the counters, digit by digit and thread by thread.
#pragma once

#include "block_scan.cuh"
#include "radix_rank_sort_operations.cuh"

CUB_NAMESPACE_BEGIN

template <int BLOCK_DIM_X, int RADIX_BITS, bool IS_DESCENDING, bool MEMOIZE_OUTER_SCAN = true,
          BlockScanAlgorithm INNER_SCAN_ALGORITHM = BLOCK_SCAN_WARP_SCANS, int SMEM_CONFIG = 0,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockRadixRank {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z,
                         DIGITS = 1 << RADIX_BITS;

  public:
    static constexpr int BINS_TRACKED_PER_THREAD = (DIGITS + THREADS - 1) / THREADS;

    struct TempStorage {
        unsigned short counters[THREADS]
                               [DIGITS + 2]; // a thread scans a row; the gap spreads the banks
        detail::ScanStorage<int, THREADS> scan;
    };

    __device__ BlockRadixRank() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockRadixRank(TempStorage &storage) : storage(storage) {}

    template <class Key, int ITEMS, class Extractor>
    __device__ void RankKeys(Key (&keys)[ITEMS], int (&ranks)[ITEMS], Extractor extractor) {
        static_assert(THREADS * ITEMS < 65536, "the counters have 16 bits");
        for (int digit = 0; digit < DIGITS; digit++)
            counter(digit, rank()) = 0;
        unsigned digits[ITEMS];
#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            digits[i] = ordered(extractor.Digit(keys[i]));
            ranks[i] = counter(digits[i], rank())++;
        }
        __syncthreads();

        Sum plus;
        int own = 0, total;
        for (int i = 0; i < DIGITS; i++)
            own += storage.counters[rank()][i];
        int before = detail::scan_block(storage.scan, rank(), own, plus, total);
        if (rank() == 0)
            before = 0;
        for (int i = 0; i < DIGITS; i++) {
            int count = storage.counters[rank()][i];
            storage.counters[rank()][i] = before;
            before += count;
        }
        __syncthreads();

#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            ranks[i] += counter(digits[i], rank());
    }

    template <class Key, int ITEMS, class Extractor>
    __device__ void RankKeys(Key (&keys)[ITEMS], int (&ranks)[ITEMS], Extractor extractor,
                             int (&digit_starts)[BINS_TRACKED_PER_THREAD]) {
        RankKeys(keys, ranks, extractor);
        for (int i = 0; i < BINS_TRACKED_PER_THREAD; i++) {
            int digit = rank() * BINS_TRACKED_PER_THREAD + i;
            if (digit < DIGITS)
                digit_starts[i] = counter(ordered(digit), 0);
        }
    }

  private:
    static __device__ int rank() {
        return detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
    }
    static __device__ unsigned ordered(unsigned digit) {
        return IS_DESCENDING ? DIGITS - 1 - digit : digit;
    }
    __device__ unsigned short &counter(unsigned digit, unsigned thread) {
        unsigned index = digit * THREADS + thread;
        return storage.counters[index / DIGITS][index % DIGITS];
    }

    TempStorage &storage;
};

CUB_NAMESPACE_END
