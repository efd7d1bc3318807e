// The scan under the name that programs call to get 64-bit offsets, which ours always have.
#pragma once

#include "../device_scan.cuh"

CUB_NAMESPACE_BEGIN

// Without an initial value it is inclusive.
template <class Input, class Output, class Op, class Initial, class Offset> struct DispatchScan {
    static_assert(detail::IsNull<Initial>::value, "call DeviceScan::ExclusiveScan for this");

    static cudaError_t Dispatch(void *storage, size_t &bytes, Input input, Output output, Op op,
                                Initial, Offset count, C2CL_CUB_STREAM) {
        return DeviceScan::InclusiveScan(storage, bytes, input, output, op, count, stream);
    }
};

CUB_NAMESPACE_END
