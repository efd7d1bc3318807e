// cuda::std in a kernel under C++17, where little of it is constexpr.
#include <cstdio>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/algorithm>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/chrono>
#include <cuda/std/complex>
#include <cuda/std/iterator>
#include <cuda/std/mdspan>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/variant>

namespace s = cuda::std;
#define CHECK(...) (void)(++*checks, (__VA_ARGS__) || printf("line %d is wrong\n", __LINE__))

__global__ void values(int three, int *checks) {
    s::tuple<int, float> t;
    s::pair<int, int> p, q(7, 8);
    t = s::make_tuple(three, 2.5f);
    p = s::make_pair(1, three);
    s::swap(p, q);
    int a, b;
    s::tie(a, b) = q;
    CHECK(s::get<0>(t) == 3 && p.first == 7 && a == 1 && s::exchange(b, 4) == 3 && b == 4);
    s::array<int, 3> x, y = {1, 2, 3};
    x.fill(three);
    x.swap(y);
    CHECK(x < y && y == s::array<int, 3>{3, 3, 3});
    s::optional<int> some = three;
    s::variant<int, float> either = 2.f;
    CHECK(some.value_or(0) == 3 && either.index() == 1);
    s::complex<float> z(three, 4);
    z *= s::conj(z) / 4.f;
    CHECK(z == 6.25f && s::abs(s::complex<float>(three, 4)) == 5);
    CHECK(s::abs(s::sqrt(s::complex<float>(three, 4)) - s::complex<float>(2, 1)) < 1e-5f);
    CHECK(s::abs(s::exp(s::log(s::complex<float>(three, 4))).imag() - 4) < 1e-5f);
    CHECK(s::chrono::milliseconds(s::chrono::seconds(three)).count() == 3000);
    CHECK(s::invoke(cuda::maximum<>(), three, 2.5f) == 3 && cuda::minimum<int>()(three, 2) == 2);
    CHECK(s::not_fn(s::less<int>())(three, 2));
    CHECK(cuda::proclaim_return_type<int>([](float f) { return f; })(2.5f) == 2);
    CHECK(cuda::ceil_div(INT_MAX, three) == 715827883 && cuda::round_up(7, three) == 9);
    CHECK(cuda::ilog2(three) == 1 && cuda::next_power_of_two(three) == 4);
    CHECK(s::cmp_less(-three, 1u) && !s::in_range<unsigned char>(three * 100));
    unsigned char byte = three << 5;
    CHECK(s::popcount(byte) == 2 && s::countl_zero(byte) == 1 && s::countr_zero(byte) == 5);
    CHECK(s::rotl(byte, 2) == 0x81 && s::rotr(byte, 6) == 0x81 && s::countr_zero(0ull) == 64);
    CHECK(s::bit_cast<unsigned>(float(three)) == 0x40400000);
}

__global__ void ranges(s::span<int> all, int *checks) {
    s::iota(all.begin(), all.end(), 0);
    s::reverse(all.begin(), all.end());
    CHECK(all.front() == 39 && s::accumulate(all.begin(), all.end(), 0) == 780);
    s::sort(all.begin(), all.end());
    CHECK(s::is_sorted(all.begin(), all.end()) && *s::lower_bound(all.begin(), all.end(), 7) == 7);
    int own[4];
    s::span view(own);
    s::span<const int> part = all.subspan(10, 4);
    s::copy(part.begin(), part.end(), view.begin());
    CHECK(view.extent == 4 && view.last<2>()[0] == 12 && s::ssize(all.subspan<38>()) == 2);
    CHECK(s::count_if(own, own + 4, [](int n) { return n > 10; }) == 3);
    static_assert(s::is_same_v<s::iter_value_t<const int *>, int>);
}

// It holds 0, 1, 2...
__global__ void grids(s::mdspan<const int, s::dims<2>> rows, int *checks) {
    CHECK(rows(2, 3) == 19 && rows.extent(0) == 5 && rows.stride(0) == 8 && rows.size() == 40);
    using Shape = s::extents<int, 2, s::dynamic_extent, 4>;
    s::mdspan<const int, Shape, s::layout_left> columns(rows.data_handle(), 5);
    CHECK(columns(1, 2, 3) == 35 && columns.mapping().required_span_size() == 40);
    s::layout_stride::mapping<s::dextents<int, 2>> sparse(s::dextents<int, 2>(2, 3), s::array{20, 2});
    CHECK(s::mdspan(rows.data_handle(), sparse)(1, 2) == 24 && sparse.required_span_size() == 25);
}

int main() {
    int *memory;
    cudaMallocManaged(&memory, 41 * sizeof *memory);
    *memory = 0;
    values<<<1, 1>>>(3, memory);
    ranges<<<1, 1>>>({memory + 1, 40}, memory);
    grids<<<1, 1>>>(s::mdspan(memory + 1, 5, 8), memory);
    cudaDeviceSynchronize();
    printf("%d checks\n", *memory);
}
