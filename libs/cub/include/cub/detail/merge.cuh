// Stable merging by many threads. Each finds by a binary search where its part of the output
// starts in the two inputs, and merges that part alone.
#pragma once

#include "../thread/thread_sort.cuh"
#include "lanes.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// How many of the first `taken` items of the merge come from a. key(i) reads both ranges, which
// start at a and b.
template <class Index, class Keys, class Less>
__device__ Index merge_split(Keys &&key, Index a, Index a_count, Index b, Index b_count,
                             Index taken, Less &less) {
    Index low = greater<Index>(taken - b_count, 0), high = lesser(taken, a_count);
    while (low < high) {
        Index middle = low + (high - low) / 2;
        auto from_a = key(a + middle), from_b = key(b + taken - 1 - middle);
        if (less(from_b, from_a))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

template <class Key, int TILE> struct TileKeys {
    Slots<Key, TILE> &tile;
    __device__ Key operator()(int i) { return tile[i]; }
};

// Merges the tile's ranges [a, b) and [b, end). The thread gets the keys that land at `first` and
// after it, short of `end`, and the places that they come from.
template <class Key, int TILE, int ITEMS, class Less>
__device__ void merge_items(Slots<Key, TILE> &tile, int a, int b, int end, int first,
                            Key (&keys)[ITEMS], int (&origins)[ITEMS], Less &less) {
    if (first >= end)
        return;
    int middle = b, taken = first - a;
    int from_a = merge_split(TileKeys<Key, TILE>{tile}, a, b - a, b, end - b, taken, less);
    a += from_a;
    b += taken - from_a;
    Key key_a = tile[lesser(a, end - 1)], key_b = tile[lesser(b, end - 1)];
#pragma unroll
    for (int i = 0; i < ITEMS; i++) {
        if (first + i < end) {
            bool takes_b = b < end && (a >= middle || less(key_b, key_a));
            origins[i] = takes_b ? b++ : a++;
            keys[i] = takes_b ? key_b : key_a;
            Key next = tile[lesser(origins[i] + 1, end - 1)];
            if (takes_b)
                key_b = next;
            else
                key_a = next;
        }
    }
}

template <class Key, class Value, int TILE> union MergeSortStorage {
    Slots<Key, TILE> keys;
    Slots<Value, TILE> values;
};

// Sorts the first `valid` items of THREADS threads, each of which holds consecutive ones.
template <int THREADS, class Key, class Value, int ITEMS, class Less, class Sync>
__device__ void merge_sort_tile(MergeSortStorage<Key, Value, THREADS * ITEMS> &storage, int rank,
                                Key (&keys)[ITEMS], Value (&values)[ITEMS], Less &less, int valid,
                                Sync sync) {
    int first = rank * ITEMS;
    StableOddEvenSort(keys, values, less, valid - first);
    for (int threads = 1; threads < THREADS; threads *= 2) {
        sync();
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            if (first + i < valid)
                storage.keys[first + i] = keys[i];
        sync();

        int a = (rank & -(2 * threads)) * ITEMS, origins[ITEMS];
        int b = lesser(a + threads * ITEMS, valid), end = lesser(b + threads * ITEMS, valid);
        merge_items(storage.keys, a, b, end, first, keys, origins, less);
        if constexpr (!IsNull<Value>::value) {
            sync();
#pragma unroll
            for (int i = 0; i < ITEMS; i++)
                if (first + i < valid)
                    storage.values[first + i] = values[i];
            sync();
#pragma unroll
            for (int i = 0; i < ITEMS; i++)
                if (first + i < valid)
                    values[i] = storage.values[origins[i]];
        }
    }
}

} // namespace detail
CUB_NAMESPACE_END
