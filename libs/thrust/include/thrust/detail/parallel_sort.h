// The device back end's sorting, merging and set operations.
#ifndef CUDA2CL_THRUST_DETAIL_PARALLEL_SORT_H
#define CUDA2CL_THRUST_DETAIL_PARALLEL_SORT_H

#include <thrust/detail/parallel_select.h>

#ifdef __CUDACC__

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

template <class Key, class Less, template <class> class Order>
using orders_by_digits =
    flag<std::is_arithmetic<Key>::value && sizeof(Key) <= 8 &&
         (std::is_same<Less, Order<Key>>::value || std::is_same<Less, Order<void>>::value)>;

// One half is the user's array. The result is moved there if the sort ends in the other.
template <class T> struct two_buffers {
    T *array;
    temporary<T> spare;
    cub::DoubleBuffer<T> halves;

    two_buffers(const parallel &where, T *first, index count)
        : array(first), spare(where, count), halves(first, spare.get()) {}
    void settle(const parallel &where, index count) {
        if (halves.Current() != array)
            detail::copy_bytes(where, array, halves.Current(), count * sizeof(T),
                               cudaMemcpyDefault);
    }
};

template <class... A> cudaError_t radix_keys(false_type, A &&...a) {
    return cub::DeviceRadixSort::SortKeys(a...);
}
template <class... A> cudaError_t radix_keys(true_type, A &&...a) {
    return cub::DeviceRadixSort::SortKeysDescending(a...);
}
template <class... A> cudaError_t radix_pairs(false_type, A &&...a) {
    return cub::DeviceRadixSort::SortPairs(a...);
}
template <class... A> cudaError_t radix_pairs(true_type, A &&...a) {
    return cub::DeviceRadixSort::SortPairsDescending(a...);
}

template <class Key, class Less>
void sort_arrays(const parallel &where, true_type, index count, Less, Key *keys) {
    two_buffers<Key> sorted(where, keys, count);
    backend::run_cub(where, "radix sort failed", [&](void *storage, std::size_t &bytes) {
        return backend::radix_keys(orders_by_digits<Key, Less, greater>(), storage, bytes,
                                   sorted.halves, count, 0, int(8 * sizeof(Key)), where.stream);
    });
    sorted.settle(where, count);
}

template <class Key, class Value, class Less>
void sort_arrays(const parallel &where, true_type, index count, Less, Key *keys, Value *values) {
    two_buffers<Key> sorted(where, keys, count);
    two_buffers<Value> carried(where, values, count);
    backend::run_cub(where, "radix sort failed", [&](void *storage, std::size_t &bytes) {
        return backend::radix_pairs(orders_by_digits<Key, Less, greater>(), storage, bytes,
                                    sorted.halves, carried.halves, count, 0, int(8 * sizeof(Key)),
                                    where.stream);
    });
    sorted.settle(where, count);
    carried.settle(where, count);
}

template <class Key, class Less>
void sort_arrays(const parallel &where, false_type, index count, Less before, Key *keys) {
    backend::run_cub(where, "merge sort failed", [&](void *storage, std::size_t &bytes) {
        return cub::DeviceMergeSort::StableSortKeys(storage, bytes, keys, count,
                                                    giving<bool, Less>{before}, where.stream);
    });
}

template <class Key, class Value, class Less>
void sort_arrays(const parallel &where, false_type, index count, Less before, Key *keys,
                 Value *values) {
    backend::run_cub(where, "merge sort failed", [&](void *storage, std::size_t &bytes) {
        return cub::DeviceMergeSort::StableSortPairs(storage, bytes, keys, values, count,
                                                     giving<bool, Less>{before}, where.stream);
    });
}

template <class Keys, class Less, class... Values>
void sort_keys(const parallel &where, Keys keys, index count, Less before, Values... values) {
    using Key = value_of<Keys>;
    using radix = flag<orders_by_digits<Key, Less, less>::value ||
                       orders_by_digits<Key, Less, greater>::value>;
    if (count < 2)
        return;
    as_array<Keys> array(where, keys, count);
    backend::sort_arrays(where, radix(), count, before, array.get(), values...);
    array.write_back();
}

