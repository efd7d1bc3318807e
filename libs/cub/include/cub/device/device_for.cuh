// Calls a function for each index or item.
#pragma once

#include "../detail/launch.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

constexpr int FOR_THREADS = 256, FOR_ITEMS = 2;

template <class Index, class Function>
__global__ void __launch_bounds__(256) for_each_index(Count count, Function function) {
#ifdef __CUDA_ARCH__
    Count first = Count(blockIdx.x) * (FOR_THREADS * FOR_ITEMS) + threadIdx.x;
#pragma unroll
    for (int i = 0; i < FOR_ITEMS; i++)
        if (first + i * FOR_THREADS < count)
            function(static_cast<Index>(first + i * FOR_THREADS));
#endif
}

template <class Iterator, class Function> struct CallWithItem {
    Iterator items;
    Function function;
    __device__ void operator()(Count i) { function(items[i]); }
};

// The answer to a query for the storage of an algorithm that needs none.
inline cudaError_t needs_no_storage(size_t &bytes) {
    bytes = 1;
    return cudaSuccess;
}

} // namespace detail

struct DeviceFor {
    template <class Index, class Function>
    static cudaError_t Bulk(Index count, Function function, cudaStream_t stream = 0) {
        detail::Count items = count;
        if (items <= 0)
            return cudaSuccess;
        unsigned blocks = DivideAndRoundUp(items, detail::FOR_THREADS * detail::FOR_ITEMS);
        detail::Launcher launch{stream};
        launch(detail::for_each_index<Index, Function>, blocks, detail::FOR_THREADS, items,
               function);
        return launch;
    }
    template <class Index, class Function>
    static cudaError_t Bulk(void *storage, size_t &bytes, Index count, Function function,
                            cudaStream_t stream = 0) {
        return storage ? Bulk(count, function, stream) : detail::needs_no_storage(bytes);
    }

#define C2CL_CUB_FOR_EACH(Name)                                                                    \
    template <class Iterator, class Function>                                                      \
    static cudaError_t Name##N(Iterator first, detail::Count count, Function function,             \
                               cudaStream_t stream = 0) {                                          \
        return Bulk(count, detail::CallWithItem<Iterator, Function>{first, function}, stream);     \
    }                                                                                              \
    template <class Iterator, class Function>                                                      \
    static cudaError_t Name(Iterator first, Iterator last, Function function,                      \
                            cudaStream_t stream = 0) {                                             \
        return Name##N(first, last - first, function, stream);                                     \
    }                                                                                              \
    template <class Iterator, class Function>                                                      \
    static cudaError_t Name##N(void *storage, size_t &bytes, Iterator first, detail::Count count,  \
                               Function function, cudaStream_t stream = 0) {                       \
        return storage ? Name##N(first, count, function, stream)                                   \
                       : detail::needs_no_storage(bytes);                                          \
    }                                                                                              \
    template <class Iterator, class Function>                                                      \
    static cudaError_t Name(void *storage, size_t &bytes, Iterator first, Iterator last,           \
                            Function function, cudaStream_t stream = 0) {                          \
        return Name##N(storage, bytes, first, last - first, function, stream);                     \
    }
    C2CL_CUB_FOR_EACH(ForEach)
    C2CL_CUB_FOR_EACH(ForEachCopy)
#undef C2CL_CUB_FOR_EACH
};

CUB_NAMESPACE_END
