// An iterator over the elements that a range of indices picks.
#ifndef CUDA2CL_THRUST_ITERATOR_PERMUTATION_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_PERMUTATION_ITERATOR_H

#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class Derived, class Elements, class Indices>
using permutation_base =
    iterator_adaptor<Derived, Indices, value_of<Elements>,
                     common_system<iterator_system_t<Elements>, iterator_system_t<Indices>>,
                     use_default, reference_of<Elements>>;

} // namespace detail

template <class Elements, class Indices>
class permutation_iterator
    : public detail::permutation_base<permutation_iterator<Elements, Indices>, Elements, Indices> {
    using adaptor = detail::permutation_base<permutation_iterator, Elements, Indices>;

  public:
    permutation_iterator() = default;
    THRUST_HD permutation_iterator(Elements elements, Indices indices)
        : adaptor(indices), elements_(elements) {}
    template <class E, class I,
              detail::when<std::is_convertible<E, Elements>::value &&
                           std::is_convertible<I, Indices>::value> = 0>
    THRUST_HD permutation_iterator(const permutation_iterator<E, I> &other)
        : adaptor(other.base()), elements_(other.elements_) {}

  private:
    friend class iterator_core_access;
    template <class, class> friend class permutation_iterator;
    THRUST_HD detail::reference_of<Elements> dereference() const {
        detail::value_of<Indices> position = *this->base();
        return *(elements_ + static_cast<std::ptrdiff_t>(position));
    }

    Elements elements_{};
};

template <class Elements, class Indices>
THRUST_HD permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                            Indices indices) {
    return {elements, indices};
}

THRUST_NAMESPACE_END

#endif
