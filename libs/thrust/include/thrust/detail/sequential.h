// The back end of thrust::host and thrust::seq. Kernels run it too, so nothing here recurses, and
// only the host's branches allocate.
#ifndef CUDA2CL_THRUST_DETAIL_SEQUENTIAL_H
#define CUDA2CL_THRUST_DETAIL_SEQUENTIAL_H

#include <thrust/detail/operations.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

// Calls f(*first, *more...) at each position. Leaves `more` at their ends, and returns first's.
template <class It, class End, class F, class... More>
THRUST_HD It each(sequential, It first, End end, F f, More &...more) {
    for (; backend::step(first, end); ++first, (void)in_order{(++more, 0)...})
        backend::call<void>(f, first, more...);
    return first;
}

template <class It, class Out, class F, class... More>
THRUST_HD Out transform(sequential, It first, It last, Out out, F f, More... more) {
    for (; first != last; ++first, (void)++out, (void)in_order{(++more, 0)...})
        *out = backend::call<result_at<F, It, More...>>(f, first, more...);
    return out;
}

// Unlike each(), this keeps device_references, so that the host can use them.
template <class It, class End, class Out, class Put>
THRUST_HD Out transfer(sequential, It first, End end, Out out, Put put) {
    for (; backend::step(first, end); ++first, (void)++out)
        put(*first, *out);
    return out;
}

template <class F, class T> THRUST_HD index evaluate(sequential, F f, T value) { return f(value); }

template <class It, class T, class Op>
THRUST_HD T reduce(sequential, It first, It last, T sum, Op op) {
    for (; first != last; ++first) {
        value_of<It> element = *first;
        sum = op(sum, element);
    }
    return sum;
}

template <class It, class T, class Op, class F, class... More>
THRUST_HD T transform_reduce(sequential, It first, It last, T sum, Op op, F f, More... more) {
    for (; first != last; ++first, (void)in_order{(++more, 0)...}) {
        T term = backend::call<T>(f, first, more...);
        sum = op(sum, term);
    }
    return sum;
}

template <class It, class Predicate, class... More>
THRUST_HD It find_if(sequential, It first, It last, Predicate wanted, More &...more) {
    while (first != last && !backend::call<bool>(wanted, first, more...))
        in_order{(++first, 0), (++more, 0)...};
    return first;
}

template <class It, class Less>
THRUST_HD It min_element(sequential, It first, It last, Less before) {
    It least = first;
    for (; first != last; ++first) {
        value_of<It> element = *first, best = *least;
        if (before(element, best))
            least = first;
    }
    return least;
}

template <class It, class Out, class T, class Op>
THRUST_HD Out inclusive_scan(sequential, It first, It last, Out out, T sum, Op op) {
    for (; first != last; ++first, (void)++out) {
        value_of<It> element = *first;
        *out = sum = op(sum, element);
    }
    return out;
}

template <class It, class Out, class Op>
THRUST_HD Out inclusive_scan(sequential where, It first, It last, Out out, Op op) {
    if (first == last)
        return out;
    value_of<It> sum = *first;
    *out = sum;
    return backend::inclusive_scan(where, ++first, last, ++out, sum, op);
}

template <class It, class Out, class T, class Op>
THRUST_HD Out exclusive_scan(sequential, It first, It last, Out out, T sum, Op op) {
    for (; first != last; ++first, (void)++out) {
        value_of<It> element = *first;
        *out = sum;
        sum = op(sum, element);
    }
    return out;
}

// Steps to the next key, and says whether it is in the run of `key`, which it then replaces.
template <class Keys, class Equal>
THRUST_HD bool run_goes_on(Keys &keys, const Keys &last, value_of<Keys> &key, Equal &same) {
    if (++keys == last)
        return false;
    value_of<Keys> previous = key;
    key = *keys;
    return same(previous, key);
}

template <class Keys, class Values, class Out, class Equal, class Op>
THRUST_HD Out inclusive_scan_by_key(sequential, Keys keys, Keys last, Values values, Out out,
                                    Equal same, Op op) {
    for (; keys != last; ++values, (void)++out) {
        value_of<Keys> key = *keys;
        value_of<Values> sum = *values;
        *out = sum;
        while (backend::run_goes_on(keys, last, key, same)) {
            value_of<Values> value = *++values;
            *++out = sum = op(sum, value);
        }
    }
    return out;
}

template <class Keys, class Values, class Out, class T, class Equal, class Op>
THRUST_HD Out exclusive_scan_by_key(sequential, Keys keys, Keys last, Values values, Out out,
                                    T init, Equal same, Op op) {
    while (keys != last) {
        value_of<Keys> key = *keys;
        T sum = init;
        do {
            value_of<Values> value = *values;
            *out = sum;
            sum = op(sum, value);
            ++values, (void)++out;
        } while (backend::run_goes_on(keys, last, key, same));
    }
    return out;
}

