// A transform_iterator whose function gives a reference can be written to.
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

struct Point {
    int x, y;
};

template <class T> struct EveryOther {
    T *items;
    __host__ __device__ T &operator()(int i) const { return items[2 * i]; }
};

template <class T> auto every_other(thrust::device_vector<T> &items) {
    return thrust::make_transform_iterator(thrust::make_counting_iterator(0), EveryOther<T>{items.data().get()});
}

struct Place {
    __host__ __device__ Point operator()(int i) const { return {i, -i}; }
};

int main() {
    thrust::device_vector<int> numbers(6);
    thrust::device_vector<Point> points(6, Point{0, 0});
    thrust::sequence(thrust::device, every_other(numbers), every_other(numbers) + 3, 5);
    thrust::transform(thrust::device, every_other(numbers), every_other(numbers) + 3, every_other(points), Place());
    for (int i = 0; i < 6; i++)
        printf("%d (%d %d)\n", int(numbers[i]), Point(points[i]).x, Point(points[i]).y);
}
