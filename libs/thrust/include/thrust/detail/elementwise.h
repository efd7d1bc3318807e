// The algorithms that treat each element by itself.
#ifndef CUDA2CL_THRUST_DETAIL_ELEMENTWISE_H
#define CUDA2CL_THRUST_DETAIL_ELEMENTWISE_H

#include <thrust/detail/dispatch.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/reverse_iterator.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace algorithm {

using backend::counted;

template <class Ex, class It, class F> THRUST_HD It for_each(Ex where, It first, It last, F f) {
    return backend::each(where, first, last, f);
}

template <class Ex, class It, class Size, class F>
THRUST_HD It for_each_n(Ex where, It first, Size count, F f) {
    return backend::each(where, first, counted{index(count)}, f);
}

template <class Ex, class It, class Out> THRUST_HD Out copy(Ex where, It first, It last, Out out) {
    return backend::transfer(where, first, last, out, backend::assign());
}

template <class Ex, class It, class Size, class Out>
THRUST_HD Out copy_n(Ex where, It first, Size count, Out out) {
    return backend::transfer(where, first, counted{index(count)}, out, backend::assign());
}

template <class Ex, class It, class Out>
THRUST_HD Out uninitialized_copy(Ex where, It first, It last, Out out) {
    return backend::transfer(where, first, last, out, backend::construct());
}

template <class Ex, class It, class Size, class Out>
THRUST_HD Out uninitialized_copy_n(Ex where, It first, Size count, Out out) {
    return backend::transfer(where, first, counted{index(count)}, out, backend::construct());
}

template <class Ex, class It, class T> THRUST_HD void fill(Ex where, It first, It last, T value) {
    backend::each(where, first, last, backend::put_value<T>{value});
}

template <class Ex, class It, class Size, class T>
THRUST_HD It fill_n(Ex where, It first, Size count, T value) {
    return backend::each(where, first, counted{index(count)}, backend::put_value<T>{value});
}

template <class Ex, class It, class T>
THRUST_HD void uninitialized_fill(Ex where, It first, It last, T value) {
    backend::each(where, first, last, backend::put_value<T, backend::construct>{value});
}

template <class Ex, class It, class Size, class T>
THRUST_HD It uninitialized_fill_n(Ex where, It first, Size count, T value) {
    return backend::each(where, first, counted{index(count)},
                         backend::put_value<T, backend::construct>{value});
}

template <class Ex, class It, class F> THRUST_HD void generate(Ex where, It first, It last, F f) {
    backend::each(where, first, last, backend::put_result<F>{f});
}

template <class Ex, class It, class Size, class F>
THRUST_HD It generate_n(Ex where, It first, Size count, F f) {
    return backend::each(where, first, counted{index(count)}, backend::put_result<F>{f});
}

template <class Ex, class It, class F> THRUST_HD void tabulate(Ex where, It first, It last, F f) {
    counting_iterator<index> positions;
    backend::each(where, first, last, backend::put_result<F>{f}, positions);
}

template <class Ex, class It, class T>
THRUST_HD void sequence(Ex where, It first, It last, T start, T stride) {
    algorithm::tabulate(where, first, last, backend::progression<T>{start, stride});
}

template <class Ex, class It, class T = value_of<It>>
THRUST_HD void sequence(Ex where, It first, It last, T start = T()) {
    algorithm::sequence(where, first, last, start, T(1));
}

template <class Ex, class It, class Out, class F>
THRUST_HD Out transform(Ex where, It first, It last, Out out, F f) {
    return backend::transform(where, first, last, out, f);
}

template <class Ex, class It, class Second, class Out, class F>
THRUST_HD Out transform(Ex where, It first, It last, Second second, Out out, F f) {
    return backend::transform(where, first, last, out, f, second);
}

template <class Ex, class It, class Out, class F, class Predicate>
THRUST_HD Out transform_if(Ex where, It first, It last, Out out, F f, Predicate wanted) {
    backend::each(where, first, last, backend::put_result_if<F, Predicate>{f, wanted}, out);
    return out;
}

template <class Ex, class It, class Stencil, class Out, class F, class Predicate>
THRUST_HD Out transform_if(Ex where, It first, It last, Stencil stencil, Out out, F f,
                           Predicate wanted) {
    backend::each(where, first, last, backend::put_result_if<F, Predicate>{f, wanted}, out,
                  stencil);
    return out;
}

template <class Ex, class It, class Second, class Stencil, class Out, class F, class Predicate>
THRUST_HD Out transform_if(Ex where, It first, It last, Second second, Stencil stencil, Out out,
                           F f, Predicate wanted) {
    backend::each(where, first, last, backend::put_result_if<F, Predicate>{f, wanted}, out, stencil,
                  second);
    return out;
}

template <class Ex, class It, class Predicate, class T>
THRUST_HD void replace_if(Ex where, It first, It last, Predicate wanted, T value) {
    backend::each(where, first, last, backend::put_value_if<T, Predicate>{value, wanted});
}

