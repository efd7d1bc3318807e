// CUB's collectives and device-wide algorithms on 2^26 items, or on 2^N with the argument N. It
// builds with nvcc, against NVIDIA's CUB, and with cuda2cl. Every result is checked.
#include "timing.h"

#include <cub/cub.cuh>

#include <numeric>
#include <vector>

constexpr int THREADS = 256, ITEMS = 4, TILE = THREADS * ITEMS;

using Load = cub::BlockLoad<unsigned, THREADS, ITEMS, cub::BLOCK_LOAD_VECTORIZE>;
using Store = cub::BlockStore<unsigned, THREADS, ITEMS, cub::BLOCK_STORE_VECTORIZE>;

__global__ void block_reduce(unsigned *in, unsigned *out) {
    using Reduce = cub::BlockReduce<unsigned, THREADS>;
    __shared__ Reduce::TempStorage storage;
    unsigned items[ITEMS];
    Load().Load(in + blockIdx.x * TILE, items);
    unsigned sum = Reduce(storage).Sum(items);
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

__global__ void block_scan(unsigned *in, unsigned *out) {
    using Scan = cub::BlockScan<unsigned, THREADS>;
    __shared__ Scan::TempStorage storage;
    unsigned items[ITEMS];
    Load().Load(in + blockIdx.x * TILE, items);
    Scan(storage).InclusiveSum(items, items);
    Store().Store(out + blockIdx.x * TILE, items);
}

struct Scale {
    __host__ __device__ unsigned operator()(unsigned x) const { return 3 * x + 1; }
};

struct IsOdd {
    __host__ __device__ bool operator()(unsigned x) const { return x & 1; }
};

static unsigned *out;
static bool all_right = true;

// Times algorithm(storage, bytes), and compares the start of `out` with what is expected.
template <class Algorithm>
static void measure(const char *name, const std::vector<unsigned> &expected, Algorithm algorithm) {
    size_t bytes = 0;
    void *storage;
    CHECK(algorithm(nullptr, bytes));
    CHECK(cudaMalloc(&storage, bytes + 1));
    CHECK(cudaMemset(out, 0, expected.size() * sizeof(unsigned)));
    double seconds = best_time(20, [&] { CHECK(algorithm(storage, bytes)); });
    std::vector<unsigned> result(expected.size());
    CHECK(cudaMemcpy(result.data(), out, result.size() * sizeof(unsigned), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(storage));
    all_right &= result == expected;
    printf("%-14s %9.1f us %10zu bytes  %s\n", name, seconds * 1e6, bytes,
           result == expected ? "right" : "WRONG");
}

// std::sort would take longer than all the rest.
static std::vector<unsigned> sorted(std::vector<unsigned> keys) {
    std::vector<unsigned> moved(keys.size());
    for (int bit = 0; bit < 32; bit += 8) {
        size_t next[257] = {};
        for (unsigned key : keys)
            next[(key >> bit & 255) + 1]++;
        std::partial_sum(next, next + 257, next);
        for (unsigned key : keys)
            moved[next[key >> bit & 255]++] = key;
        keys.swap(moved);
    }
    return keys;
}

int main(int argc, char **argv) {
    int n = 1 << std::max(argc > 1 ? atoi(argv[1]) : 26, 10), *count;
    print_device();
    std::vector<unsigned> items(n), expected(n);
    unsigned long long state = 1;
    for (unsigned &item : items)
        item = (state = state * 6364136223846793005 + 1442695040888963407) >> 32;
    unsigned *in;
    CHECK(cudaMalloc(&in, n * sizeof *in));
    CHECK(cudaMalloc(&out, n * sizeof *out));
    CHECK(cudaMalloc(&count, sizeof *count));
    CHECK(cudaMemcpy(in, items.data(), n * sizeof *in, cudaMemcpyHostToDevice));

    std::vector<unsigned> sums;
    for (int i = 0; i < n; i += TILE) {
        std::partial_sum(&items[i], &items[i] + TILE, &expected[i]);
        sums.push_back(expected[i + TILE - 1]);
    }
    measure("block reduce", sums, [&](void *, size_t &) {
        block_reduce<<<n / TILE, THREADS>>>(in, out);
        return cudaGetLastError();
    });
    measure("block scan", expected, [&](void *, size_t &) {
        block_scan<<<n / TILE, THREADS>>>(in, out);
        return cudaGetLastError();
    });

    std::transform(items.begin(), items.end(), expected.begin(), Scale());
    measure("transform", expected,
            [&](void *, size_t &) { return cub::DeviceTransform::Transform(in, out, n, Scale()); });

    std::partial_sum(items.begin(), items.end(), expected.begin());
    measure("reduce", {expected.back()}, [&](void *storage, size_t &bytes) {
        return cub::DeviceReduce::Sum(storage, bytes, in, out, n);
    });
    measure("scan", expected, [&](void *storage, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(storage, bytes, in, out, n);
    });

    expected.erase(std::copy_if(items.begin(), items.end(), expected.begin(), IsOdd()),
                   expected.end());
    measure("select", expected, [&](void *storage, size_t &bytes) {
        return cub::DeviceSelect::If(storage, bytes, in, out, count, n, IsOdd());
    });

    measure("radix sort", sorted(items), [&](void *storage, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(storage, bytes, in, out, n);
    });
    return !all_right;
}