template <class Keys, class Less>
void stable_sort(const parallel &where, Keys keys, Keys last, no_values, Less before) {
    backend::sort_keys(where, keys, last - keys, before);
}

template <class Keys, class Values, class Less>
void stable_sort(const parallel &where, Keys keys, Keys last, Values values, Less before) {
    as_array<Values> array(where, values, last - keys);
    backend::sort_keys(where, keys, last - keys, before, array.get());
    array.write_back();
}

// Each element of two sorted ranges finds its place in their merge by a binary search, and leaves
// its number there if it is kept. The k-th of some equal elements is paired if the other range has
// more than k of them.
template <class Keep, class A, class B, class Less> struct place_in_merge {
    A a;
    B b;
    index a_count, b_count, *order;
    Less before;

    template <class Own, class Other>
    THRUST_HD bool is_paired(Own own, index i, value_of<Own> &key, Other other, index other_count) {
        index partner = backend::count_below(other, other_count, key, before) + i -
                        backend::count_below(own, i, key, before);
        if (partner >= other_count)
            return false;
        value_of<Other> element = *(other + partner);
        return !before(key, element);
    }

    THRUST_HD void operator()(index number) {
        if (number < a_count) {
            value_of<A> key = *(a + number);
            bool differs =
                Keep::lone_first != Keep::paired_first && is_paired(a, number, key, b, b_count);
            order[number + backend::count_below(b, b_count, key, before)] =
                differs != Keep::lone_first ? number : -1;
            return;
        }
        index i = number - a_count;
        value_of<B> key = *(b + i);
        bool differs = Keep::lone_second != Keep::paired_second && is_paired(b, i, key, a, a_count);
        order[i + backend::count_not_above(a, a_count, key, before)] =
            differs != Keep::lone_second ? number : -1;
    }
};

template <class A, class B> struct put_from_either {
    A a;
    B b;
    index a_count;
    template <class To> THRUST_HD void operator()(index number, To &&to) const {
        if (number < a_count)
            to = element_at<A>{a}(number);
        else
            to = element_at<B>{b}(number - a_count);
    }
};
template <class A, class B, class Out>
void gather_either(const parallel &where, index *order, index count, A a, index a_count, B b,
                   Out &out) {
    backend::each(where, order, counted{count},
                  put_from_either<unwrapped<A>, unwrapped<B>>{backend::unwrap(a),
                                                              backend::unwrap(b), a_count},
                  out);
}
inline void gather_either(const parallel &, index *, index, no_values, index, no_values,
                          no_values &) {}

struct is_kept {
    THRUST_HD bool operator()(index number) const { return number >= 0; }
};

template <class Number, class Keep>
index close_gaps(const parallel &where, Number *order, index count, Keep) {
    return backend::keep_if(where, order, order + count, no_stencil(), is_kept()) - order;
}
inline index close_gaps(const parallel &, index *, index count, keep_all) { return count; }

template <class Keep, class A, class B, class ValuesA, class ValuesB, class KeysOut, class Out,
          class Less>
pair<KeysOut, Out> combine(const parallel &where, Keep, A a, A a_end, B b, B b_end,
                           ValuesA a_values, ValuesB b_values, KeysOut keys_out, Out out,
                           Less before) {
    index a_count = a_end - a, b_count = b_end - b, count = a_count + b_count;
    temporary<index> order(where, count);
    backend::each(
        where, counting_iterator<index>(), counted{count},
        place_in_merge<Keep, unwrapped<A>, unwrapped<B>, Less>{
            backend::unwrap(a), backend::unwrap(b), a_count, b_count, order.get(), before});
    count = backend::close_gaps(where, order.get(), count, Keep());
    backend::gather_either(where, order.get(), count, a, a_count, b, keys_out);
    backend::gather_either(where, order.get(), count, a_values, a_count, b_values, out);
    return {keys_out, out};
}

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif

#endif
