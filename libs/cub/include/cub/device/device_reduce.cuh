// Device-wide reductions. As in CUB, the operator must be commutative, except in ReduceByKey.
#pragma once

#include "../detail/scan_by_key.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Iterator, class Function> struct Transformed {
    Iterator items;
    Function function;
    __device__ auto operator()(Count i) -> std::decay_t<decltype(function(read(items, i)))> {
        return function(read(items, i));
    }
};

template <class Values, class Indices, class T> struct ToValueAndIndex {
    Values values;
    Indices indices;
    T if_empty;

    template <class Op>
    __device__ void operator()(Count, KeyValuePair<Count, T> &best, bool any, Op &) {
        values[0] = any ? best.value : if_empty;
        indices[0] = any ? best.key : 1;
    }
};

} // namespace detail

struct DeviceReduce {
    template <class Input, class Output, class Op, class Initial>
    static cudaError_t Reduce(void *storage, size_t &bytes, Input input, Output output,
                              detail::Count count, Op op, Initial initial, C2CL_CUB_STREAM) {
        using T = detail::accumulator_t<Op, Initial, detail::value_t<Input>>;
        detail::WithInitial<Output, Initial> result{output, initial};
        return detail::reduce<T>(storage, bytes, detail::Items<Input>{input}, count, op, result,
                                 stream);
    }

    template <class Input, class Output, class Op, class Function, class Initial>
    static cudaError_t TransformReduce(void *storage, size_t &bytes, Input input, Output output,
                                       detail::Count count, Op op, Function function,
                                       Initial initial, C2CL_CUB_STREAM) {
        using Item = detail::result_t<decltype(function), detail::value_t<Input>>;
        using T = detail::accumulator_t<Op, Initial, Item>;
        detail::Transformed<Input, Function> source{input, function};
        detail::WithInitial<Output, Initial> result{output, initial};
        return detail::reduce<T>(storage, bytes, source, count, op, result, stream);
    }

    template <class Input, class Output>
    static cudaError_t Sum(void *storage, size_t &bytes, Input input, Output output,
                           detail::Count count, C2CL_CUB_STREAM) {
        using T = detail::value_or_t<Output, detail::value_t<Input>>;
        return Reduce(storage, bytes, input, output, count, cub::Sum(), T{}, stream);
    }

#define C2CL_CUB_EXTREMUM(Name, Limit)                                                             \
    template <class Input, class Output>                                                           \
    static cudaError_t Name(void *storage, size_t &bytes, Input input, Output output,              \
                            detail::Count count, C2CL_CUB_STREAM) {                                \
        return Reduce(storage, bytes, input, output, count, cub::Name(),                           \
                      Traits<detail::value_t<Input>>::Limit(), stream);                            \
    }                                                                                              \
    template <class Input, class Output>                                                           \
    static cudaError_t Arg##Name(void *storage, size_t &bytes, Input input, Output output,         \
                                 detail::Count count, C2CL_CUB_STREAM) {                           \
        using T = detail::value_t<Input>;                                                          \
        detail::ToPair<Output, T> result{output, Traits<T>::Limit()};                              \
        return find(storage, bytes, input, count, cub::Arg##Name(), result, stream);               \
    }                                                                                              \
    template <class Input, class Values, class Indices, class = detail::value_t<Indices>>          \
    static cudaError_t Arg##Name(void *storage, size_t &bytes, Input input, Values value,          \
                                 Indices index, detail::Count count, C2CL_CUB_STREAM) {            \
        using T = detail::value_t<Input>;                                                          \
        detail::ToValueAndIndex<Values, Indices, T> result{value, index, Traits<T>::Limit()};      \
        return find(storage, bytes, input, count, cub::Arg##Name(), result, stream);               \
    }
    C2CL_CUB_EXTREMUM(Min, Max)
    C2CL_CUB_EXTREMUM(Max, Lowest)
#undef C2CL_CUB_EXTREMUM

    template <class Keys, class Unique, class Values, class Output, class Runs, class Op>
    static cudaError_t ReduceByKey(void *storage, size_t &bytes, Keys keys, Unique unique,
                                   Values values, Output output, Runs runs, Op op,
                                   detail::Count count, C2CL_CUB_STREAM) {
        using T = detail::accumulator_t<Op, detail::value_t<Values>, detail::value_t<Values>>;
        return detail::reduce_by_key<T>(storage, bytes, keys, unique, detail::Items<Values>{values},
                                        output, runs, op, count, stream);
    }

  private:
    template <class Input, class Op, class Result>
    static cudaError_t find(void *storage, size_t &bytes, Input input, detail::Count count, Op op,
                            Result result, cudaStream_t stream) {
        using Source = detail::Indexed<Input>;
        return detail::reduce<typename Source::Pair>(storage, bytes, Source{input, 0}, count, op,
                                                     result, stream);
    }
};

CUB_NAMESPACE_END
