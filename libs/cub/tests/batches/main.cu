// Batched copies, and the radix sorts that take all their choices as arguments.
#include "../testing.h"

#include <cub/cub.cuh>
#include <cuda/std/cstddef>
#include <cuda/std/tuple>
#include <cuda/type_traits>

static_assert(std::is_same<cub::UnitWord<short[3]>::DeviceWord, unsigned short>::value, "");
static_assert(sizeof(cub::UnitWord<float4>::DeviceWord) == 16, "");
static_assert(!std::is_same<cuda::std::byte, std::byte>::value, "");
static_assert(cuda::std::to_integer<int>(~cuda::std::byte{3} << 1) == 248, "");
static_assert(cuda::is_floating_point_v<const __half> && !cuda::is_floating_point_v<int>, "");

struct Money {
    int cents;
};
namespace cuda::std {
template <> class numeric_limits<Money> {
  public:
    static constexpr bool is_specialized = true;
    static constexpr Money max() { return {999}; }
};
template <> struct tuple_size<Money> : integral_constant<size_t, 1> {};
template <> struct tuple_element<0, Money> { using type = int; };
template <size_t> constexpr int get(Money money) { return money.cents; }
} // namespace cuda::std
static_assert(cuda::std::get<0>(Money{4}) + cuda::std::get<1>(cuda::std::tuple<int, int>(1, 2)) == 6, "");
static_assert(cuda::std::numeric_limits<const Money>::max().cents == 999, "");
static_assert(cuda::std::tuple_size_v<Money> + cuda::std::tuple_size_v<cuda::std::pair<int, int>> == 3, "");
static_assert(std::is_same<cuda::std::tuple_element_t<0, Money>, int>::value, "");

static void show(const char *name, const std::vector<int> &items) {
    printf("%s:", name);
    for (int item : items)
        printf(" %d", item);
    puts("");
}

static void copy() {
    Array<int> from(indices(700)), to(std::vector<int>(604, -1));
    Array<int *> sources({from.data + 100, from.data, from.data + 7});
    Array<int *> targets({to.data + 3, to.data, to.data});
    Array<int> counts(std::vector<int>{600, 0, 2}), sizes(std::vector<int>{4, 0, 9});
    RUN(cub::DeviceCopy::Batched, sources.data, targets.data, counts.data, 3);
    std::vector<int> all = to.all();
    show("items", {all[0], all[1], all[2], all[3], all[602], all[603]});
    must(cudaMemset(to.data, 0, to.size * sizeof(int)));
    RUN(cub::DeviceMemcpy::Batched, sources.data, targets.data, sizes.data, 3);
    show("bytes", to.first(5));
}

static void sort() {
    using Whole = cub::DispatchRadixSort<cub::SortOrder::Descending, int, int, int>;
    using Segmented = cub::DispatchSegmentedRadixSort<cub::SortOrder::Ascending, int, int, int *, int *, int>;
    Array<int> keys(std::vector<int>{4, 9, -1, 700, 2}), values(indices(5)), keys_out(5), values_out(5);
    cub::DoubleBuffer<int> key_arrays(keys.data, keys_out.data), value_arrays(values.data, values_out.data);
    RUN(Whole::Dispatch, key_arrays, value_arrays, 5, 0, 32, false, 0);
    show("order", values_out.all());
    show("kept", keys.all());
    Array<int> offsets(std::vector<int>{0, 3, 5});
    key_arrays.selector = value_arrays.selector = 0;
    key_arrays.d_buffers[0] = keys.data, key_arrays.d_buffers[1] = keys_out.data;
    value_arrays.d_buffers[0] = values.data, value_arrays.d_buffers[1] = values_out.data;
    RUN(Segmented::Dispatch, key_arrays, value_arrays, 5, 2, offsets.data, offsets.data + 1, 0, 32, false, 0);
    show("segments", keys_out.all());
    using Scan = cub::DispatchScan<int *, int *, cuda::maximum<>, cub::NullType, size_t>;
    RUN(Scan::Dispatch, keys.data, keys_out.data, cuda::maximum<>(), cub::NullType(), 5, nullptr);
    show("largest so far", keys_out.all());
}

int main() {
    copy();
    sort();
}
