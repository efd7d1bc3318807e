// Builds kernels before a launch that would keep them from being built.
//
// On some drivers a build waits for all running kernels. If one of those waits for the launch that
// needs the build, neither ends. CUDA has that hazard only at a kernel's first use, but here any
// new shape of pointers asks for a new variant. So before a kernel that may wait is launched, each
// kernel that has been used gets variants that fit any launch.
#include "runtime/launch/launch.h"
#include "runtime/tuning/builders.h"

#include <stdlib.h>
#include <string.h>

static void add_fallbacks(Kernel *kernel, C2clDevice *device) {
    DeviceKernel *on_device;
    cl_kernel variant;
    if (c2cl_put_on_device(kernel, device, &on_device) || on_device->has_fallback)
        return;
    pthread_mutex_lock(&on_device->lock);
    Shape usual = c2cl_usual_shape(on_device), fallbacks[MAX_FALLBACKS];
    if (on_device->variants || !c2cl_find_variant(on_device, &usual, &variant))
        for (int i = c2cl_fallback_shapes(on_device, fallbacks); i-- > 0;)
            c2cl_find_variant(on_device, &fallbacks[i], &variant);
    on_device->has_fallback = true;
    pthread_mutex_unlock(&on_device->lock);
}

// The loaded library with the lowest handle from `first` on.
static Library *next_library(uintptr_t first, uintptr_t *handle) {
    Library *next = NULL;
    c2cl_lock_registry();
    for (Library *library = c2cl_first_library(); library; library = library->next)
        if (!library->is_retired && (uintptr_t)library->handle >= first &&
            (!next || library->handle < next->handle))
            next = library;
    *handle = next ? (uintptr_t)next->handle : 0;
    c2cl_unlock_registry();
    return next;
}

// A failure shows again when that kernel is launched.
void c2cl_build_ahead(const DeviceKernel *waiting) {
    C2clDevice *device = waiting->device;
    if (c2cl_has_waiting_kernel(device))
        return;
    const char *loading = getenv("CUDA_MODULE_LOADING");
    bool is_eager = loading && strcmp(loading, "EAGER") == 0;
    for (uintptr_t handle = 0, pinned; next_library(handle, &handle); handle++) {
        // Another thread may unload it until it is pinned.
        C2clPin *pin = c2cl_pin_library((void *)handle);
        Library *library = next_library(handle, &pinned);
        for (Kernel *kernel = library && pinned == handle ? library->kernels : NULL; kernel;
             kernel = kernel->next)
            if (is_eager || kernel->on_device[device->ordinal])
                add_fallbacks(kernel, device);
        c2cl_unpin_library(pin);
    }
    c2cl_close_unpinned();
    c2cl_prepare_fills(device);
    c2cl_wait_for_builders();
}
