// The collectives of warps and blocks against the standard library. Each kernel writes rows of a
// table, with an entry for each thread or item.
#include "../testing.h"

#include <cub/cub.cuh>

constexpr int THREADS = 64, ITEMS = 8, TILE = THREADS * ITEMS, VALID = 301;
constexpr int UNEVEN = 50; // a block of 10 x 5 threads, which ends in a partial warp

struct Running {
    Affine so_far;
    __device__ Affine operator()(Affine tile) {
        Affine before = so_far;
        so_far = Compose()(so_far, tile);
        return before;
    }
};

__global__ void block_sums(const Affine *in, Affine *out) {
    using Reduce = cub::BlockReduce<Affine, 10, cub::BLOCK_REDUCE_RAKING, 5>;
    using Scan = cub::BlockScan<Affine, 10, cub::BLOCK_SCAN_RAKING, 5>;
    __shared__ Scan::TempStorage storage;
    int rank = threadIdx.y * 10 + threadIdx.x;
    Affine items[2] = {in[2 * rank], in[2 * rank + 1]};
    Affine sum = Reduce().Reduce(in[rank], Compose(), 41);
    Running running{{1, 0}};
    Scan(storage).ExclusiveScan(items, items, Compose(), running);
    out[2 * rank] = items[0];
    out[2 * rank + 1] = items[1];
    if (rank == 0) {
        out[2 * UNEVEN] = running.so_far;
        out[2 * UNEVEN + 1] = sum;
    }
}

__global__ void warp_sums(const int *in, int *out) {
    __shared__ cub::WarpReduce<int, 16>::TempStorage reduce[THREADS / 16];
    __shared__ cub::WarpScan<int, 8>::TempStorage scan[THREADS / 8];
    int rank = threadIdx.x, item = in[rank];
    out[rank] = cub::WarpReduce<int, 16>(reduce[rank / 16]).HeadSegmentedSum(item, rank % 5 == 0);
    cub::WarpScan<int, 8>(scan[rank / 8])
        .ExclusiveSum(item, out[THREADS + rank], out[2 * THREADS + rank]);
}

struct Less {
    __device__ bool operator()(int a, int b) const { return a < b; }
};

__global__ void sorts(const int *in, int *out) {
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Radix = cub::BlockRadixSort<int, THREADS, ITEMS, int>;
    using Merge = cub::BlockMergeSort<int, THREADS, ITEMS>;
    __shared__ union {
        Load::TempStorage load;
        Radix::TempStorage radix;
        Merge::TempStorage merge;
    } storage;
    int keys[ITEMS], places[ITEMS];
    Load(storage.load).Load(in, keys);
    cub::LoadDirectBlocked(threadIdx.x, cub::CountingInputIterator<int>(0), places);
    __syncthreads();
    Radix(storage.radix).SortDescendingBlockedToStriped(keys, places);
    cub::StoreDirectStriped<THREADS>(threadIdx.x, out, places);
    __syncthreads();
    cub::LoadDirectBlockedVectorized(threadIdx.x, in, keys);
    Merge(storage.merge).StableSort(keys, Less(), VALID, 1000);
    cub::StoreDirectBlocked(threadIdx.x, out + TILE, keys, VALID);
}

__global__ void neighbours(const int *in, int *out) {
    int items[ITEMS], results[ITEMS], tails[ITEMS];
    cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED>().Load(in, items,
                                                                                          TILE, 0);
    cub::BlockAdjacentDifference<int, THREADS>().SubtractLeft(items, results, cub::Difference());
    cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_TRANSPOSE>().Store(out, results);
    __shared__ cub::BlockDiscontinuity<int, THREADS>::TempStorage edges;
    cub::BlockDiscontinuity<int, THREADS>(edges).FlagHeadsAndTails(results, tails, items, Less());
    cub::StoreDirectBlocked(threadIdx.x, out + TILE, results);
    cub::StoreDirectBlocked(threadIdx.x, out + 2 * TILE, tails);
    cub::BlockShuffle<int, THREADS>().Rotate(items[0], out[3 * TILE + threadIdx.x], 5);
    cub::BlockHistogram<int, THREADS, ITEMS, 100>().Histogram(items, out + 4 * TILE);
}

// The run of thread t has the value t and the length t % 4 + 1.
__global__ void decode(int *out) {
    using Decode = cub::BlockRunLengthDecode<int, THREADS, 1, 1>;
    __shared__ Decode::TempStorage storage;
    int values[1] = {int(threadIdx.x)}, item[1];
    unsigned lengths[1] = {threadIdx.x % 4 + 1}, total;
    Decode(storage, values, lengths, total).RunLengthDecode(item, 7);
    out[threadIdx.x] = item[0];
    out[THREADS + threadIdx.x] = total;
}

static std::vector<int> part(const Array<int> &table, int first, int count) {
    auto all = table.all();
    return {all.begin() + first, all.begin() + first + count};
}

static void check_sums(const std::vector<int> &items, Array<int> &in, Array<int> &out) {
    auto functions = random_functions(2 * UNEVEN);
    Array<Affine> maps(functions), composed(2 * UNEVEN + 2);
    block_sums<<<1, dim3(10, 5)>>>(maps.data, composed.data);
    std::vector<Affine> expected{{1, 0}};
    for (Affine function : functions)
        expected.push_back(Compose()(expected.back(), function));
    expected.push_back(expected[41]);
    EXPECT(composed.all() == expected);

    warp_sums<<<1, THREADS>>>(in.data, out.data);
    auto got = out.all();
    auto sum = [&](int first, int last) { return std::accumulate(&items[first], &items[last], 0); };
    for (int i = 0; i < THREADS; i++) {
        if (i % 5 == 0)
            EXPECT(got[i] == sum(i, std::min(i + 5, i / 16 * 16 + 16)));
        EXPECT(got[THREADS + i] == sum(i / 8 * 8, i));
        EXPECT(got[2 * THREADS + i] == sum(i / 8 * 8, i / 8 * 8 + 8));
    }
}

int main() {
    auto items = random_below(TILE, 100);
    Array<int> in(items), out(5 * TILE);
    check_sums(items, in, out);

    sorts<<<1, THREADS>>>(in.data, out.data);
    auto order = indices(TILE), sorted = part(in, 0, VALID);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return items[a] > items[b]; });
    std::sort(sorted.begin(), sorted.end());
    EXPECT(part(out, 0, TILE) == order);
    EXPECT(part(out, TILE, VALID) == sorted);

    neighbours<<<1, THREADS>>>(in.data, out.data);
    auto got = out.all();
    for (int i = 0; i < TILE; i++) {
        EXPECT(got[i] == items[i] - (i ? items[i - 1] : 0));
        EXPECT(got[TILE + i] == (i == 0 || items[i - 1] < items[i]));
        EXPECT(got[2 * TILE + i] == (i == TILE - 1 || items[i] < items[i + 1]));
    }
    for (int i = 0; i < THREADS; i++)
        EXPECT(got[3 * TILE + i] == items[(i + 5) % THREADS * ITEMS]);
    for (int bin = 0; bin < 100; bin++)
        EXPECT(got[4 * TILE + bin] == std::count(items.begin(), items.end(), bin));

    decode<<<1, THREADS>>>(out.data);
    std::vector<int> decoded;
    for (int run = 0; run < THREADS; run++)
        decoded.insert(decoded.end(), run % 4 + 1, run);
    EXPECT(part(out, 0, THREADS) == std::vector<int>(&decoded[7], &decoded[7 + THREADS]));
    EXPECT(out.all()[THREADS] == int(decoded.size()));
    return report();
}
