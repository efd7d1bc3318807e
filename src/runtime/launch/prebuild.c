// Builds kernels before they are launched.
//
// CUDA2CL_PREBUILD=1 makes a program fill the disk cache with its kernels, and end before main.
//
// On some drivers a build waits for all running kernels. If one of those waits for the launch that
// needs the build, neither ends. CUDA has that hazard only at a kernel's first use, but here any
// new shape of pointers asks for a new variant. So before a kernel that may wait is launched, each
// kernel that its library has used gets a variant that fits any pointers.
#include "runtime/launch/launch.h"

#include <stdlib.h>
#include <string.h>

static c2clError_t prebuild(Kernel *kernel, C2clDevice *device, bool with_fallback) {
    DeviceKernel *on_device;
    cl_kernel variant;
    C2CL_TRY(c2cl_put_on_device(kernel, device, &on_device));
    if (on_device->has_fallback)
        return c2clSuccess;
    pthread_mutex_lock(&on_device->lock);
    // With no places yet, the shape is the usual one: distinct allocations, and no offsets.
    Shape usual = c2cl_shape_of(on_device, &(Launch){.block = {1, 1, 1}}, false);
    Shape fallback = c2cl_fallback_shape(on_device);
    c2clError_t error =
        on_device->variants ? c2clSuccess : c2cl_find_variant(on_device, &usual, &variant);
    if (!error && with_fallback)
        error = c2cl_find_variant(on_device, &fallback, &variant);
    on_device->has_fallback = with_fallback;
    pthread_mutex_unlock(&on_device->lock);
    return error;
}

void c2cl_prebuild_on_request(void) {
    const char *request = getenv("CUDA2CL_PREBUILD");
    if (!request || !*request || strcmp(request, "0") == 0)
        return;
    C2clDevice *device;
    if (c2cl_current_device(&device))
        exit(EXIT_FAILURE);
    int count = 0, failed = 0;
    // This is a constructor, so no library comes or goes meanwhile.
    for (const Library *library = c2cl_first_library(); library; library = library->next)
        for (Kernel *kernel = library->kernels; kernel && !library->is_retired;
             kernel = kernel->next, count++)
            failed += prebuild(kernel, device, false) != c2clSuccess;
    c2cl_warn("%d kernels are ready for %s, %d failed", count - failed, device->listed->name,
              failed);
    exit(failed ? EXIT_FAILURE : EXIT_SUCCESS);
}

// A failure shows again when that kernel is launched.
void c2cl_build_ahead(const DeviceKernel *waiting) {
    C2clDevice *device = waiting->device;
    if (c2cl_has_waiting_kernel(device))
        return;
    const char *loading = getenv("CUDA_MODULE_LOADING");
    bool is_eager = loading && strcmp(loading, "EAGER") == 0;
    for (Kernel *kernel = waiting->kernel->module->library->kernels; kernel; kernel = kernel->next)
        if (is_eager || kernel->on_device[device->ordinal])
            prebuild(kernel, device, true);
    c2cl_prepare_fills(device);
    c2cl_wait_for_builders();
}
