// Sequential stable sorting and partitioning. The host uses a buffer. A kernel has no room for one,
// so there runs are merged in place, by rotations.
#ifndef CUDA2CL_THRUST_DETAIL_SEQUENTIAL_SORT_H
#define CUDA2CL_THRUST_DETAIL_SEQUENTIAL_SORT_H

#include <thrust/detail/sequential.h>

#include <algorithm>
#include <vector>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

template <class It> THRUST_HD void reverse_between(It first, index begin, index end) {
    while (begin < --end)
        exchange<value_of<It>>()(*(first + begin++), *(first + end));
}

template <class It> THRUST_HD void rotate(It first, index begin, index middle, index end) {
    if (begin == middle || middle == end)
        return;
    backend::reverse_between(first, begin, middle);
    backend::reverse_between(first, middle, end);
    backend::reverse_between(first, begin, end);
}

template <class Keys, class Values, class Less>
THRUST_HD void insertion_sort(Keys keys, Values values, index begin, index end, Less &before) {
    for (index i = begin + 1; i < end; ++i) {
        value_of<Keys> key = *(keys + i);
        value_of<Values> value = *(values + i);
        index place = i;
        for (; place > begin; --place) {
            value_of<Keys> other = *(keys + (place - 1));
            if (!before(key, other))
                break;
            *(keys + place) = other;
            *(values + place) = *(values + (place - 1));
        }
        *(keys + place) = key;
        *(values + place) = value;
    }
}

struct two_runs {
    index begin, middle, end;
};

// A rotation leaves two smaller merges. The larger one waits, so the one in hand is at most half
// its parent, and the stack's depth is the logarithm of the length.
template <class Keys, class Values, class Less>
THRUST_HD void merge_in_place(Keys keys, Values values, two_runs runs, Less &before) {
    two_runs waiting[40];
    for (int depth = 0;;) {
        index left = runs.middle - runs.begin, right = runs.end - runs.middle;
        if (left == 0 || right == 0 || left + right <= 8) {
            if (left != 0 && right != 0)
                backend::insertion_sort(keys, values, runs.begin, runs.end, before);
            if (depth == 0)
                return;
            runs = waiting[--depth];
            continue;
        }
        index from = runs.begin + left / 2, to = runs.middle + right / 2;
        value_of<Keys> pivot = *(keys + (left > right ? from : to));
        if (left > right)
            to = runs.middle + backend::count_below(keys + runs.middle, right, pivot, before);
        else
            from = runs.begin + backend::count_not_above(keys + runs.begin, left, pivot, before);
        backend::rotate(keys, from, runs.middle, to);
        backend::rotate(values, from, runs.middle, to);
        index split = from + (to - runs.middle);
        two_runs low = {runs.begin, from, split}, high = {split, to, runs.end};
        bool low_is_smaller = split - runs.begin < runs.end - split;
        waiting[depth++] = low_is_smaller ? high : low;
        runs = low_is_smaller ? low : high;
    }
}

template <class Keys, class Values, class Less>
void sort_with_buffer(Keys keys, index count, Values values, Less &before) {
    struct entry {
        mutable value_of<Keys> key;
        value_of<Values> value;
    };
    std::vector<entry> entries;
    entries.reserve(count);
    for (index i = 0; i < count; ++i)
        entries.push_back(entry{std::move(*(keys + i)), std::move(*(values + i))});
    std::stable_sort(entries.begin(), entries.end(),
                     [&](const entry &a, const entry &b) { return before(a.key, b.key); });
    for (index i = 0; i < count; ++i) {
        *(keys + i) = std::move(entries[i].key);
        *(values + i) = std::move(entries[i].value);
    }
}

template <class Keys, class Values, class Less>
THRUST_HD void stable_sort(sequential, Keys keys, Keys last, Values values, Less before) {
    index count = last - keys;
#ifdef __CUDA_ARCH__
    const index run = 16;
    for (index i = 0; i < count; i += run)
        backend::insertion_sort(keys, values, i, i + run < count ? i + run : count, before);
    for (index width = run; width < count; width *= 2)
        for (index i = 0; i + width < count; i += 2 * width)
            backend::merge_in_place(keys, values,
                                    {i, i + width, i + 2 * width < count ? i + 2 * width : count},
                                    before);
#else
    backend::sort_with_buffer(keys, count, values, before);
#endif
}

template <class It, class Stencil, class Predicate>
THRUST_HD It stable_partition(sequential where, It first, It last, Stencil stencil,
                              Predicate wanted) {
#ifdef __CUDA_ARCH__
    // Partitioned blocks are joined in pairs. No element leaves its block, so a block's count of
    // wanted ones can be taken again at any time.
    auto tests = backend::tested(first, stencil);
    auto wanted_in = [&](index begin, index end) {
        return backend::transform_reduce(where, thrust::next(tests, begin),
                                         thrust::next(tests, end), index(0), plus<index>(),
                                         one_if<Predicate>{wanted});
    };
    index count = last - first;
    for (index width = 1; width < count; width *= 2)
        for (index i = 0, middle; (middle = i + width) < count; i += 2 * width) {
            index end = middle + width < count ? middle + width : count;
            backend::rotate(first, i + wanted_in(i, middle), middle,
                            middle + wanted_in(middle, end));
        }
    return first + wanted_in(0, count);
#else
    std::vector<value_of<It>> rest;
    It boundary = backend::partition_copy(where, first, last, stencil, first,
                                          std::back_inserter(rest), wanted)
                      .first;
    backend::transfer(where, rest.cbegin(), rest.cend(), boundary, assign());
    return boundary;
#endif
}

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif
