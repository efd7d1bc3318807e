// Kernel attributes and occupancy. OpenCL does not tell how many registers a kernel has, so
// occupancy counts threads, blocks and shared memory only.
#include "runtime/launch/launch.h"

enum { ASSUMED_REGISTERS = 32 };

static c2clError_t find_kernel(const void *stub, DeviceKernel **kernel) {
    C2clDevice *device = NULL;
    C2CL_TRY(c2cl_current_device(&device));
    return c2cl_find_kernel(stub, NULL, device, kernel);
}

static int smaller(int a, int b) { return a < b ? a : b; }

static int largest_block(const DeviceKernel *kernel) {
    int limit = kernel->device->properties.maxThreadsPerBlock;
    int bound = kernel->kernel->about->max_threads;
    return bound ? smaller(bound, limit) : limit;
}

static c2clError_t get_attributes(c2clFuncAttributes *attributes, const void *stub) {
    DeviceKernel *kernel = NULL;
    if (!attributes)
        return c2clErrorInvalidValue;
    C2CL_TRY(find_kernel(stub, &kernel));
    int version = kernel->device->properties.major * 10 + kernel->device->properties.minor;
    *attributes = (c2clFuncAttributes){
        .sharedSizeBytes = kernel->kernel->about->static_shared_size,
        .maxThreadsPerBlock = largest_block(kernel),
        .numRegs = ASSUMED_REGISTERS,
        .ptxVersion = version,
        .binaryVersion = version,
        .maxDynamicSharedSizeBytes = kernel->max_dynamic_shared,
        .preferredShmemCarveout = kernel->carveout,
    };
    return c2clSuccess;
}

c2clError_t c2clFuncGetAttributes(c2clFuncAttributes *attributes, const void *kernel) {
    return c2cl_record(get_attributes(attributes, kernel));
}

static c2clError_t set_attribute(const void *stub, c2clFuncAttribute attribute, int value) {
    DeviceKernel *kernel = NULL;
    C2CL_TRY(find_kernel(stub, &kernel));
    size_t total = kernel->kernel->about->static_shared_size + (size_t)value;
    if (attribute == c2clFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
        total <= kernel->device->properties.sharedMemPerMultiprocessor -
                     kernel->device->properties.reservedSharedMemPerBlock)
        kernel->max_dynamic_shared = value;
    else if (attribute == c2clFuncAttributePreferredSharedMemoryCarveout &&
             value >= c2clSharedmemCarveoutDefault && value <= c2clSharedmemCarveoutMaxShared)
        kernel->carveout = value;
    else
        return c2clErrorInvalidValue;
    return c2clSuccess;
}

c2clError_t c2clFuncSetAttribute(const void *kernel, c2clFuncAttribute attribute, int value) {
    return c2cl_record(set_attribute(kernel, attribute, value));
}

// CUDA takes these as preferences that it is free to ignore.
static c2clError_t take_hint(const void *stub, bool is_valid) {
    DeviceKernel *kernel = NULL;
    C2CL_TRY(find_kernel(stub, &kernel));
    return is_valid ? c2clSuccess : c2clErrorInvalidValue;
}

c2clError_t c2clFuncSetCacheConfig(const void *kernel, c2clFuncCache preference) {
    return c2cl_record(take_hint(kernel, (unsigned)preference <= c2clFuncCachePreferEqual));
}

c2clError_t c2clFuncSetSharedMemConfig(const void *kernel, c2clSharedMemConfig preference) {
    return c2cl_record(take_hint(kernel, (unsigned)preference <= c2clSharedMemBankSizeEightByte));
}

int c2cl_active_blocks(const DeviceKernel *kernel, int block_size, size_t shared_size) {
    const c2clDeviceProp *limits = &kernel->device->properties;
    if (block_size > largest_block(kernel) || kernel->max_dynamic_shared < 0 ||
        shared_size > (size_t)kernel->max_dynamic_shared)
        return 0;
    int warps = (block_size + limits->warpSize - 1) / limits->warpSize;
    int blocks = smaller(limits->maxThreadsPerMultiProcessor / (warps * limits->warpSize),
                         limits->maxBlocksPerMultiProcessor);
    shared_size += kernel->kernel->about->static_shared_size + limits->reservedSharedMemPerBlock;
    if (shared_size > 0)
        blocks = smaller(blocks, (int)(limits->sharedMemPerMultiprocessor / shared_size));
    // Such a kernel may need all its blocks to run at once, and only NVIDIA's numbers are known.
    if (kernel->kernel->about->flags & C2CL_MAY_WAIT && !kernel->device->quirks.registers)
        blocks = smaller(blocks, 1);
    return blocks;
}

static c2clError_t count_blocks(int *blocks, const void *stub, int block_size, size_t shared_size) {
    DeviceKernel *kernel = NULL;
    if (!blocks || block_size <= 0)
        return c2clErrorInvalidValue;
    C2CL_TRY(find_kernel(stub, &kernel));
    *blocks = c2cl_active_blocks(kernel, block_size, shared_size);
    return c2clSuccess;
}

c2clError_t c2clOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block_size, size_t shared_size) {
    return c2cl_record(count_blocks(blocks, kernel, block_size, shared_size));
}

// The largest block among those that keep the most threads active.
static c2clError_t choose_block(int *grid_size, int *block_size, const void *stub,
                                size_t shared_size, int block_limit) {
    DeviceKernel *kernel = NULL;
    if (!grid_size || !block_size || block_limit < 0)
        return c2clErrorInvalidValue;
    C2CL_TRY(find_kernel(stub, &kernel));
    const c2clDeviceProp *limits = &kernel->device->properties;
    int size = block_limit ? smaller(block_limit, largest_block(kernel)) : largest_block(kernel);
    int best_size = 0, best_blocks = 0;
    for (; size > 0; size = (size - 1) / limits->warpSize * limits->warpSize) {
        int blocks = c2cl_active_blocks(kernel, size, shared_size);
        if (blocks * size > best_blocks * best_size) {
            best_size = size;
            best_blocks = blocks;
        }
    }
    *block_size = best_size;
    *grid_size = best_blocks * limits->multiProcessorCount;
    return c2clSuccess;
}

c2clError_t c2clOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel,
                                               size_t shared_size, int block_limit) {
    return c2cl_record(choose_block(grid_size, block_size, kernel, shared_size, block_limit));
}
