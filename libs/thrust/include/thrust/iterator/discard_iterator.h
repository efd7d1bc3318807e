// An iterator that counts its steps and drops what is written to it.
#ifndef CUDA2CL_THRUST_ITERATOR_DISCARD_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_DISCARD_ITERATOR_H

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

struct any_assign {
    any_assign() = default;
    template <class T> THRUST_HD any_assign(const T &) {}
    template <class T> THRUST_HD const any_assign &operator=(const T &) const { return *this; }
    template <class T> THRUST_HD any_assign &operator=(const T &) { return *this; }
};

template <class Derived, class System>
using discard_base = iterator_adaptor<Derived, counting_iterator<std::ptrdiff_t>, any_assign,
                                      System, use_default, any_assign>;

} // namespace detail

template <class System = use_default>
class discard_iterator : public detail::discard_base<discard_iterator<System>, System> {
  public:
    THRUST_HD discard_iterator(std::ptrdiff_t position = 0)
        : detail::discard_base<discard_iterator, System>(make_counting_iterator(position)) {}

  private:
    friend class iterator_core_access;
    THRUST_HD detail::any_assign dereference() const { return {}; }
};

THRUST_HD inline discard_iterator<> make_discard_iterator(std::ptrdiff_t position = 0) {
    return position;
}

THRUST_NAMESPACE_END

#endif
