// Reductions, searches and scans.
#ifndef CUDA2CL_THRUST_DETAIL_REDUCTIONS_H
#define CUDA2CL_THRUST_DETAIL_REDUCTIONS_H

#include <thrust/detail/elementwise.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace algorithm {

template <class Ex, class It, class T = value_of<It>, class Op = plus<T>>
THRUST_HD T reduce(Ex where, It first, It last, T init = T(), Op op = Op()) {
    return backend::reduce(where, first, last, init, op);
}

template <class Ex, class It, class F, class T, class Op>
THRUST_HD T transform_reduce(Ex where, It first, It last, F f, T init, Op op) {
    return backend::transform_reduce(where, first, last, init, op, f);
}

template <class Ex, class It, class Second, class T, class Op = plus<T>, class F = multiplies<T>>
THRUST_HD T inner_product(Ex where, It first, It last, Second second, T init, Op op = Op(),
                          F f = F()) {
    return backend::transform_reduce(where, first, last, init, op, f, second);
}

template <class Ex, class Keys, class Values, class KeysOut, class Out,
          class Equal = equal_to<value_of<Keys>>, class Op = plus<>>
THRUST_HD pair<KeysOut, Out> reduce_by_key(Ex where, Keys keys, Keys last, Values values,
                                           KeysOut keys_out, Out out, Equal same = Equal(),
                                           Op op = Op()) {
    return backend::reduce_by_key(where, keys, last, values, keys_out, out, same, op);
}

template <class Ex, class It, class Predicate>
THRUST_HD difference_of<It> count_if(Ex where, It first, It last, Predicate wanted) {
    return backend::transform_reduce(where, first, last, index(0), plus<index>(),
                                     backend::one_if<Predicate>{wanted});
}

template <class Ex, class It, class T>
THRUST_HD difference_of<It> count(Ex where, It first, It last, T value) {
    return algorithm::count_if(where, first, last, backend::equals<T>{value});
}

template <class Ex, class It, class Predicate>
THRUST_HD It find_if(Ex where, It first, It last, Predicate wanted) {
    return backend::find_if(where, first, last, wanted);
}

template <class Ex, class It, class Predicate>
THRUST_HD It find_if_not(Ex where, It first, It last, Predicate unwanted) {
    return backend::find_if(where, first, last, thrust::not_fn(unwanted));
}

template <class Ex, class It, class T> THRUST_HD It find(Ex where, It first, It last, T value) {
    return backend::find_if(where, first, last, backend::equals<T>{value});
}

template <class Ex, class It, class Predicate>
THRUST_HD bool any_of(Ex where, It first, It last, Predicate wanted) {
    return backend::find_if(where, first, last, wanted) != last;
}

template <class Ex, class It, class Predicate>
THRUST_HD bool none_of(Ex where, It first, It last, Predicate wanted) {
    return !algorithm::any_of(where, first, last, wanted);
}

template <class Ex, class It, class Predicate>
THRUST_HD bool all_of(Ex where, It first, It last, Predicate wanted) {
    return algorithm::find_if_not(where, first, last, wanted) == last;
}

template <class Ex, class It, class Second, class Equal = equal_to<>>
THRUST_HD pair<It, Second> mismatch(Ex where, It first, It last, Second second,
                                    Equal same = Equal()) {
    It found = backend::find_if(where, first, last, thrust::not_fn(same), second);
    return {found, second};
}

template <class Ex, class It, class Second, class Equal = equal_to<>>
THRUST_HD bool equal(Ex where, It first, It last, Second second, Equal same = Equal()) {
    return algorithm::mismatch(where, first, last, second, same).first == last;
}

template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD It is_sorted_until(Ex where, It first, It last, Less before = Less()) {
    return first == last ? last : backend::find_if(where, thrust::next(first), last, before, first);
}

template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD bool is_sorted(Ex where, It first, It last, Less before = Less()) {
    return algorithm::is_sorted_until(where, first, last, before) == last;
}

template <class Ex, class It, class Predicate>
THRUST_HD It partition_point(Ex where, It first, It last, Predicate wanted) {
    return algorithm::find_if_not(where, first, last, wanted);
}

