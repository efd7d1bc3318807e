// The ways in which threads share a tile, and loads and stores in each. An arrangement maps the
// number of a thread's item to its place in the tile.
#pragma once

#include "lanes.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// A thread's items lie STRIDE apart.
template <int STRIDE> struct Strided {
    int first;
    __device__ int operator()(int item) const { return first + item * STRIDE; }
};

template <int ITEMS> __device__ Strided<1> blocked(int rank) { return {rank * ITEMS}; }
template <int THREADS> __device__ Strided<THREADS> striped(int rank) { return {rank}; }
template <int ITEMS> __device__ Strided<32> warp_striped(int rank) {
    return {(rank & ~31) * ITEMS + (rank & 31)};
}

template <class Places, class Iterator, class T, int ITEMS>
__device__ void load(Places place, Iterator tile, T (&items)[ITEMS]) {
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        items[i] = tile[place(i)];
}

template <class Places, class Iterator, class T, int ITEMS>
__device__ void load(Places place, Iterator tile, T (&items)[ITEMS], int valid) {
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        if (place(i) < valid)
            items[i] = tile[place(i)];
}

template <class Places, class Iterator, class T, int ITEMS, class Default>
__device__ void load(Places place, Iterator tile, T (&items)[ITEMS], int valid, Default otherwise) {
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        items[i] = otherwise;
    detail::load(place, tile, items, valid);
}

template <class Places, class Iterator, class T, int ITEMS>
__device__ void store(Places place, Iterator tile, T (&items)[ITEMS]) {
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        tile[place(i)] = items[i];
}

template <class Places, class Iterator, class T, int ITEMS>
__device__ void store(Places place, Iterator tile, T (&items)[ITEMS], int valid) {
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        if (place(i) < valid)
            tile[place(i)] = items[i];
}

// Whether a thread's consecutive items can move as 16-byte words, if they are aligned.
template <class Iterator, class T, int ITEMS>
using MovesAsWords =
    std::integral_constant<bool, (std::is_same<Iterator, T *>::value ||
                                  std::is_same<Iterator, const T *>::value) &&
                                     std::is_trivial<T>::value && sizeof(T) * ITEMS % 16 == 0>;

template <class Iterator, class T, int ITEMS>
__device__ void load_vectorized(int rank, Iterator tile, T (&items)[ITEMS]) {
    if constexpr (MovesAsWords<Iterator, T, ITEMS>::value) {
        if (reinterpret_cast<size_t>(tile) % 16 == 0) {
            constexpr int WORDS = sizeof(T) * ITEMS / 16;
            uint4 words[WORDS];
            detail::load(blocked<WORDS>(rank), reinterpret_cast<const uint4 *>(tile), words);
            memcpy(items, words, sizeof words);
            return;
        }
    }
    detail::load(blocked<ITEMS>(rank), tile, items);
}

template <class Iterator, class T, int ITEMS>
__device__ void store_vectorized(int rank, Iterator tile, T (&items)[ITEMS]) {
    if constexpr (MovesAsWords<Iterator, T, ITEMS>::value) {
        if (reinterpret_cast<size_t>(tile) % 16 == 0) {
            constexpr int WORDS = sizeof(T) * ITEMS / 16;
            uint4 words[WORDS];
            memcpy(words, items, sizeof words);
            detail::store(blocked<WORDS>(rank), reinterpret_cast<uint4 *>(tile), words);
            return;
        }
    }
    detail::store(blocked<ITEMS>(rank), tile, items);
}

// Shared memory for a tile. Where a thread has 8, 16 or 32 items, a gap after every 32 slots keeps
// the threads of a blocked arrangement in different banks.
template <class T, int THREADS, int ITEMS> struct PaddedTile {
    static constexpr bool PADDED = ITEMS > 4 && PowerOfTwo<ITEMS>::VALUE;
    static constexpr int SIZE = THREADS * ITEMS;

    Slots<T, SIZE + (PADDED ? SIZE / 32 : 0)> slots;
    __device__ T &operator[](int i) { return slots[PADDED ? i + (i >> 5) : i]; }
};

// The places that a caller gives for a scatter. A negative one leaves its item out.
template <class Rank, int ITEMS> struct Ranked {
    Rank (&ranks)[ITEMS];
    __device__ int operator()(int item) const { return ranks[item]; }
};

// Writes each item to to(i), and reads each from from(i).
template <bool GUARDED = false, class Tile, class In, class Out, int ITEMS, class To, class From,
          class Sync>
__device__ void exchange(Tile &tile, const In (&input)[ITEMS], Out (&output)[ITEMS], To to,
                         From from, Sync sync) {
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        if (!GUARDED || to(i) >= 0)
            tile[to(i)] = input[i];
    sync();
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        output[i] = tile[from(i)];
}

} // namespace detail
CUB_NAMESPACE_END
