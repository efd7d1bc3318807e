// host_vector, device_vector and universal_vector. They are one class, and the system of the
// allocator's pointer says where the elements are.
#ifndef CUDA2CL_THRUST_DETAIL_VECTORS_H
#define CUDA2CL_THRUST_DETAIL_VECTORS_H

#include <thrust/detail/vector_storage.h>

#include <initializer_list>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class T, class Allocator> class vector_base {
    using storage = backend::vector_storage<T, Allocator>;
    template <class It> using if_iterator = when<is_iterator<It>::value>;

  public:
    using value_type = T;
    using allocator_type = Allocator;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using pointer = typename storage::pointer;
    using const_pointer = typename storage::traits::const_pointer;
    using reference = reference_of<pointer>;
    using const_reference = reference_of<const_pointer>;
    using iterator = normal_iterator<pointer>;
    using const_iterator = normal_iterator<const_pointer>;
    using reverse_iterator = thrust::reverse_iterator<iterator>;
    using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;

    vector_base() : storage_(Allocator()) {}
    explicit vector_base(const Allocator &allocator) : storage_(allocator) {}
    explicit vector_base(size_type count, const Allocator &allocator = Allocator())
        : storage_(allocator) {
        resize(count);
    }
    explicit vector_base(size_type count, const T &value, const Allocator &allocator = Allocator())
        : storage_(allocator) {
        resize(count, value);
    }
    vector_base(size_type count, default_init_t how) : vector_base() { resize(count, how); }
    vector_base(size_type count, no_init_t how) : vector_base() { resize(count, how); }
    template <class It, if_iterator<It> = 0>
    vector_base(It first, It last, const Allocator &allocator = Allocator()) : storage_(allocator) {
        insert(end(), first, last);
    }
    vector_base(std::initializer_list<T> list, const Allocator &allocator = Allocator())
        : vector_base(list.begin(), list.end(), allocator) {}
    vector_base(const vector_base &other) : vector_base(other, other.get_allocator()) {}
    vector_base(const vector_base &other, const Allocator &allocator)
        : vector_base(other.begin(), other.end(), allocator) {}
    vector_base(vector_base &&other) noexcept : storage_(other.storage_.allocator) { swap(other); }
    template <class U, class A>
    vector_base(const vector_base<U, A> &other) : vector_base(other.begin(), other.end()) {}
    template <class U, class A>
    vector_base(const std::vector<U, A> &other) : vector_base(other.begin(), other.end()) {}
    ~vector_base() { clear(); }

    vector_base &operator=(const vector_base &other) {
        if (this != &other)
            assign(other.begin(), other.end());
        return *this;
    }
    vector_base &operator=(vector_base &&other) noexcept {
        vector_base(std::move(other)).swap(*this);
        return *this;
    }

    void assign(size_type count, const T &value) {
        T copy = value;
        clear();
        resize(count, copy);
    }
    // The range may be a part of this vector, so it is copied before the old elements go.
    template <class It, if_iterator<It> = 0> void assign(It first, It last) {
        if (holds(first, backend::is_contiguous<It>()))
            return vector_base(first, last, storage_.allocator).swap(*this);
        clear();
        insert(end(), first, last);
    }
    void assign(std::initializer_list<T> list) { assign(list.begin(), list.end()); }

    allocator_type get_allocator() const { return storage_.allocator; }
    THRUST_HD size_type size() const { return size_; }
    THRUST_HD bool empty() const { return size_ == 0; }
    THRUST_HD size_type capacity() const { return storage_.capacity; }
    size_type max_size() const { return storage::traits::max_size(storage_.allocator); }

    THRUST_HD pointer data() { return storage_.first; }
    THRUST_HD const_pointer data() const { return storage_.first; }
    THRUST_HD reference operator[](size_type i) { return data()[i]; }
    THRUST_HD const_reference operator[](size_type i) const { return data()[i]; }
    THRUST_HD reference front() { return *data(); }
    THRUST_HD const_reference front() const { return *data(); }
    THRUST_HD reference back() { return data()[size_ - 1]; }
    THRUST_HD const_reference back() const { return data()[size_ - 1]; }

    THRUST_HD iterator begin() { return data(); }
    THRUST_HD iterator end() { return data() + size_; }
    THRUST_HD const_iterator begin() const { return data(); }
    THRUST_HD const_iterator end() const { return data() + size_; }
    THRUST_HD const_iterator cbegin() const { return begin(); }
    THRUST_HD const_iterator cend() const { return end(); }
    reverse_iterator rbegin() { return reverse_iterator(end()); }
    reverse_iterator rend() { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
    const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
    const_reverse_iterator crbegin() const { return rbegin(); }
    const_reverse_iterator crend() const { return rend(); }

    void reserve(size_type count) {
        if (count > capacity())
            move_to(count);
    }
    void shrink_to_fit() {
        if (size_ < capacity())
            move_to(size_);
    }

    void resize(size_type count) {
        resize_with(count, [&](pointer place, index more) { storage_.make(place, more); });
    }
    void resize(size_type count, const T &value) {
        resize_with(count, [&](pointer place, index more) { storage_.fill(place, more, value); });
    }
    void resize(size_type count, default_init_t) {
        if (std::is_trivially_default_constructible<T>::value)
            resize_with(count, [](pointer, index) {});
        else
            resize(count);
    }
    void resize(size_type count, no_init_t) {
        static_assert(std::is_trivially_default_constructible<T>::value,
                      "no_init needs a trivial constructor");
        resize(count, default_init);
    }
    void clear() { cut(0); }
    void pop_back() { cut(size_ - 1); }
    void push_back(const T &value) {
        append(1, [&](pointer place, index) { storage_.copy(place, 1, std::addressof(value)); });
    }

    iterator insert(const_iterator where, const T &value) {
        T copy = value;
        return insert(where, std::addressof(copy), std::addressof(copy) + 1);
    }
    iterator insert(const_iterator where, size_type count, const T &value) {
        T copy = value;
        return insert_with(where, [&] { resize(size_ + count, copy); });
    }
    template <class It, if_iterator<It> = 0>
    iterator insert(const_iterator where, It first, It last) {
        using many_passes = std::is_convertible<category_of<It>, std::forward_iterator_tag>;
        return insert_with(where, [&] { append_range(first, last, many_passes()); });
    }

    iterator erase(const_iterator where) { return erase(where, where + 1); }
    iterator erase(const_iterator first, const_iterator last) {
        index start = first - cbegin();
        if (first != last) {
            vector_base tail(last, cend(), storage_.allocator);
            cut(start);
            append_range(tail.cbegin(), tail.cend(), true_type());
        }
        return begin() + start;
    }

    void swap(vector_base &other) noexcept {
        storage_.swap(other.storage_);
        std::swap(size_, other.size_);
    }

  private:
    // An iterator of another kind could lead anywhere.
    template <class It> bool holds(It, false_type) const { return size_ != 0; }
    template <class It> bool holds(It it, true_type) const {
        auto offset = reinterpret_cast<std::uintptr_t>(backend::unwrap(it)) -
                      reinterpret_cast<std::uintptr_t>(backend::unwrap(data()));
        return offset < size_ * sizeof(T);
    }

    void cut(size_type count) {
        storage_.unmake(data() + count, size_ - count);
        size_ = count;
    }

    void adopt(storage &larger) {
        larger.copy(larger.first, size_, cbegin());
        storage_.unmake(data(), size_);
        storage_.swap(larger);
    }
    void move_to(size_type room) {
        storage other(storage_.allocator, room);
        adopt(other);
    }

    // The new elements are made first, since they may be copies of old ones.
    template <class Make> void append(size_type count, Make make) {
        if (count <= capacity() - size_) {
            make(data() + size_, count);
        } else {
            if (count > max_size() - size_)
                throw std::length_error("the vector would exceed max_size()");
            storage larger(storage_.allocator, size_ + (count > size_ ? count : size_));
            make(larger.first + size_, count);
            adopt(larger);
        }
        size_ += count;
    }
    template <class Make> void resize_with(size_type count, Make make) {
        if (count <= size_)
            cut(count);
        else
            append(count - size_, make);
    }
    template <class It> void append_range(It first, It last, true_type) {
        append(backend::length(first, last),
               [&](pointer place, index count) { storage_.copy(place, count, first); });
    }
    template <class It> void append_range(It first, It last, false_type) {
        for (; first != last; ++first)
            push_back(*first);
    }

    // Appends, and then moves the new elements to their place.
    template <class Append> iterator insert_with(const_iterator where, Append append_new) {
        size_type start = where - cbegin(), old_size = size_;
        append_new();
        if (start != old_size && size_ != old_size) {
            vector_base moved(storage_.allocator);
            moved.reserve(size_ - start);
            moved.append_range(cbegin() + old_size, cend(), true_type());
            moved.append_range(cbegin() + start, cbegin() + old_size, true_type());
            cut(start);
            append_range(moved.cbegin(), moved.cend(), true_type());
        }
        return begin() + start;
    }

    storage storage_;
    size_type size_ = 0;
};