template <class Ex, class It, class Predicate>
THRUST_HD bool is_partitioned(Ex where, It first, It last, Predicate wanted) {
    return algorithm::none_of(where, algorithm::find_if_not(where, first, last, wanted), last,
                              wanted);
}

template <class Ex, class It, class Equal = equal_to<value_of<It>>>
THRUST_HD difference_of<It> unique_count(Ex where, It first, It last, Equal same = Equal()) {
    if (first == last)
        return 0;
    using differs = backend::one_if<unary_negate<backend::flipped<Equal>>>;
    return backend::transform_reduce(where, thrust::next(first), last, index(1), plus<index>(),
                                     differs{thrust::not_fn(backend::flipped<Equal>{same})}, first);
}

template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD It min_element(Ex where, It first, It last, Less before = Less()) {
    return backend::min_element(where, first, last, before);
}

template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD It max_element(Ex where, It first, It last, Less before = Less()) {
    return backend::min_element(where, first, last, backend::flipped<Less>{before});
}

// Unlike the standard's, this finds the first of the greatest elements.
template <class Ex, class It, class Less = less<value_of<It>>>
THRUST_HD pair<It, It> minmax_element(Ex where, It first, It last, Less before = Less()) {
    return {algorithm::min_element(where, first, last, before),
            algorithm::max_element(where, first, last, before)};
}

template <class Ex, class It, class T, class Less = less<>>
THRUST_HD It lower_bound(Ex where, It first, It last, T value, Less before = Less()) {
    return thrust::next(first, backend::evaluate(where,
                                                 backend::search<backend::bound::lower, It, Less>{
                                                     first, backend::length(first, last), before},
                                                 value));
}

template <class Ex, class It, class Values, class Out, class Less = less<>>
THRUST_HD Out lower_bound(Ex where, It first, It last, Values values, Values values_end, Out out,
                          Less before = Less()) {
    return backend::transform(where, values, values_end, out,
                              backend::search<backend::bound::lower, It, Less>{
                                  first, backend::length(first, last), before});
}

template <class Ex, class It, class T, class Less = less<>>
THRUST_HD It upper_bound(Ex where, It first, It last, T value, Less before = Less()) {
    return thrust::next(first, backend::evaluate(where,
                                                 backend::search<backend::bound::upper, It, Less>{
                                                     first, backend::length(first, last), before},
                                                 value));
}

template <class Ex, class It, class Values, class Out, class Less = less<>>
THRUST_HD Out upper_bound(Ex where, It first, It last, Values values, Values values_end, Out out,
                          Less before = Less()) {
    return backend::transform(where, values, values_end, out,
                              backend::search<backend::bound::upper, It, Less>{
                                  first, backend::length(first, last), before});
}

template <class Ex, class It, class T, class Less = less<>>
THRUST_HD bool binary_search(Ex where, It first, It last, T value, Less before = Less()) {
    return backend::evaluate(where,
                             backend::search<backend::bound::found, It, Less>{
                                 first, backend::length(first, last), before},
                             value) != 0;
}

template <class Ex, class It, class Values, class Out, class Less = less<>>
THRUST_HD Out binary_search(Ex where, It first, It last, Values values, Values values_end, Out out,
                            Less before = Less()) {
    return backend::transform(where, values, values_end, out,
                              backend::search<backend::bound::found, It, Less>{
                                  first, backend::length(first, last), before});
}

template <class Ex, class It, class T, class Less = less<>>
THRUST_HD pair<It, It> equal_range(Ex where, It first, It last, T value, Less before = Less()) {
    return {algorithm::lower_bound(where, first, last, value, before),
            algorithm::upper_bound(where, first, last, value, before)};
}

template <class Ex, class It, class Out, class Op = plus<>>
THRUST_HD Out inclusive_scan(Ex where, It first, It last, Out out, Op op = Op()) {
    return backend::inclusive_scan(where, first, last, out, op);
}

template <class Ex, class It, class Out, class T, class Op>
THRUST_HD Out inclusive_scan(Ex where, It first, It last, Out out, T init, Op op) {
    return backend::inclusive_scan(where, first, last, out, init, op);
}

template <class Ex, class It, class Out, class T = value_of<It>, class Op = plus<>>
THRUST_HD Out exclusive_scan(Ex where, It first, It last, Out out, T init = T(), Op op = Op()) {
    return backend::exclusive_scan(where, first, last, out, init, op);
}

template <class Ex, class It, class Out, class F, class Op>
THRUST_HD Out transform_inclusive_scan(Ex where, It first, It last, Out out, F f, Op op) {
    using terms = transform_iterator<F, It>;
    return backend::inclusive_scan(where, terms(first, f), terms(last, f), out, op);
}

template <class Ex, class It, class Out, class F, class T, class Op>
THRUST_HD Out transform_inclusive_scan(Ex where, It first, It last, Out out, F f, T init, Op op) {
    using terms = transform_iterator<F, It>;
    return backend::inclusive_scan(where, terms(first, f), terms(last, f), out, init, op);
}

template <class Ex, class It, class Out, class F, class T, class Op>
THRUST_HD Out transform_exclusive_scan(Ex where, It first, It last, Out out, F f, T init, Op op) {
    using terms = transform_iterator<F, It, T>;
    return backend::exclusive_scan(where, terms(first, f), terms(last, f), out, init, op);
}

template <class Ex, class Keys, class Values, class Out, class Equal = equal_to<>,
          class Op = plus<>>
THRUST_HD Out inclusive_scan_by_key(Ex where, Keys keys, Keys last, Values values, Out out,
                                    Equal same = Equal(), Op op = Op()) {
    return backend::inclusive_scan_by_key(where, keys, last, values, out, same, op);
}

template <class Ex, class Keys, class Values, class Out, class T = value_of<Values>,
          class Equal = equal_to<>, class Op = plus<>>
THRUST_HD Out exclusive_scan_by_key(Ex where, Keys keys, Keys last, Values values, Out out,
                                    T init = T(), Equal same = Equal(), Op op = Op()) {
    return backend::exclusive_scan_by_key(where, keys, last, values, out, init, same, op);
}

template <class Ex, class It, class Out, class Op = minus<value_of<It>>>
THRUST_HD Out adjacent_difference(Ex where, It first, It last, Out out, Op op = Op()) {
    return backend::adjacent_difference(where, first, last, out, op);
}

} // namespace algorithm
} // namespace detail

THRUST_ALGORITHM_WITH_VALUES(reduce, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(transform_reduce, 1 << 3)
THRUST_ALGORITHM_WITH_VALUES(inner_product, 1 << 3)
THRUST_ALGORITHM(reduce_by_key)
THRUST_ALGORITHM(count_if)
THRUST_ALGORITHM_WITH_VALUES(count, 1 << 2)
THRUST_ALGORITHM(find_if)
THRUST_ALGORITHM(find_if_not)
THRUST_ALGORITHM_WITH_VALUES(find, 1 << 2)
THRUST_ALGORITHM(any_of)
THRUST_ALGORITHM(none_of)
THRUST_ALGORITHM(all_of)
THRUST_ALGORITHM(mismatch)
THRUST_ALGORITHM(equal)
THRUST_ALGORITHM(is_sorted_until)
THRUST_ALGORITHM(is_sorted)
THRUST_ALGORITHM(partition_point)
THRUST_ALGORITHM(is_partitioned)
THRUST_ALGORITHM(unique_count)
THRUST_ALGORITHM(min_element)
THRUST_ALGORITHM(max_element)
THRUST_ALGORITHM(minmax_element)
THRUST_ALGORITHM_WITH_VALUES(lower_bound, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(upper_bound, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(binary_search, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(equal_range, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(inclusive_scan, 1 << 3)
THRUST_ALGORITHM_WITH_VALUES(exclusive_scan, 1 << 3)
THRUST_ALGORITHM_WITH_VALUES(transform_inclusive_scan, 1 << 4)
THRUST_ALGORITHM_WITH_VALUES(transform_exclusive_scan, 1 << 4)
THRUST_ALGORITHM(inclusive_scan_by_key)
THRUST_ALGORITHM_WITH_VALUES(exclusive_scan_by_key, 1 << 4)
THRUST_ALGORITHM(adjacent_difference)

THRUST_NAMESPACE_END

#endif
