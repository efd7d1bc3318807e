// The part of CUDA's runtime that kernels can call. The translator takes a function from here where
// device code calls one of that name.
//
// Since CUDA 12 a kernel cannot wait for what it launches. So launches, copies and fills are only
// recorded, and the runtime carries them out one after the other when the kernel has ended. That
// order satisfies all that the kernel can ask for with streams and events.
#ifndef CUDA2CL_DEVICE_RUNTIME_H
#define CUDA2CL_DEVICE_RUNTIME_H

#include "runtime/launch_records.h"

namespace c2cl_libc {

__device__ inline c2clError_t fail_with(c2clError_t error) {
    *__c2cl_last_error() = error;
    return error;
}

__device__ inline c2clError_t c2clPeekAtLastError() { return c2clError_t(*__c2cl_last_error()); }

__device__ inline c2clError_t c2clGetLastError() {
    c2clError_t error = c2cl_libc::c2clPeekAtLastError();
    *__c2cl_last_error() = c2clSuccess;
    return error;
}

__device__ inline const char *c2clGetErrorName(c2clError_t error) {
    switch (error) {
#define C2CL_ERROR_TEXT(name, message)                                                             \
    case c2cl##name:                                                                               \
        return "cuda" #name;
#include "runtime/error_texts.h"
#undef C2CL_ERROR_TEXT
    default:
        return "unrecognized error code";
    }
}

__device__ inline const char *c2clGetErrorString(c2clError_t error) {
    switch (error) {
#define C2CL_ERROR_TEXT(name, message)                                                             \
    case c2cl##name:                                                                               \
        return message;
#include "runtime/error_texts.h"
#undef C2CL_ERROR_TEXT
    default:
        return "unrecognized error code";
    }
}

__device__ inline bool is_valid_launch(dim3 grid, dim3 block, size_t shared_size) {
    return grid.x - 1 < 0x7fffffff && grid.y - 1 < 65535 && grid.z - 1 < 65535 &&
           block.x - 1 < 1024 && block.y - 1 < 1024 && block.z - 1 < 64 &&
           block.x * block.y * block.z <= 1024 && shared_size <= 227 << 10;
}

// Returns the place for the arguments, or null if the launch has failed.
__device__ inline char *begin_launch(dim3 grid, dim3 block, size_t shared_size, c2clStream_t stream,
                                     unsigned long long kernel, size_t argument_size) {
    if (!is_valid_launch(grid, block, shared_size)) {
        fail_with(c2clErrorInvalidConfiguration);
        return nullptr;
    }
    C2clLaunchHeader *header = reinterpret_cast<C2clLaunchHeader *>(__c2cl_launches());
    unsigned size = sizeof(C2clLaunchRecord) + argument_size;
    unsigned start = atomicOr(&header->used, 0u);
    if (start < header->capacity) // so that the count cannot wrap
        start = atomicAdd(&header->used, size);
    // An integer, since rusticl 22 crashes on a copy of a struct to an offset from a char pointer.
    size_t place = reinterpret_cast<size_t>(header + 1) + start;
    if (start + size > header->capacity) {
        atomicAdd(&header->dropped, 1u);
        fail_with(c2clErrorLaunchPendingCountExceeded);
        return nullptr;
    }
    *reinterpret_cast<C2clLaunchRecord *>(place) = {kernel,
                                                    size,
                                                    stream == c2clStreamTailLaunch,
                                                    unsigned(shared_size),
                                                    {grid.x, grid.y, grid.z},
                                                    {block.x, block.y, block.z}};
    return reinterpret_cast<char *>(place + sizeof(C2clLaunchRecord));
}

__device__ inline c2clError_t record_transfer(int kind, C2clRecordedTransfer transfer,
                                              c2clStream_t stream) {
    char *place = begin_launch(1, 1, 0, stream, kind, C2CL_RECORDED_SIZE(sizeof transfer));
    if (!place)
        return c2clErrorLaunchPendingCountExceeded;
    *reinterpret_cast<C2clRecordedTransfer *>(place) = transfer;
    return c2clSuccess;
}

__device__ inline c2clError_t c2clMemcpyAsync(void *to, const void *from, size_t size,
                                              c2clMemcpyKind kind, c2clStream_t stream) {
    if (kind != c2clMemcpyDeviceToDevice && kind != c2clMemcpyDefault)
        return fail_with(c2clErrorInvalidMemcpyDirection);
    return record_transfer(C2CL_RECORDED_COPY, {size_t(to), size_t(from), size}, stream);
}

__device__ inline c2clError_t c2clMemsetAsync(void *to, int value, size_t size,
                                              c2clStream_t stream) {
    return record_transfer(C2CL_RECORDED_FILL, {size_t(to), unsigned(value), size}, stream);
}

__device__ inline c2clError_t c2clMalloc(void **pointer, size_t size) {
    *pointer = malloc(size);
    return *pointer || !size ? c2clSuccess : fail_with(c2clErrorMemoryAllocation);
}

__device__ inline c2clError_t c2clFree(void *pointer) {
    free(pointer);
    return c2clSuccess;
}

__device__ inline c2clError_t c2clStreamCreateWithFlags(c2clStream_t *stream, unsigned flags) {
    *stream = nullptr;
    return flags == c2clStreamNonBlocking ? c2clSuccess : fail_with(c2clErrorInvalidValue);
}

__device__ inline c2clError_t c2clEventCreateWithFlags(c2clEvent_t *event, unsigned flags) {
    *event = nullptr;
    return flags == c2clEventDisableTiming ? c2clSuccess : fail_with(c2clErrorInvalidValue);
}

__device__ inline c2clError_t c2clStreamDestroy(c2clStream_t) { return c2clSuccess; }
__device__ inline c2clError_t c2clEventDestroy(c2clEvent_t) { return c2clSuccess; }
__device__ inline c2clError_t c2clEventRecord(c2clEvent_t, c2clStream_t) { return c2clSuccess; }
__device__ inline c2clError_t c2clStreamWaitEvent(c2clStream_t, c2clEvent_t, unsigned) {
    return c2clSuccess;
}

__device__ inline void c2clGraphSetConditional(unsigned long long handle, unsigned value) {
    *reinterpret_cast<unsigned *>(handle) = value;
}

} // namespace c2cl_libc

#endif
