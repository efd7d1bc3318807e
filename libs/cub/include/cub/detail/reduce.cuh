// Reduces each chunk of a source with a commutative operator.
#pragma once

#include "../block/block_reduce.cuh"
#include "launch.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T> struct ReduceShape {
    static constexpr int THREADS = 256, ITEMS = items_for(sizeof(T), 64, 16);
    static constexpr int TILE = THREADS * ITEMS, CHUNKS = 2048;
};

// The first thread gets the reduction of a range that is not empty.
template <class T, class Source, class Op>
__device__ T reduce_range(Source &source, Op &op, Count begin, Count end) {
    constexpr int THREADS = ReduceShape<T>::THREADS, ITEMS = ReduceShape<T>::ITEMS;
    using Reduce = BlockReduce<T, THREADS>;
    __shared__ typename Reduce::TempStorage storage;

    Count i = begin + threadIdx.x;
    T sum{};
    if (i < end)
        sum = source(i);
    if (i + (ITEMS - 1) * THREADS < end) {
        // Whole tiles are unrolled, so that their loads are under way together.
#pragma unroll
        for (int item = 1; item < ITEMS; item++)
            sum = op(sum, source(i + item * THREADS));
        for (i += ITEMS * THREADS; i + (ITEMS - 1) * THREADS < end; i += ITEMS * THREADS) {
#pragma unroll
            for (int item = 0; item < ITEMS; item++)
                sum = op(sum, source(i + item * THREADS));
        }
    } else {
        i += THREADS;
    }
    for (; i < end; i += THREADS)
        sum = op(sum, source(i));
    return Reduce(storage).Reduce(sum, op, int(lesser<Count>(end - begin, THREADS)));
}

template <class T, class Source, class Op, class Sink>
__global__ void __launch_bounds__(256)
    reduce_chunks(Source source, Op op, Chunks chunks, Sink sink) {
#ifdef __CUDA_ARCH__
    T sum = reduce_range<T>(source, op, chunks.begin(blockIdx.x), chunks.end(blockIdx.x));
    if (threadIdx.x == 0)
        sink(sum, chunks.items > 0, op);
#endif
}

template <class T> struct ToPartials {
    T *partials;
    template <class Op> __device__ void operator()(T &sum, bool, Op &) {
        partials[blockIdx.x] = sum;
    }
};

// A grid of one block has the whole result, which goes to `result`.
template <class T, class Result> struct ToPartialsOrResult {
    T *partials;
    Result result;

    template <class Op> __device__ void operator()(T &sum, bool any, Op &op) {
        if (gridDim.x > 1)
            partials[blockIdx.x] = sum;
        else
            result(0, sum, any, op);
    }
};

template <class T, class Source, class Op, class Result>
cudaError_t reduce(void *storage, size_t &bytes, Source source, Count count, Op op, Result result,
                   cudaStream_t stream) {
    using Shape = ReduceShape<T>;
    using Sink = ToPartialsOrResult<T, Result>;
    Chunks chunks(count, greater<int>(Shape::TILE, 4096), Shape::CHUNKS);
    Scratch scratch(storage, bytes);
    T *partials = scratch.take<T>(chunks.count > 1 ? chunks.count : 0);
    if (!scratch.ready())
        return scratch.status();

    Launcher launch{stream};
    Sink sink{partials, result};
    launch(reduce_chunks<T, Source, Op, Sink>, chunks.count, Shape::THREADS, source, op, chunks,
           sink);
    if (chunks.count > 1) {
        Items<T *> sums{partials};
        Chunks all(chunks.count, Shape::TILE, 1);
        launch(reduce_chunks<T, Items<T *>, Op, Sink>, 1, Shape::THREADS, sums, op, all, sink);
    }
    return launch;
}

// Writes a reduction that starts from an initial value.
template <class Output, class Initial> struct WithInitial {
    Output output;
    Initial initial;

    template <class T, class Op> __device__ void operator()(Count i, T &sum, bool any, Op &op) {
        if (any)
            output[i] = static_cast<T>(op(initial, sum));
        else
            output[i] = initial;
    }
};

// Pairs each item with its index.
template <class Iterator> struct Indexed {
    using Pair = KeyValuePair<Count, value_t<Iterator>>;

    Iterator items;
    Count first;
    __device__ Pair operator()(Count i) { return Pair(i - first, read(items, i)); }
};

// Writes an extremum with its index as a pair. An empty range gives the index 1.
template <class Output, class T> struct ToPair {
    Output output;
    T if_empty;

    template <class Op>
    __device__ void operator()(Count i, KeyValuePair<Count, T> &best, bool any, Op &) {
        using Pair = value_or_t<Output, KeyValuePair<int, T>>;
        Pair pair;
        pair.key = any ? best.key : 1;
        pair.value = any ? best.value : if_empty;
        output[i] = pair;
    }
};

} // namespace detail
CUB_NAMESPACE_END
