// Applies a function to the items of any number of inputs.
#pragma once

#include "device_for.cuh"

#include <cuda/std/tuple>

CUB_NAMESPACE_BEGIN
namespace detail {

constexpr int TRANSFORM_THREADS = 256, TRANSFORM_ITEMS = 4;

template <class Output, class Function, class... Inputs>
__global__ void __launch_bounds__(256)
    transform_tiles(Count count, Output output, Function function, Inputs... inputs) {
#ifdef __CUDA_ARCH__
    constexpr int THREADS = TRANSFORM_THREADS, ITEMS = TRANSFORM_ITEMS;
    using Result = result_t<decltype(function), decltype(inputs[0])...>;
    Count first = Count(blockIdx.x) * (THREADS * ITEMS) + threadIdx.x;
    if constexpr (std::is_trivial<Result>::value && sizeof(Result) <= 32) {
        // The output may be an input, so loads overlap only if they all come before the stores.
        if (first + (ITEMS - 1) * THREADS < count) {
            Result results[ITEMS];
#pragma unroll
            for (int i = 0; i < ITEMS; i++)
                results[i] = function(inputs[first + i * THREADS]...);
#pragma unroll
            for (int i = 0; i < ITEMS; i++)
                output[first + i * THREADS] = results[i];
            return;
        }
    }
    for (Count i = first; i < lesser(first + ITEMS * THREADS, count); i += THREADS)
        output[i] = function(inputs[i]...);
#endif
}

template <class Output, class Function, class... Inputs>
cudaError_t transform(Count count, cudaStream_t stream, Output output, Function function,
                      Inputs... inputs) {
    if (count <= 0)
        return cudaSuccess;
    unsigned blocks = DivideAndRoundUp(count, TRANSFORM_THREADS * TRANSFORM_ITEMS);
    Launcher launch{stream};
    launch(transform_tiles<Output, Function, Inputs...>, blocks, TRANSFORM_THREADS, count, output,
           function, inputs...);
    return launch;
}

template <class Tuple, class Output, class Function, size_t... I>
cudaError_t transform_tuple(Tuple &inputs, std::index_sequence<I...>, Output output, Count count,
                            Function function, cudaStream_t stream) {
    return detail::transform(count, stream, output, function, cuda::std::get<I>(inputs)...);
}

} // namespace detail

// The function always gets the inputs' own items, so their addresses are stable in both forms.
struct DeviceTransform {
#define C2CL_CUB_TRANSFORM(Name)                                                                   \
    template <class... Inputs, class Output, class Function>                                       \
    static cudaError_t Name(cuda::std::tuple<Inputs...> inputs, Output output,                     \
                            detail::Count count, Function function, cudaStream_t stream = 0) {     \
        return detail::transform_tuple(inputs, std::index_sequence_for<Inputs...>(), output,       \
                                       count, function, stream);                                   \
    }                                                                                              \
    template <class Input, class Output, class Function>                                           \
    static cudaError_t Name(Input input, Output output, detail::Count count, Function function,    \
                            cudaStream_t stream = 0) {                                             \
        return detail::transform(count, stream, output, function, input);                          \
    }                                                                                              \
    template <class Input, class Output, class Function>                                           \
    static cudaError_t Name(void *storage, size_t &bytes, Input input, Output output,              \
                            detail::Count count, Function function, cudaStream_t stream = 0) {     \
        return storage ? Name(input, output, count, function, stream)                              \
                       : detail::needs_no_storage(bytes);                                          \
    }
    C2CL_CUB_TRANSFORM(Transform)
    C2CL_CUB_TRANSFORM(TransformStableArgumentAddresses)
#undef C2CL_CUB_TRANSFORM
};

CUB_NAMESPACE_END
