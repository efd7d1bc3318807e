// The block-wide scan of the device-wide algorithms. It takes two barriers and no warp operation,
// which keeps their kernels small and quick on devices that have no warps.
#pragma once

#include "../thread/thread_operators.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// The threads' values form rows, and one thread scans each row.
template <class T, int THREADS> struct Rake {
    static constexpr int ROW = 16, ROWS = THREADS / ROW;

    Slots<T, ROWS *(ROW + 1)> slots; // the last slot of a row has its sum

    // The reduction of the threads before this one, which the first thread lacks. Only the first
    // `valid` threads count, and `total` is the reduction of them all. A barrier must come before
    // the next use.
    template <class Op> __device__ T scan(T value, Op &op, T &total, int valid = THREADS) {
        int rank = threadIdx.x, row = rank / ROW;
        slots[rank + row] = value;
        __syncthreads();
        if (rank * ROW < valid) {
            T sum = slots[rank * (ROW + 1)];
            for (int i = 1; i < ROW && (valid == THREADS || rank * ROW + i < valid); i++) {
                T item = slots[rank * (ROW + 1) + i];
                slots[rank * (ROW + 1) + i] = sum;
                sum = op(sum, item);
            }
            slots[rank * (ROW + 1) + ROW] = sum;
        }
        __syncthreads();

        T sum = slots[ROW], before = sum;
        for (int other = 1; other < ROWS; other++) {
            if (other == row)
                before = sum;
            if (other * ROW < valid)
                sum = op(sum, slots[other * (ROW + 1) + ROW]);
        }
        total = sum;
        if (rank % ROW == 0 || rank >= valid)
            return before;
        return row > 0 ? T(op(before, slots[rank + row])) : slots[rank];
    }

    // The sum of the earlier threads' counts.
    __device__ T counts_before(T count, T &total) {
        Sum plus;
        T before = scan(count, plus, total);
        return threadIdx.x > 0 ? before : 0;
    }
};

} // namespace detail
CUB_NAMESPACE_END
