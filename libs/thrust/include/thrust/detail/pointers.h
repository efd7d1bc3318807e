// Pointers that know their system, and the reference by which the host reads and writes one element
// of device memory.
#ifndef CUDA2CL_THRUST_DETAIL_POINTERS_H
#define CUDA2CL_THRUST_DETAIL_POINTERS_H

#include <thrust/iterator/iterator_traits.h>

#include <iosfwd>

THRUST_NAMESPACE_BEGIN

template <class T> class device_ptr;
template <class T> class device_reference;

namespace detail {

inline void copy_bytes(const parallel &where, void *to, const void *from, std::size_t bytes,
                       cudaMemcpyKind kind) {
    if (bytes == 0)
        return;
    cuda_cub::throw_on_error(cudaMemcpyAsync(to, from, bytes, kind, where.stream), "copy failed");
    if (where.waits || kind != cudaMemcpyDefault)
        cuda_cub::throw_on_error(cudaStreamSynchronize(where.stream), "copy failed to synchronize");
}

template <class T> T read_device_value(const parallel &where, const T *address) {
    alignas(T) unsigned char bytes[sizeof(T)];
    detail::copy_bytes(where, bytes, address, sizeof(T), cudaMemcpyDeviceToHost);
    return *static_cast<T *>(static_cast<void *>(bytes));
}

template <class T, class System, class Reference, class Derived> class pointer_base {
  public:
    using element_type = T;
    using value_type = std::remove_cv_t<T>;
    using difference_type = std::ptrdiff_t;
    using reference = Reference;
    using pointer = Derived;
    using raw_pointer = T *;
    using iterator_category = category_for<System, std::random_access_iterator_tag>;

    THRUST_HD constexpr pointer_base(std::nullptr_t = nullptr) : address_(nullptr) {}
    template <class U>
    THRUST_HD constexpr explicit pointer_base(U *address) : address_(static_cast<T *>(address)) {}
    template <class U, class R, class D, when<std::is_convertible<U *, T *>::value> = 0>
    THRUST_HD pointer_base(const pointer_base<U, System, R, D> &other) : address_(other.get()) {}
    template <class R, class D, class U = T, when<!std::is_void<U>::value> = 0>
    THRUST_HD explicit pointer_base(const pointer_base<void, System, R, D> &other)
        : address_(static_cast<T *>(other.get())) {}

    THRUST_HD friend void swap(Derived &a, Derived &b) { hidden::swap(a, b); }

    THRUST_HD T *get() const { return address_; }
    THRUST_HD T *operator->() const { return address_; }
    THRUST_HD explicit operator bool() const { return address_ != nullptr; }
    THRUST_HD Reference operator*() const { return refer(address_, std::is_class<Reference>()); }
    THRUST_HD Reference operator[](difference_type i) const {
        return refer(address_ + i, std::is_class<Reference>());
    }

    THRUST_HD Derived &operator+=(difference_type count) {
        address_ += count;
        return static_cast<Derived &>(*this);
    }
    THRUST_HD Derived &operator-=(difference_type count) { return *this += -count; }
    THRUST_HD Derived &operator++() { return *this += 1; }
    THRUST_HD Derived &operator--() { return *this += -1; }
    THRUST_HD Derived operator++(int) { return Derived(address_++); }
    THRUST_HD Derived operator--(int) { return Derived(address_--); }
    THRUST_HD Derived operator+(difference_type count) const { return Derived(address_ + count); }
    THRUST_HD Derived operator-(difference_type count) const { return Derived(address_ - count); }
    THRUST_HD friend Derived operator+(difference_type count, const pointer_base &p) {
        return p + count;
    }
    template <class U, class R, class D>
    THRUST_HD difference_type operator-(const pointer_base<U, System, R, D> &other) const {
        return address_ - other.get();
    }

    THRUST_HD friend bool operator==(const Derived &p, std::nullptr_t) { return !p; }
    THRUST_HD friend bool operator==(std::nullptr_t, const Derived &p) { return !p; }
    THRUST_HD friend bool operator!=(const Derived &p, std::nullptr_t) { return !!p; }
    THRUST_HD friend bool operator!=(std::nullptr_t, const Derived &p) { return !!p; }
    template <class C, class Traits>
    friend std::basic_ostream<C, Traits> &operator<<(std::basic_ostream<C, Traits> &out,
                                                     const pointer_base &p) {
        return out << static_cast<const void *>(p.address_);
    }

  private:
    template <class U> THRUST_HD static Reference refer(U *p, false_type) { return *p; }
    template <class U> THRUST_HD static Reference refer(U *p, true_type) {
        return Reference(device_ptr<U>(p));
    }

    T *address_;
};

#define THRUST_COMPARE(op)                                                                         \
    template <class System, class T, class R, class D, class U, class S, class E>                  \
    THRUST_HD bool operator op(const pointer_base<T, System, R, D> &a,                             \
                               const pointer_base<U, System, S, E> &b) {                           \
        return a.get() op b.get();                                                                 \
    }
THRUST_COMPARE(==)
THRUST_COMPARE(!=)
THRUST_COMPARE(<)
THRUST_COMPARE(<=)
THRUST_COMPARE(>)
THRUST_COMPARE(>=)
#undef THRUST_COMPARE

template <class T, class System>
using reference_in = std::conditional_t<is_device<System>::value && !std::is_void<T>::value,
                                        device_reference<T>, std::add_lvalue_reference_t<T>>;

} // namespace detail

