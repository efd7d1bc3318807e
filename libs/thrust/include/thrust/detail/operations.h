// The function objects that the algorithms hand to the back ends, and what both back ends share.
#ifndef CUDA2CL_THRUST_DETAIL_OPERATIONS_H
#define CUDA2CL_THRUST_DETAIL_OPERATIONS_H

#include <thrust/functional.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/tuple.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

// A range ends at an iterator or after a count. Output iterators allow only the second.
struct counted {
    index left;
};
template <class It> THRUST_HD bool step(const It &at, const It &end) { return at != end; }
template <class It> THRUST_HD bool step(const It &, counted &end) { return end.left-- > 0; }
template <class It> THRUST_HD index length(It first, It last) {
    return thrust::distance(first, last);
}
template <class It> THRUST_HD index length(It, counted end) { return end.left > 0 ? end.left : 0; }

// Stands for the values of an algorithm that has only keys.
using no_values = discard_iterator<>;

// Stands for the stencil of an algorithm that tests the elements themselves.
struct no_stencil {
    THRUST_HD void operator++() const {}
};
template <class It, class Stencil>
THRUST_HD const Stencil &tested(const It &, const Stencil &stencil) {
    return stencil;
}
template <class It> THRUST_HD const It &tested(const It &it, const no_stencil &) { return it; }

// Users' functions get lvalues, and the elements in place of device_references.
template <class F, class... A> THRUST_HD decltype(auto) with_lvalues(F &f, A &&...arguments) {
    return f(arguments...);
}
template <class R, class F, class... Its> THRUST_HD R call(F &f, Its &&...its) {
    return static_cast<R>(backend::with_lvalues(f, thrust::raw_reference_cast(*its)...));
}
template <class F, class... Its>
using result_at =
    std::decay_t<call_result<F, typename raw_reference<reference_of<Its>>::type &...>>;

// Which elements a merge or a set operation keeps. Equal elements of the two ranges are paired off.
template <bool LoneFirst, bool LoneSecond, bool PairedFirst, bool PairedSecond> struct kept {
    static constexpr bool lone_first = LoneFirst, lone_second = LoneSecond;
    static constexpr bool paired_first = PairedFirst, paired_second = PairedSecond;
};
using keep_all = kept<true, true, true, true>;
using keep_union = kept<true, true, true, false>;
using keep_intersection = kept<false, false, true, false>;
using keep_difference = kept<true, false, false, false>;
using keep_symmetric_difference = kept<true, true, false, false>;

struct assign {
    template <class From, class To> THRUST_HD void operator()(From &&from, To &&to) const {
        to = from;
    }
};

struct construct {
    template <class T> THRUST_HD void operator()(T &place) const {
        ::new (const_cast<void *>(static_cast<const void *>(__builtin_addressof(place)))) T();
    }
    template <class From, class T>
    THRUST_HD void operator()(From &&from, device_reference<T> &&place) const {
        (*this)(from, thrust::raw_reference_cast(place));
    }
    template <class From, class T> THRUST_HD void operator()(From &&from, T &place) const {
        ::new (const_cast<void *>(static_cast<const void *>(__builtin_addressof(place)))) T(from);
    }
};

struct destroy {
    template <class T> THRUST_HD void operator()(T &object) const { object.~T(); }
};

template <class T, class Put = assign> struct put_value {
    T value;
    template <class To> THRUST_HD void operator()(To &&to) const { Put()(value, to); }
};

template <class F> struct put_result {
    F f;
    template <class To, class... A> THRUST_HD void operator()(To &&to, A &&...a) { to = f(a...); }
};

// For transform_if. Without a stencil, the element itself is tested.
template <class F, class Predicate> struct put_result_if {
    F f;
    Predicate wanted;
    template <class A, class To> THRUST_HD void operator()(A &&a, To &&to) { (*this)(a, to, a); }
    template <class A, class To, class S, class... B>
    THRUST_HD void operator()(A &&a, To &&to, S &&stencil, B &&...b) {
        if (wanted(stencil))
            to = f(a, b...);
    }
};

