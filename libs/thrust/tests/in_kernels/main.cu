// Algorithms and complex numbers inside a kernel, and lambdas inside algorithms.
#include "../checks.h"

#include <thrust/complex.h>
#include <thrust/shuffle.h>

struct HasOddOrigin {
    __host__ __device__ bool operator()(Item item) const { return item.origin & 2; }
};

// Thread i works on the first lengths[i] elements of its row.
constexpr int row = 700;
__global__ void rows(const int *lengths, Item *sorted, Item *parted, int *results) {
    int n = lengths[threadIdx.x], *mine = results + 3 * threadIdx.x;
    sorted += row * threadIdx.x;
    parted += row * threadIdx.x;
    thrust::stable_sort(thrust::seq, sorted, sorted + n);
    mine[0] =
        int(thrust::stable_partition(thrust::seq, parted, parted + n, HasOddOrigin()) - parted);
    mine[1] = int(thrust::lower_bound(thrust::seq, sorted, sorted + n, Item{20, 0}) - sorted);
    int local[6] = {5, n, 5, 1, 1, 4};
    thrust::sort(thrust::seq, local, local + 6, thrust::greater<int>());
    int *end = thrust::unique(thrust::seq, local, local + 6);
    thrust::fill(thrust::device, end, local + 6, 100);
    mine[2] = thrust::reduce(thrust::seq, local, local + 6);
}

__global__ void mix(int *values, int count) {
    thrust::shuffle(thrust::seq, values, values + count, thrust::default_random_engine(7));
}

void test_shuffle() {
    thrust::device_vector<int> in_kernel(100);
    thrust::sequence(in_kernel.begin(), in_kernel.end());
    thrust::host_vector<int> on_host = in_kernel;
    mix<<<1, 1>>>(in_kernel.data().get(), 100);
    thrust::shuffle(on_host.begin(), on_host.end(), thrust::default_random_engine(7));
    CHECK(on_host == in_kernel && !thrust::is_sorted(on_host.begin(), on_host.end()));
}

void test_rows() {
    Ints lengths = {0, 2, 17, 33, 256, row - 1};
    std::vector<Item> p = items(row * lengths.size(), 90), q = p;
    thrust::device_vector<int> counts = lengths, results(3 * lengths.size());
    thrust::device_vector<Item> sorted = p, parted = q;
    rows<<<1, lengths.size()>>>(counts.data().get(), sorted.data().get(), parted.data().get(),
                                results.data().get());
    for (size_t i = 0; i < lengths.size(); ++i) {
        int n = lengths[i];
        Item *a = &p[row * i], *b = &q[row * i];
        std::stable_sort(a, a + n);
        CHECK(results[3 * i] == std::stable_partition(b, b + n, HasOddOrigin()) - b);
        CHECK(results[3 * i + 1] == std::lower_bound(a, a + n, Item{20, 0}) - a);
        CHECK(results[3 * i + 2] == 210 + n);
    }
    CHECK(sorted == p && parted == q);
}

template <class Z> __host__ __device__ Z function(int which, Z z) {
    Z w(0.5, -1.25);
    switch (which) {
    case 0:
        return (z * w - 2.0) / (1.0 + conj(z)) + norm(z) * arg(z);
    case 1:
        return exp(z) + log10(z) + pow(z, w) + pow(2.0, z);
    case 2:
        return sqrt(z);
    case 3:
        return sin(z) + 2.0 * cos(z) + 3.0 * tan(z);
    case 4:
        return sinh(z) + 2.0 * cosh(z) + 3.0 * tanh(z);
    case 5:
        return asin(z) + 2.0 * acos(z) + 3.0 * atan(z);
    default:
        return asinh(z) + 2.0 * acosh(z) + 3.0 * atanh(z);
    }
}

void test_complex() {
    using Z = thrust::complex<double>;
    static_assert(alignof(Z) == 16 && alignof(thrust::complex<float>) == 8, "as cuComplex");
    std::vector<std::complex<double>> points;
    for (double re : {-30.0, -2.0, -0.3, 0.1, 0.9, 4.0})
        for (double im : {-3.0, -0.4, -0.0, 0.0, 0.5})
            points.insert(points.end(), 7, {re, im});
    thrust::device_vector<Z> values = points;
    thrust::transform(values.begin(), values.end(), thrust::make_counting_iterator(0),
                      values.begin(), [] __device__(Z z, int i) { return function(i % 7, z); });
    thrust::host_vector<Z> found = values;
    for (size_t i = 0; i < points.size(); ++i) {
        Z expected = function(int(current_size = i % 7), points[i]);
        CHECK(abs(found[i] - expected) <= 1e-12 * abs(expected));
    }
}

int main() {
    test_rows();
    test_shuffle();
    test_complex();
    return report();
}