template <class Keys, class Values, class KeysOut, class Out, class Equal, class Op>
THRUST_HD pair<KeysOut, Out> reduce_by_key(sequential, Keys keys, Keys last, Values values,
                                           KeysOut keys_out, Out out, Equal same, Op op) {
    for (; keys != last; ++keys_out, (void)++out) {
        value_of<Keys> key = *keys;
        value_of<Values> sum = *values;
        for (++keys, (void)++values; keys != last; ++keys, (void)++values) {
            value_of<Keys> other = *keys;
            if (!same(key, other))
                break;
            value_of<Values> value = *values;
            sum = op(sum, value);
        }
        *keys_out = key;
        *out = sum;
    }
    return {keys_out, out};
}

template <class It, class Out, class Op>
THRUST_HD Out adjacent_difference(sequential, It first, It last, Out out, Op op) {
    if (first == last)
        return out;
    value_of<It> previous = *first;
    *out = previous;
    while (++first != last) {
        value_of<It> element = *first;
        *++out = op(element, previous);
        previous = element;
    }
    return ++out;
}

template <class It, class Stencil, class Yes, class No, class Predicate>
THRUST_HD pair<Yes, No> partition_copy(sequential, It first, It last, Stencil stencil, Yes yes,
                                       No no, Predicate wanted) {
    for (; first != last; ++first, (void)++stencil) {
        if (backend::call<bool>(wanted, backend::tested(first, stencil))) {
            *yes = *first;
            ++yes;
        } else {
            *no = *first;
            ++no;
        }
    }
    return {yes, no};
}

template <class It, class Stencil, class Out, class Predicate>
THRUST_HD Out copy_if(sequential where, It first, It last, Stencil stencil, Out out,
                      Predicate wanted) {
    return backend::partition_copy(where, first, last, stencil, out, no_values(), wanted).first;
}

template <class It, class Stencil, class Predicate>
THRUST_HD It keep_if(sequential where, It first, It last, Stencil stencil, Predicate wanted) {
    return backend::copy_if(where, first, last, stencil, first, wanted);
}

template <class It, class Stencil, class Predicate>
THRUST_HD It partition(sequential, It first, It last, Stencil stencil, Predicate wanted) {
    It boundary = first;
    for (; first != last; ++first, (void)++stencil) {
        if (!backend::call<bool>(wanted, backend::tested(first, stencil)))
            continue;
        if (boundary != first)
            exchange<value_of<It>>()(*boundary, *first);
        ++boundary;
    }
    return boundary;
}

template <class Keys, class Values, class KeysOut, class Out, class Equal>
THRUST_HD pair<KeysOut, Out> unique_copy(sequential where, Keys keys, Keys last, Values values,
                                         KeysOut keys_out, Out out, Equal same) {
    return backend::reduce_by_key(where, keys, last, values, keys_out, out, same, project1st<>());
}

template <class Keys, class Values, class Equal>
THRUST_HD pair<Keys, Values> unique(sequential where, Keys keys, Keys last, Values values,
                                    Equal same) {
    return backend::unique_copy(where, keys, last, values, keys, values, same);
}

template <class Keys, class Values, class KeysOut, class Out>
THRUST_HD void pass_on(bool keep, Keys &keys, Values &values, KeysOut &keys_out, Out &out) {
    if (keep) {
        *keys_out = *keys;
        *out = *values;
        ++keys_out, (void)++out;
    }
    ++keys, (void)++values;
}

// Merging and the set operations.
template <class Keep, class A, class B, class ValuesA, class ValuesB, class KeysOut, class Out,
          class Less>
THRUST_HD pair<KeysOut, Out> combine(sequential, Keep, A a, A a_end, B b, B b_end, ValuesA a_values,
                                     ValuesB b_values, KeysOut keys_out, Out out, Less before) {
    while (a != a_end && b != b_end) {
        value_of<A> x = *a;
        value_of<B> y = *b;
        if (before(y, x)) {
            backend::pass_on(Keep::lone_second, b, b_values, keys_out, out);
        } else if (Keep::paired_second || before(x, y)) {
            backend::pass_on(Keep::lone_first, a, a_values, keys_out, out);
        } else {
            backend::pass_on(Keep::paired_first, a, a_values, keys_out, out);
            ++b, (void)++b_values;
        }
    }
    while (Keep::lone_first && a != a_end)
        backend::pass_on(true, a, a_values, keys_out, out);
    while (Keep::lone_second && b != b_end)
        backend::pass_on(true, b, b_values, keys_out, out);
    return {keys_out, out};
}

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif
