// Prefix scans over a block. Every algorithm scans each warp, and then adds the earlier warps.
#pragma once

#include "../warp/warp_reduce.cuh"
#include "../warp/warp_scan.cuh"

CUB_NAMESPACE_BEGIN

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

namespace detail {

template <class T, int THREADS> struct ScanStorage {
    Slots<T, (THREADS + 31) / 32> warps;
    Slots<T, 1> seed;
};

// The reduction of the threads before this one, which the first thread lacks. Only the first
// `valid` threads count, and `total` is the reduction of them all.
template <class T, int THREADS, class Op>
__device__ T scan_block(ScanStorage<T, THREADS> &storage, int rank, T value, Op &op, T &total,
                        int valid = THREADS) {
    int lane = rank & 31, warp = rank >> 5;
    bool full = valid == THREADS && THREADS % 32 == 0;
    value = scan_lanes<32>(value, op, lane, ~0u, full ? 32 : valid - warp * 32);
    if ((lane == 31 && (full || rank < valid)) || rank == valid - 1)
        storage.warps[warp] = value;
    T in_warp = shuffle<Shuffle::up, 32>(value, 1, ~0u);
    __syncthreads();

    T sum = storage.warps[0], before = sum;
#pragma unroll
    for (int other = 1; other < (THREADS + 31) / 32; other++) {
        if (other == warp)
            before = sum;
        if (other * 32 < valid)
            sum = op(sum, storage.warps[other]);
    }
    total = sum;
    if (warp == 0)
        return in_warp;
    if (lane > 0 && (full || rank < valid))
        before = op(before, in_warp);
    return before;
}

} // namespace detail

template <class T, int BLOCK_DIM_X, BlockScanAlgorithm ALGORITHM = BLOCK_SCAN_RAKING,
          int BLOCK_DIM_Y = 1, int BLOCK_DIM_Z = 1, int LEGACY_PTX_ARCH = 0>
class BlockScan {
    static constexpr int THREADS = BLOCK_DIM_X * BLOCK_DIM_Y * BLOCK_DIM_Z;

  public:
    struct TempStorage : detail::ScanStorage<T, THREADS> {};

