// The algorithms that select, partition, sort and merge.
#ifndef CUDA2CL_THRUST_DETAIL_REORDERING_H
#define CUDA2CL_THRUST_DETAIL_REORDERING_H

#include <thrust/detail/elementwise.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace algorithm {

using backend::no_stencil;
using backend::no_values;

template <class Ex, class It, class Out, class Predicate>
THRUST_HD Out copy_if(Ex where, It first, It last, Out out, Predicate wanted) {
    return backend::copy_if(where, first, last, no_stencil(), out, wanted);
}

template <class Ex, class It, class Stencil, class Out, class Predicate>
THRUST_HD Out copy_if(Ex where, It first, It last, Stencil stencil, Out out, Predicate wanted) {
    return backend::copy_if(where, first, last, stencil, out, wanted);
}

template <class Ex, class It, class Out, class Predicate>
THRUST_HD Out remove_copy_if(Ex where, It first, It last, Out out, Predicate unwanted) {
    return backend::copy_if(where, first, last, no_stencil(), out, thrust::not_fn(unwanted));
}

template <class Ex, class It, class Stencil, class Out, class Predicate>
THRUST_HD Out remove_copy_if(Ex where, It first, It last, Stencil stencil, Out out,
                             Predicate unwanted) {
    return backend::copy_if(where, first, last, stencil, out, thrust::not_fn(unwanted));
}

template <class Ex, class It, class Predicate>
THRUST_HD It remove_if(Ex where, It first, It last, Predicate unwanted) {
    return backend::keep_if(where, first, last, no_stencil(), thrust::not_fn(unwanted));
}

template <class Ex, class It, class Stencil, class Predicate>
THRUST_HD It remove_if(Ex where, It first, It last, Stencil stencil, Predicate unwanted) {
    return backend::keep_if(where, first, last, stencil, thrust::not_fn(unwanted));
}

template <class Ex, class It, class Predicate>
THRUST_HD It partition(Ex where, It first, It last, Predicate wanted) {
    return backend::partition(where, first, last, no_stencil(), wanted);
}

template <class Ex, class It, class Stencil, class Predicate>
THRUST_HD It partition(Ex where, It first, It last, Stencil stencil, Predicate wanted) {
    return backend::partition(where, first, last, stencil, wanted);
}

template <class Ex, class It, class Predicate>
THRUST_HD It stable_partition(Ex where, It first, It last, Predicate wanted) {
    return backend::stable_partition(where, first, last, no_stencil(), wanted);
}

template <class Ex, class It, class Stencil, class Predicate>
THRUST_HD It stable_partition(Ex where, It first, It last, Stencil stencil, Predicate wanted) {
    return backend::stable_partition(where, first, last, stencil, wanted);
}

template <class Ex, class It, class Yes, class No, class Predicate>
THRUST_HD pair<Yes, No> partition_copy(Ex where, It first, It last, Yes yes, No no,
                                       Predicate wanted) {
    return backend::partition_copy(where, first, last, no_stencil(), yes, no, wanted);
}

template <class Ex, class It, class Stencil, class Yes, class No, class Predicate>
THRUST_HD pair<Yes, No> partition_copy(Ex where, It first, It last, Stencil stencil, Yes yes, No no,
                                       Predicate wanted) {
    return backend::partition_copy(where, first, last, stencil, yes, no, wanted);
}

template <class Ex, class It, class Yes, class No, class Predicate>
THRUST_HD pair<Yes, No> stable_partition_copy(Ex where, It first, It last, Yes yes, No no,
                                              Predicate wanted) {
    return backend::partition_copy(where, first, last, no_stencil(), yes, no, wanted);
}

template <class Ex, class It, class Stencil, class Yes, class No, class Predicate>
THRUST_HD pair<Yes, No> stable_partition_copy(Ex where, It first, It last, Stencil stencil, Yes yes,
                                              No no, Predicate wanted) {
    return backend::partition_copy(where, first, last, stencil, yes, no, wanted);
}

template <class Ex, class It, class T> THRUST_HD It remove(Ex where, It first, It last, T value) {
    return algorithm::remove_if(where, first, last, backend::equals<T>{value});
}

