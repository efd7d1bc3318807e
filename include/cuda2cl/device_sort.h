// libstdc++'s std::sort, which C++20 lets device code call, recurses. For the translator, this
// overload takes the place of the recursive step. It makes the same cuts, so equal elements end up
// where they do on the host.
#ifndef CUDA2CL_DEVICE_SORT_H
#define CUDA2CL_DEVICE_SORT_H

#include <utility>

#if defined(__GLIBCXX__) && __cplusplus >= 202002L
namespace std {

template <typename Iterator, typename Compare>
constexpr inline Iterator __unguarded_partition_pivot(Iterator, Iterator, Compare);
template <typename Iterator, typename Compare>
constexpr inline void __partial_sort(Iterator, Iterator, Iterator, Compare);

// The constraint makes it the better match.
template <typename Iterator, typename Size, typename Compare>
requires true constexpr void __introsort_loop(Iterator first, Iterator last, Size cuts_left,
                                              Compare compare) {
    // Shorter runs are left to the insertion sort that follows.
    const int shortest_cut = 17;
    // Going on with the shorter side halves the length for each run that waits.
    struct {
        Iterator first, last;
        Size cuts_left;
    } waiting[40];
    for (int count = 0;;) {
        if (last - first >= shortest_cut && cuts_left > 0) {
            Iterator cut = std::__unguarded_partition_pivot(first, last, compare);
            bool is_left_shorter = cut - first < last - cut;
            waiting[count++] = {is_left_shorter ? cut : first, is_left_shorter ? last : cut,
                                --cuts_left};
            (is_left_shorter ? last : first) = cut;
            continue;
        }
        if (last - first >= shortest_cut)
            std::__partial_sort(first, last, last, compare);
        if (count-- == 0)
            return;
        first = waiting[count].first;
        last = waiting[count].last;
        cuts_left = waiting[count].cuts_left;
    }
}

} // namespace std
#endif

#endif
