// The device-wide merge, and the merge sort: it sorts tiles, and then merges pairs of ever longer
// runs, to and fro between the caller's arrays and temporary ones.
//
// The kernels read and write through "places", with key(i), value(i), set_key(i, key) and
// set_value(i, value). The two inputs of a merge are neighbouring ranges of one place.
#pragma once

#include "launch.cuh"
#include "merge.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Key> struct MergeShape {
    static constexpr int THREADS = threads_for(sizeof(Key));
    static constexpr int ITEMS = odd(items_for(sizeof(Key), 60, 7)), TILE = THREADS * ITEMS;
};

template <class Keys, class Values> struct IteratorPlace {
    using Key = value_t<Keys>;
    using Value = value_t<Values>;

    Keys keys;
    Values values;

    __device__ Key key(Count i) { return keys[i]; }
    __device__ Value value(Count i) { return values[i]; }
};

template <class Keys, class Values> struct OutputPlace {
    Keys keys;
    Values values;

    template <class Key> __device__ void set_key(Count i, const Key &key) { keys[i] = key; }
    template <class Value> __device__ void set_value(Count i, const Value &value) {
        values[i] = value;
    }
};

// The caller's arrays or the temporary ones. Choosing at run time halves the number of kernels.
template <class Keys, class Values> struct EitherPlace {
    using Key = value_t<Keys>;
    using Value = value_t<Values>;

    Keys keys;
    Values values;
    Key *spare_keys;
    Value *spare_values;
    int spare;

    __device__ Key key(Count i) { return spare ? spare_keys[i] : read(keys, i); }
    __device__ Value value(Count i) { return spare ? spare_values[i] : read(values, i); }
    __device__ void set_key(Count i, const Key &key) {
        if (spare)
            spare_keys[i] = key;
        else
            keys[i] = key;
    }
    __device__ void set_value(Count i, const Value &value) {
        if (spare)
            spare_values[i] = value;
        else
            values[i] = value;
    }
};

template <class Place> struct KeysOf {
    Place &place;
    __device__ typename Place::Key operator()(Count i) { return place.key(i); }
};

template <class From, class To, class Less>
__global__ void __launch_bounds__(256) sort_tiles(From from, To to, Count items, Less less) {
#ifdef __CUDA_ARCH__
    using Key = typename From::Key;
    using Value = typename From::Value;
    using Origin = std::conditional_t<IsNull<Value>::value, NullType, int>;
    constexpr int THREADS = MergeShape<Key>::THREADS, ITEMS = MergeShape<Key>::ITEMS;
    __shared__ MergeSortStorage<Key, Origin, THREADS * ITEMS> storage;

    Count base = Count(blockIdx.x) * (THREADS * ITEMS);
    int count = int(lesser<Count>(items - base, THREADS * ITEMS)), first = threadIdx.x * ITEMS;
    Key keys[ITEMS];
    Origin origins[ITEMS];
#pragma unroll
    for (int i = 0; i < ITEMS; i++) {
        origins[i] = first + i;
        if (first + i < count)
            keys[i] = from.key(base + first + i);
    }
    merge_sort_tile<THREADS>(storage, threadIdx.x, keys, origins, less, count, SyncBlock());

    if constexpr (!IsNull<Value>::value) {
        Value values[ITEMS];
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            if (first + i < count)
                values[i] = from.value(base + origins[i]);
        __syncthreads(); // the two places may be the same
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            if (first + i < count)
                to.set_value(base + first + i, values[i]);
    }
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        if (first + i < count)
            to.set_key(base + first + i, keys[i]);
#endif
}

// The two runs [a, b) and [b, end) that an index of the output belongs to.
struct RunPair {
    Count a, b, end;
};

// Pairs of runs follow each other, each of `pair` items, of which the first run has `first`.
struct Runs {
    Count items, first, pair;

    __device__ RunPair at(Count i) const {
        Count a = i / pair * pair;
        return {a, lesser(a + first, items), lesser(a + pair, items)};
    }
};

// Finds where each tile of the output starts in its first run.
template <class From, class Less>
__global__ void __launch_bounds__(256) split_runs(From from, Runs runs, Count *splits, Less less) {
#ifdef __CUDA_ARCH__
    Count tile = Count(blockIdx.x) * blockDim.x + threadIdx.x;
    Count base = tile * MergeShape<typename From::Key>::TILE;
    if (base < runs.items) {
        RunPair run = runs.at(base);
        splits[tile] = run.a + merge_split(KeysOf<From>{from}, run.a, run.b - run.a, run.b,
                                           run.end - run.b, base - run.a, less);
    }
#endif
}

template <class From, class To, class Less>
__global__ void __launch_bounds__(256)
    merge_tiles(From from, To to, Runs runs, const Count *splits, Less less) {
#ifdef __CUDA_ARCH__
    using Key = typename From::Key;
    constexpr int THREADS = MergeShape<Key>::THREADS, ITEMS = MergeShape<Key>::ITEMS;
    constexpr int TILE = THREADS * ITEMS;
    __shared__ Slots<Key, TILE> tile;
    __shared__ short order[TILE];

    Count base = Count(blockIdx.x) * TILE;
    RunPair run = runs.at(base);
    int count = int(lesser<Count>(run.end - base, TILE)), first = threadIdx.x * ITEMS;
    Count a = splits[blockIdx.x], b = run.b + (base - a);
    Count a_end = base + TILE < run.end ? splits[blockIdx.x + 1] : run.b;
    // Keys without a strict order, such as NaNs, must not lead outside the runs.
    int from_a = int(greater<Count>(lesser<Count>(a_end - a, count), 0));
#pragma unroll
    for (int item = 0; item < ITEMS; item++) {
        int i = item * THREADS + threadIdx.x;
        if (i < count)
            tile[i] = from.key(i < from_a ? a + i : b + (i - from_a));
    }
    __syncthreads();

    Key keys[ITEMS];
    int origins[ITEMS];
    merge_items(tile, 0, from_a, count, first, keys, origins, less);
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        if (first + i < count)
            order[first + i] = origins[i];
    __syncthreads();

    for (int i = threadIdx.x; i < count; i += THREADS) {
        int origin = order[i];
        to.set_key(base + i, tile[origin]);
        if constexpr (!IsNull<typename From::Value>::value)
            to.set_value(base + i,
                         from.value(origin < from_a ? a + origin : b + (origin - from_a)));
    }
#endif
}

template <class Key> Count merge_tiles_of(Count items) {
    return DivideAndRoundUp(items, int(MergeShape<Key>::TILE));
}

template <class From, class To, class Less>
cudaError_t merge_runs(From from, To to, Runs runs, Count *splits, Less less, cudaStream_t stream) {
    using Key = typename From::Key;
    unsigned tiles = merge_tiles_of<Key>(runs.items);
    Launcher launch{stream};
    launch(split_runs<From, Less>, DivideAndRoundUp(tiles, 64), 64, from, runs, splits, less);
    launch(merge_tiles<From, To, Less>, tiles, MergeShape<Key>::THREADS, from, to, runs, splits,
           less);
    return launch;
}

template <class KeysIn, class ValuesIn, class Keys, class Values, class Less>
cudaError_t merge_sort(void *storage, size_t &bytes, KeysIn keys_in, ValuesIn values_in, Keys keys,
                       Values values, Count count, Less less, cudaStream_t stream) {
    using Place = EitherPlace<Keys, Values>;
    using Key = typename Place::Key;
    using Value = typename Place::Value;
    using Shape = MergeShape<Key>;
    static_assert(MergeShape<value_t<KeysIn>>::TILE == Shape::TILE, "the keys' types differ");
    int passes = 0;
    while (Count(Shape::TILE) << passes < count)
        passes++;
    Count tiles = merge_tiles_of<Key>(count);
    Scratch scratch(storage, bytes);
    Key *spare_keys = scratch.take<Key>(passes ? count : 0);
    Value *spare_values = scratch.take<Value>(passes && !IsNull<Value>::value ? count : 0);
    Count *splits = scratch.take<Count>(passes ? tiles : 0);
    if (!scratch.ready())
        return scratch.status();
    if (count <= 0)
        return cudaSuccess;

    IteratorPlace<KeysIn, ValuesIn> input{keys_in, values_in};
    Place from{keys, values, spare_keys, spare_values, passes % 2}, to = from;
    cudaError_t error = Launcher{stream}(sort_tiles<decltype(input), Place, Less>, unsigned(tiles),
                                         Shape::THREADS, input, to, count, less);
    for (Count run = Shape::TILE; run < count && error == cudaSuccess; run *= 2) {
        from.spare = to.spare;
        to.spare = !from.spare;
        error = merge_runs(from, to, Runs{count, run, 2 * run}, splits, less, stream);
    }
    return error;
}

} // namespace detail
CUB_NAMESPACE_END
