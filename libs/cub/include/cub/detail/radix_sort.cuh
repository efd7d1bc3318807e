// The device-wide radix sort, 8 bits in a pass. A pass counts the digits of each chunk, scans the
// counts of each digit over the chunks, and scatters the chunks tile by tile.
//
// A tile is ranked by teams of 16 threads, each of which takes its consecutive keys 16 at a time.
// A team has a word for each digit. Its upper half counts the team's earlier keys with that digit,
// and in its lower half the threads that now hold the digit set their bits.
#pragma once

#include "launch.cuh"
#include "radix.cuh"
#include "raking.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// A block has a thread for each value of a digit.
constexpr int DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, TEAM = 16, TEAMS = DIGITS / TEAM;
constexpr int RADIX_CHUNKS = 2048;

template <class Key, class Value> struct RadixShape {
    // Larger values go straight to their places.
    static constexpr bool STAGES_VALUES = !IsNull<Value>::value && sizeof(Value) <= 16;
    using Staged = std::conditional_t<STAGES_VALUES, Value, char>;
    static constexpr int ITEMS = IsNull<Value>::value
                                     ? items_for(sizeof(Key), 96, 24)
                                     : items_for(greater(sizeof(Key), sizeof(Staged)), 64, 16);
    static constexpr int TILE = DIGITS * ITEMS;

    struct Storage {
        union {
            unsigned words[TEAMS][DIGITS];
            Slots<Key, TILE> keys;
            Slots<Staged, TILE> values;
        };
        Count shifts[DIGITS]; // from a place in the sorted tile to the place in the output
        Rake<unsigned, DIGITS> rake;
    };
};

template <class Key, class Value> struct SortArrays {
    Key *keys;
    Value *values;
};

// Each thread gets the number of keys in the range that have its digit.
template <class Key, class Decomposer>
__device__ Count count_range(const Key *keys, Count begin, Count end, Digit<Decomposer> &digit) {
    constexpr int ITEMS = items_for(sizeof(Key), 64, 16), COPIES = 4;
    __shared__ unsigned counts[DIGITS][COPIES];
    for (int copy = 0; copy < COPIES; copy++)
        counts[threadIdx.x][copy] = 0;
    __syncthreads();

    Count i = begin + threadIdx.x;
    for (; i + (ITEMS - 1) * DIGITS < end; i += ITEMS * DIGITS) {
        unsigned digits[ITEMS];
#pragma unroll
        for (int item = 0; item < ITEMS; item++)
            digits[item] = digit(keys[i + item * DIGITS]);
#pragma unroll
        for (int item = 0; item < ITEMS; item++)
            atomicAdd(&counts[digits[item]][threadIdx.x % COPIES], 1u);
    }
    for (; i < end; i += DIGITS)
        atomicAdd(&counts[digit(keys[i])][threadIdx.x % COPIES], 1u);
    __syncthreads();

    Count count = 0;
    for (int copy = 0; copy < COPIES; copy++)
        count += counts[threadIdx.x][copy];
    return count;
}

// The sum of the earlier threads' counts.
__device__ inline Count counts_before(Count count, Count &total) {
    __shared__ Rake<Count, DIGITS> rake;
    return rake.counts_before(count, total);
}

