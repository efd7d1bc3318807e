// Selecting, removing and partitioning.
#include "../checks.h"

template <template <class...> class Vector> void test(size_t n) {
    const Ints x = numbers(n, 1000), y = numbers(n, 3, 2);
    Ints odd, even, marked, unmarked, heads, head_values;
    for (size_t i = 0; i < n; ++i) {
        (x[i] & 1 ? odd : even).push_back(x[i]);
        (y[i] & 1 ? marked : unmarked).push_back(x[i]);
        if (i == 0 || y[i] != y[i - 1]) {
            heads.push_back(y[i]);
            head_values.push_back(x[i]);
        }
    }
    Vector<int> a = x, b = y, out(n), other(n);

    CHECK(begins(out, thrust::copy_if(a.begin(), a.end(), out.begin(), IsOdd()), odd));
    CHECK(begins(out, thrust::remove_copy_if(a.begin(), a.end(), b.begin(), out.begin(), IsOdd()),
                 unmarked));
    auto ends = thrust::partition_copy(a.begin(), a.end(), out.begin(), other.begin(), IsOdd());
    CHECK(begins(out, ends.first, odd) && begins(other, ends.second, even));
    ends = thrust::unique_by_key_copy(b.begin(), b.end(), a.begin(), out.begin(), other.begin());
    CHECK(begins(out, ends.first, heads) && begins(other, ends.second, head_values));

    CHECK(begins(a, thrust::copy_if(a.begin(), a.end(), a.begin(), IsOdd()), odd));
    a = x;
    CHECK(begins(a, thrust::remove_if(a.begin(), a.end(), b.begin(), IsOdd()), unmarked));
    a = x;
    CHECK(begins(a, thrust::stable_partition(a.begin(), a.end(), b.begin(), IsOdd()), marked));
    CHECK(Ints(unmarked) == Vector<int>(a.begin() + marked.size(), a.end()));
    a = x;
    CHECK(thrust::partition(a.begin(), a.end(), IsOdd()) == a.begin() + odd.size());
    thrust::host_vector<int> parted = a;
    CHECK(std::is_partitioned(parted.begin(), parted.end(), IsOdd()));
    CHECK(std::accumulate(parted.begin(), parted.end(), 0ll) ==
          std::accumulate(x.begin(), x.end(), 0ll));
    a = x;
    ends = thrust::unique_by_key(b.begin(), b.end(), a.begin());
    CHECK(begins(b, ends.first, heads) && begins(a, ends.second, head_values));
    b = y;
    CHECK(begins(b, thrust::unique(b.begin(), b.end()), heads));
}

TEST_AT_EACH_SIZE(test)