template <class T, class Predicate> struct put_value_if {
    T value;
    Predicate wanted;
    template <class A> THRUST_HD void operator()(A &&a) { (*this)(a, a); }
    template <class A, class S> THRUST_HD void operator()(A &&a, S &&stencil) {
        if (wanted(stencil))
            a = value;
    }
};

template <class T, class Predicate> struct copy_or_put_value {
    T value;
    Predicate wanted;
    template <class A, class To> THRUST_HD void operator()(A &&a, To &&to) { (*this)(a, to, a); }
    template <class A, class To, class S> THRUST_HD void operator()(A &&a, To &&to, S &&stencil) {
        if (wanted(stencil))
            to = value;
        else
            to = a;
    }
};

template <class Out, class Predicate> struct scatter_to {
    Out out;
    Predicate wanted;
    template <class A, class I, class S>
    THRUST_HD void operator()(A &&a, I &&position, S &&stencil) {
        if (wanted(stencil))
            *(out + static_cast<index>(position)) = a;
    }
};

template <class It> struct element_at {
    It first;
    template <class I> THRUST_HD value_of<It> operator()(const I &position) const {
        return *(first + static_cast<index>(position));
    }
};

template <class T> struct exchange {
    template <class A, class B> THRUST_HD void operator()(A &&a, B &&b) const {
        T held = std::move(a);
        a = std::move(b);
        b = std::move(held);
    }
};

template <class T> struct equals {
    T value;
    template <class A> THRUST_HD bool operator()(A &&a) const { return a == value; }
};

template <class F> struct flipped {
    mutable F f;
    template <class A, class B> THRUST_HD bool operator()(A &&a, B &&b) const { return f(b, a); }
};

template <class Predicate> struct one_if {
    Predicate wanted;
    template <class... A> THRUST_HD index operator()(A &&...a) { return wanted(a...) ? 1 : 0; }
};

template <class T> struct progression {
    T start, stride;
    THRUST_HD T operator()(index i) const { return at(i, std::is_arithmetic<T>()); }
    THRUST_HD T at(index i, true_type) const { return start + stride * static_cast<T>(i); }
    THRUST_HD T at(index i, false_type) const {
        return start + stride * static_cast<std::size_t>(i);
    }
};

// How many elements at the start of a range pass a test that the later ones all fail.
template <class It, class Test> THRUST_HD index leading(It first, index count, Test passes) {
    index low = 0;
    while (low < count) {
        index middle = low + (count - low) / 2;
        value_of<It> element = *thrust::next(first, middle);
        if (passes(element))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
template <class T, class Less> struct is_below {
    T &value;
    Less &before;
    template <class E> THRUST_HD bool operator()(E &element) const {
        return before(element, value);
    }
};
template <class T, class Less> struct is_not_above {
    T &value;
    Less &before;
    template <class E> THRUST_HD bool operator()(E &element) const {
        return !before(value, element);
    }
};
template <class It, class T, class Less>
THRUST_HD index count_below(It first, index count, T &value, Less &before) {
    return backend::leading(first, count, is_below<T, Less>{value, before});
}
template <class It, class T, class Less>
THRUST_HD index count_not_above(It first, index count, T &value, Less &before) {
    return backend::leading(first, count, is_not_above<T, Less>{value, before});
}

enum class bound { lower, upper, found };

template <bound Kind> using bound_is = std::integral_constant<bound, Kind>;

template <bound Kind, class It, class Less> struct search {
    It first;
    index count;
    Less before;

    template <class T> THRUST_HD index operator()(T &&value) {
        return run(value, bound_is<Kind>());
    }
    template <class T> THRUST_HD index run(T &value, bound_is<bound::lower>) {
        return backend::count_below(first, count, value, before);
    }
    template <class T> THRUST_HD index run(T &value, bound_is<bound::upper>) {
        return backend::count_not_above(first, count, value, before);
    }
    template <class T> THRUST_HD index run(T &value, bound_is<bound::found>) {
        index place = backend::count_below(first, count, value, before);
        if (place == count)
            return false;
        value_of<It> element = *thrust::next(first, place);
        return !before(value, element);
    }
};

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif
