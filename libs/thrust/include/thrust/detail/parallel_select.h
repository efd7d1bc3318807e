// The device back end's selections and partitions, which CUB carries out.
#ifndef CUDA2CL_THRUST_DETAIL_PARALLEL_SELECT_H
#define CUDA2CL_THRUST_DETAIL_PARALLEL_SELECT_H

#include <thrust/detail/parallel.h>

#ifdef __CUDACC__

#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>

namespace thrust {
namespace detail {
namespace backend {

// Copies the elements whose position passes a test, and returns how many they are.
template <class It, class Test, class Out>
index select(const parallel &where, It first, index count, Test passes, Out out) {
    if (count == 0)
        return 0;
    return backend::result_of_cub<index>(
        where, "selection failed", [&](void *storage, std::size_t &bytes, index *selected) {
            return cub::DeviceSelect::Flagged(storage, bytes, backend::input(first),
                                              backend::computed(passes), backend::unwrap(out),
                                              selected, count, where.stream);
        });
}
template <class Test> index select(const parallel &, no_values, index, Test, no_values) {
    return 0;
}

template <class It, class Test>
index select_in_place(const parallel &where, It first, index count, Test passes) {
    temporary<value_of<It>> chosen(where, count);
    index selected = backend::select(where, first, count, passes, chosen.get());
    backend::transfer(where, chosen.get(), counted{selected}, first, assign());
    return selected;
}
template <class Test> index select_in_place(const parallel &, no_values, index, Test) { return 0; }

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
    index count = last - first;
    unaliased<It> safe(where, first, count, out);
    unaliased<Stencil> safe_stencil(where, stencil, count, out);
    return out + backend::select(where, safe.get(), count,
                                 backend::calls<bool>(wanted, safe_stencil.get()), out);
}

template <class It, class Stencil, class Predicate>
It keep_if(const parallel &where, It first, It last, Stencil stencil, Predicate wanted) {
    temporary<value_of<It>> chosen(where, last - first);
    value_of<It> *end = backend::copy_if(where, first, last, stencil, chosen.get(), wanted);
    return backend::transfer(where, chosen.get(), end, first, assign());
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

// The second part's place can depend on the size of the first.
template <class It, class Stencil, class Yes, class No, class Predicate>
pair<Yes, No> split(const parallel &where, It first, It last, Stencil stencil, Yes yes, No no,
                    bool no_follows_yes, Predicate wanted) {
    index count = last - first;
    if (count == 0)
        return {yes, no};
    temporary<value_of<It>> parted(where, count);
    auto flags = backend::computed(backend::calls<bool>(wanted, backend::tested(first, stencil)));
    index front = backend::result_of_cub<index>(
        where, "partition failed", [&](void *storage, std::size_t &bytes, index *selected) {
            return cub::DevicePartition::Flagged(storage, bytes, backend::input(first), flags,
                                                 parted.get(), selected, count, where.stream);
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
    return backend::split(where, first, last, stencil, yes, no, false, wanted);
}

template <class It, class Stencil, class Predicate>
It stable_partition(const parallel &where, It first, It last, Stencil stencil, Predicate wanted) {
    return backend::split(where, first, last, stencil, first, first, true, wanted).first;
}

template <class It, class Stencil, class Predicate>
It partition(const parallel &where, It first, It last, Stencil stencil, Predicate wanted) {
    return backend::stable_partition(where, first, last, stencil, wanted);
}

template <class Keys, class Values, class KeysOut, class Out, class Equal>
pair<KeysOut, Out> unique_copy(const parallel &where, Keys keys, Keys last, Values values,
                               KeysOut keys_out, Out out, Equal same) {
    index count = last - keys;
    unaliased<Keys> safe_keys(where, keys, count, keys_out, out);
    unaliased<Values> safe_values(where, values, count, out);
    auto starts = backend::run_starts(safe_keys.get(), same);
    backend::select(where, safe_values.get(), count, starts, out);
    index runs = backend::select(where, safe_keys.get(), count, starts, keys_out);
    return {keys_out + runs, out + runs};
}

template <class Keys, class Values, class Equal>
pair<Keys, Values> unique(const parallel &where, Keys keys, Keys last, Values values, Equal same) {
    auto starts = backend::run_starts(keys, same);
    backend::select_in_place(where, values, last - keys, starts);
    index runs = backend::select_in_place(where, keys, last - keys, starts);
    return {keys + runs, values + runs};
}

} // namespace backend
} // namespace detail
} // namespace thrust

#endif

#endif
