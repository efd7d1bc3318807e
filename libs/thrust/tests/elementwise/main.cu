// The algorithms that treat each element by itself, and the fancy iterators.
#include "../checks.h"

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/zip_function.h>

using namespace thrust::placeholders;

struct Exchange {
    __host__ __device__ void operator()(int &a, int &b, int i) const {
        int held = a;
        a = b + i;
        b = held;
    }
};

template <class It> class every_other : public thrust::iterator_adaptor<every_other<It>, It> {
  public:
    __host__ __device__ every_other(It it) : every_other::iterator_adaptor(it), first(it) {}

  private:
    friend class thrust::iterator_core_access;
    __host__ __device__ typename every_other::reference dereference() const {
        return first[2 * (this->base() - first)];
    }
    It first;
};

template <template <class...> class Vector> void test(size_t n) {
    const Ints x = numbers(n, 100), y = numbers(n, 7, 2);
    Vector<int> a = x, b = y, out(n);
    auto holds = [&](auto expected) {
        thrust::host_vector<int> found = out;
        for (int i = 0; i < int(n); ++i)
            if (found[i] != expected(i))
                return false;
        return true;
    };

    CHECK(thrust::transform(a.begin(), a.end(), b.begin(), out.begin(), 3 * _1 - _2) == out.end());
    CHECK(holds([&](int i) { return 3 * x[i] - y[i]; }));
    thrust::for_each_n(out.begin(), n / 2, _1 += 5);
    CHECK(holds([&](int i) { return 3 * x[i] - y[i] + (i < int(n / 2) ? 5 : 0); }));
    CHECK(thrust::fill_n(out.begin(), n, 9) == out.end());
    thrust::transform_if(a.begin(), a.end(), b.begin(), out.begin(), thrust::negate<int>(),
                         IsOdd());
    CHECK(holds([&](int i) { return y[i] & 1 ? -x[i] : 9; }));
    thrust::replace(out.begin(), out.end(), 9, 1000);
    CHECK(holds([&](int i) { return y[i] & 1 && x[i] != -9 ? -x[i] : 1000; }));
    thrust::replace_copy_if(a.begin(), a.end(), b.begin(), out.begin(), IsOdd(), -1);
    CHECK(holds([&](int i) { return y[i] & 1 ? -1 : x[i]; }));

    Vector<int> map(n);
    thrust::sequence(map.begin(), map.end(), int(n) - 1, -1);
    thrust::gather(map.begin(), map.end(), a.begin(), out.begin());
    CHECK(holds([&](int i) { return x[n - 1 - i]; }));
    thrust::reverse(out.begin(), out.end());
    CHECK(out == x);
    thrust::scatter_if(b.begin(), b.end(), map.begin(), b.begin(), out.begin());
    CHECK(holds([&](int i) { return y[n - 1 - i] ? y[n - 1 - i] : x[i]; }));

    // Fancy iterators, also on either side of a copy between host and device.
    auto backwards = thrust::make_permutation_iterator(a.begin(), map.begin());
    auto squares = thrust::make_transform_iterator(backwards, thrust::square<int>());
    Ints received;
    thrust::copy_n(squares, n, std::back_inserter(received));
    thrust::copy(received.begin(), received.end(),
                 thrust::make_transform_output_iterator(out.rbegin(), _1 + 1));
    CHECK(holds([&](int i) { return x[i] * x[i] + 1; }));

    out = x;
    auto zipped =
        thrust::make_zip_iterator(out.begin(), b.begin(), thrust::make_counting_iterator(0));
    thrust::for_each(zipped, zipped + n, thrust::make_zip_function(Exchange()));
    CHECK(holds([&](int i) { return y[i] + i; }) && b == x);

    using Sparse = every_other<decltype(out.begin())>;
    thrust::copy_n(thrust::make_constant_iterator(4), (n + 1) / 2, Sparse(out.begin()));
    CHECK(holds([&](int i) { return i % 2 ? y[i] + i : 4; }));
    if (n > 1) {
        thrust::tuple<int, int, int> second = zipped[1];
        CHECK(second == thrust::make_tuple(y[1] + 1, x[1], 1) && squares[0] == x[n - 1] * x[n - 1]);
    }
}

TEST_AT_EACH_SIZE(test)
