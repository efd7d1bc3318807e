// Device-wide prefix scans. The operator need not be commutative, and the output may be the input.
#pragma once

#include "../detail/scan_by_key.cuh"

CUB_NAMESPACE_BEGIN

struct DeviceScan {
    template <class Input, class Output, class Op, class Initial>
    static cudaError_t ExclusiveScan(void *storage, size_t &bytes, Input input, Output output,
                                     Op op, Initial initial, detail::Count count, C2CL_CUB_STREAM) {
        using First = typename detail::InitialValue<Initial>::Type;
        return scan<false, First>(storage, bytes, input, output, op, initial, count, stream);
    }
    template <class Data, class Op, class Initial>
    static cudaError_t ExclusiveScan(void *storage, size_t &bytes, Data data, Op op,
                                     Initial initial, detail::Count count, C2CL_CUB_STREAM) {
        return ExclusiveScan(storage, bytes, data, data, op, initial, count, stream);
    }
    template <class Input, class Output>
    static cudaError_t ExclusiveSum(void *storage, size_t &bytes, Input input, Output output,
                                    detail::Count count, C2CL_CUB_STREAM) {
        return ExclusiveScan(storage, bytes, input, output, Sum(), detail::value_t<Input>{}, count,
                             stream);
    }
    template <class Data>
    static cudaError_t ExclusiveSum(void *storage, size_t &bytes, Data data, detail::Count count,
                                    C2CL_CUB_STREAM) {
        return ExclusiveSum(storage, bytes, data, data, count, stream);
    }

    template <class Input, class Output, class Op>
    static cudaError_t InclusiveScan(void *storage, size_t &bytes, Input input, Output output,
                                     Op op, detail::Count count, C2CL_CUB_STREAM) {
        return scan<true, detail::value_t<Input>>(storage, bytes, input, output, op, NullType(),
                                                  count, stream);
    }
    template <class Data, class Op>
    static cudaError_t InclusiveScan(void *storage, size_t &bytes, Data data, Op op,
                                     detail::Count count, C2CL_CUB_STREAM) {
        return InclusiveScan(storage, bytes, data, data, op, count, stream);
    }
    template <class Input, class Output, class Op, class Initial>
    static cudaError_t InclusiveScanInit(void *storage, size_t &bytes, Input input, Output output,
                                         Op op, Initial initial, detail::Count count,
                                         C2CL_CUB_STREAM) {
        using First = typename detail::InitialValue<Initial>::Type;
        return scan<true, First>(storage, bytes, input, output, op, initial, count, stream);
    }
    template <class Input, class Output>
    static cudaError_t InclusiveSum(void *storage, size_t &bytes, Input input, Output output,
                                    detail::Count count, C2CL_CUB_STREAM) {
        return InclusiveScan(storage, bytes, input, output, Sum(), count, stream);
    }
    template <class Data>
    static cudaError_t InclusiveSum(void *storage, size_t &bytes, Data data, detail::Count count,
                                    C2CL_CUB_STREAM) {
        return InclusiveSum(storage, bytes, data, data, count, stream);
    }

    template <class Keys, class Input, class Output, class Op, class Initial,
              class Equal = Equality>
    static cudaError_t ExclusiveScanByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                          Output output, Op op, Initial initial,
                                          detail::Count count, Equal equal = Equal(),
                                          C2CL_CUB_STREAM) {
        return by_key<Initial>(storage, bytes, keys, input, output, op, initial, count, equal,
                               stream);
    }
    template <class Keys, class Input, class Output, class Equal = Equality>
    static cudaError_t ExclusiveSumByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                         Output output, detail::Count count, Equal equal = Equal(),
                                         C2CL_CUB_STREAM) {
        return ExclusiveScanByKey(storage, bytes, keys, input, output, Sum(),
                                  detail::value_t<Input>{}, count, equal, stream);
    }
    template <class Keys, class Input, class Output, class Op, class Equal = Equality>
    static cudaError_t InclusiveScanByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                          Output output, Op op, detail::Count count,
                                          Equal equal = Equal(), C2CL_CUB_STREAM) {
        return by_key<detail::value_t<Input>>(storage, bytes, keys, input, output, op, NullType(),
                                              count, equal, stream);
    }
    template <class Keys, class Input, class Output, class Equal = Equality>
    static cudaError_t InclusiveSumByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                         Output output, detail::Count count, Equal equal = Equal(),
                                         C2CL_CUB_STREAM) {
        return InclusiveScanByKey(storage, bytes, keys, input, output, Sum(), count, equal, stream);
    }

  private:
    template <bool INCLUSIVE, class First, class Input, class Output, class Op, class Initial>
    static cudaError_t scan(void *storage, size_t &bytes, Input input, Output output, Op op,
                            Initial initial, detail::Count count, cudaStream_t stream) {
        using T = detail::accumulator_t<Op, First, detail::value_t<Input>>;
        detail::PlainScan<INCLUSIVE, T, Input, Output, Op, Initial> job{input, output, op, initial};
        return detail::scan(storage, bytes, job, count, stream);
    }

    template <class First, class Keys, class Input, class Output, class Op, class Initial,
              class Equal>
    static cudaError_t by_key(void *storage, size_t &bytes, Keys keys, Input input, Output output,
                              Op op, Initial initial, detail::Count count, Equal equal,
                              cudaStream_t stream) {
        using T = detail::accumulator_t<Op, First, detail::value_t<Input>>;
        using Job = detail::ScanByKey<T, detail::RunEnds<Keys, Equal>, Input, Output, Op, Initial>;
        Job job{{keys, equal, count}, input, output, {op}, initial};
        return detail::scan(storage, bytes, job, count, stream);
    }
};

CUB_NAMESPACE_END
