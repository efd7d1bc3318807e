// An iterator over consecutive values, which are stored nowhere.
#ifndef CUDA2CL_THRUST_ITERATOR_COUNTING_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_COUNTING_ITERATOR_H

#include <thrust/iterator/iterator_facade.h>

THRUST_NAMESPACE_BEGIN

template <class T, class System = use_default, class Traversal = use_default,
          class Difference = use_default>
class counting_iterator
    : public iterator_facade<counting_iterator<T, System, Traversal, Difference>, T,
                             detail::or_default<System, any_system_tag>,
                             detail::or_default<Traversal, random_access_traversal_tag>, T,
                             detail::or_default<Difference, std::ptrdiff_t>> {
  public:
    using base_type = T;

    counting_iterator() = default;
    THRUST_HD explicit counting_iterator(T value) : value_(value) {}
    template <class S, class V, class D>
    THRUST_HD counting_iterator(const counting_iterator<T, S, V, D> &other) : value_(*other) {}
    THRUST_HD const T &base() const { return value_; }

  private:
    friend class iterator_core_access;
    // Integers are subtracted in 64 bits, so that unsigned ones give negative distances too.
    using wide = std::conditional_t<std::is_integral<T>::value, unsigned long long, T>;

    THRUST_HD T dereference() const { return value_; }
    THRUST_HD void increment() { ++value_; }
    THRUST_HD void decrement() { --value_; }
    THRUST_HD void advance(std::ptrdiff_t count) { value_ = static_cast<T>(value_ + count); }
    template <class Other> THRUST_HD bool equal(const Other &other) const {
        return distance_to(other) == 0;
    }
    template <class Other> THRUST_HD std::ptrdiff_t distance_to(const Other &other) const {
        return static_cast<std::ptrdiff_t>(static_cast<wide>(*other) - static_cast<wide>(value_));
    }

    T value_{};
};

template <class T> THRUST_HD counting_iterator<T> make_counting_iterator(T value) {
    return counting_iterator<T>(value);
}

THRUST_NAMESPACE_END

#endif
