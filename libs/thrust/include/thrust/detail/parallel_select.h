// The device back end's selections and partitions, which CUB carries out. Most of them first write
// a flag for each element. CUB's kernels are slow to compile, and that way all predicates and
// stencils share one instance of them.
#ifndef CUDA2CL_THRUST_DETAIL_PARALLEL_SELECT_H
#define CUDA2CL_THRUST_DETAIL_PARALLEL_SELECT_H

#include <thrust/detail/parallel.h>

#ifdef __CUDACC__

#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

// The answers of a test for the positions from 0 to count - 1.
struct flags : temporary<bool> {
    index count;

    template <class Test>
    flags(parallel where, index positions, Test passes)
        : temporary(where, positions), count(positions) {
        where.waits = false;
        counting_iterator<index> from_zero;
        backend::each(where, get(), counted{count}, put_result<Test>{passes}, from_zero);
    }
};

template <class It, class Stencil, class Predicate>
auto test_of(It first, Stencil stencil, Predicate wanted) {
    return backend::calls<bool>(wanted, backend::tested(first, stencil));
}

// Copies the flagged elements, and returns how many they are.
template <class It, class Out>
index select(const parallel &where, It first, const flags &chosen, Out out) {
    if (chosen.count == 0)
        return 0;
    unaliased<It> safe(where, first, chosen.count, out);
    return backend::result_of_cub<index>(
        where, "selection failed", [&](void *storage, std::size_t &bytes, index *selected) {
            return cub::DeviceSelect::Flagged(storage, bytes, backend::input(safe.get()),
                                              chosen.get(), backend::unwrap(out), selected,
                                              chosen.count, where.stream);
        });
}
inline index select(const parallel &, no_values, const flags &, no_values) { return 0; }

template <class It> index select_in_place(const parallel &where, It first, const flags &chosen) {
    copy_of<It> elements(where, first, chosen.count);
    return backend::select(where, elements.get(), chosen, first);
}
inline index select_in_place(const parallel &, no_values, const flags &) { return 0; }

template <class Predicate> struct testing {
    mutable Predicate wanted;
    template <class T> THRUST_HD bool operator()(T element) const {
        return static_cast<bool>(wanted(element));
    }
};

template <class It, class Out, class Predicate>
Out copy_if(const parallel &where, It first, It last, no_stencil, Out out, Predicate wanted) {
    index count = last - first;
    if (count == 0)
        return out;
    unaliased<It> safe(where, first, count, out);
    return out +
           backend::result_of_cub<index>(
               where, "selection failed", [&](void *storage, std::size_t &bytes, index *selected) {
                   return cub::DeviceSelect::If(storage, bytes, backend::input(safe.get()),
                                                backend::unwrap(out), selected, count,
                                                testing<Predicate>{wanted}, where.stream);
               });
}

template <class It, class Stencil, class Out, class Predicate>
Out copy_if(const parallel &where, It first, It last, Stencil stencil, Out out, Predicate wanted) {
    flags chosen(where, last - first, backend::test_of(first, stencil, wanted));
    return out + backend::select(where, first, chosen, out);
}

template <class It, class Stencil, class Predicate>
It keep_if(const parallel &where, It first, It last, Stencil stencil, Predicate wanted) {
    flags chosen(where, last - first, backend::test_of(first, stencil, wanted));
    return first + backend::select_in_place(where, first, chosen);
}

// CUB leaves the wanted elements at the front, and the others at the back in reverse.
template <class T, class Yes, class No> struct put_parts {
    const T *parted;
    index count, wanted;
    Yes yes;
    No no;
    THRUST_HD void operator()(index i) const {
        if (i < wanted)
            *(yes + i) = parted[i];
        else
            *(no + (count - 1 - i)) = parted[i];
    }
};

template <class It, class Yes, class No>
pair<Yes, No> split(const parallel &where, It first, const flags &chosen, Yes yes, No no,
                    bool no_follows_yes) {
    index count = chosen.count;
    if (count == 0)
        return {yes, no};
    temporary<value_of<It>> parted(where, count);
    index front = backend::result_of_cub<index>(
        where, "partition failed", [&](void *storage, std::size_t &bytes, index *selected) {
            return cub::DevicePartition::Flagged(storage, bytes, backend::input(first),
                                                 chosen.get(), parted.get(), selected, count,
                                                 where.stream);
        });
    no += no_follows_yes ? front : 0;
    backend::each(where, counting_iterator<index>(), counted{count},
                  put_parts<value_of<It>, unwrapped<Yes>, unwrapped<No>>{
                      parted.get(), count, front, backend::unwrap(yes), backend::unwrap(no)});
    return {yes + front, no + (count - front)};
}

template <class It, class Stencil, class Yes, class No, class Predicate>
pair<Yes, No> partition_copy(const parallel &where, It first, It last, Stencil stencil, Yes yes,
                             No no, Predicate wanted) {
    flags chosen(where, last - first, backend::test_of(first, stencil, wanted));
    return backend::split(where, first, chosen, yes, no, false);
}

template <class It, class Stencil, class Predicate>
It stable_partition(const parallel &where, It first, It last, Stencil stencil, Predicate wanted) {
    flags chosen(where, last - first, backend::test_of(first, stencil, wanted));
    return backend::split(where, first, chosen, first, first, true).first;
}

template <class It, class Stencil, class Predicate>
It partition(const parallel &where, It first, It last, Stencil stencil, Predicate wanted) {
    return backend::stable_partition(where, first, last, stencil, wanted);
}

template <class Keys, class Values, class KeysOut, class Out, class Equal>
pair<KeysOut, Out> unique_copy(const parallel &where, Keys keys, Keys last, Values values,
                               KeysOut keys_out, Out out, Equal same) {
    flags starts(where, last - keys, backend::run_starts(keys, same));
    backend::select(where, values, starts, out);
    index runs = backend::select(where, keys, starts, keys_out);
    return {keys_out + runs, out + runs};
}

template <class Keys, class Values, class Equal>
pair<Keys, Values> unique(const parallel &where, Keys keys, Keys last, Values values, Equal same) {
    flags starts(where, last - keys, backend::run_starts(keys, same));
    backend::select_in_place(where, values, starts);
    index runs = backend::select_in_place(where, keys, starts);
    return {keys + runs, values + runs};
}

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif

#endif
