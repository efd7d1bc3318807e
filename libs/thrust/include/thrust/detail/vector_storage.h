// A vector's memory, and the construction and destruction of elements in it. Plain data on the
// device is zeroed and copied without a kernel.
#ifndef CUDA2CL_THRUST_DETAIL_VECTOR_STORAGE_H
#define CUDA2CL_THRUST_DETAIL_VECTOR_STORAGE_H

#include <thrust/detail/algorithms.h>

THRUST_NAMESPACE_BEGIN

struct default_init_t {};
struct no_init_t {};
constexpr default_init_t default_init{};
constexpr no_init_t no_init{};

namespace detail {
namespace backend {

// Whether the allocator has its own way to construct(place, arguments...) or to destroy(place).
template <class Allocator, class Signature, class = void> struct constructs : false_type {};
template <class Allocator, class... A>
struct constructs<Allocator, void(A...),
                  void_t<decltype(std::declval<Allocator &>().construct(std::declval<A>()...))>>
    : flag<!std::is_same<Allocator, std::allocator<typename Allocator::value_type>>::value> {};
template <class Allocator, class T, class = void> struct destroys : false_type {};
template <class Allocator, class T>
struct destroys<Allocator, T,
                void_t<decltype(std::declval<Allocator &>().destroy(std::declval<T *>()))>>
    : flag<!std::is_same<Allocator, std::allocator<T>>::value> {};

// An allocator may be one that only the host can copy, so a kernel gets its bytes.
template <class Allocator> struct allocator_bytes {
    alignas(Allocator) unsigned char bytes[sizeof(Allocator)];
    allocator_bytes(const Allocator &allocator) {
        std::memcpy(bytes, (const void *)&allocator, sizeof bytes);
    }
    THRUST_HD Allocator &get() { return *static_cast<Allocator *>(static_cast<void *>(bytes)); }
};
template <class Allocator> struct allocator_reference {
    Allocator &allocator;
    Allocator &get() { return allocator; }
};

template <class Held> struct construct_by {
    Held held;
    template <class T, class... A> THRUST_HD void operator()(T &place, const A &...a) {
        held.get().construct(__builtin_addressof(place), a...);
    }
};
template <class Held> struct destroy_by {
    Held held;
    template <class T> THRUST_HD void operator()(T &object) {
        held.get().destroy(__builtin_addressof(object));
    }
};

template <int Way> using way = std::integral_constant<int, Way>;

template <class T, class Allocator> struct vector_storage {
    using traits = std::allocator_traits<Allocator>;
    using pointer = typename traits::pointer;
    using system = iterator_system_t<pointer>;
    using executor = executor_for<system>;
    using held = std::conditional_t<is_device<system>::value, allocator_bytes<Allocator>,
                                    allocator_reference<Allocator>>;
    using by_allocator = way<0>;
    using as_bytes = way<1>;
    using one_by_one = way<2>;
    template <bool Custom, bool Plain>
    using choose =
        std::conditional_t<Custom, by_allocator, std::conditional_t<Plain, as_bytes, one_by_one>>;

    Allocator allocator;
    pointer first = nullptr;
    std::size_t capacity = 0;

    explicit vector_storage(const Allocator &source, std::size_t count = 0) : allocator(source) {
        if (count > traits::max_size(allocator))
            throw std::length_error("the vector would exceed max_size()");
        if (count != 0)
            first = allocator.allocate(count);
        capacity = count;
    }
    vector_storage(const vector_storage &) = delete;
    ~vector_storage() {
        if (capacity != 0)
            allocator.deallocate(first, capacity);
    }
    // Memory stays with the allocator that has to free it.
    void swap(vector_storage &other) {
        hidden::swap(allocator, other.allocator);
        hidden::swap(first, other.first);
        hidden::swap(capacity, other.capacity);
    }

    void make(pointer place, index count) {
        constexpr bool zeros =
            is_device<system>::value && std::is_trivially_default_constructible<T>::value &&
            std::is_trivially_copyable<T>::value && !std::is_member_pointer<T>::value;
        make(choose<constructs<Allocator, void(T *)>::value, zeros>(), place, count);
    }
    void make(by_allocator, pointer place, index count) {
        backend::each(executor(), place, counted{count}, construct_by<held>{{allocator}});
    }
    void make(as_bytes, pointer place, index count) {
        if (count == 0)
            return;
        cuda_cub::throw_on_error(cudaMemsetAsync(backend::unwrap(place), 0, count * sizeof(T)),
                                 "fill failed");
        backend::finish({});
    }
    void make(one_by_one, pointer place, index count) {
        backend::each(executor(), place, counted{count}, construct());
    }

    void fill(pointer place, index count, const T &value) {
        fill(constructs<Allocator, void(T *, const T &)>(), place, count, value);
    }
    void fill(true_type, pointer place, index count, const T &value) {
        constant_iterator<T> values(value);
        backend::each(executor(), place, counted{count}, construct_by<held>{{allocator}}, values);
    }
    void fill(false_type, pointer place, index count, const T &value) {
        backend::each(executor(), place, counted{count}, put_value<T, construct>{value});
    }

    template <class It> void copy(pointer place, index count, It from) {
        backend::transfer(copy_executor<iterator_system_t<It>, system>(), from, counted{count},
                          place, construct());
    }

    void unmake(pointer place, index count) {
        unmake(choose<destroys<Allocator, T>::value, std::is_trivially_destructible<T>::value>(),
               place, count);
    }
    void unmake(by_allocator, pointer place, index count) {
        backend::each(executor(), place, counted{count}, destroy_by<held>{{allocator}});
    }
    void unmake(as_bytes, pointer, index) {}
    void unmake(one_by_one, pointer place, index count) {
        backend::each(executor(), place, counted{count}, destroy());
    }
};

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif
