// Scans and the reduction by key, in place where Thrust allows that.
#include "../checks.h"

// Composes maps of the form a x + b, which is not commutative.
using Affine = thrust::tuple<unsigned, unsigned>;
struct Compose {
    __host__ __device__ Affine operator()(const Affine &f, const Affine &g) const {
        return Affine(thrust::get<0>(f) * thrust::get<0>(g),
                      thrust::get<1>(f) * thrust::get<0>(g) + thrust::get<1>(g));
    }
};

struct SameGroup {
    __host__ __device__ bool operator()(Item a, Item b) { return a.group == b.group; }
};

template <template <class...> class Vector> void test(size_t n) {
    const Ints x = numbers(n, 100);
    Ints expected(n);
    Vector<int> a = x;

    CHECK(thrust::exclusive_scan(a.begin(), a.end(), a.begin(), 7) == a.end());
    for (int i = 0, sum = 7; i < int(n); sum += x[i++])
        expected[i] = sum;
    CHECK(a == expected);
    thrust::adjacent_difference(a.begin(), a.end(), a.begin());
    std::adjacent_difference(expected.begin(), expected.end(), expected.begin());
    CHECK(a == expected);

    std::vector<Affine> maps(n);
    for (size_t i = 0; i < n; ++i)
        maps[i] = Affine(x[i] | 1, i);
    Vector<unsigned> factors(n), terms(n);
    auto both = thrust::make_zip_iterator(factors.begin(), terms.begin());
    thrust::copy(maps.begin(), maps.end(), both);
    thrust::inclusive_scan(both, both + n, both, Compose());
    std::partial_sum(maps.begin(), maps.end(), maps.begin(), Compose());
    CHECK(thrust::host_vector<Affine>(both, both + n) == maps);

    // Runs of both a few elements and thousands.
    std::vector<Item> keys = items(n, 2), heads;
    for (size_t i = n / 3; i < n / 3 * 2; ++i)
        keys[i].group = 9;
    Ints sums, before(n);
    for (size_t i = 0; i < n; ++i) {
        if (i == 0 || keys[i].group != keys[i - 1].group) {
            heads.push_back(keys[i]);
            sums.push_back(0);
        }
        before[i] = sums.back() + 3;
        expected[i] = sums.back() += x[i];
    }
    Vector<Item> groups = keys, found(n);
    Vector<int> out(n);
    a = x;
    auto ends = thrust::reduce_by_key(groups.begin(), groups.end(), a.begin(), found.begin(),
                                      out.begin(), SameGroup());
    CHECK(begins(found, ends.first, heads) && begins(out, ends.second, sums));
    thrust::inclusive_scan_by_key(groups.begin(), groups.end(), a.begin(), out.begin(),
                                  SameGroup());
    CHECK(out == expected);
    thrust::exclusive_scan_by_key(groups.begin(), groups.end(), a.begin(), a.begin(), 3,
                                  SameGroup());
    CHECK(a == before);
}

TEST_AT_EACH_SIZE(test)
