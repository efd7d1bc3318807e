// Reductions and searches.
#include "../checks.h"

template <template <class...> class Vector> void test(size_t n) {
    Ints x = numbers(n, 100), y = numbers(n, 7, 2);
    Vector<int> a = x, b = y, out(n);

    CHECK(thrust::reduce(a.begin(), a.end(), 5ll) == std::accumulate(x.begin(), x.end(), 5ll));
    CHECK(thrust::inner_product(a.begin(), a.end(), b.begin(), 1ll) ==
          std::inner_product(x.begin(), x.end(), y.begin(), 1ll));
    CHECK(thrust::count(a.begin(), a.end(), 3) == std::count(x.begin(), x.end(), 3));
    CHECK(thrust::find_if(a.begin(), a.end(), IsOdd()) - a.begin() ==
          std::find_if(x.begin(), x.end(), IsOdd()) - x.begin());
    CHECK(thrust::any_of(a.begin(), a.end(), IsOdd()) == std::any_of(x.begin(), x.end(), IsOdd()));
    Ints runs = y;
    CHECK(thrust::unique_count(b.begin(), b.end()) ==
          std::unique(runs.begin(), runs.end()) - runs.begin());

    std::vector<Item> records = items(n, 500);
    Vector<Item> copies = records;
    auto extremes = thrust::minmax_element(copies.begin(), copies.end());
    CHECK(extremes.first - copies.begin() ==
          std::min_element(records.begin(), records.end()) - records.begin());
    CHECK(extremes.second - copies.begin() ==
          std::max_element(records.begin(), records.end()) - records.begin());

    CHECK(thrust::is_sorted_until(a.begin(), a.end()) - a.begin() ==
          std::is_sorted_until(x.begin(), x.end()) - x.begin());
    std::sort(x.begin(), x.end());
    a = b = x;
    CHECK(thrust::is_sorted(a.begin(), a.end()) && thrust::equal(a.begin(), a.end(), b.begin()));
    if (n > 0) {
        b[n / 2] += 1;
        CHECK(thrust::mismatch(a.begin(), a.end(), b.begin()).second == b.begin() + n / 2);
    }

    auto range = thrust::equal_range(a.begin(), a.end(), 10);
    CHECK(range.first - a.begin() == std::lower_bound(x.begin(), x.end(), 10) - x.begin());
    CHECK(range.second - a.begin() == std::upper_bound(x.begin(), x.end(), 10) - x.begin());
    b = y = numbers(n, 150, 3);
    Ints expected(n);
    thrust::lower_bound(a.begin(), a.end(), b.begin(), b.end(), out.begin());
    for (size_t i = 0; i < n; ++i)
        expected[i] = int(std::lower_bound(x.begin(), x.end(), y[i]) - x.begin());
    CHECK(out == expected);
    thrust::binary_search(a.begin(), a.end(), b.begin(), b.end(), out.begin());
    for (size_t i = 0; i < n; ++i)
        expected[i] = std::binary_search(x.begin(), x.end(), y[i]);
    CHECK(out == expected);
}

TEST_AT_EACH_SIZE(test)
