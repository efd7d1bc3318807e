// Reduces each segment in a block of its own. The operator must be commutative.
#pragma once

#include "../detail/reduce.cuh"
#include "device_for.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Iterator> __device__ void start_segment(Items<Iterator> &, Count) {}
template <class Iterator> __device__ void start_segment(Indexed<Iterator> &source, Count begin) {
    source.first = begin;
}

template <class T, class Source, class Begins, class Ends, class Op, class Result>
__global__ void __launch_bounds__(256)
    reduce_segments(Source source, Begins begins, Ends ends, Op op, Result result) {
#ifdef __CUDA_ARCH__
    Count segment = blockIdx.x, begin = read(begins, segment);
    Count end = greater<Count>(read(ends, segment), begin);
    start_segment(source, begin);
    T sum = reduce_range<T>(source, op, begin, end);
    if (threadIdx.x == 0)
        result(segment, sum, begin < end, op);
#endif
}

} // namespace detail

struct DeviceSegmentedReduce {
    template <class Input, class Output, class Begins, class Ends, class Op, class Initial>
    static cudaError_t Reduce(void *storage, size_t &bytes, Input input, Output output,
                              detail::Count segments, Begins begins, Ends ends, Op op,
                              Initial initial, C2CL_CUB_STREAM) {
        using T = detail::accumulator_t<Op, Initial, detail::value_t<Input>>;
        detail::WithInitial<Output, Initial> result{output, initial};
        return run<T>(storage, bytes, detail::Items<Input>{input}, segments, begins, ends, op,
                      result, stream);
    }

    template <class Input, class Output, class Begins, class Ends>
    static cudaError_t Sum(void *storage, size_t &bytes, Input input, Output output,
                           detail::Count segments, Begins begins, Ends ends, C2CL_CUB_STREAM) {
        using T = detail::value_or_t<Output, detail::value_t<Input>>;
        return Reduce(storage, bytes, input, output, segments, begins, ends, cub::Sum(), T{},
                      stream);
    }

#define C2CL_CUB_EXTREMUM(Name, Limit)                                                             \
    template <class Input, class Output, class Begins, class Ends>                                 \
    static cudaError_t Name(void *storage, size_t &bytes, Input input, Output output,              \
                            detail::Count segments, Begins begins, Ends ends, C2CL_CUB_STREAM) {   \
        return Reduce(storage, bytes, input, output, segments, begins, ends, cub::Name(),          \
                      Traits<detail::value_t<Input>>::Limit(), stream);                            \
    }                                                                                              \
    template <class Input, class Output, class Begins, class Ends>                                 \
    static cudaError_t Arg##Name(void *storage, size_t &bytes, Input input, Output output,         \
                                 detail::Count segments, Begins begins, Ends ends,                 \
                                 C2CL_CUB_STREAM) {                                                \
        using T = detail::value_t<Input>;                                                          \
        using Source = detail::Indexed<Input>;                                                     \
        detail::ToPair<Output, T> result{output, Traits<T>::Limit()};                              \
        return run<typename Source::Pair>(storage, bytes, Source{input, 0}, segments, begins,      \
                                          ends, cub::Arg##Name(), result, stream);                 \
    }
    C2CL_CUB_EXTREMUM(Min, Max)
    C2CL_CUB_EXTREMUM(Max, Lowest)
#undef C2CL_CUB_EXTREMUM

  private:
    template <class T, class Source, class Begins, class Ends, class Op, class Result>
    static cudaError_t run(void *storage, size_t &bytes, Source source, detail::Count segments,
                           Begins begins, Ends ends, Op op, Result result, cudaStream_t stream) {
        if (!storage)
            return detail::needs_no_storage(bytes);
        if (segments <= 0)
            return cudaSuccess;
        return detail::Launcher{stream}(
            detail::reduce_segments<T, Source, Begins, Ends, Op, Result>, segments, 256, source,
            begins, ends, op, result);
    }
};

CUB_NAMESPACE_END
