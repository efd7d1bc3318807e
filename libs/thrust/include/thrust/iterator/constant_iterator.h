// An iterator that gives the same value at every position.
#ifndef CUDA2CL_THRUST_ITERATOR_CONSTANT_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_CONSTANT_ITERATOR_H

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN

template <class T, class Position = use_default, class System = use_default>
class constant_iterator
    : public iterator_adaptor<constant_iterator<T, Position, System>,
                              counting_iterator<std::ptrdiff_t>, T, System, use_default, T> {
    using adaptor = iterator_adaptor<constant_iterator, counting_iterator<std::ptrdiff_t>, T,
                                     System, use_default, T>;

  public:
    constant_iterator() = default;
    THRUST_HD constant_iterator(const T &value, std::ptrdiff_t position = 0)
        : adaptor(counting_iterator<std::ptrdiff_t>(position)), value_(value) {}
    template <class P, class S>
    THRUST_HD constant_iterator(const constant_iterator<T, P, S> &other)
        : adaptor(other.base()), value_(*other) {}
    THRUST_HD const T &value() const { return value_; }

  private:
    friend class iterator_core_access;
    THRUST_HD T dereference() const { return value_; }

    T value_ = T();
};

template <class T> THRUST_HD constant_iterator<T> make_constant_iterator(T value) { return value; }

template <class T, class Position>
THRUST_HD constant_iterator<T, Position> make_constant_iterator(T value, Position position) {
    return {value, static_cast<std::ptrdiff_t>(position)};
}

THRUST_NAMESPACE_END

#endif