template <class Ex, class It, class Out, class T>
THRUST_HD Out remove_copy(Ex where, It first, It last, Out out, T value) {
    return algorithm::remove_copy_if(where, first, last, out, backend::equals<T>{value});
}

template <class Ex, class It, class Equal = equal_to<value_of<It>>>
THRUST_HD It unique(Ex where, It first, It last, Equal same = Equal()) {
    return backend::unique(where, first, last, no_values(), same).first;
}

template <class Ex, class It, class Out, class Equal = equal_to<value_of<It>>>
THRUST_HD Out unique_copy(Ex where, It first, It last, Out out, Equal same = Equal()) {
    return backend::unique_copy(where, first, last, no_values(), out, no_values(), same).first;
}

template <class Ex, class Keys, class Values, class Equal = equal_to<value_of<Keys>>>
THRUST_HD pair<Keys, Values> unique_by_key(Ex where, Keys keys, Keys last, Values values,
                                           Equal same = Equal()) {
    return backend::unique(where, keys, last, values, same);
}

template <class Ex, class Keys, class Values, class KeysOut, class Out,
          class Equal = equal_to<value_of<Keys>>>
THRUST_HD pair<KeysOut, Out> unique_by_key_copy(Ex where, Keys keys, Keys last, Values values,
                                                KeysOut keys_out, Out out, Equal same = Equal()) {
    return backend::unique_copy(where, keys, last, values, keys_out, out, same);
}

template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD void sort(Ex where, It first, It last, Less before = Less()) {
    backend::stable_sort(where, first, last, no_values(), before);
}

template <class Ex, class Keys, class Values, class Less = less<value_of<Keys>>>
THRUST_HD void sort_by_key(Ex where, Keys keys, Keys last, Values values, Less before = Less()) {
    backend::stable_sort(where, keys, last, values, before);
}

template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD void stable_sort(Ex where, It first, It last, Less before = Less()) {
    backend::stable_sort(where, first, last, no_values(), before);
}

template <class Ex, class Keys, class Values, class Less = less<value_of<Keys>>>
THRUST_HD void stable_sort_by_key(Ex where, Keys keys, Keys last, Values values,
                                  Less before = Less()) {
    backend::stable_sort(where, keys, last, values, before);
}

template <class Ex, class A, class B, class Out, class Less = less<value_of<A>>>
THRUST_HD Out merge(Ex where, A a, A a_end, B b, B b_end, Out out, Less before = Less()) {
    return backend::combine(where, backend::keep_all(), a, a_end, b, b_end, no_values(),
                            no_values(), out, no_values(), before)
        .first;
}

template <class Ex, class A, class B, class ValuesA, class ValuesB, class KeysOut, class Out,
          class Less = less<value_of<A>>>
THRUST_HD pair<KeysOut, Out> merge_by_key(Ex where, A a, A a_end, B b, B b_end, ValuesA a_values,
                                          ValuesB b_values, KeysOut keys_out, Out out,
                                          Less before = Less()) {
    return backend::combine(where, backend::keep_all(), a, a_end, b, b_end, a_values, b_values,
                            keys_out, out, before);
}

template <class Ex, class A, class B, class Out, class Less = less<value_of<A>>>
THRUST_HD Out set_union(Ex where, A a, A a_end, B b, B b_end, Out out, Less before = Less()) {
    return backend::combine(where, backend::keep_union(), a, a_end, b, b_end, no_values(),
                            no_values(), out, no_values(), before)
        .first;
}

template <class Ex, class A, class B, class ValuesA, class ValuesB, class KeysOut, class Out,
          class Less = less<value_of<A>>>
THRUST_HD pair<KeysOut, Out> set_union_by_key(Ex where, A a, A a_end, B b, B b_end,
                                              ValuesA a_values, ValuesB b_values, KeysOut keys_out,
                                              Out out, Less before = Less()) {
    return backend::combine(where, backend::keep_union(), a, a_end, b, b_end, a_values, b_values,
                            keys_out, out, before);
}

