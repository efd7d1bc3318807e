// Takes back what a device holds: all of it in a reset, or the share of an unloaded library.
#include "runtime/launch/launch.h"

#include <stdlib.h>

typedef pthread_mutex_t SweepLock; // one sweep or reset at a time
C2CL_PROCESS_WIDE(SweepLock, sweep_lock)

static bool are_devices_idle(void) {
    C2clDevice *device;
    for (int i = 0; (device = c2cl_started_device(i)); i++)
        if (!c2cl_is_device_idle(device))
            return false;
    return true;
}

static void free_launch_records(const Kernel *kernel) {
    for (int i = 0; i < C2CL_MAX_DEVICES; i++) {
        DeviceKernel *on_device = kernel->on_device[i];
        if (on_device) {
            c2cl_free_tuner(on_device);
            free(on_device->plans);
        }
    }
}

static c2clError_t sweep_libraries(C2clDevice *device) {
    (void)device;
    if (pthread_mutex_trylock(sweep_lock()) != 0)
        return c2clSuccess;
    for (Library *library; (library = c2cl_take_retired_library(are_devices_idle));) {
        for (const Kernel *kernel = library->kernels; kernel; kernel = kernel->next)
            free_launch_records(kernel);
        c2cl_free_library(library);
    }
    pthread_mutex_unlock(sweep_lock());
    return c2clSuccess;
}

static const C2clWaitHook sweep_hook = {sweep_libraries};
C2CL_OFFER_HOOKS(C2CL_SWEEP_HOOK, &sweep_hook)

// The context stays, and with it the kernels that were built.
c2clError_t c2clDeviceReset(void) {
    C2clDevice *device;
    if (c2cl_process()->is_forked)
        return c2cl_record(c2clErrorInitializationError);
    C2CL_REQUIRE(c2cl_selected_device(&device));
    if (device->is_open) {
        C2CL_REQUIRE(c2cl_finish_streams(device));
        c2cl_after_wait(device);
        C2CL_WITH_HOOKS(C2clTextureHooks, textures, C2CL_TEXTURE_HOOKS) { textures->reset(device); }
        pthread_mutex_lock(sweep_lock());
        c2cl_reset_variables(device);
        c2cl_forget_heap(device);
        c2cl_forget_grid_barrier(device);
        c2cl_forget_log(device);
        c2cl_reset_memory(device);
        c2cl_reset_streams(device);
        pthread_mutex_unlock(sweep_lock());
    }
    c2cl_restore_settings(device);
    device->sticky_error = c2clSuccess;
    c2cl_last_error(true);
    return c2clSuccess;
}
