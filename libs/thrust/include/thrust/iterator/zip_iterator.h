// An iterator over several ranges at once, whose elements are tuples.
#ifndef CUDA2CL_THRUST_ITERATOR_ZIP_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_ZIP_ITERATOR_H

#include <thrust/iterator/iterator_facade.h>
#include <thrust/tuple.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

// What a zip_iterator's `*` gives. Assigning to it assigns to the elements.
template <class... R> class tuple_of_iterator_references : public tuple<R...> {
    using positions = std::index_sequence_for<R...>;

  public:
    tuple_of_iterator_references(const tuple_of_iterator_references &) = default;
    THRUST_HD tuple_of_iterator_references(R... references)
        : tuple<R...>(static_cast<R &&>(references)...) {}

    template <class... U>
    THRUST_HD const tuple_of_iterator_references &operator=(const tuple<U...> &from) const {
        static_assert(sizeof...(U) == sizeof...(R), "the tuples differ in size");
        return assign(from, positions());
    }
    template <class A, class B>
    THRUST_HD const tuple_of_iterator_references &operator=(const pair<A, B> &from) const {
        return assign(from, positions());
    }
    THRUST_HD const tuple_of_iterator_references &
    operator=(const tuple_of_iterator_references &from) const {
        return assign(from, positions());
    }

    THRUST_HD friend void swap(tuple_of_iterator_references a, tuple_of_iterator_references b) {
        a.exchange(b, positions());
    }

  private:
    template <class From, std::size_t... I>
    THRUST_HD const tuple_of_iterator_references &assign(const From &from,
                                                         std::index_sequence<I...>) const {
        in_order{((void)(thrust::get<I>(*this) = thrust::get<I>(from)), 0)...};
        return *this;
    }
    template <std::size_t... I>
    THRUST_HD void exchange(tuple_of_iterator_references &other, std::index_sequence<I...>) {
        using hidden::swap;
        in_order{(swap(static_cast<R &&>(thrust::get<I>(*this)),
                       static_cast<R &&>(thrust::get<I>(other))),
                  0)...};
    }
};

template <class Given, class... R> struct raw_reference<Given, tuple_of_iterator_references<R...>> {
    using type = tuple_of_iterator_references<typename raw_reference<R>::type...>;
    THRUST_HD static type get(tuple_of_iterator_references<R...> given) {
        return each(given, std::index_sequence_for<R...>());
    }
    template <std::size_t... I>
    THRUST_HD static type each(tuple<R...> &given, std::index_sequence<I...>) {
        return type(raw_reference<R>::get(static_cast<R &&>(thrust::get<I>(given)))...);
    }
};

template <class... Its> using zip_traversal = std::common_type_t<iterator_traversal_t<Its>...>;

} // namespace detail

template <class Tuple> class zip_iterator;

template <class... Its>
class zip_iterator<tuple<Its...>>
    : public iterator_facade<zip_iterator<tuple<Its...>>, tuple<detail::value_of<Its>...>,
                             detail::common_system<iterator_system_t<Its>...>,
                             detail::zip_traversal<Its...>,
                             detail::tuple_of_iterator_references<detail::reference_of<Its>...>> {
    using references = detail::tuple_of_iterator_references<detail::reference_of<Its>...>;
    using positions = std::index_sequence_for<Its...>;

  public:
    using iterator_tuple = tuple<Its...>;

    zip_iterator() = default;
    THRUST_HD zip_iterator(tuple<Its...> iterators) : iterators_(iterators) {}
    THRUST_HD zip_iterator(Its... iterators) : iterators_(iterators...) {}
    template <class Other, detail::when<std::is_convertible<Other, tuple<Its...>>::value> = 0>
    THRUST_HD zip_iterator(const zip_iterator<Other> &other)
        : iterators_(other.get_iterator_tuple()) {}
    THRUST_HD const tuple<Its...> &get_iterator_tuple() const { return iterators_; }

  private:
    friend class iterator_core_access;

    template <std::size_t... I> THRUST_HD references read(std::index_sequence<I...>) const {
        return references(*thrust::get<I>(iterators_)...);
    }
    template <std::size_t... I>
    THRUST_HD void move(std::ptrdiff_t count, std::index_sequence<I...>) {
        detail::in_order{(thrust::advance(thrust::get<I>(iterators_), count), 0)...};
    }

    THRUST_HD references dereference() const { return read(positions()); }
    THRUST_HD void increment() { move(1, positions()); }
    THRUST_HD void decrement() { move(-1, positions()); }
    THRUST_HD void advance(std::ptrdiff_t count) { move(count, positions()); }
    // Only the first iterators are compared, so the others need not be at their ends.
    template <class Other> THRUST_HD bool equal(const Other &other) const {
        return thrust::get<0>(iterators_) == thrust::get<0>(other.get_iterator_tuple());
    }
    template <class Other> THRUST_HD std::ptrdiff_t distance_to(const Other &other) const {
        return thrust::get<0>(other.get_iterator_tuple()) - thrust::get<0>(iterators_);
    }

    tuple<Its...> iterators_;
};

#ifdef __cpp_deduction_guides
template <class... Its> zip_iterator(tuple<Its...>) -> zip_iterator<tuple<Its...>>;
template <class... Its> zip_iterator(Its...) -> zip_iterator<tuple<Its...>>;
#endif

template <class... Its>
THRUST_HD zip_iterator<tuple<Its...>> make_zip_iterator(tuple<Its...> iterators) {
    return iterators;
}
template <class... Its> THRUST_HD zip_iterator<tuple<Its...>> make_zip_iterator(Its... iterators) {
    return tuple<Its...>(iterators...);
}

THRUST_NAMESPACE_END

namespace std {
template <class... R>
struct tuple_size<THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<R...>>
    : integral_constant<size_t, sizeof...(R)> {};
template <size_t I, class... R>
struct tuple_element<I, THRUST_NS_QUALIFIER::detail::tuple_of_iterator_references<R...>>
    : tuple_element<I, THRUST_NS_QUALIFIER::tuple<R...>> {};
} // namespace std

#endif
