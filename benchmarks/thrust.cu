// The time of Thrust's main algorithms on 2^26 elements, or on 2^N with an argument N. Each call
// allocates its own temporary storage, as it does in a program.
#include "timing.h"

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

struct Scrambled {
    __device__ unsigned operator()(unsigned x) const {
        x = (x ^ x >> 15) * 2246822519u;
        x = (x ^ x >> 13) * 3266489917u;
        return x ^ x >> 16;
    }
};

struct IsOdd {
    __device__ bool operator()(unsigned x) const { return x & 1; }
};

struct Before {
    __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};

template <class Work> static void report(const char *name, Work work) {
    printf("%-16s %9.3f ms\n", name, 1e3 * best_time(3, work));
}

int main(int argc, char **argv) {
    print_device();
    size_t count = size_t(1) << (argc > 1 ? atoi(argv[1]) : 26);
    thrust::device_vector<unsigned> a(count), b(count), out(count);
    thrust::tabulate(a.begin(), a.end(), Scrambled());

    report("fill", [&] { thrust::fill(b.begin(), b.end(), 3u); });
    report("transform", [&] {
        thrust::transform(a.begin(), a.end(), b.begin(), out.begin(), thrust::plus<unsigned>());
    });
    report("reduce", [&] { thrust::reduce(a.begin(), a.end()); });
    report("inclusive_scan", [&] { thrust::inclusive_scan(a.begin(), a.end(), out.begin()); });
    report("copy_if", [&] { thrust::copy_if(a.begin(), a.end(), out.begin(), IsOdd()); });

    // Each sort includes the copy that restores its input.
    report("sort", [&] {
        out = a;
        thrust::sort(out.begin(), out.end());
    });
    report("sort_by_key", [&] {
        out = a;
        thrust::sort_by_key(out.begin(), out.end(), b.begin());
    });
    report("sort, compared", [&] {
        out = a;
        thrust::sort(out.begin(), out.end(), Before());
    });
}
