// Launches, and the memory that kernels get without the program passing it: the log and the heap.
// This is the top of the core, so it also resets devices and frees what unloaded libraries left.
#ifndef CUDA2CL_RUNTIME_LAUNCH_LAUNCH_H
#define CUDA2CL_RUNTIME_LAUNCH_LAUNCH_H

#include "runtime/tuning/tuning.h"

#pragma GCC visibility push(hidden)

typedef struct {
    cl_kernel kernel; // with its arguments set; the caller keeps other threads off it
    size_t global_size[3], local_size[3];
    const C2clPlace *places; // of its pointer arguments and variables; empty ones are skipped
    int place_count;
    const char *mangled_name; // for the trace of times
    bool follows_pointers;
    bool merges_sums; // it fails with c2clErrorNotReady if there are other queues by now
    const DeviceKernel *spreads_sums; // whose sums are to be gathered afterwards, or NULL
    bool may_wait;                    // the stream is to keep it as its `waiting_kernel`
    bool timed;                       // `event` is to have profiling times
    cl_event *event;                  // may be NULL
} C2clKernelCommand;

// Enqueues a kernel in stream order, and keeps the host memory that it uses coherent.
c2clError_t c2cl_enqueue_kernel(C2clStream *stream, const C2clKernelCommand *command);

typedef struct {
    cl_ulong handle;
    cl_mem image;
    cl_sampler sampler;
    bool is_deep;
} TextureUnit;

// What textures/ offers, and what it says about itself.
typedef struct {
    c2clError_t (*refresh)(C2clDevice *device); // applies changes to bound references
    void (*reset)(C2clDevice *device);
    // Counts the textures that a launch names and that hardware can sample, up to
    // MAX_TEXTURE_UNITS.
    int (*find_units)(const DeviceKernel *kernel, const Launch *launch, TextureUnit *units);
} C2clTextureHooks;
typedef struct {
    atomic_bool has_any; // so any kernel may read any memory
    atomic_bool has_references, has_twins;
} C2clTextureUse;
C2CL_PROCESS_WIDE(C2clTextureUse, c2cl_texture_use)

c2clError_t c2cl_find_heap(C2clDevice *device, C2clPlace *place);
void c2cl_forget_heap(C2clDevice *device);

// Otherwise its parameter for the log stays null, and launches cost no more for having one.
static inline bool c2cl_uses_log(const DeviceKernel *kernel) {
    return kernel->form && (kernel->is_edited || !(kernel->form->flags & C2CL_IGNORES_LOG));
}

// The log is not read between the first two. The second takes over the launch's event, or NULL.
typedef struct LogWriter LogWriter;
c2clError_t c2cl_begin_logging(C2clStream *stream, C2clPlace *place, LogWriter **writer);
void c2cl_end_logging(LogWriter *writer, cl_event event);
void c2cl_forget_log(C2clDevice *device);

// managed.c. Call the first once the kernel's `places` are found, which it may change, and the
// second once it is enqueued.
typedef enum { MANAGED_UNUSED, MANAGED_HELD, MANAGED_LOCKED } ManagedUse;
ManagedUse c2cl_begin_managed_use(DeviceKernel *kernel, const C2clStream *stream,
                                  const Launch *launch, bool follows_pointers);
void c2cl_end_managed_use(ManagedUse use);

// prebuild.c. Under CUDA2CL_PREBUILD, it builds every kernel and ends the process.
void c2cl_prebuild_on_request(void);
// build_ahead.c. Call it, with no lock held, before launching a kernel that may wait for later
// ones.
void c2cl_build_ahead(const DeviceKernel *waiting);

// traced_launch.c: records a launch for `cuda2cl verify`. It calls `run`, and waits for the device.
typedef c2clError_t Launcher(DeviceKernel *kernel, C2clStream *stream, const Launch *launch);
c2clError_t c2cl_run_traced(Launcher *run, DeviceKernel *kernel, C2clStream *stream,
                            const Launch *launch);

// launch.c
c2clError_t c2cl_check_configuration(const DeviceKernel *kernel, const Launch *launch);
Launcher c2cl_run_alone; // without the launches that the kernel makes

// launch_attributes.c: how many blocks one multiprocessor runs at once.
int c2cl_active_blocks(const DeviceKernel *kernel, int block_size, size_t shared_size);

// children.c: runs a kernel, then all that it has launched, and waits for them.
Launcher c2cl_run_with_children;

// cooperative.c
c2clError_t c2cl_check_cooperative(const DeviceKernel *kernel, const Launch *launch);
Launcher c2cl_run_cooperative;
c2clError_t c2cl_find_grid_barrier(C2clDevice *device, C2clPlace *place); // during such a launch
void c2cl_forget_grid_barrier(C2clDevice *device);

// clock.c: call these before and after enqueueing a kernel whose time is traced, between c2cl_begin
// and c2cl_end.
c2clError_t c2cl_prepare_timed_kernel(C2clStream *stream);
void c2cl_end_pause(const C2clDevice *device);

#pragma GCC visibility pop

#endif
