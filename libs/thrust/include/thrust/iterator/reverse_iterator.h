// An iterator that goes through a range backwards.
#ifndef CUDA2CL_THRUST_ITERATOR_REVERSE_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_REVERSE_ITERATOR_H

#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN

template <class It> class reverse_iterator : public iterator_adaptor<reverse_iterator<It>, It> {
    using adaptor = iterator_adaptor<reverse_iterator, It>;

  public:
    reverse_iterator() = default;
    THRUST_HD explicit reverse_iterator(It base) : adaptor(base) {}
    template <class Other, detail::when<std::is_convertible<Other, It>::value> = 0>
    THRUST_HD reverse_iterator(const reverse_iterator<Other> &other) : adaptor(other.base()) {}
    // Since Thrust 3.1 the vectors' reverse iterators are libcu++'s.
    THRUST_HD operator std::reverse_iterator<It>() const {
        return std::reverse_iterator<It>(this->base());
    }

  private:
    friend class iterator_core_access;
    THRUST_HD detail::reference_of<It> dereference() const {
        It before = this->base();
        return *--before;
    }
    THRUST_HD void increment() { --this->base_reference(); }
    THRUST_HD void decrement() { ++this->base_reference(); }
    THRUST_HD void advance(std::ptrdiff_t count) { this->base_reference() -= count; }
    template <class Other> THRUST_HD std::ptrdiff_t distance_to(const Other &other) const {
        return this->base() - other.base();
    }
};

namespace hidden {
template <class It> THRUST_HD reverse_iterator<It> make_reverse_iterator(It base) {
    return reverse_iterator<It>(base);
}
} // namespace hidden

THRUST_NAMESPACE_END

#endif
