/* Launching kernels, their attributes, and occupancy. A kernel is known by its stub's address. */
#ifndef CUDA2CL_RUNTIME_EXECUTION_H
#define CUDA2CL_RUNTIME_EXECUTION_H

#include <cuda2cl/runtime/devices.h>
#include <cuda2cl/vector_types.h>

#define c2clOccupancyDefault 0x00
#define c2clOccupancyDisableCachingOverride 0x01

typedef struct c2clFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
} c2clFuncAttributes;

typedef enum c2clFuncAttribute {
    c2clFuncAttributeMaxDynamicSharedMemorySize = 8,
    c2clFuncAttributePreferredSharedMemoryCarveout = 9
} c2clFuncAttribute;

typedef enum c2clSharedCarveout {
    c2clSharedmemCarveoutDefault = -1,
    c2clSharedmemCarveoutMaxL1 = 0,
    c2clSharedmemCarveoutMaxShared = 100
} c2clSharedCarveout;

C2CL_BEGIN_C
c2clError_t c2clLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_size, c2clStream_t stream);
c2clError_t c2clLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size C2CL_DEFAULT(0),
                                        c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clFuncGetAttributes(c2clFuncAttributes *attributes, const void *kernel);
c2clError_t c2clFuncSetAttribute(const void *kernel, c2clFuncAttribute attribute, int value);
c2clError_t c2clFuncSetCacheConfig(const void *kernel, c2clFuncCache preference);
c2clError_t c2clFuncSetSharedMemConfig(const void *kernel, c2clSharedMemConfig preference);
c2clError_t c2clOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block_size, size_t shared_size);
c2clError_t c2clOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel,
                                               size_t shared_size C2CL_DEFAULT(0),
                                               int block_limit C2CL_DEFAULT(0));
C2CL_END_C

/* The driver API's handle of a kernel. */
typedef struct CUfunc_st *c2clFunction_t;
static inline c2clError_t c2clGetFuncBySymbol(c2clFunction_t *function, const void *kernel) {
    c2clFuncAttributes attributes;
    *function = (c2clFunction_t)C2CL_HERE(kernel);
    return c2clFuncGetAttributes(&attributes, *function);
}

#ifdef C2CL_NAMES_CALLER
static inline c2clError_t c2clLaunchKernelHere(const void *kernel, dim3 grid, dim3 block,
                                               void **arguments, size_t shared_size,
                                               c2clStream_t stream) {
    return c2clLaunchKernel(C2CL_HERE(kernel), grid, block, arguments, shared_size, stream);
}
static inline c2clError_t c2clLaunchCooperativeKernelHere(const void *kernel, dim3 grid, dim3 block,
                                                          void **arguments,
                                                          size_t shared_size C2CL_DEFAULT(0),
                                                          c2clStream_t stream C2CL_DEFAULT(0)) {
    return c2clLaunchCooperativeKernel(C2CL_HERE(kernel), grid, block, arguments, shared_size,
                                       stream);
}
static inline c2clError_t c2clFuncGetAttributesHere(c2clFuncAttributes *attributes,
                                                    const void *kernel) {
    return c2clFuncGetAttributes(attributes, C2CL_HERE(kernel));
}
static inline c2clError_t c2clFuncSetAttributeHere(const void *kernel, c2clFuncAttribute attribute,
                                                   int value) {
    return c2clFuncSetAttribute(C2CL_HERE(kernel), attribute, value);
}
static inline c2clError_t c2clOccupancyMaxActiveBlocksPerMultiprocessorHere(int *blocks,
                                                                            const void *kernel,
                                                                            int block_size,
                                                                            size_t shared_size) {
    return c2clOccupancyMaxActiveBlocksPerMultiprocessor(blocks, C2CL_HERE(kernel), block_size,
                                                         shared_size);
}
static inline c2clError_t c2clOccupancyMaxPotentialBlockSizeHere(int *grid_size, int *block_size,
                                                                 const void *kernel,
                                                                 size_t shared_size C2CL_DEFAULT(0),
                                                                 int block_limit C2CL_DEFAULT(0)) {
    return c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, C2CL_HERE(kernel), shared_size,
                                              block_limit);
}
#undef c2clLaunchKernel
#define c2clLaunchKernel c2clLaunchKernelHere
#undef c2clLaunchCooperativeKernel
#define c2clLaunchCooperativeKernel c2clLaunchCooperativeKernelHere
#define c2clFuncGetAttributes c2clFuncGetAttributesHere
#define c2clFuncSetAttribute c2clFuncSetAttributeHere
#define c2clOccupancyMaxActiveBlocksPerMultiprocessor                                              \
    c2clOccupancyMaxActiveBlocksPerMultiprocessorHere