namespace backend {
template <class A, class B> bool same_elements(const A &a, const B &b, false_type) {
    return a.size() == b.size() && thrust::equal(a.begin(), a.end(), b.begin());
}
template <class A, class B> bool same_elements(const A &a, const B &b, true_type) {
    using T = typename A::value_type;
    using U = typename B::value_type;
    return backend::same_elements(vector_base<T, std::allocator<T>>(a),
                                  vector_base<U, std::allocator<U>>(b), false_type());
}
template <class A, class B> bool same_elements(const A &a, const B &b) {
    using system = common_system<iterator_system_t<typename A::iterator>,
                                 iterator_system_t<typename B::iterator>>;
    return backend::same_elements(a, b, std::is_same<system, mixed_systems>());
}
} // namespace backend

#define THRUST_COMPARE(Left, Right)                                                                \
    template <class T, class A, class U, class B>                                                  \
    bool operator==(const Left<T, A> &a, const Right<U, B> &b) {                                   \
        return backend::same_elements(a, b);                                                       \
    }                                                                                              \
    template <class T, class A, class U, class B>                                                  \
    bool operator!=(const Left<T, A> &a, const Right<U, B> &b) {                                   \
        return !backend::same_elements(a, b);                                                      \
    }
THRUST_COMPARE(vector_base, vector_base)
THRUST_COMPARE(vector_base, std::vector)
THRUST_COMPARE(std::vector, vector_base)
#undef THRUST_COMPARE

} // namespace detail

