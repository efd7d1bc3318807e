// Allocating and freeing memory of a system, and the allocators of the vectors.
#ifndef CUDA2CL_THRUST_MEMORY_H
#define CUDA2CL_THRUST_MEMORY_H

#include <thrust/detail/elementwise.h>
#include <thrust/mr/allocator.h>

#include <cstdlib>

THRUST_NAMESPACE_BEGIN

template <class T>
class device_allocator : public mr::stateless_resource_allocator<T, device_memory_resource> {
  public:
    template <class U> struct rebind { using other = device_allocator<U>; };
    device_allocator() = default;
    template <class U> device_allocator(const device_allocator<U> &) {}
};

template <class T> using device_malloc_allocator = device_allocator<T>;
template <class T> using device_new_allocator = device_allocator<T>;
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
template <class T>
using universal_host_pinned_allocator =
    mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

inline device_ptr<void> device_malloc(std::size_t bytes) {
    return device_memory_resource().allocate(bytes);
}
template <class T> device_ptr<T> device_malloc(std::size_t count) {
    return device_allocator<T>().allocate(count);
}
inline void device_free(device_ptr<void> block) {
    cuda_cub::throw_on_error(cudaFree(block.get()), "device free failed");
}

template <class T> device_ptr<T> device_new(device_ptr<void> place, std::size_t count = 1) {
    device_ptr<T> first(place);
    thrust::for_each_n(first, count, detail::backend::construct());
    return first;
}
template <class T>
device_ptr<T> device_new(device_ptr<void> place, const T &model, std::size_t count = 1) {
    device_ptr<T> first(place);
    thrust::uninitialized_fill_n(first, count, model);
    return first;
}
template <class T> device_ptr<T> device_new(std::size_t count = 1) {
    return thrust::device_new<T>(thrust::device_malloc<T>(count), count);
}
template <class T> void device_delete(device_ptr<T> first, std::size_t count = 1) {
    if (!std::is_trivially_destructible<T>::value)
        thrust::for_each_n(first, count, detail::backend::destroy());
    thrust::device_free(first);
}

namespace detail {
namespace backend {

// A kernel allocates from the device's heap, whatever the policy.
template <class Derived> THRUST_HD void *allocate_bytes(std::size_t bytes) {
#ifndef __CUDA_ARCH__
    if (is_device<Derived>::value)
        return thrust::device_malloc(bytes).get();
#endif
    return ::malloc(bytes);
}
template <class Derived> THRUST_HD void free_bytes(const void *block) {
#ifndef __CUDA_ARCH__
    if (is_device<Derived>::value)
        return thrust::device_free(device_ptr<void>(const_cast<void *>(block)));
#endif
    ::free(const_cast<void *>(block));
}

} // namespace backend
} // namespace detail

template <class Derived>
THRUST_HD pointer<void, Derived> malloc(const detail::execution_policy_base<Derived> &,
                                        std::size_t bytes) {
    return pointer<void, Derived>(detail::backend::allocate_bytes<Derived>(bytes));
}
template <class T, class Derived>
THRUST_HD pointer<T, Derived> malloc(const detail::execution_policy_base<Derived> &,
                                     std::size_t count) {
    return pointer<T, Derived>(detail::backend::allocate_bytes<Derived>(count * sizeof(T)));
}
template <class Derived, class Pointer>
THRUST_HD void free(const detail::execution_policy_base<Derived> &, Pointer block) {
    detail::backend::free_bytes<Derived>(thrust::raw_pointer_cast(block));
}

template <class T, class Derived>
THRUST_HD pair<pointer<T, Derived>, std::ptrdiff_t>
get_temporary_buffer(const detail::execution_policy_base<Derived> &policy, std::ptrdiff_t count) {
    pointer<T, Derived> block = thrust::malloc<T>(policy, count);
    return {block, block ? count : 0};
}
template <class Derived, class Pointer>
THRUST_HD void return_temporary_buffer(const detail::execution_policy_base<Derived> &policy,
                                       Pointer block, std::ptrdiff_t = 0) {
    thrust::free(policy, block);
}

namespace system {
namespace cuda {

template <class T> using allocator = device_allocator<T>;
using thrust::universal_allocator;
using thrust::universal_host_pinned_allocator;

inline pointer<void> malloc(std::size_t bytes) { return thrust::device_malloc(bytes); }
template <class T> pointer<T> malloc(std::size_t count) { return thrust::device_malloc<T>(count); }
inline void free(pointer<void> block) { thrust::device_free(block); }

namespace experimental {
template <class T>
using pinned_allocator = mr::stateless_resource_allocator<
    T, detail::cuda_memory_resource<detail::allocate_pinned, detail::free_pinned, void *>>;
}

} // namespace cuda
} // namespace system
THRUST_NAMESPACE_END

#endif
