// The device-wide reductions, scans and selections against the standard library.
#include "../testing.h"

#include <cub/device/device_partition.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

struct Below {
    int limit;
    __host__ __device__ bool operator()(int x) const { return x < limit; }
};

struct Weigh {
    __host__ __device__ int operator()(int x, int y) const { return 3 * x + y; }
};

// Their call operators exist only on the device.
struct Least {
    template <class T> __device__ T operator()(const T &a, const T &b) const { return b < a ? b : a; }
};
struct Negate {
    __device__ int operator()(int x) const { return -x; }
};

static void with_device_functors() {
    Array<int> in(std::vector<int>{5, 3, 8}), out(3);
    RUN(cub::DeviceReduce::Reduce, in.data, out.data, 3, Least(), 9);
    EXPECT(out.front() == 3);
    RUN(cub::DeviceReduce::TransformReduce, in.data, out.data, 3, Least(), Negate(), 9);
    EXPECT(out.front() == -8);
    RUN(cub::DeviceScan::ExclusiveScan, in.data, out.data, Least(), 4, 3);
    EXPECT(out.front() == 4);
    cub::DeviceTransform::Transform(in.data, out.data, 3, Negate());
    EXPECT(out.front() == -5);
}

static void reductions(int n) {
    auto items = random_below(n, 100);
    Array<int> in(items), out(1), mapped(n);
    RUN(cub::DeviceReduce::Sum, in.data, out.data, n);
    EXPECT(out.front() == std::accumulate(items.begin(), items.end(), 0));

    Array<cub::KeyValuePair<int, int>> best(1);
    RUN(cub::DeviceReduce::ArgMax, in.data, best.data, n);
    int at = std::max_element(items.begin(), items.end()) - items.begin();
    EXPECT(best.front().key == (n ? at : 1));
    EXPECT(best.front().value == (n ? items[at] : std::numeric_limits<int>::lowest()));

    must(cub::DeviceTransform::Transform(cuda::std::make_tuple(in.data, in.data), mapped.data, n,
                                         Weigh()));
    std::transform(items.begin(), items.end(), items.begin(), items.begin(), Weigh());
    EXPECT(mapped.all() == items);
}

static void scans(int n) {
    auto items = random_below(n, 100);
    Array<int> data(items);
    RUN(cub::DeviceScan::ExclusiveSum, data.data, n);
    std::exclusive_scan(items.begin(), items.end(), items.begin(), 0);
    EXPECT(data.all() == items);

    auto functions = random_functions(n);
    Array<Affine> in(functions), out(n);
    RUN(cub::DeviceScan::InclusiveScan, in.data, out.data, Compose(), n);
    std::partial_sum(functions.begin(), functions.end(), functions.begin(), Compose());
    EXPECT(out.all() == functions);
}

// A run ends with the chance 1 / rarity.
static void runs(int n, int rarity) {
    auto keys = random_items(n, [=](unsigned x) { return int(x % rarity == 0); });
    std::partial_sum(keys.begin(), keys.end(), keys.begin());
    auto values = random_functions(n);
    std::vector<int> unique, starts, long_starts, long_lengths, sums(n);
    std::vector<Affine> totals;
    for (int i = 0; i < n; i++) {
        bool head = i == 0 || keys[i] != keys[i - 1];
        if (head) {
            unique.push_back(keys[i]);
            starts.push_back(i);
            totals.push_back(values[i]);
        } else {
            totals.back() = Compose()(totals.back(), values[i]);
            if (i == starts.back() + 1) {
                long_starts.push_back(i - 1);
                long_lengths.push_back(1);
            }
            long_lengths.back()++;
        }
        sums[i] = head ? 0 : sums[i - 1] + 1;
    }

    Array<int> in(keys), first(n), second(n), count(1), ones(std::vector<int>(n, 1));
    Array<Affine> functions(values), out(n);
    RUN(cub::DeviceReduce::ReduceByKey, in.data, first.data, functions.data, out.data, count.data,
        Compose(), n);
    EXPECT(first.first(count.front()) == unique && out.first(count.front()) == totals);
    RUN(cub::DeviceRunLengthEncode::NonTrivialRuns, in.data, first.data, second.data, count.data,
        n);
    EXPECT(first.first(count.front()) == long_starts);
    EXPECT(second.first(count.front()) == long_lengths);
    Array<int> places(indices(n));
    RUN(cub::DeviceSelect::UniqueByKey, in.data, places.data, first.data, second.data, count.data,
        n);
    EXPECT(first.first(count.front()) == unique && second.first(count.front()) == starts);
    RUN(cub::DeviceScan::ExclusiveSumByKey, in.data, ones.data, in.data, n);
    EXPECT(in.all() == sums);
}

static void selections(int n) {
    auto items = random_below(n, 1000), parted = items;
    auto middle = std::stable_partition(parted.begin(), parted.end(), Below{300});
    std::vector<int> chosen(parted.begin(), middle);
    Array<int> in(items), out(n), count(1);
    RUN(cub::DevicePartition::If, in.data, out.data, count.data, n, Below{300});
    std::reverse(middle, parted.end());
    EXPECT(out.all() == parted && count.front() == int(chosen.size()));
    RUN(cub::DeviceSelect::If, in.data, count.data, n, Below{300});
    EXPECT(in.first(count.front()) == chosen);
}

int main(int argc, char **argv) {
    for (int n : sizes(argc, argv)) {
        reductions(n);
        scans(n);
        runs(n, 2);
        runs(n, 9000);
        selections(n);
    }
    with_device_functors();
    return report();
}
