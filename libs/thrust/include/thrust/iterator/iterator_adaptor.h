// An iterator that does what its base does, but for the core functions that `Derived` replaces.
#ifndef CUDA2CL_THRUST_ITERATOR_ITERATOR_ADAPTOR_H
#define CUDA2CL_THRUST_ITERATOR_ITERATOR_ADAPTOR_H

#include <thrust/iterator/iterator_facade.h>

THRUST_NAMESPACE_BEGIN

template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default,
          class Difference = use_default>
class iterator_adaptor
    : public iterator_facade<
          Derived, detail::or_default<Value, detail::value_of<Base>>,
          detail::or_default<System, iterator_system_t<Base>>,
          detail::or_default<Traversal, iterator_traversal_t<Base>>,
          detail::or_default<Reference, std::conditional_t<std::is_same<Value, use_default>::value,
                                                           detail::reference_of<Base>,
                                                           std::add_lvalue_reference_t<Value>>>,
          detail::or_default<Difference,
                             std::conditional_t<std::is_void<detail::difference_of<Base>>::value,
                                                std::ptrdiff_t, detail::difference_of<Base>>>> {
  public:
    using base_type = Base;

    iterator_adaptor() = default;
    THRUST_HD explicit iterator_adaptor(const Base &base) : base_(base) {}
    THRUST_HD const Base &base() const { return base_; }

  protected:
    THRUST_HD const Base &base_reference() const { return base_; }
    THRUST_HD Base &base_reference() { return base_; }

  private:
    friend class iterator_core_access;

    THRUST_HD decltype(auto) dereference() const { return *base_; }
    THRUST_HD void increment() { ++base_; }
    THRUST_HD void decrement() { --base_; }
    THRUST_HD void advance(std::ptrdiff_t count) { base_ += count; }
    template <class Other> THRUST_HD bool equal(const Other &other) const {
        return base_ == other.base();
    }
    template <class Other> THRUST_HD std::ptrdiff_t distance_to(const Other &other) const {
        return other.base() - base_;
    }

    Base base_{};
};

namespace detail {

// The iterator of the vectors.
template <class Pointer>
class normal_iterator : public iterator_adaptor<normal_iterator<Pointer>, Pointer> {
    using adaptor = iterator_adaptor<normal_iterator, Pointer>;

  public:
    normal_iterator() = default;
    THRUST_HD normal_iterator(Pointer p) : adaptor(p) {}
    template <class Other, when<std::is_convertible<Other, Pointer>::value> = 0>
    THRUST_HD normal_iterator(const normal_iterator<Other> &other) : adaptor(other.base()) {}
};

} // namespace detail
THRUST_NAMESPACE_END

#endif
