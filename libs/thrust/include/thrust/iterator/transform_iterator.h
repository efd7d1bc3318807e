// An iterator that applies a function to each element that is read.
#ifndef CUDA2CL_THRUST_ITERATOR_TRANSFORM_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_TRANSFORM_ITERATOR_H

#include <thrust/functional.h>
#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

// A writable reference that a constant argument gives too cannot refer to that argument.
template <class F, class T, class Result, class = void> struct refers_elsewhere : false_type {};
template <class F, class T, class Result>
struct refers_elsewhere<F, T, Result,
                        std::enable_if_t<std::is_same<call_result<F, const T &>, Result>::value>>
    : true_type {};

template <class F, class T, class Result> struct lasting { using type = std::decay_t<Result>; };
template <class F, class T, class Item> struct lasting<F, T, const Item &> {
    using type = std::decay_t<Item>;
};
template <class F, class T, class Item> struct lasting<F, T, Item &> {
    using type =
        std::conditional_t<refers_elsewhere<F, T, Item &>::value, Item &, std::decay_t<Item>>;
};

// The function gets the element itself where there is one, and else a copy that lasts for the call.
// In the second case its result is copied too, if it may refer to the argument.
template <class F, class It, bool = std::is_lvalue_reference<reference_of<It>>::value>
struct applied {
    using result = call_result<F, reference_of<It>>;
    template <class R> THRUST_HD static R at(F &f, const It &it) { return f(*it); }
};
template <class F, class It> struct applied<F, It, false> {
    using result = typename lasting<F, value_of<It>, call_result<F, value_of<It> &>>::type;
    template <class R> THRUST_HD static R at(F &f, const It &it) { return with<R>(f, *it); }

    template <class R> THRUST_HD static R with(F &f, value_of<It> copy) { return f(copy); }
#ifdef __CUDA_ARCH__
    template <class R, class T> THRUST_HD static R with(F &f, device_reference<T> element) {
        return f(const_cast<value_of<It> &>(thrust::raw_reference_cast(element)));
    }
#endif
};

template <class F, class It, class Reference> struct transformed { using type = Reference; };
template <class F, class It> struct transformed<F, It, use_default> {
    using type = typename applied<F, It>::result;
};

template <class Derived, class F, class It, class Reference, class Value,
          class Result = typename transformed<F, It, Reference>::type>
using transform_base = iterator_adaptor<Derived, It, or_default<Value, std::decay_t<Result>>,
                                        use_default, use_default, Result>;

} // namespace detail

template <class F, class It, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::transform_base<transform_iterator<F, It, Reference, Value>, F, It, Reference,
                                    Value> {
    using adaptor = detail::transform_base<transform_iterator, F, It, Reference, Value>;

  public:
    transform_iterator() = default;
    THRUST_HD transform_iterator(const It &base, F function) : adaptor(base), function_{function} {}
    THRUST_HD explicit transform_iterator(const It &base) : adaptor(base), function_{F()} {}
    template <class Other, class R, class V,
              detail::when<std::is_convertible<Other, It>::value> = 0>
    THRUST_HD transform_iterator(const transform_iterator<F, Other, R, V> &other)
        : adaptor(other.base()), function_{other.functor()} {}
    THRUST_HD F functor() const { return function_.call; }

  private:
    friend class iterator_core_access;
    THRUST_HD typename adaptor::reference dereference() const {
        return detail::applied<F, It>::template at<typename adaptor::reference>(function_.call,
                                                                                this->base());
    }

    detail::assignable<F> function_;
};

template <class F, class It>
THRUST_HD transform_iterator<F, It> make_transform_iterator(It base, F function) {
    return {base, function};
}

THRUST_NAMESPACE_END

#endif