// `next` is the place in the output for the range's first key with this thread's digit.
template <class Key, class Value, class Decomposer>
__device__ void scatter_range(SortArrays<Key, Value> from, SortArrays<Key, Value> to, Count begin,
                              Count end, Count next, Digit<Decomposer> &digit) {
    using Shape = RadixShape<Key, Value>;
    constexpr int ITEMS = Shape::ITEMS, TILE = Shape::TILE;
    __shared__ typename Shape::Storage storage;
    unsigned rank = threadIdx.x, team = rank / TEAM, own_bit = 1u << rank % TEAM;
    int first = team * (TEAM * ITEMS) + rank % TEAM;

    Count base = begin;
    do {
        int count = int(lesser<Count>(end - base, TILE));
        bool is_full = count == TILE;
        // What a last tile lacks gets the highest digit, and so stays at the end.
        Key keys[ITEMS];
        unsigned places[ITEMS]; // the digit, then that above the place in the team, then the place
#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            keys[i] = Key();
            places[i] = DIGITS - 1;
        }
        const Key *own_keys = from.keys + base + first;
        for_items<ITEMS, TEAM>(first, count, is_full, [&](int i) {
            keys[i] = own_keys[i * TEAM];
            places[i] = digit(keys[i]);
        });
#pragma unroll
        for (int other = 0; other < TEAMS; other++)
            storage.words[other][rank] = 0;
        __syncthreads();

#pragma unroll
        for (int i = 0; i < ITEMS; i++) {
            unsigned own = places[i];
            unsigned *word = &storage.words[team][own];
            atomicOr(word, own_bit);
            __syncwarp();
            unsigned seen = *word, place = (seen >> 16) + __popc(seen & (own_bit - 1));
            __syncwarp();
            if ((seen & 0xFFFF) < 2 * own_bit)
                *word = (place + 1) << 16;
            __syncwarp();
            places[i] = own << 16 | place;
        }
        __syncthreads();

        unsigned with_digit = 0, all;
#pragma unroll
        for (int other = 0; other < TEAMS; other++)
            with_digit += storage.words[other][rank] >> 16;
        unsigned start = storage.rake.counts_before(with_digit, all);
        storage.shifts[rank] = next - start;
        next += with_digit;
#pragma unroll
        for (int other = 0; other < TEAMS; other++) {
            unsigned in_team = storage.words[other][rank] >> 16;
            storage.words[other][rank] = start;
            start += in_team;
        }
        __syncthreads();

#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            places[i] = storage.words[team][places[i] >> 16] + (places[i] & 0xFFFF);
        __syncthreads();
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            storage.keys[places[i]] = keys[i];
        if constexpr (!Shape::STAGES_VALUES && !IsNull<Value>::value) {
            for (int i = 0; i < ITEMS && first + i * TEAM < count; i++)
                to.values[storage.shifts[digit(keys[i])] + places[i]] =
                    from.values[base + first + i * TEAM];
        }
        __syncthreads();

        unsigned digits[ITEMS];
        for_items<ITEMS, DIGITS>(rank, count, is_full, [&](int i) {
            Key key = storage.keys[i * DIGITS + rank];
            digits[i] = digit(key);
            (to.keys + rank + storage.shifts[digits[i]])[i * DIGITS] = key;
        });
        if constexpr (Shape::STAGES_VALUES) {
            __syncthreads();
            for_items<ITEMS, TEAM>(first, count, is_full, [&](int i) {
                storage.values[places[i]] = from.values[base + first + i * TEAM];
            });
            __syncthreads();
            for_items<ITEMS, DIGITS>(rank, count, is_full, [&](int i) {
                (to.values + rank + storage.shifts[digits[i]])[i * DIGITS] =
                    storage.values[i * DIGITS + rank];
            });
        }
        __syncthreads();
        base += TILE;
    } while (base < end);
}

// The table has a row for each digit: the chunks' counts, and then their sum.
template <class Key, class Decomposer>
__global__ void __launch_bounds__(256)
    count_digits(const Key *keys, Chunks chunks, Digit<Decomposer> digit, Count *table) {
#ifdef __CUDA_ARCH__
    int chunk = blockIdx.x;
    Count count = count_range(keys, chunks.begin(chunk), chunks.end(chunk), digit);
    table[threadIdx.x * (chunks.count + 1) + chunk] = count;
#endif
}

// Replaces each count by the sum of those before it in its row.
template <class T> __global__ void __launch_bounds__(256) scan_digit_counts(T *table, int chunks) {
#ifdef __CUDA_ARCH__
    T *row = table + blockIdx.x * (chunks + 1);
    int each = (chunks + DIGITS - 1) / DIGITS;
    int first = threadIdx.x * each, last = lesser(first + each, chunks);
    T sum = 0, total;
    for (int i = first; i < last; i++)
        sum += row[i];
    sum = counts_before(sum, total);
    for (int i = first; i < last; i++) {
        T count = row[i];
        row[i] = sum;
        sum += count;
    }
    if (threadIdx.x == 0)
        row[chunks] = total;
#endif
}