#define c2clOccupancyMaxPotentialBlockSize c2clOccupancyMaxPotentialBlockSizeHere
#endif

#ifdef __cplusplus
extern "C++" {
template <class T>
static c2clError_t c2clLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared_size = 0, c2clStream_t stream = 0) {
    return c2clLaunchKernel((const void *)kernel, grid, block, arguments, shared_size, stream);
}
static inline c2clError_t c2clLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                                           void **arguments, size_t shared_size = 0) {
    return c2clLaunchKernel(kernel, grid, block, arguments, shared_size, 0);
}
template <class T>
static c2clError_t c2clLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                               size_t shared_size = 0, c2clStream_t stream = 0) {
    return c2clLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_size,
                                       stream);
}
template <class T>
static c2clError_t c2clFuncGetAttributes(c2clFuncAttributes *attributes, T *kernel) {
    return c2clFuncGetAttributes(attributes, (const void *)kernel);
}
template <class T>
static c2clError_t c2clFuncSetAttribute(T *kernel, c2clFuncAttribute attribute, int value) {
    return c2clFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class T> static c2clError_t c2clFuncSetCacheConfig(T *kernel, c2clFuncCache preference) {
    return c2clFuncSetCacheConfig((const void *)kernel, preference);
}
template <class T>
static c2clError_t c2clFuncSetSharedMemConfig(T *kernel, c2clSharedMemConfig preference) {
    return c2clFuncSetSharedMemConfig((const void *)kernel, preference);
}
template <class T>
static c2clError_t c2clOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                                 int block_size,
                                                                 size_t shared_size) {
    return c2clOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, block_size,
                                                         shared_size);
}
template <class T>
static c2clError_t
c2clOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int block_size,
                                                       size_t shared_size, unsigned) {
    return c2clOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_size);
}
template <class T>
static c2clError_t c2clOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, T kernel,
                                                      size_t shared_size = 0, int block_limit = 0) {
    return c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, (const void *)kernel,
                                              shared_size, block_limit);
}
template <class T>
static c2clError_t c2clOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size,
                                                               T kernel, size_t shared_size = 0,
                                                               int block_limit = 0, unsigned = 0) {
    return c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel, shared_size,
                                              block_limit);
}

/* Lowers the limit a warp at a time, until the block fits with the shared memory that it needs. */
template <class SharedSize, class T>
static c2clError_t c2clOccupancyMaxPotentialBlockSizeVariableSMem(int *grid_size, int *block_size,
                                                                  T kernel, SharedSize shared_size,
                                                                  int block_limit = 0) {
    c2clError_t error =
        c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel, 0, block_limit);
    for (int limit = error ? 0 : *block_size; limit > 0; limit = (limit - 1) / 32 * 32) {
        error = c2clOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel,
                                                   shared_size(limit), limit);
        if (error || *block_size == limit)
            break;
    }
    return error;
}
template <class SharedSize, class T>
static c2clError_t
c2clOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid_size, int *block_size, T kernel,
                                                        SharedSize shared_size, int block_limit = 0,
                                                        unsigned = 0) {
    return c2clOccupancyMaxPotentialBlockSizeVariableSMem(grid_size, block_size, kernel,
                                                          shared_size, block_limit);
}

/* Finds the size a bit at a time, from the highest. */
template <class T>
static c2clError_t c2clOccupancyAvailableDynamicSMemPerBlock(size_t *size, T kernel, int blocks,
                                                             int block_size) {
    int fitting = 0;
    c2clError_t error =
        c2clOccupancyMaxActiveBlocksPerMultiprocessor(&fitting, kernel, block_size, 0);
    if (error || !size || blocks < 1 || fitting < blocks)
        return error ? error : c2clErrorInvalidValue;
    *size = 0;
    for (size_t bit = 1 << 20; bit && !error; bit /= 2) {
        error = c2clOccupancyMaxActiveBlocksPerMultiprocessor(&fitting, kernel, block_size,
                                                              *size + bit);
        *size += fitting >= blocks ? bit : 0;
    }
    return error;
}
}
#endif

#endif