template <class Ex, class It, class Stencil, class Predicate, class T>
THRUST_HD void replace_if(Ex where, It first, It last, Stencil stencil, Predicate wanted, T value) {
    backend::each(where, first, last, backend::put_value_if<T, Predicate>{value, wanted}, stencil);
}

template <class Ex, class It, class T>
THRUST_HD void replace(Ex where, It first, It last, T old_value, T value) {
    algorithm::replace_if(where, first, last, backend::equals<T>{old_value}, value);
}

template <class Ex, class It, class Out, class Predicate, class T>
THRUST_HD Out replace_copy_if(Ex where, It first, It last, Out out, Predicate wanted, T value) {
    backend::each(where, first, last, backend::copy_or_put_value<T, Predicate>{value, wanted}, out);
    return out;
}

template <class Ex, class It, class Stencil, class Out, class Predicate, class T>
THRUST_HD Out replace_copy_if(Ex where, It first, It last, Stencil stencil, Out out,
                              Predicate wanted, T value) {
    backend::each(where, first, last, backend::copy_or_put_value<T, Predicate>{value, wanted}, out,
                  stencil);
    return out;
}

template <class Ex, class It, class Out, class T>
THRUST_HD Out replace_copy(Ex where, It first, It last, Out out, T old_value, T value) {
    return algorithm::replace_copy_if(where, first, last, out, backend::equals<T>{old_value},
                                      value);
}

template <class Ex, class Map, class It, class Out>
THRUST_HD Out gather(Ex where, Map map, Map last, It input, Out out) {
    return backend::transform(where, map, last, out, backend::element_at<It>{input});
}

template <class Ex, class Map, class Stencil, class It, class Out, class Predicate = identity<>>
THRUST_HD Out gather_if(Ex where, Map map, Map last, Stencil stencil, It input, Out out,
                        Predicate wanted = Predicate()) {
    return algorithm::transform_if(where, map, last, stencil, out, backend::element_at<It>{input},
                                   wanted);
}

template <class Ex, class It, class Map, class Stencil, class Out, class Predicate = identity<>>
THRUST_HD void scatter_if(Ex where, It first, It last, Map map, Stencil stencil, Out out,
                          Predicate wanted = Predicate()) {
    backend::each(where, first, last, backend::scatter_to<Out, Predicate>{out, wanted}, map,
                  stencil);
}

template <class Ex, class It, class Map, class Out>
THRUST_HD void scatter(Ex where, It first, It last, Map map, Out out) {
    algorithm::scatter_if(where, first, last, map, constant_iterator<bool>(true), out);
}

template <class Ex, class It, class Other>
THRUST_HD Other swap_ranges(Ex where, It first, It last, Other other) {
    backend::each(where, first, last, backend::exchange<value_of<It>>(), other);
    return other;
}

template <class Ex, class It> THRUST_HD void reverse(Ex where, It first, It last) {
    algorithm::swap_ranges(where, first, thrust::next(first, backend::length(first, last) / 2),
                           reverse_iterator<It>(last));
}

template <class Ex, class It, class Out>
THRUST_HD Out reverse_copy(Ex where, It first, It last, Out out) {
    return algorithm::copy(where, reverse_iterator<It>(last), reverse_iterator<It>(first), out);
}

} // namespace algorithm
} // namespace detail

THRUST_ALGORITHM(for_each)
THRUST_ALGORITHM(for_each_n)
THRUST_COPY_ALGORITHM(copy)
THRUST_COPY_ALGORITHM(copy_n)
THRUST_COPY_ALGORITHM(uninitialized_copy)
THRUST_COPY_ALGORITHM(uninitialized_copy_n)
THRUST_ALGORITHM_WITH_VALUES(fill, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(fill_n, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(uninitialized_fill, 1 << 2)
THRUST_ALGORITHM_WITH_VALUES(uninitialized_fill_n, 1 << 2)
THRUST_ALGORITHM(generate)
THRUST_ALGORITHM(generate_n)
THRUST_ALGORITHM(tabulate)
THRUST_ALGORITHM_WITH_VALUES(sequence, 1 << 2 | 1 << 3)
THRUST_ALGORITHM(transform)
THRUST_ALGORITHM(transform_if)
THRUST_ALGORITHM_WITH_VALUES(replace_if, 1 << 3 | 1 << 4)
THRUST_ALGORITHM_WITH_VALUES(replace, 1 << 2 | 1 << 3)
THRUST_ALGORITHM_WITH_VALUES(replace_copy_if, 1 << 4 | 1 << 5)
THRUST_ALGORITHM_WITH_VALUES(replace_copy, 1 << 3 | 1 << 4)
THRUST_ALGORITHM(gather)
THRUST_ALGORITHM(gather_if)
THRUST_ALGORITHM(scatter_if)
THRUST_ALGORITHM(scatter)
THRUST_ALGORITHM(swap_ranges)
THRUST_ALGORITHM(reverse)
THRUST_ALGORITHM(reverse_copy)

THRUST_NAMESPACE_END

#endif
