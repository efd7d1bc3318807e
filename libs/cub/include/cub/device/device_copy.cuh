// Copies many ranges at once, each in a block of its own.
#pragma once

#include "device_for.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

struct AsGiven {
    template <class Iterator> __device__ Iterator operator()(Iterator start) const { return start; }
};

template <class View, class Sources, class Targets, class Sizes>
__global__ void __launch_bounds__(256) copy_ranges(Sources sources, Targets targets, Sizes sizes) {
#ifdef __CUDA_ARCH__
    Count range = blockIdx.x, size = read(sizes, range);
    auto from = View()(read(sources, range));
    auto to = View()(read(targets, range));
    for (Count i = threadIdx.x; i < size; i += FOR_THREADS)
        to[i] = from[i];
#endif
}

template <class View> struct BatchedCopy {
    template <class Sources, class Targets, class Sizes>
    static cudaError_t Batched(void *storage, size_t &bytes, Sources sources, Targets targets,
                               Sizes sizes, Count count, C2CL_CUB_STREAM) {
        if (!storage)
            return needs_no_storage(bytes);
        if (count <= 0)
            return cudaSuccess;
        return Launcher{stream}(copy_ranges<View, Sources, Targets, Sizes>, count, FOR_THREADS,
                                sources, targets, sizes);
    }
};

} // namespace detail

struct DeviceCopy : detail::BatchedCopy<detail::AsGiven> {};

CUB_NAMESPACE_END
