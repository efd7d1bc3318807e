// Launching a module's functions, and asking about them.
#include "runtime/driver/driver.h"

#include <stdlib.h>

// The arguments lie in one buffer, as the members of a struct would.
static c2clError_t unpack_arguments(const C2clKernel *about, void *const *extra, void **arguments) {
    char *bytes = NULL;
    size_t size = 0, offset = 0;
    for (; extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            bytes = extra[1];
        else if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE)
            size = *(const size_t *)extra[1];
        else
            return c2clErrorInvalidValue;
    }
    for (int i = 0; i < about->parameter_count && about->parameters[i].passing <= C2CL_BUFFER;
         i++) {
        const C2clParameter *parameter = &about->parameters[i];
        size_t own_size = parameter->passing == C2CL_BUFFER ? sizeof(void *) : parameter->size;
        size_t alignment = parameter->flags / C2CL_ALIGNED_TO(1);
        offset += -offset & ((alignment ? alignment : own_size) - 1);
        if (!bytes || offset + own_size > size)
            return c2clErrorInvalidValue;
        arguments[i] = bytes + offset;
        offset += own_size;
    }
    return c2clSuccess;
}

static c2clError_t launch_packed(CUfunction function, dim3 grid, dim3 block, unsigned shared_size,
                                 CUstream stream, void *const *extra) {
    const Kernel *kernel = c2cl_look_up(function, NAME_OF_KERNEL, NULL);
    if (!kernel)
        return c2clErrorInvalidResourceHandle;
    void **arguments = calloc((size_t)kernel->about->parameter_count + 1, sizeof *arguments);
    c2clError_t error =
        arguments ? unpack_arguments(kernel->about, extra, arguments) : c2clErrorMemoryAllocation;
    if (!error)
        error = c2clLaunchKernel(function, grid, block, arguments, shared_size, stream);
    free(arguments);
    return error;
}

static c2clError_t get_function_attribute(int *value, CUfunction_attribute attribute,
                                          CUfunction function) {
    c2clFuncAttributes all;
    C2CL_TRY(c2clFuncGetAttributes(&all, function));
    const int values[] = {all.maxThreadsPerBlock,
                          (int)all.sharedSizeBytes,
                          (int)all.constSizeBytes,
                          (int)all.localSizeBytes,
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          all.cacheModeCA,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout};
    if (!value || (size_t)attribute >= C2CL_COUNT(values))
        return c2clErrorInvalidValue;
    *value = values[attribute];
    return c2clSuccess;
}

// Lowers the limit a warp at a time, until the block fits with the shared memory that it needs.
static c2clError_t choose_block_for(int *grid_size, int *block_size, CUfunction function,
                                    CUoccupancyB2DSize shared_size, int limit) {
    C2CL_TRY(c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, function, 0, limit));
    for (limit = *block_size; limit > 0; limit = (limit - 1) / 32 * 32) {
        C2CL_TRY(c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, function,
                                                    shared_size(limit), limit));
        if (*block_size == limit)
            break;
    }
    return c2clSuccess;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
                        CUstream stream, void **arguments, void **extra) {
    dim3 grid = {grid_x, grid_y, grid_z}, block = {block_x, block_y, block_z};
    if (arguments && extra)
        return CUDA_ERROR_INVALID_VALUE;
    return IN_CONTEXT(
        extra ? launch_packed(function, grid, block, shared_size, stream, extra)
              : c2clLaunchKernel(function, grid, block, arguments, shared_size, stream));
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared_size, CUstream stream,
                                   void **arguments) {
    dim3 grid = {grid_x, grid_y, grid_z}, block = {block_x, block_y, block_z};
    return IN_CONTEXT(
        c2clLaunchCooperativeKernel(function, grid, block, arguments, shared_size, stream));
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    return IN_CONTEXT(get_function_attribute(value, attribute, function));
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    return IN_CONTEXT(c2clFuncSetAttribute(function, (c2clFuncAttribute)attribute, value));
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
    return IN_CONTEXT(c2clFuncSetCacheConfig(function, (c2clFuncCache)preference));
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                     int block_size, size_t shared_size) {
    return IN_CONTEXT(
        c2clOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, block_size, shared_size));
}

CUresult cuOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, CUfunction function,
                                          CUoccupancyB2DSize size_for, size_t shared_size,
                                          int limit) {
    return IN_CONTEXT(size_for ? choose_block_for(grid_size, block_size, function, size_for, limit)
                               : c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, function,
                                                                    shared_size, limit));
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                              int block_size, size_t shared_size,
                                                              unsigned flags) {
    return flags > CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE
               ? CUDA_ERROR_INVALID_VALUE
               : cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, block_size,
                                                             shared_size);
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *how, CUfunction function, void **arguments,
                          void **extra) {
    if (!how || (how->numAttrs && !how->attrs))
        return CUDA_ERROR_INVALID_VALUE;
    bool is_cooperative = false;
    for (unsigned i = 0; i < how->numAttrs; i++) {
        switch (how->attrs[i].id) {
        case CU_LAUNCH_ATTRIBUTE_COOPERATIVE:
            is_cooperative = how->attrs[i].value.cooperative;
            break;
        case CU_LAUNCH_ATTRIBUTE_IGNORE:
        case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION:
        case CU_LAUNCH_ATTRIBUTE_PRIORITY:
        case CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
            break;
        default:
            return CUDA_ERROR_NOT_SUPPORTED;
        }
    }
    if (is_cooperative && extra)
        return CUDA_ERROR_NOT_SUPPORTED;
    return is_cooperative
               ? cuLaunchCooperativeKernel(function, how->gridDimX, how->gridDimY, how->gridDimZ,
                                           how->blockDimX, how->blockDimY, how->blockDimZ,
                                           how->sharedMemBytes, how->hStream, arguments)
               : cuLaunchKernel(function, how->gridDimX, how->gridDimY, how->gridDimZ,
                                how->blockDimX, how->blockDimY, how->blockDimZ, how->sharedMemBytes,
                                how->hStream, arguments, extra);
}
