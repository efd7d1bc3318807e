// The device-wide selection. A first launch counts the chosen items of each chunk, and a second
// one asks again and writes them. A warp's answers are the bits of one word, so an item's place
// follows from a scan over the words.
//
// A test is called as test(item, i). A sink gets sink(item, i, chosen, place), where `place` counts
// the chosen items before i, and at the end sink.done(count).
#pragma once

#include "raking.cuh"
#include "reduce.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class T> struct SelectShape {
    static constexpr int THREADS = 256, ITEMS = items_for(sizeof(T), 64, 16);
    static constexpr int TILE = THREADS * ITEMS, CHUNKS = 2048;
};

template <class Input, class Test, class Sink>
__global__ void __launch_bounds__(256)
    select_chunks(Input input, Test test, Sink sink, Chunks chunks, const unsigned *counts) {
#ifdef __CUDA_ARCH__
    using T = value_t<Input>;
    constexpr int THREADS = SelectShape<T>::THREADS, ITEMS = SelectShape<T>::ITEMS;
    constexpr int TILE = THREADS * ITEMS, WARPS = THREADS / 32, WORDS = TILE / 32;
    __shared__ Rake<Count, THREADS> earlier;
    __shared__ Rake<int, THREADS> rake;
    __shared__ union {
        unsigned short lanes[17][2]; // a bit for each item of a thread
        unsigned pairs[17];
    } answers[WARPS];
    __shared__ uint2 words[WORDS]; // a bit for each lane, and the number of chosen items before

    // It starts with the chunks that the first launch has left in the cache.
    int rank = threadIdx.x, lane = rank & 31, warp = rank >> 5, chunk = gridDim.x - 1 - blockIdx.x;
    Count base = chunks.begin(chunk), end = chunks.end(chunk), own = 0, place;
    for (int i = rank; i < chunk; i += THREADS)
        own += counts[i];
    earlier.counts_before(own, place);

    do {
        int count = int(lesser<Count>(end - base, TILE));
        bool is_full = count == TILE;
        T items[ITEMS];
        unsigned chosen = 0;
        for_items<ITEMS, THREADS>(rank, count, is_full, [&](int i) {
            items[i] = read(input, base + rank + i * THREADS);
            chosen |= unsigned(bool(test(items[i], base + rank + i * THREADS))) << i;
        });

        answers[warp].lanes[lane % 16][lane / 16] = chosen;
        __syncthreads();

        unsigned word = 0;
        if (rank < WORDS) {
            // A word holds the answers of the lanes `other` and `other + 16`.
            const unsigned *pairs = answers[rank % WARPS].pairs;
#pragma unroll
            for (int other = 0; other < 16; other++)
                word |= (pairs[other] >> rank / WARPS & 0x10001) << other;
        }
        int total, before = rake.counts_before(__popc(word), total);
        if (rank < WORDS)
            words[rank] = make_uint2(word, before);
        __syncthreads();

        for_items<ITEMS, THREADS>(rank, count, is_full, [&](int i) {
            uint2 row = words[i * WARPS + warp];
            unsigned in_tile = row.y + __popc(row.x & ((1u << lane) - 1));
            sink(items[i], base + rank + i * THREADS, chosen >> i & 1, place + in_tile);
        });
        place += total;
        base += TILE;
    } while (base < end);
    if (blockIdx.x == 0 && rank == 0)
        sink.done(place);
#endif
}

template <class Input, class Test> struct Answers {
    Input input;
    Test test;

    __device__ unsigned operator()(Count i) {
        value_t<Input> item = input[i];
        return test(item, i) ? 1 : 0;
    }
};

// One block alone never writes ahead of what it has read, so it may select in place.
template <class Input> Chunks select_chunks_of(Count count, bool in_place) {
    using Shape = SelectShape<value_t<Input>>;
    return Chunks(count, Shape::TILE,
                  in_place ? 1 : lesser<Count>(Shape::CHUNKS, count / 2048 + 1));
}

template <class Input, class Test, class Sink>
cudaError_t launch_select(unsigned *counts, Input input, Test test, Sink sink, Chunks chunks,
                          cudaStream_t stream) {
    Launcher launch{stream};
    if (chunks.count > 1) {
        Answers<Input, Test> answers{input, test};
        ToPartials<unsigned> to_counts{counts};
        launch(reduce_chunks<unsigned, Answers<Input, Test>, Sum, ToPartials<unsigned>>,
               chunks.count - 1, 256, answers, Sum(), chunks, to_counts);
    }
    launch(select_chunks<Input, Test, Sink>, chunks.count, 256, input, test, sink, chunks, counts);
    return launch;
}

template <class Input, class Test, class Sink>
cudaError_t select(void *storage, size_t &bytes, Input input, Test test, Sink sink, Count count,
                   cudaStream_t stream, bool in_place = false) {
    Scratch scratch(storage, bytes);
    unsigned *counts = scratch.take<unsigned>(select_chunks_of<Input>(count, false).count - 1);
    if (!scratch.ready())
        return scratch.status();
    return launch_select(counts, input, test, sink, select_chunks_of<Input>(count, in_place),
                         stream);
}

template <class Predicate> struct ItemPasses {
    Predicate predicate;
    template <class T> __device__ bool operator()(T &item, Count) { return bool(predicate(item)); }
};

template <class Flags, class Predicate = CastOp<bool>> struct FlagPasses {
    Flags flags;
    Predicate predicate;
    template <class T> __device__ bool operator()(T &, Count i) {
        return bool(predicate(read(flags, i)));
    }
};

template <class Output, class Total> struct KeepChosen {
    Output output;
    Total total;

    template <class T> __device__ void operator()(T &item, Count, bool chosen, Count place) {
        if (chosen)
            output[place] = item;
    }
    __device__ void done(Count count) { total[0] = count; }
};

} // namespace detail
CUB_NAMESPACE_END
