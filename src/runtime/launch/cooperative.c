// Cooperative launches. Their blocks wait for each other, so all must run at once. Two such
// launches could each take half of the device, so they take turns, and can share one barrier.
#include "runtime/launch/launch.h"

typedef struct {
    pthread_mutex_t lock;
    C2clStream *latest_stream;
    C2clPlace barrier;
} Cooperation;

typedef struct {
    Cooperation on_device[C2CL_MAX_DEVICES];
} Cooperations;
C2CL_PROCESS_WIDE(Cooperations, cooperations)

c2clError_t c2cl_check_cooperative(const DeviceKernel *kernel, const Launch *launch) {
    if (kernel->has_children)
        return c2clErrorNotSupported;
    int threads = (int)(launch->block[0] * launch->block[1] * launch->block[2]);
    size_t room = (size_t)c2cl_active_blocks(kernel, threads, launch->shared_size) *
                  (size_t)kernel->device->properties.multiProcessorCount;
    size_t blocks = (size_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    if (blocks <= room)
        return c2clSuccess;
    const C2clKernel *about = kernel->kernel->about;
    if (!kernel->device->quirks.takes_ptx) // where the program may be written for a larger GPU
        c2cl_warn("%s:%d: %s runs %zu blocks of %s at once, and a cooperative launch has %zu; size "
                  "the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor",
                  about->file, about->line, kernel->device->listed->name, room, about->cuda_name,
                  blocks);
    return c2clErrorCooperativeLaunchTooLarge;
}

c2clError_t c2cl_run_cooperative(DeviceKernel *kernel, C2clStream *stream, const Launch *launch) {
    Cooperation *own = &cooperations()->on_device[stream->device->ordinal];
    pthread_mutex_lock(&own->lock);
    c2clError_t error = own->latest_stream && own->latest_stream != stream
                            ? c2cl_follow_stream(stream, own->latest_stream)
                            : c2clSuccess;
    own->latest_stream = stream;
    if (!error)
        error = c2cl_run_alone(kernel, stream, launch);
    pthread_mutex_unlock(&own->lock);
    return error;
}

c2clError_t c2cl_find_grid_barrier(C2clDevice *device, C2clPlace *place) {
    C2clPlace *barrier = &cooperations()->on_device[device->ordinal].barrier;
    if (!barrier->buffer)
        C2CL_TRY(c2cl_allocate_internal(device, sizeof(cl_uint), barrier));
    *place = *barrier;
    return c2clSuccess;
}

void c2cl_forget_grid_barrier(C2clDevice *device) {
    Cooperation *own = &cooperations()->on_device[device->ordinal];
    pthread_mutex_lock(&own->lock);
    own->barrier = (C2clPlace){0};
    own->latest_stream = NULL;
    pthread_mutex_unlock(&own->lock);
}
