// The device-wide scan. A first launch reduces each chunk. In the second, a block reduces the sums
// of the chunks before its own, and then scans its tiles in turn.
//
// A job says what is scanned:
//   Sum                        the type that is accumulated
//   load(i), op                an item, and the operator
//   finish(i, before, through) the result at i, from the sums without and with the item; `before`
//                              means nothing at 0
//   store(i, result)           called after the whole tile is loaded, so a scan may be in place
#pragma once

#include "raking.cuh"
#include "reduce.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T> struct ScanShape {
    static constexpr int THREADS = threads_for(sizeof(T));
    static constexpr int ITEMS = odd(items_for(sizeof(T), 72, 15));
    static constexpr int TILE = THREADS * ITEMS, CHUNKS = 2048;
};

// Without `write`, it leaves the sum of each chunk in `partials`.
template <class Job>
__global__ void __launch_bounds__(256)
    scan_chunks(Job job, Chunks chunks, typename Job::Sum *partials, bool write) {
#ifdef __CUDA_ARCH__
    using T = typename Job::Sum;
    constexpr int THREADS = ScanShape<T>::THREADS, ITEMS = ScanShape<T>::ITEMS;
    constexpr int TILE = THREADS * ITEMS;
    __shared__ Rake<T, THREADS> rake;
    __shared__ Slots<T, TILE> tile;

    // The second launch starts with the chunks that the first has left in the cache.
    int rank = threadIdx.x, chunk = write ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
    Count base = chunks.begin(chunk), end = chunks.end(chunk);
    bool has_carry = write && chunk > 0;
    int earlier = write ? chunk : 0, each = earlier / THREADS + 1;
    T own{}, carry{};
    for (int i = rank * each; i < lesser((rank + 1) * each, earlier); i++)
        own = i > rank * each ? T(job.op(own, partials[i])) : partials[i];
    rake.scan(own, job.op, carry, greater((earlier + each - 1) / each, 1));

    do {
        int count = int(lesser<Count>(end - base, TILE)), first = rank * ITEMS;
        bool is_full = count == TILE;
        T items[ITEMS];
        for_items<ITEMS, THREADS>(rank, count, is_full,
                                  [&](int i) { items[i] = job.load(base + rank + i * THREADS); });
        for_items<ITEMS, THREADS>(rank, count, is_full,
                                  [&](int i) { tile[i * THREADS + rank] = items[i]; });
        __syncthreads();

        T sum = tile[lesser(first, count - 1)], total = sum;
        items[0] = sum;
        for_items<ITEMS - 1, 1>(first + 1, count, is_full, [&](int i) {
            items[i + 1] = tile[first + i + 1];
            sum = job.op(sum, items[i + 1]);
        });
        T before = rake.scan(sum, job.op, total, (count + ITEMS - 1) / ITEMS);
        if (has_carry && first < count)
            before = rank > 0 ? T(job.op(carry, before)) : carry;
        if (write)
            for_items<ITEMS, 1>(first, count, is_full, [&](int i) {
                T through = items[i];
                if (i > 0 || rank > 0 || has_carry)
                    through = job.op(before, through);
                tile[first + i] = job.finish(base + first + i, before, through);
                before = through;
            });
        carry = has_carry ? T(job.op(carry, total)) : total;
        has_carry = true;
        __syncthreads();

        if (write)
            for_items<ITEMS, THREADS>(rank, count, is_full, [&](int i) {
                job.store(base + rank + i * THREADS, tile[i * THREADS + rank]);
            });
        base += TILE;
    } while (base < end);
    if (!write && rank == 0)
        partials[chunk] = carry;
#endif
}

template <class Job> struct LoadsOf {
    Job job;
    __device__ typename Job::Sum operator()(Count i) { return job.load(i); }
};

template <class Job>
cudaError_t scan(void *storage, size_t &bytes, Job job, Count count, cudaStream_t stream) {
    using T = typename Job::Sum;
    using Shape = ScanShape<T>;
    Chunks chunks(count, Shape::TILE, lesser<Count>(Shape::CHUNKS, count / 3000 + 1));
    Scratch scratch(storage, bytes);
    T *partials = scratch.take<T>(chunks.count - 1);
    if (!scratch.ready())
        return scratch.status();
    if (count <= 0)
        return cudaSuccess;

    Launcher launch{stream};
    // No chunk needs the sum of the last.
    int earlier = chunks.count - 1;
    if (earlier > 0) {
        if constexpr (IsSum<decltype(job.op), T>::value) {
            LoadsOf<Job> source{job};
            ToPartials<T> sink{partials};
            launch(reduce_chunks<T, LoadsOf<Job>, Sum, ToPartials<T>>, earlier, 256, source, Sum(),
                   chunks, sink);
        } else {
            launch(scan_chunks<Job>, earlier, Shape::THREADS, job, chunks, partials, false);
        }
    }
    launch(scan_chunks<Job>, chunks.count, Shape::THREADS, job, chunks, partials, true);
    return launch;
}

template <class Initial> struct InitialValue { using Type = Initial; };
template <class T, class Iterator> struct InitialValue<FutureValue<T, Iterator>> {
    using Type = T;
};

// NullType stands for no initial value.
template <bool INCLUSIVE, class T, class Input, class Output, class Op, class Initial>
struct PlainScan {
    using Sum = T;

    Input input;
    Output output;
    Op op;
    Initial initial;

    __device__ T start() { return static_cast<typename InitialValue<Initial>::Type>(initial); }
    __device__ T load(Count i) { return static_cast<T>(read(input, i)); }
    __device__ T finish(Count i, T &before, T &through) {
        if constexpr (IsNull<Initial>::value) {
            return through;
        } else {
            T first = start();
            return INCLUSIVE ? T(op(first, through)) : i > 0 ? T(op(first, before)) : first;
        }
    }
    __device__ void store(Count i, T result) { output[i] = result; }
};

} // namespace detail
CUB_NAMESPACE_END
