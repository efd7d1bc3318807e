// What the libraries in libs/ ask of the runtime.
#include "runtime/compile/compile.h"
#include "runtime/memory/transfer.h"

#include <cuda2cl/module.h>
#include <cuda2cl/runtime/libraries.h>

c2clError_t c2clGetDeviceFacts(C2clDeviceFacts *facts) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_current_device(&device));
    const c2clDeviceProp *p = &device->properties;
    *facts = (C2clDeviceFacts){p->multiProcessorCount,
                               device->abilities & C2CL_NEEDS_PTX ? p->major * 10 + p->minor : 0,
                               p->sharedMemPerBlockOptin, device->abilities & C2CL_NEEDS_FP64};
    return c2clSuccess;
}

c2clError_t c2clRunStep(c2clStream_t stream, C2clStep *step, const void *data, size_t size) {
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (!stream->capture)
        return step(stream, data);
    return c2cl_record(
        c2cl_capture(stream, C2CL_STEP_NODE, &(C2clCapturedStep){step, (void *)data, size}));
}

c2clError_t c2clTakeScratch(void **block, size_t bytes, c2clStream_t stream) {
    static const size_t sizes[C2CL_SCRATCH_COUNT] = {1 << 16, 1 << 18, 1 << 22, 1 << 22, 1 << 24};
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    bool may_keep = !stream->capture && !stream->device->quirks.checks_bounds;
    for (int i = 0; may_keep && i < C2CL_SCRATCH_COUNT; i++) {
        C2clScratch *scratch = &stream->scratch[i];
        if (bytes > sizes[i] || atomic_exchange(&scratch->is_taken, true))
            continue;
        if ((*block = scratch->block))
            return c2clSuccess;
        c2clError_t error = c2clMallocAsync(block, sizes[i], stream);
        scratch->block = error ? NULL : *block;
        scratch->is_taken = !error;
        return error;
    }
    return c2clMallocAsync(block, bytes, stream);
}

c2clError_t c2clGiveScratch(void *block, c2clStream_t stream) {
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    for (int i = 0; i < C2CL_SCRATCH_COUNT; i++) {
        if (stream->scratch[i].block == block) {
            stream->scratch[i].is_taken = false;
            return c2clSuccess;
        }
    }
    return c2clFreeAsync(block, stream);
}

c2clError_t c2clCopyForLibrary(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                               size_t width, size_t height, c2clStream_t stream) {
    C2clCopy copy = {{to, to_pitch, 0},
                     {from, from_pitch, 0},
                     {width, height, 1},
                     c2clMemcpyDefault,
                     .is_internal = true};
    return c2cl_record(c2cl_copy(&copy, stream, true));
}

c2clError_t c2clBuildForLibrary(cl_program *program, const char *source, const char *title) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_current_device(&device));
    return c2cl_record(c2cl_build(device, &(Build){.source = source, .title = title}, program));
}
