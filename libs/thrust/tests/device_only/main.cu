// Functors whose call operator exists only on the device.
#include "../checks.h"

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/partition.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

template <class T> struct Larger {
    __device__ T operator()(const T &a, const T &b) const { return a < b ? b : a; }
};
struct Halve {
    __device__ int operator()(int n) const { return n / 2; }
};
struct Odd {
    __device__ bool operator()(int n) const { return n & 1; }
};
struct After {
    __device__ bool operator()(int a, int b) const { return a > b; }
};

// These only have to compile.
void others(int *first, int *last, int *out) {
    auto device = thrust::device;
    Larger<int> larger;
    thrust::transform(device, first, last, first, out, larger);
    thrust::transform_if(device, first, last, out, Halve(), Odd());
    thrust::inner_product(device, first, last, first, 0, larger, larger);
    thrust::exclusive_scan(device, first, last, out, 0, larger);
    thrust::transform_inclusive_scan(device, first, last, out, Halve(), larger);
    thrust::inclusive_scan_by_key(device, first, last, first, out, After(), larger);
    thrust::reduce_by_key(device, first, last, first, out, out, After(), larger);
    thrust::adjacent_difference(device, first, last, out, larger);
    thrust::copy_if(device, first, last, out, Odd());
    thrust::partition(device, first, last, Odd());
    thrust::find_if(device, first, last, Odd());
    thrust::unique(device, first, last, After());
    thrust::sort(device, first, last, After());
    thrust::merge(device, first, last, first, last, out, After());
    thrust::lower_bound(device, first, last, 1, After());
    thrust::max_element(device, first, last, After());
    thrust::tabulate(device, first, last, Halve());
    thrust::copy(device, first, last, thrust::make_transform_output_iterator(out, Halve()));
}

int main() {
    thrust::device_vector<int> v = Ints{3, 9, 4};
    int *first = v.data().get();
    auto halves = thrust::make_transform_iterator(v.begin(), Halve());
    CHECK(thrust::reduce(thrust::device, first, first + 3, 0, Larger<int>()) == 9);
    CHECK(thrust::reduce(halves, halves + 3, 0, Larger<int>()) == 4);
    CHECK(thrust::transform_reduce(v.begin(), v.end(), Halve(), 0, Larger<int>()) == 4);
    thrust::inclusive_scan(v.begin(), v.end(), v.begin(), Larger<int>());
    CHECK(v == (Ints{3, 9, 9}));
    return report();
}
