// What the runtime keeps about a kernel: once for the program, and once for each device.
#ifndef CUDA2CL_RUNTIME_KERNEL_H
#define CUDA2CL_RUNTIME_KERNEL_H

#include "runtime/launch/kernel_support.h"

typedef struct Kernel Kernel;

// A kernel on one device.
typedef struct {
    const Kernel *kernel;
    C2clDevice *device;
    uint64_t source_hash;
    bool is_edited; // by hand, so that what the translator proved about it may no longer hold
    _Atomic int max_dynamic_shared, carveout;

    pthread_mutex_t lock; // guards the rest, and the arguments of its OpenCL kernels
    C2clPlace *places;    // by parameter, for the launch in progress
    bool *is_indirect;    // by parameter: too large to be passed as an argument
    bool needs_register_limit;
    struct Variant *variants;
    struct Tuner *tuner;
    struct Plans *plans;
    const struct Plan *latest_plan; // if the latest launch had one; its buffers are still set
} DeviceKernel;

struct Kernel {
    const void *stub;
    const C2clModule *module;
    const C2clKernel *about;
    const C2clKernel *twin; // another kernel that the linker gave the same stub
    DeviceKernel *_Atomic on_device[C2CL_MAX_DEVICES];
    Kernel *next_in_bucket;
};

c2clError_t c2cl_find_kernel(const void *stub, C2clDevice *device, DeviceKernel **found);
// Calls `visit` with the stub of each registered kernel.
void c2cl_visit_kernels(void (*visit)(const void *stub, void *data), void *data);

// One launch, as the program asked for it.
typedef struct {
    unsigned grid[3], block[3];
    size_t shared_size;
    void **arguments;
} Launch;

#endif
