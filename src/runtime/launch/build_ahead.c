// Builds kernels before a launch that would keep them from being built.
//
// On some drivers a build waits for all running kernels. If one of those waits for the launch that
// needs the build, neither ends. CUDA has that hazard only at a kernel's first use, but here any
// new shape of pointers asks for a new variant. So before a kernel that may wait is launched, each
// kernel that its library has used gets a variant that fits any pointers.
#include "runtime/launch/launch.h"

#include <stdlib.h>
#include <string.h>

static void add_fallback(Kernel *kernel, C2clDevice *device) {
    DeviceKernel *on_device;
    cl_kernel variant;
    if (c2cl_put_on_device(kernel, device, &on_device) || on_device->has_fallback)
        return;
    pthread_mutex_lock(&on_device->lock);
    Shape usual = c2cl_usual_shape(on_device), fallback = c2cl_fallback_shape(on_device);
    if (on_device->variants || !c2cl_find_variant(on_device, &usual, &variant))
        c2cl_find_variant(on_device, &fallback, &variant);
    on_device->has_fallback = true;
    pthread_mutex_unlock(&on_device->lock);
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
            add_fallback(kernel, device);
    c2cl_prepare_fills(device);
    c2cl_wait_for_builders();
}
