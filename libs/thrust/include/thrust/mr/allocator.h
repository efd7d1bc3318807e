// Allocators that take their memory from a memory resource.
#ifndef CUDA2CL_THRUST_MR_ALLOCATOR_H
#define CUDA2CL_THRUST_MR_ALLOCATOR_H

#include <thrust/mr/memory_resource.h>

THRUST_NAMESPACE_BEGIN
namespace mr {

template <class T, class Resource> class allocator {
    template <class U>
    using pointer_to = typename std::pointer_traits<typename Resource::pointer>::template rebind<U>;

  public:
    using value_type = T;
    using void_pointer = typename Resource::pointer;
    using pointer = pointer_to<T>;
    using const_pointer = pointer_to<const T>;
    using reference = detail::reference_of<pointer>;
    using const_reference = detail::reference_of<const_pointer>;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using propagate_on_container_copy_assignment = std::true_type;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;
    template <class U> struct rebind { using other = allocator<U, Resource>; };

    allocator(Resource *source) : resource_(source) {}
    template <class U>
    allocator(const allocator<U, Resource> &other) : resource_(other.resource()) {}

    size_type max_size() const { return SIZE_MAX / sizeof(T); }
    Resource *resource() const { return resource_; }

    pointer allocate(size_type count) {
        if (count > max_size())
            throw std::bad_alloc();
        void *block =
            thrust::raw_pointer_cast(resource_->do_allocate(count * sizeof(T), alignof(T)));
        return pointer(static_cast<T *>(block));
    }
    void deallocate(pointer block, size_type count) {
        resource_->do_deallocate(void_pointer(thrust::raw_pointer_cast(block)), count * sizeof(T),
                                 alignof(T));
    }

    friend bool operator==(const allocator &a, const allocator &b) {
        return *a.resource_ == *b.resource_;
    }
    friend bool operator!=(const allocator &a, const allocator &b) { return !(a == b); }

  private:
    Resource *resource_;
};

template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

template <class T, class Upstream>
class stateless_resource_allocator : public allocator<T, Upstream> {
  public:
    template <class U> struct rebind { using other = stateless_resource_allocator<U, Upstream>; };

    stateless_resource_allocator() : allocator<T, Upstream>(get_global_resource<Upstream>()) {}
    template <class U>
    stateless_resource_allocator(const stateless_resource_allocator<U, Upstream> &other)
        : allocator<T, Upstream>(other) {}
};

} // namespace mr
THRUST_NAMESPACE_END

#endif
