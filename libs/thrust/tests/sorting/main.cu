// Sorting, merging and the set operations.
#include "../checks.h"

using Items = std::vector<Item>;

template <template <class...> class Vector> void test(size_t n) {
    Ints x = numbers(n, 1 << 20);
    Vector<int> numbers_down = x;
    thrust::sort(numbers_down.begin(), numbers_down.end(), thrust::greater<int>());
    std::sort(x.rbegin(), x.rend());
    CHECK(numbers_down == x);

    Items p = items(n, 300), q = items(n / 2, 400, 2);
    Vector<Item> a = p, b = q;
    thrust::host_vector<short> host_groups;
    thrust::host_vector<int> host_origins;
    for (Item item : p) {
        host_groups.push_back(item.group);
        host_origins.push_back(item.origin);
    }
    Vector<short> groups = host_groups;
    Vector<int> origins = host_origins;
    thrust::stable_sort(a.begin(), a.end());
    thrust::stable_sort_by_key(groups.begin(), groups.end(),
                               thrust::make_zip_iterator(origins.begin()));
    std::stable_sort(p.begin(), p.end());
    std::stable_sort(q.begin(), q.end());
    for (size_t i = 0; i < n; ++i) {
        host_groups[i] = p[i].group;
        host_origins[i] = p[i].origin;
    }
    CHECK(a == p && groups == host_groups && origins == host_origins);

    b = q;
    Vector<Item> out(n + n / 2), values(n + n / 2);
#define COMPARE(name)                                                                              \
    Items name;                                                                                    \
    std::name(p.begin(), p.end(), q.begin(), q.end(), std::back_inserter(name));                   \
    CHECK(begins(out, thrust::name(a.begin(), a.end(), b.begin(), b.end(), out.begin()), name))
    COMPARE(merge);
    COMPARE(set_union);
    COMPARE(set_intersection);
    COMPARE(set_difference);
    COMPARE(set_symmetric_difference);

    auto ends = thrust::set_union_by_key(a.begin(), a.end(), b.begin(), b.end(), a.begin(),
                                         b.begin(), out.begin(), values.begin());
    CHECK(begins(out, ends.first, set_union) && begins(values, ends.second, set_union));
    ends = thrust::set_intersection_by_key(a.begin(), a.end(), b.begin(), b.end(), a.begin(),
                                           out.begin(), values.begin());
    CHECK(begins(out, ends.first, set_intersection) &&
          begins(values, ends.second, set_intersection));
}

TEST_AT_EACH_SIZE(test)
