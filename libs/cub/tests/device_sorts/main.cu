// The device-wide sorts and the merge against std::stable_sort.
#include "../testing.h"

#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include <cmath>
#include <cuda/std/tuple>

struct Record {
    short major;
    int tag;
    double minor;
    bool operator==(const Record &other) const { return tag == other.tag; }
};

struct Parts {
    __host__ __device__ cuda::std::tuple<short &, double &> operator()(Record &record) const {
        return {record.major, record.minor};
    }
};

struct Earlier {
    __host__ __device__ bool operator()(const Record &a, const Record &b) const {
        return a.major != b.major ? a.major < b.major : a.minor < b.minor;
    }
};

template <class T, class Less>
std::vector<int> stable_order(const std::vector<T> &keys, Less less) {
    auto order = indices(keys.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return less(keys[a], keys[b]); });
    return order;
}

template <class T>
std::vector<T> gather(const std::vector<T> &items, const std::vector<int> &order) {
    std::vector<T> result;
    for (int i : order)
        result.push_back(items[i]);
    return result;
}

static void floats(int n) {
    // The two zeros are equal.
    auto keys = random_items(n, [](unsigned x) {
        float special[] = {0.0f, -0.0f, INFINITY, -INFINITY};
        return x % 16 < 4 ? special[x % 16] : int(x) / 1024 * 0.37f;
    });
    Array<float> in(keys), out(n);
    Array<int> places(indices(n)), order(n);
    RUN(cub::DeviceRadixSort::SortPairs, in.data, out.data, places.data, order.data, n);
    EXPECT(order.all() == stable_order(keys, std::less<>()));
    EXPECT(out.all() == gather(keys, order.all()) && in.all() == keys);

    // 19 bits take an odd number of passes.
    auto middle_bits = [](float x) {
        unsigned bits;
        memcpy(&bits, &x, 4);
        return (x < 0 ? ~bits : bits) >> 3 & 0x7FFFF;
    };
    std::replace(keys.begin(), keys.end(), 0.0f, 1.0f); // CUB gives zeros no definite middle bits
    Array<float> again(keys);
    cub::DoubleBuffer<float> key_buffers(again.data, out.data);
    cub::DoubleBuffer<int> value_buffers(places.data, order.data);
    RUN(cub::DeviceRadixSort::SortPairsDescending, key_buffers, value_buffers, n, 3, 22);
    EXPECT((value_buffers.selector ? order : places).all() ==
           stable_order(keys, [&](float a, float b) { return middle_bits(a) > middle_bits(b); }));
}

static void records(int n) {
    int tag = 0;
    auto keys = random_items(n, [&](unsigned x) {
        return Record{short(x % 601 - 300), tag++, (int(x >> 20) % 9 - 4) / 3.0};
    });
    auto order = stable_order(keys, Earlier());
    Array<Record> in(keys), out(n);
    RUN(cub::DeviceRadixSort::SortKeys, in.data, out.data, n, Parts());
    EXPECT(out.all() == gather(keys, order));

    Array<int> places(indices(n));
    RUN(cub::DeviceMergeSort::StableSortPairs, in.data, places.data, n, Earlier());
    EXPECT(in.all() == gather(keys, order) && places.all() == order);

    int split = n / 3;
    std::stable_sort(keys.begin(), keys.begin() + split, Earlier());
    std::stable_sort(keys.begin() + split, keys.end(), Earlier());
    Array<Record> halves(keys);
    RUN(cub::DeviceMerge::MergeKeys, halves.data, split, halves.data + split, n - split, out.data,
        Earlier());
    std::inplace_merge(keys.begin(), keys.begin() + split, keys.end(), Earlier());
    EXPECT(out.all() == keys);
}

int main(int argc, char **argv) {
    for (int n : sizes(argc, argv)) {
        floats(n);
        records(n);
    }
    return report();
}
