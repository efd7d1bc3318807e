// Memory resources: sources of bytes, on which allocators are built.
#ifndef CUDA2CL_THRUST_MR_MEMORY_RESOURCE_H
#define CUDA2CL_THRUST_MR_MEMORY_RESOURCE_H

#include <thrust/detail/pointers.h>

#include <cstdlib>

#define THRUST_MR_DEFAULT_ALIGNMENT alignof(std::max_align_t)

THRUST_NAMESPACE_BEGIN
namespace mr {

template <class Pointer = void *> class memory_resource {
  public:
    using pointer = Pointer;

    virtual ~memory_resource() = default;
    pointer allocate(std::size_t bytes, std::size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) {
        return do_allocate(bytes, alignment);
    }
    void deallocate(pointer block, std::size_t bytes,
                    std::size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) {
        do_deallocate(block, bytes, alignment);
    }
    bool is_equal(const memory_resource &other) const noexcept { return do_is_equal(other); }

    virtual pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
    virtual void do_deallocate(pointer block, std::size_t bytes, std::size_t alignment) = 0;
    virtual bool do_is_equal(const memory_resource &other) const noexcept { return this == &other; }

    friend bool operator==(const memory_resource &a, const memory_resource &b) {
        return &a == &b || a.is_equal(b);
    }
    friend bool operator!=(const memory_resource &a, const memory_resource &b) { return !(a == b); }
};

// It is never destroyed, since vectors with static storage may outlive it.
template <class Resource> Resource *get_global_resource() {
    static Resource *resource = new Resource;
    return resource;
}

class new_delete_resource : public memory_resource<> {
  public:
    void *do_allocate(std::size_t bytes,
                      std::size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
        void *block = nullptr;
        if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, bytes) != 0)
            throw std::bad_alloc();
        return block;
    }
    void do_deallocate(void *block, std::size_t,
                       std::size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        std::free(block);
    }
};

// Hands out another resource's memory as a different kind of pointer.
template <class Upstream, class Pointer>
class fancy_pointer_resource : public memory_resource<Pointer> {
  public:
    fancy_pointer_resource(Upstream *upstream = get_global_resource<Upstream>())
        : upstream_(upstream) {}

    Pointer do_allocate(std::size_t bytes,
                        std::size_t alignment = THRUST_MR_DEFAULT_ALIGNMENT) override {
        return Pointer(thrust::raw_pointer_cast(upstream_->do_allocate(bytes, alignment)));
    }
    void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) override {
        upstream_->do_deallocate(typename Upstream::pointer(thrust::raw_pointer_cast(block)), bytes,
                                 alignment);
    }

  private:
    Upstream *upstream_;
};

template <class Pointer = void *>
using polymorphic_adaptor_resource = fancy_pointer_resource<memory_resource<Pointer>, Pointer>;

} // namespace mr

namespace system {
namespace cuda {

template <class T> using pointer = device_ptr<T>;
template <class T> using universal_pointer = universal_ptr<T>;
template <class T> using reference = device_reference<T>;

namespace detail {

template <cudaError_t (*Allocate)(void **, std::size_t), cudaError_t (*Free)(void *), class Pointer>
class cuda_memory_resource final : public mr::memory_resource<Pointer> {
  public:
    Pointer do_allocate(std::size_t bytes, std::size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        void *block = nullptr;
        cuda_cub::throw_on_failed_allocation(Allocate(&block, bytes));
        return Pointer(block);
    }
    // Destructors call this, so a failure is left for the next call to report.
    void do_deallocate(Pointer block, std::size_t, std::size_t) override {
        Free(thrust::raw_pointer_cast(block));
    }
};

inline cudaError_t allocate_device(void **block, std::size_t bytes) {
    return cudaMalloc(block, bytes);
}
inline cudaError_t allocate_managed(void **block, std::size_t bytes) {
    return cudaMallocManaged(block, bytes);
}
inline cudaError_t allocate_pinned(void **block, std::size_t bytes) {
    return cudaMallocHost(block, bytes);
}
inline cudaError_t free_device(void *block) { return cudaFree(block); }
inline cudaError_t free_pinned(void *block) { return cudaFreeHost(block); }

} // namespace detail

using memory_resource =
    detail::cuda_memory_resource<detail::allocate_device, detail::free_device, device_ptr<void>>;
using universal_memory_resource =
    detail::cuda_memory_resource<detail::allocate_managed, detail::free_device,
                                 universal_ptr<void>>;
using universal_host_pinned_memory_resource =
    detail::cuda_memory_resource<detail::allocate_pinned, detail::free_pinned, universal_ptr<void>>;

} // namespace cuda
} // namespace system

template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;
using device_memory_resource = system::cuda::memory_resource;
using host_memory_resource = mr::new_delete_resource;
using system::cuda::universal_host_pinned_memory_resource;
using system::cuda::universal_memory_resource;

THRUST_NAMESPACE_END

#endif
