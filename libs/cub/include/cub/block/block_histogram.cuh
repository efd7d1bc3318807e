// Counts a block's items in bins. Both algorithms count with atomics in shared memory.
#pragma once

#include "../detail/lanes.cuh"

CUB_NAMESPACE_BEGIN

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int BLOCK_DIM_X, int ITEMS, int BINS,
          BlockHistogramAlgorithm ALGORITHM = BLOCK_HISTO_SORT, int BLOCK_DIM_Y = 1,
          int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockHistogram : public detail::BlockCollective<
                           detail::Slots<unsigned, ALGORITHM == BLOCK_HISTO_SORT ? BINS : 1>,
                           BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z> {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;

  public:
    using BlockHistogram::BlockCollective::BlockCollective;

    template <class Counter> __device__ void InitHistogram(Counter *histogram) {
        for (int bin = this->rank(); bin < BINS; bin += THREADS)
            histogram[bin] = 0;
    }

    template <class Counter> __device__ void Histogram(T (&items)[ITEMS], Counter *histogram) {
        InitHistogram(histogram);
        __syncthreads();
        Composite(items, histogram);
    }

    template <class Counter> __device__ void Composite(T (&items)[ITEMS], Counter *histogram) {
        if constexpr (ALGORITHM == BLOCK_HISTO_ATOMIC) {
            count(items, histogram);
        } else {
            // The caller's counters may be of a type that has no atomics.
            InitHistogram(this->storage.items);
            __syncthreads();
            count(items, this->storage.items);
            __syncthreads();
            for (int bin = this->rank(); bin < BINS; bin += THREADS)
                histogram[bin] += this->storage[bin];
        }
    }

  private:
    template <class Counter> static __device__ void count(T (&items)[ITEMS], Counter *counters) {
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            atomicAdd(counters + items[i], Counter(1));
    }
};

CUB_NAMESPACE_END