template <class T>
class device_ptr
    : public detail::pointer_base<T, device_system_tag, detail::reference_in<T, device_system_tag>,
                                  device_ptr<T>> {
  public:
    using device_ptr::pointer_base::pointer_base;
    device_ptr() = default;
};

// Managed and pinned memory, which both sides reach with a plain reference.
template <class T>
class universal_ptr
    : public detail::pointer_base<T, device_system_tag, std::add_lvalue_reference_t<T>,
                                  universal_ptr<T>> {
  public:
    using universal_ptr::pointer_base::pointer_base;
    universal_ptr() = default;
};

template <class T, class Tag, class System = detail::common_system<Tag>>
class pointer : public detail::pointer_base<T, System, detail::reference_in<T, System>,
                                            pointer<T, Tag, System>> {
    using base = detail::pointer_base<T, System, detail::reference_in<T, System>, pointer>;

  public:
    using base::base;
    pointer() = default;
};

template <class T> class device_reference {
  public:
    using value_type = std::remove_cv_t<T>;
    using pointer = device_ptr<T>;

    device_reference(const device_reference &) = default;
    THRUST_HD explicit device_reference(const pointer &p) : address_(p.get()) {}
    template <class U, detail::when<std::is_convertible<U *, T *>::value> = 0>
    THRUST_HD device_reference(const device_reference<U> &other) : address_((&other).get()) {}

    THRUST_HD pointer operator&() const { return pointer(address_); }

    THRUST_HD operator value_type() const {
#ifdef __CUDA_ARCH__
        return *address_;
#else
        return detail::read_device_value<value_type>({}, address_);
#endif
    }

    THRUST_HD const device_reference &operator=(const value_type &value) const {
#ifdef __CUDA_ARCH__
        *address_ = value;
#else
        detail::copy_bytes({}, address_, std::addressof(value), sizeof(T), cudaMemcpyHostToDevice);
#endif
        return *this;
    }
    THRUST_HD const device_reference &operator=(const device_reference &other) const {
        return *this = other.read();
    }
    template <class U>
    THRUST_HD const device_reference &operator=(const device_reference<U> &other) const {
        return *this = static_cast<value_type>(other.operator std::remove_cv_t<U>());
    }

#define THRUST_UPDATE(op)                                                                          \
    THRUST_HD const device_reference &operator op(const value_type &operand) const {               \
        value_type value = read();                                                                 \
        value op operand;                                                                          \
        return *this = value;                                                                      \
    }
    THRUST_UPDATE(+=)
    THRUST_UPDATE(-=)
    THRUST_UPDATE(*=)
    THRUST_UPDATE(/=)
    THRUST_UPDATE(%=)
    THRUST_UPDATE(<<=)
    THRUST_UPDATE(>>=)
    THRUST_UPDATE(&=)
    THRUST_UPDATE(|=)
    THRUST_UPDATE(^=)
#undef THRUST_UPDATE

    THRUST_HD const device_reference &operator++() const {
        value_type value = read();
        return *this = ++value;
    }
    THRUST_HD const device_reference &operator--() const {
        value_type value = read();
        return *this = --value;
    }
    THRUST_HD value_type operator++(int) const {
        value_type value = read(), before = value++;
        *this = value;
        return before;
    }
    THRUST_HD value_type operator--(int) const {
        value_type value = read(), before = value--;
        *this = value;
        return before;
    }

    THRUST_HD void swap(device_reference other) const {
        value_type held = read();
        *this = other;
        other = held;
    }
    THRUST_HD friend void swap(device_reference a, device_reference b) { a.swap(b); }

    template <class C, class Traits>
    friend std::basic_ostream<C, Traits> &operator<<(std::basic_ostream<C, Traits> &out,
                                                     const device_reference &reference) {
        return out << reference.read();
    }

  private:
    THRUST_HD value_type read() const { return operator value_type(); }

    T *address_;
};

