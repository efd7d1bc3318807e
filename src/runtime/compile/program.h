// Builds OpenCL programs, through the disk cache.
#ifndef CUDA2CL_RUNTIME_PROGRAM_H
#define CUDA2CL_RUNTIME_PROGRAM_H

#include "runtime/device/device.h"

typedef enum {
    BUILD_NOW,        // the program waits for it, and is shown the log of a failure
    BUILD_FROM_CACHE, // fails, without a word, unless the cache has it
    BUILD_BACKGROUND  // nothing depends on it, so a failure is only noted
} BuildMode;

typedef struct {
    const char *source;
    const char *title; // for messages
    bool uses_fast_math;
    unsigned register_limit; // for NVIDIA's compiler, or 0
    BuildMode mode;
} Build;

c2clError_t c2cl_build(C2clDevice *device, const Build *build, cl_program *program);

// Whether kernels may use inline PTX, which CUDA2CL_PORTABLE forbids.
bool c2cl_uses_ptx(const C2clDevice *device);
// A cache key that also names the device and its driver. The caller frees it. NULL without memory.
char *c2cl_device_key(const C2clDevice *device, const char *heading, const char *text);

#endif
