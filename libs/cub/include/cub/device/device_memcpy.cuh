// Copies many ranges of bytes at once.
#pragma once

#include "device_copy.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

struct AsBytes {
    __device__ char *operator()(const void *start) const {
        return static_cast<char *>(const_cast<void *>(start));
    }
};

} // namespace detail

struct DeviceMemcpy : detail::BatchedCopy<detail::AsBytes> {};

CUB_NAMESPACE_END