template <class Ex, class A, class B, class Out, class Less = less<value_of<A>>>
THRUST_HD Out set_intersection(Ex where, A a, A a_end, B b, B b_end, Out out,
                               Less before = Less()) {
    return backend::combine(where, backend::keep_intersection(), a, a_end, b, b_end, no_values(),
                            no_values(), out, no_values(), before)
        .first;
}

template <class Ex, class A, class B, class ValuesA, class KeysOut, class Out,
          class Less = less<value_of<A>>>
THRUST_HD pair<KeysOut, Out> set_intersection_by_key(Ex where, A a, A a_end, B b, B b_end,
                                                     ValuesA a_values, KeysOut keys_out, Out out,
                                                     Less before = Less()) {
    return backend::combine(where, backend::keep_intersection(), a, a_end, b, b_end, a_values,
                            constant_iterator<value_of<ValuesA>>(), keys_out, out, before);
}

template <class Ex, class A, class B, class Out, class Less = less<value_of<A>>>
THRUST_HD Out set_difference(Ex where, A a, A a_end, B b, B b_end, Out out, Less before = Less()) {
    return backend::combine(where, backend::keep_difference(), a, a_end, b, b_end, no_values(),
                            no_values(), out, no_values(), before)
        .first;
}

template <class Ex, class A, class B, class ValuesA, class ValuesB, class KeysOut, class Out,
          class Less = less<value_of<A>>>
THRUST_HD pair<KeysOut, Out>
set_difference_by_key(Ex where, A a, A a_end, B b, B b_end, ValuesA a_values, ValuesB b_values,
                      KeysOut keys_out, Out out, Less before = Less()) {
    return backend::combine(where, backend::keep_difference(), a, a_end, b, b_end, a_values,
                            b_values, keys_out, out, before);
}

template <class Ex, class A, class B, class Out, class Less = less<value_of<A>>>
THRUST_HD Out set_symmetric_difference(Ex where, A a, A a_end, B b, B b_end, Out out,
                                       Less before = Less()) {
    return backend::combine(where, backend::keep_symmetric_difference(), a, a_end, b, b_end,
                            no_values(), no_values(), out, no_values(), before)
        .first;
}

template <class Ex, class A, class B, class ValuesA, class ValuesB, class KeysOut, class Out,
          class Less = less<value_of<A>>>
THRUST_HD pair<KeysOut, Out>
set_symmetric_difference_by_key(Ex where, A a, A a_end, B b, B b_end, ValuesA a_values,
                                ValuesB b_values, KeysOut keys_out, Out out, Less before = Less()) {
    return backend::combine(where, backend::keep_symmetric_difference(), a, a_end, b, b_end,
                            a_values, b_values, keys_out, out, before);
}

} // namespace algorithm
} // namespace detail

THRUST_ALGORITHM(copy_if)
THRUST_ALGORITHM(remove_copy_if)
THRUST_ALGORITHM(remove_if)
THRUST_ALGORITHM(partition)
THRUST_ALGORITHM(stable_partition)
THRUST_ALGORITHM(partition_copy)
THRUST_ALGORITHM(stable_partition_copy)
THRUST_ALGORITHM_WITH_VALUES(remove, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(remove_copy, 1 << 3)
THRUST_ALGORITHM(unique)
THRUST_ALGORITHM(unique_copy)
THRUST_ALGORITHM(unique_by_key)
THRUST_ALGORITHM(unique_by_key_copy)
THRUST_ALGORITHM(sort)
THRUST_ALGORITHM(sort_by_key)
THRUST_ALGORITHM(stable_sort)
THRUST_ALGORITHM(stable_sort_by_key)
THRUST_ALGORITHM(merge)
THRUST_ALGORITHM(merge_by_key)
THRUST_ALGORITHM(set_union)
THRUST_ALGORITHM(set_union_by_key)
THRUST_ALGORITHM(set_intersection)
THRUST_ALGORITHM(set_intersection_by_key)
THRUST_ALGORITHM(set_difference)
THRUST_ALGORITHM(set_difference_by_key)
THRUST_ALGORITHM(set_symmetric_difference)
THRUST_ALGORITHM(set_symmetric_difference_by_key)

THRUST_NAMESPACE_END

#endif