    __device__ BlockScan() : storage(detail::private_storage<TempStorage>()) {}
    __device__ BlockScan(TempStorage &storage) : storage(storage) {}

// Each scan takes one item or an array, and may give the aggregate or ask a callback for a prefix.
#define C2CL_CUB_SCANS(Name, INCLUSIVE)                                                            \
    template <int ITEMS, class Op>                                                                 \
    __device__ void Name##Scan(T(&input)[ITEMS], T(&output)[ITEMS], Op op, T &aggregate) {         \
        T prefix = scan_threads(input, op, aggregate);                                             \
        finish<INCLUSIVE>(input, output, op, prefix, rank() > 0);                                  \
    }                                                                                              \
    template <int ITEMS, class Op>                                                                 \
    __device__ void Name##Scan(T(&input)[ITEMS], T(&output)[ITEMS], Op op) {                       \
        T aggregate = input[0];                                                                    \
        Name##Scan(input, output, op, aggregate);                                                  \
    }                                                                                              \
    template <int ITEMS, class Op>                                                                 \
    __device__ void Name##Scan(T(&input)[ITEMS], T(&output)[ITEMS], T initial, Op op,              \
                               T &aggregate) {                                                     \
        T prefix = scan_threads(input, op, aggregate);                                             \
        finish<INCLUSIVE>(input, output, op, seeded(initial, prefix, op), true);                   \
    }                                                                                              \
    template <int ITEMS, class Op, class = NotValue<Op>>                                           \
    __device__ void Name##Scan(T(&input)[ITEMS], T(&output)[ITEMS], T initial, Op op) {            \
        T aggregate = input[0];                                                                    \
        Name##Scan(input, output, initial, op, aggregate);                                         \
    }                                                                                              \
    template <int ITEMS, class Op, class Callback, class = IsCallback<Callback>>                   \
    __device__ void Name##Scan(T(&input)[ITEMS], T(&output)[ITEMS], Op op, Callback &callback) {   \
        T aggregate = input[0];                                                                    \
        T prefix = scan_threads(input, op, aggregate);                                             \
        finish<INCLUSIVE>(input, output, op, seeded(ask(callback, aggregate), prefix, op), true);  \
    }                                                                                              \
    template <class... Rest> __device__ void Name##Scan(T input, T &output, Rest &&...rest) {      \
        T item[1] = {input};                                                                       \
        Name##Scan(item, item, rest...);                                                           \
        output = item[0];                                                                          \
    }                                                                                              \
    template <class... Rest> __device__ void Name##Sum(T input, T &output, Rest &...rest) {        \
        T item[1] = {input};                                                                       \
        Name##Sum(item, item, rest...);                                                            \
        output = item[0];                                                                          \
    }                                                                                              \
    template <int ITEMS, class Callback, class = IsCallback<Callback>>                             \
    __device__ void Name##Sum(T(&input)[ITEMS], T(&output)[ITEMS], Callback &callback) {           \
        Name##Scan(input, output, Sum(), callback);                                                \
    }                                                                                              \
    template <int ITEMS> __device__ void Name##Sum(T(&input)[ITEMS], T(&output)[ITEMS]) {          \
        T aggregate = input[0];                                                                    \
        Name##Sum(input, output, aggregate);                                                       \
    }

  private:
    template <class Op> using NotValue = std::enable_if_t<!std::is_same<Op, T>::value>;
    template <class Callback>
    using IsCallback = decltype(T(std::declval<Callback &>()(std::declval<T &>())));

  public:
    C2CL_CUB_SCANS(Inclusive, true)
    C2CL_CUB_SCANS(Exclusive, false)
#undef C2CL_CUB_SCANS

    template <int ITEMS>
    __device__ void InclusiveSum(T (&input)[ITEMS], T (&output)[ITEMS], T &aggregate) {
        InclusiveScan(input, output, Sum(), aggregate);
    }
    template <int ITEMS>
    __device__ void ExclusiveSum(T (&input)[ITEMS], T (&output)[ITEMS], T &aggregate) {
        ExclusiveScan(input, output, T{}, Sum(), aggregate);
    }

  private:
    static __device__ int rank() {
        return detail::thread_rank<BLOCK_DIM_X, BLOCK_DIM_Y, BLOCK_DIM_Z>();
    }

    template <int ITEMS, class Op>
    __device__ T scan_threads(T (&input)[ITEMS], Op &op, T &aggregate) {
        T own = detail::reduce_items(input, op);
        T prefix = detail::scan_block(storage, rank(), own, op, aggregate);
        // Programs get away with two raking scans in a row, without the barrier that CUB asks for.
        if (ALGORITHM != BLOCK_SCAN_WARP_SCANS)
            __syncthreads();
        return prefix;
    }

    // The whole first warp calls the callback, and the first thread's answer counts.
    template <class Callback> __device__ T ask(Callback &callback, T aggregate) {
        if (rank() < 32) {
            T seed = callback(aggregate);
            if (rank() == 0)
                storage.seed[0] = seed;
        }
        __syncthreads();
        return storage.seed[0];
    }

    template <class Op> static __device__ T seeded(T seed, T prefix, Op &op) {
        if (rank() > 0)
            seed = op(seed, prefix);
        return seed;
    }

    template <bool INCLUSIVE, int ITEMS, class Op>
    static __device__ void finish(T (&input)[ITEMS], T (&output)[ITEMS], Op &op, T prefix,
                                  bool has_prefix) {
#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            T next = input[i];
            if (i > 0 || has_prefix)
                next = op(prefix, next);
            output[i] = INCLUSIVE ? next : prefix;
            prefix = next;
        }
    }

    TempStorage &storage;
};

CUB_NAMESPACE_END