// Assignment from another kind of vector keeps this one's memory and allocator.
#define THRUST_VECTOR(name, default_allocator)                                                     \
    template <class T, class Allocator = default_allocator<T>>                                     \
    class name : public detail::vector_base<T, Allocator> {                                        \
        using base = detail::vector_base<T, Allocator>;                                            \
                                                                                                   \
      public:                                                                                      \
        using base::base;                                                                          \
        name() = default;                                                                          \
        name(const base &other) : base(other) {}                                                   \
        name(std::initializer_list<T> list) : base(list) {}                                        \
        name(std::size_t count, const T &value) : base(count, value) {}                            \
        template <class U, class A> name &operator=(const detail::vector_base<U, A> &other) {      \
            return this->assign(other.begin(), other.end()), *this;                                \
        }                                                                                          \
        template <class U, class A> name &operator=(const std::vector<U, A> &other) {              \
            return this->assign(other.begin(), other.end()), *this;                                \
        }                                                                                          \
        name &operator=(std::initializer_list<T> list) { return this->assign(list), *this; }       \
        friend void swap(name &a, name &b) noexcept { a.swap(b); }                                 \
    };
THRUST_VECTOR(host_vector, std::allocator)
THRUST_VECTOR(device_vector, device_allocator)
#undef THRUST_VECTOR

template <class T, class Allocator = universal_allocator<T>>
using universal_vector = device_vector<T, Allocator>;
template <class T>
using universal_host_pinned_vector = device_vector<T, universal_host_pinned_allocator<T>>;

namespace system {
namespace cuda {
template <class T, class Allocator = device_allocator<T>>
using vector = device_vector<T, Allocator>;
using thrust::universal_host_pinned_vector;
using thrust::universal_vector;
} // namespace cuda
namespace cpp {
template <class T, class Allocator = std::allocator<T>> using vector = host_vector<T, Allocator>;
}
} // namespace system

THRUST_NAMESPACE_END

#endif