namespace hidden {
template <class T> THRUST_HD void swap(device_reference<T> &&a, device_reference<T> &&b) {
    a.swap(b);
}
template <class T> THRUST_HD void swap(device_reference<T> &a, device_reference<T> &b) {
    a.swap(b);
}
} // namespace hidden

template <class T> THRUST_HD T *raw_pointer_cast(T *address) { return address; }
template <class T, class System, class R, class D>
THRUST_HD T *raw_pointer_cast(const detail::pointer_base<T, System, R, D> &p) {
    return p.get();
}

template <class T> THRUST_HD device_ptr<T> device_pointer_cast(T *address) {
    return device_ptr<T>(address);
}
template <class T> THRUST_HD device_ptr<T> device_pointer_cast(const device_ptr<T> &p) { return p; }

template <class To, class From> THRUST_HD To static_pointer_cast(From p) {
    return To(static_cast<typename std::pointer_traits<To>::element_type *>(raw_pointer_cast(p)));
}
template <class To, class From> THRUST_HD To reinterpret_pointer_cast(From p) {
    using element = typename std::pointer_traits<To>::element_type;
    return To(reinterpret_cast<element *>(raw_pointer_cast(p)));
}

namespace detail {

// Takes the wrapper off what an iterator's `*` gave. `Given` is that expression's type.
template <class Given, class Plain = std::decay_t<Given>> struct raw_reference {
    using type = Given;
    THRUST_HD static type get(Given &&given) { return static_cast<Given &&>(given); }
};
template <class Given, class T> struct raw_reference<Given, device_reference<T>> {
    using type = T &;
    THRUST_HD static type get(const device_reference<T> &given) { return *(&given).get(); }
};

} // namespace detail

template <class T> THRUST_HD typename detail::raw_reference<T>::type raw_reference_cast(T &&given) {
    return detail::raw_reference<T>::get(static_cast<T &&>(given));
}

THRUST_NAMESPACE_END

namespace std {
template <class T, class Tag, class System>
struct pointer_traits<THRUST_NS_QUALIFIER::pointer<T, Tag, System>> {
    using pointer = THRUST_NS_QUALIFIER::pointer<T, Tag, System>;
    using element_type = T;
    using difference_type = ptrdiff_t;
    template <class U> using rebind = THRUST_NS_QUALIFIER::pointer<U, Tag, System>;
};
// Its member type `pointer` is hidden by the name of the class itself.
template <class T, class Tag, class System>
struct iterator_traits<THRUST_NS_QUALIFIER::pointer<T, Tag, System>>
    : iterator_traits<typename THRUST_NS_QUALIFIER::pointer<T, Tag, System>::pointer_base> {};
} // namespace std

#endif
