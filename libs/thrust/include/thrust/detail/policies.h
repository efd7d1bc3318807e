// Execution policies, and the tags that say where an iterator's elements are. Each yields one of
// two executors, and the overloads in detail::backend for that executor do the work.
#ifndef CUDA2CL_THRUST_DETAIL_POLICIES_H
#define CUDA2CL_THRUST_DETAIL_POLICIES_H

#include <thrust/system_error.h>

#include <memory>

THRUST_NAMESPACE_BEGIN
namespace detail {

struct sequential {};

struct parallel {
    cudaStream_t stream = nullptr;
    bool waits = true;
    // Temporary storage. The allocator's type is erased, so that it adds no template instances.
    void *allocator = nullptr;
    void *(*allocate)(void *allocator, std::size_t bytes) = nullptr;
    void (*deallocate)(void *allocator, void *block, std::size_t bytes) = nullptr;

#ifndef __CUDACC__
    // Without kernels the back end has only its sequential overloads, so a call ends up here.
    template <class T, when<std::is_same<T, sequential>::value> = 0> operator T() const {
        static_assert(sizeof(T) == 0,
                      "this Thrust algorithm runs on the device, so it has to be in a .cu file");
        return {};
    }
#endif
};

struct on_device {};

template <class Derived> struct execution_policy_base {};

template <class Derived>
THRUST_HD Derived &derived_cast(const execution_policy_base<Derived> &policy) {
    return const_cast<Derived &>(static_cast<const Derived &>(policy));
}

template <class T> THRUST_HD T &strip_const(const T &object) { return const_cast<T &>(object); }

template <class T> struct raw_pointer_of {
    static auto get(T pointer) { return pointer.get(); }
};
template <class T> struct raw_pointer_of<T *> {
    static T *get(T *pointer) { return pointer; }
};

template <class Allocator> struct byte_source {
    using element = typename Allocator::value_type;
    using pointer = decltype(std::declval<Allocator &>().allocate(1));

    static std::size_t count(std::size_t bytes) {
        return (bytes + sizeof(element) - 1) / sizeof(element);
    }
    static void *allocate(void *allocator, std::size_t bytes) {
        return raw_pointer_of<pointer>::get(
            static_cast<Allocator *>(allocator)->allocate(count(bytes)));
    }
    static void deallocate(void *allocator, void *block, std::size_t bytes) {
        static_cast<Allocator *>(allocator)->deallocate(pointer(static_cast<element *>(block)),
                                                        count(bytes));
    }
};

} // namespace detail

namespace mr {
template <class T, class Resource> class allocator;
}

template <class Derived> struct execution_policy : detail::execution_policy_base<Derived> {};

template <class Derived> struct host_execution_policy : execution_policy<Derived> {
    THRUST_HD detail::sequential executor() const { return {}; }
};

template <class Derived>
struct device_execution_policy : execution_policy<Derived>, detail::on_device {
    detail::parallel executor() const { return {}; }
};

struct host_system_tag : host_execution_policy<host_system_tag> {};
struct device_system_tag : device_execution_policy<device_system_tag> {};
struct any_system_tag {};

namespace detail {

struct seq_t : host_execution_policy<seq_t> {
    // The sequential algorithms that want memory take it from the C++ heap.
    template <class Allocator> THRUST_HD seq_t operator()(Allocator &&) const { return {}; }
};

} // namespace detail

namespace cuda_cub {

using tag = device_system_tag;
template <class Derived> using execution_policy = device_execution_policy<Derived>;

struct execute_on_stream : device_execution_policy<execute_on_stream> {
    cudaStream_t stream;
    bool waits;

    THRUST_HD execute_on_stream(cudaStream_t queue = nullptr, bool wait = true)
        : stream(queue), waits(wait) {}
    THRUST_HD execute_on_stream on(cudaStream_t queue) const { return {queue, waits}; }
    detail::parallel executor() const { return {stream, waits}; }
};

// `Allocator` is a reference if the user's allocator was an lvalue.
template <class Allocator>
struct execute_with_allocator : device_execution_policy<execute_with_allocator<Allocator>> {
    Allocator allocator;
    execute_on_stream where;

    execute_with_allocator(Allocator source, execute_on_stream place)
        : allocator(std::forward<Allocator>(source)), where(place) {}
    execute_with_allocator on(cudaStream_t stream) const { return {allocator, where.on(stream)}; }
    detail::parallel executor() const {
        using source = detail::byte_source<std::decay_t<Allocator>>;
        return {where.stream, where.waits, (void *)std::addressof(allocator), source::allocate,
                source::deallocate};
    }
};

template <bool Waits> struct device_policy : device_execution_policy<device_policy<Waits>> {
    THRUST_HD execute_on_stream on(cudaStream_t stream) const { return {stream, Waits}; }
    detail::parallel executor() const { return {nullptr, Waits}; }

    template <class Allocator, class = typename std::decay_t<Allocator>::value_type>
    execute_with_allocator<Allocator> operator()(Allocator &&allocator) const {
        return {std::forward<Allocator>(allocator), on(nullptr)};
    }
    template <class Resource>
    execute_with_allocator<mr::allocator<std::max_align_t, Resource>>
    operator()(Resource *resource) const {
        return {resource, on(nullptr)};
    }
};

using par_t = device_policy<true>;
using par_nosync_t = device_policy<false>;
constexpr par_t par{};
constexpr par_nosync_t par_nosync{};

template <class Derived> cudaStream_t stream(const device_execution_policy<Derived> &policy) {
    return detail::derived_cast(policy).executor().stream;
}

} // namespace cuda_cub

constexpr detail::seq_t seq{};
constexpr detail::seq_t host{};
constexpr cuda_cub::par_t device{};

namespace system {
namespace cuda {
using cuda_cub::execution_policy;
using cuda_cub::par;
using cuda_cub::par_nosync;
using cuda_cub::tag;
} // namespace cuda
namespace cpp {
using tag = host_system_tag;
template <class Derived> using execution_policy = host_execution_policy<Derived>;
constexpr thrust::detail::seq_t par{};
} // namespace cpp
} // namespace system

namespace cuda = system::cuda;
namespace cpp = system::cpp;

THRUST_NAMESPACE_END

#endif
