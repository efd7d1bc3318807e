// The segmented algorithms, histograms, differences and the allocator against plain loops.
#include "../testing.h"

#include <cub/cub.cuh>

static void segments(int n) {
    std::vector<int> offsets{0, 0, n / 100, n / 3, n / 3, n};
    auto keys = random_items(n, [](unsigned x) { return short(x); });
    Array<short> in(keys), out(n);
    Array<int> bounds(offsets), sums(5);
    RUN(cub::DeviceSegmentedReduce::Sum, in.data, sums.data, 5, bounds.data, bounds.data + 1);
    RUN(cub::DeviceSegmentedSort::SortKeysDescending, in.data, out.data, n, 5, bounds.data,
        bounds.data + 1);
    for (int i = 0; i < 5; i++) {
        auto first = keys.begin() + offsets[i], last = keys.begin() + offsets[i + 1];
        EXPECT(sums.all()[i] == std::accumulate(first, last, 0));
        std::sort(first, last, std::greater<>());
    }
    EXPECT(out.all() == keys);
}

static void histograms(int n) {
    auto samples = random_below(n, 20000);
    Array<int> in(samples);
    for (int bins : {7, 5000}) { // in shared and in global memory
        std::vector<int> expected(bins);
        for (int sample : samples)
            if (sample >= 100 && sample < 15100)
                expected[(sample - 100) * bins / 15000]++;
        Array<int> counts(bins);
        RUN(cub::DeviceHistogram::HistogramEven, in.data, counts.data, bins + 1, 100, 15100, n);
        EXPECT(counts.all() == expected);
    }

    std::vector<int> levels{5, 50, 9000}, expected(2);
    for (int sample : samples)
        if (sample >= 5 && sample < 9000)
            expected[sample >= 50]++;
    Array<int> bounds(levels), counts(2);
    RUN(cub::DeviceHistogram::HistogramRange, in.data, counts.data, 3, bounds.data, n);
    EXPECT(counts.all() == expected);
}

static void differences(int n) {
    auto items = random_below(n, 1000);
    Array<int> data(items), out(n);
    RUN(cub::DeviceAdjacentDifference::SubtractLeftCopy, data.data, out.data, n);
    RUN(cub::DeviceAdjacentDifference::SubtractRight, data.data, n);
    std::vector<int> expected(n);
    std::adjacent_difference(items.begin(), items.end(), expected.begin());
    EXPECT(out.all() == expected);
    std::adjacent_difference(items.rbegin(), items.rend(), expected.rbegin());
    EXPECT(data.all() == expected);
}

static void allocator() {
    cub::CachingDeviceAllocator allocator;
    void *first, *second, *large;
    CubDebugExit(allocator.DeviceAllocate(&first, 600));
    CubDebugExit(allocator.DeviceFree(first));
    CubDebugExit(allocator.DeviceAllocate(&second, 4096));
    EXPECT(second == first && allocator.cached_bytes[0].live == 4096);
    CubDebugExit(allocator.DeviceAllocate(&large, 3 << 20));
    CubDebugExit(allocator.DeviceFree(large));
    CubDebugExit(allocator.DeviceFree(second));
    EXPECT(allocator.cached_bytes[0].free == 4096);

    Array<int> data(100000);
    size_t too_few = 1;
    EXPECT(cub::DeviceReduce::Sum(data.data, too_few, data.data, data.data, 100000) ==
           cudaErrorInvalidValue);
}

int main(int argc, char **argv) {
    for (int n : sizes(argc, argv)) {
        segments(n);
        histograms(n);
        differences(n);
    }
    allocator();
    return report();
}
