// Each copy is done at once, so the barrier or pipeline that is given has only threads to wait for.
#ifndef CUDA2CL_CUDA_MEMCPY_ASYNC_H
#define CUDA2CL_CUDA_MEMCPY_ASYNC_H

#include <cuda_runtime.h>

namespace cuda {

template <size_t Alignment> struct aligned_size_t {
    static constexpr size_t align = Alignment;
    size_t value;
    __host__ __device__ explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
    __host__ __device__ constexpr operator size_t() const { return value; }
};

namespace details {
// What may be copied in one piece, given that the size and both addresses are aligned alike.
template <class Size> struct Piece { typedef char type; };
template <size_t Alignment> struct Piece<aligned_size_t<Alignment>> {
    struct alignas(Alignment < 16 ? Alignment : 16) type {
        char bytes[Alignment < 16 ? Alignment : 16];
    };
};

template <class Size>
__device__ void copy_share(size_t rank, size_t ranks, void *to, const void *from, Size bytes) {
    typedef typename Piece<Size>::type Part;
    for (size_t i = rank; i < size_t(bytes) / sizeof(Part); i += ranks)
        static_cast<Part *>(to)[i] = static_cast<const Part *>(from)[i];
}
} // namespace details

template <class Size, class Waiter>
__device__ void memcpy_async(void *to, const void *from, Size bytes, Waiter &) {
    details::copy_share(0, 1, to, from, bytes);
}

template <class Group, class Size, class Waiter>
__device__ void memcpy_async(const Group &group, void *to, const void *from, Size bytes, Waiter &) {
    details::copy_share(group.thread_rank(), group.size(), to, from, bytes);
}

} // namespace cuda

#endif
