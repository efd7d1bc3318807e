// Expands runs into their items, one window of the result at a time.
#pragma once

#include "../thread/thread_search.cuh"
#include "block_scan.cuh"

CUB_NAMESPACE_BEGIN

template <class T, int BLOCK_DIM_X, int RUNS, int ITEMS, class Offset = uint32_t,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1>
class BlockRunLengthDecode {
    static constexpr int ALL_RUNS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z * RUNS;
    using Scan = BlockScan<Offset, BLOCK_DIM_X, BLOCK_SCAN_WARP_SCANS, BLOCK_DIM_Y, BLOCK_DIM_Z>;

  public:
    struct TempStorage {
        typename Scan::TempStorage scan;
        detail::Slots<T, ALL_RUNS> values;
        Offset starts[ALL_RUNS];
    };

    template <class Length, class Total>
    __device__ BlockRunLengthDecode(TempStorage &storage, T (&values)[RUNS],
                                    Length (&lengths)[RUNS], Total &total)
        : storage(storage) {
        Offset starts[RUNS], sum;
        for (int i = 0; i < RUNS; i++)
            starts[i] = lengths[i];
        Scan(storage.scan).ExclusiveSum(starts, starts, sum);
        total = sum;
        keep(values, starts);
    }
    template <class Start>
    __device__ BlockRunLengthDecode(TempStorage &storage, T (&values)[RUNS], Start (&starts)[RUNS])
        : storage(storage) {
        keep(values, starts);
    }
    template <class Length, class Total>
    __device__ BlockRunLengthDecode(T (&values)[RUNS], Length (&lengths)[RUNS], Total &total)
        : BlockRunLengthDecode(detail::private_storage<TempStorage>(), values, lengths, total) {}
    template <class Start>
    __device__ BlockRunLengthDecode(T (&values)[RUNS], Start (&starts)[RUNS])
        : BlockRunLengthDecode(detail::private_storage<TempStorage>(), values, starts) {}

    template <class Relative>
    __device__ void RunLengthDecode(T (&items)[ITEMS], Relative (&places_in_runs)[ITEMS],
                                    Offset window = 0) {
        Offset first = window + rank() * ITEMS;
        int run = detail::greater(UpperBound(storage.starts, ALL_RUNS, first) - 1, 0);
#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            while (run + 1 < ALL_RUNS && storage.starts[run + 1] <= Offset(first + i))
                run++;
            items[i] = storage.values[run];
            places_in_runs[i] = first + i - storage.starts[run];
        }
    }
    __device__ void RunLengthDecode(T (&items)[ITEMS], Offset window = 0) {
        Offset places_in_runs[ITEMS];
        RunLengthDecode(items, places_in_runs, window);
    }

  private:
    static __device__ int rank() {
        return detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
    }

    template <class Start> __device__ void keep(T (&values)[RUNS], Start (&starts)[RUNS]) {
        for (int i = 0; i < RUNS; i++) {
            storage.values[rank() * RUNS + i] = values[i];
            storage.starts[rank() * RUNS + i] = starts[i];
        }
        __syncthreads();
    }

    TempStorage &storage;
};

CUB_NAMESPACE_END