template <class Key, class Value, class Decomposer>
__global__ void __launch_bounds__(256, 3)
    scatter_digits(SortArrays<Key, Value> from, SortArrays<Key, Value> to, Chunks chunks,
                   Digit<Decomposer> digit, const Count *table) {
#ifdef __CUDA_ARCH__
    // It starts with the chunks that the count has left in the cache.
    int chunk = gridDim.x - 1 - blockIdx.x;
    const Count *row = table + threadIdx.x * (chunks.count + 1);
    Count total, next = counts_before(row[chunks.count], total) + row[chunk];
    scatter_range(from, to, chunks.begin(chunk), chunks.end(chunk), next, digit);
#endif
}

// The arrays that the passes of a sort go through.
template <class Key, class Value> class RadixPasses {
  public:
    using Arrays = SortArrays<Key, Value>;

    // Without `overwrite`, the input stays as it is and the result is in the alternate buffers.
    RadixPasses(DoubleBuffer<Key> &keys, DoubleBuffer<Value> &values, bool overwrite, Count items,
                int begin_bit, int end_bit, Scratch &scratch)
        : keys(keys), values(values), overwrite(overwrite), begin_bit(begin_bit), end_bit(end_bit),
          count(greater(DivideAndRoundUp(end_bit - begin_bit, DIGIT_BITS), overwrite ? 0 : 1)),
          input{keys.Current(), values.Current()}, output{keys.Alternate(), values.Alternate()},
          spare(input) {
        if (!overwrite) {
            spare.keys = scratch.take<Key>(count > 1 ? items : 0);
            spare.values = scratch.take<Value>(count > 1 && !IsNull<Value>::value ? items : 0);
        }
    }

    // Calls pass(from, to, digit) for each digit.
    template <class Decomposer, class Pass>
    cudaError_t run(Decomposer decomposer, bool descending, Pass pass) {
        Arrays from = input;
        for (int i = 0; i < count; i++) {
            int bit = begin_bit + i * DIGIT_BITS, width = lesser(end_bit - bit, DIGIT_BITS);
            Arrays to = (overwrite ? i : count - 1 - i) % 2 == 0 ? output : spare;
            // A pass of no bits is a copy.
            Digit<Decomposer> digit(decomposer, width > 0 ? bit : 0, greater(width, 0), descending);
            if (cudaError_t error = pass(from, to, digit))
                return error;
            from = to;
        }
        keys.selector ^= count % 2;
        values.selector ^= count % 2;
        return cudaSuccess;
    }

  private:
    DoubleBuffer<Key> &keys;
    DoubleBuffer<Value> &values;
    bool overwrite;
    int begin_bit, end_bit, count;
    Arrays input, output, spare;
};

template <class Key, class Value, class Decomposer> struct RadixPass {
    Chunks chunks;
    Count *table;
    cudaStream_t stream;

    cudaError_t operator()(SortArrays<Key, Value> from, SortArrays<Key, Value> to,
                           Digit<Decomposer> digit) const {
        Launcher launch{stream};
        launch(count_digits<Key, Decomposer>, chunks.count, DIGITS, from.keys, chunks, digit,
               table);
        launch(scan_digit_counts<Count>, DIGITS, DIGITS, table, chunks.count);
        return launch(scatter_digits<Key, Value, Decomposer>, chunks.count, DIGITS, from, to,
                      chunks, digit, table);
    }
};

template <class Key, class Value, class Decomposer>
cudaError_t radix_sort(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,
                       DoubleBuffer<Value> &values, bool overwrite, Count count,
                       Decomposer decomposer, int begin_bit, int end_bit, bool descending,
                       cudaStream_t stream) {
    // Where the table is all the storage, it is kept to an eighth of a byte for each key.
    Count most = lesser<Count>(RADIX_CHUNKS, count / (overwrite ? 16384 : 2048));
    Chunks chunks(count, RadixShape<Key, Value>::TILE, most);
    Scratch scratch(storage, bytes);
    RadixPasses<Key, Value> passes(keys, values, overwrite, count, begin_bit, end_bit, scratch);
    Count *table = scratch.take<Count>(count > 0 ? DIGITS * (chunks.count + 1) : 0);
    if (!scratch.ready())
        return scratch.status();
    if (count <= 0)
        return cudaSuccess;
    return passes.run(decomposer, descending,
                      RadixPass<Key, Value, Decomposer>{chunks, table, stream});
}

} // namespace detail
CUB_NAMESPACE_END
