// Makes a whole iterator of a class that has dereference(), equal(), increment(), decrement(),
// advance() and distance_to().
#ifndef CUDA2CL_THRUST_ITERATOR_ITERATOR_FACADE_H
#define CUDA2CL_THRUST_ITERATOR_ITERATOR_FACADE_H

#include <thrust/detail/pointers.h>

THRUST_NAMESPACE_BEGIN

class iterator_core_access {
  public:
    template <class It> THRUST_HD static typename It::reference dereference(const It &it) {
        return it.dereference();
    }
    template <class It> THRUST_HD static void increment(It &it) { it.increment(); }
    template <class It> THRUST_HD static void decrement(It &it) { it.decrement(); }
    template <class It> THRUST_HD static void advance(It &it, typename It::difference_type count) {
        it.advance(count);
    }
    template <class A, class B> THRUST_HD static bool equal(const A &a, const B &b) {
        return a.equal(b);
    }
    template <class A, class B>
    THRUST_HD static typename A::difference_type distance(const A &from, const B &to) {
        return from.distance_to(to);
    }
};

namespace detail {

template <class Reference> struct pointer_for { using type = void; };
template <class T> struct pointer_for<T &> { using type = T *; };
template <class T> struct pointer_for<device_reference<T>> { using type = device_ptr<T>; };

template <class Derived> struct facade_of {};

template <class A, class B>
THRUST_HD typename A::difference_type operator-(const facade_of<A> &a, const facade_of<B> &b) {
    return iterator_core_access::distance(static_cast<const B &>(b), static_cast<const A &>(a));
}
template <class A, class B>
THRUST_HD bool operator==(const facade_of<A> &a, const facade_of<B> &b) {
    return iterator_core_access::equal(static_cast<const A &>(a), static_cast<const B &>(b));
}
template <class A, class B>
THRUST_HD bool operator!=(const facade_of<A> &a, const facade_of<B> &b) {
    return !(a == b);
}
template <class A, class B> THRUST_HD bool operator<(const facade_of<A> &a, const facade_of<B> &b) {
    return a - b < 0;
}
template <class A, class B> THRUST_HD bool operator>(const facade_of<A> &a, const facade_of<B> &b) {
    return b < a;
}
template <class A, class B>
THRUST_HD bool operator<=(const facade_of<A> &a, const facade_of<B> &b) {
    return !(b < a);
}
template <class A, class B>
THRUST_HD bool operator>=(const facade_of<A> &a, const facade_of<B> &b) {
    return !(a < b);
}

} // namespace detail

template <class Derived, class Value, class System, class Traversal, class Reference,
          class Difference = std::ptrdiff_t>
class iterator_facade : public detail::facade_of<Derived> {
  public:
    using value_type = std::remove_const_t<Value>;
    using reference = Reference;
    using pointer = typename detail::pointer_for<Reference>::type;
    using difference_type = Difference;
    using iterator_category = detail::category_for<System, Traversal>;

    THRUST_HD reference operator*() const { return iterator_core_access::dereference(self()); }
    THRUST_HD pointer operator->() const { return &**this; }
    THRUST_HD reference operator[](difference_type i) const { return *(*this + i); }

    THRUST_HD Derived &operator++() {
        iterator_core_access::increment(self());
        return self();
    }
    THRUST_HD Derived &operator--() {
        iterator_core_access::decrement(self());
        return self();
    }
    THRUST_HD Derived operator++(int) {
        Derived before = self();
        ++*this;
        return before;
    }
    THRUST_HD Derived operator--(int) {
        Derived before = self();
        --*this;
        return before;
    }
    THRUST_HD Derived &operator+=(difference_type count) {
        iterator_core_access::advance(self(), count);
        return self();
    }
    THRUST_HD Derived &operator-=(difference_type count) { return *this += -count; }
    THRUST_HD Derived operator+(difference_type count) const {
        Derived moved = self();
        iterator_core_access::advance(moved, count);
        return moved;
    }
    THRUST_HD Derived operator-(difference_type count) const { return *this + -count; }
    THRUST_HD friend Derived operator+(difference_type count, const iterator_facade &it) {
        return it + count;
    }

  protected:
    using iterator_facade_ = iterator_facade;

  private:
    THRUST_HD Derived &self() { return static_cast<Derived &>(*this); }
    THRUST_HD const Derived &self() const { return static_cast<const Derived &>(*this); }
};

THRUST_NAMESPACE_END

#endif
