// The border between the code that builds and launches kernels and the rest of the runtime.
#ifndef CUDA2CL_RUNTIME_KERNEL_SUPPORT_H
#define CUDA2CL_RUNTIME_KERNEL_SUPPORT_H

#include "runtime/streams/stream.h"

#include <cuda2cl/module.h>

// What launching uses.

// Where a pointer points, for one device.
typedef struct {
    struct C2clAllocation *allocation; // the same for two pointers that may alias
    cl_mem buffer;
    size_t offset, size; // the pointer's offset in the buffer, and the size that was allocated
    uintptr_t address;   // the buffer's start, as kernels see it
} C2clPlace;

// Finds the allocation that `pointer` is in, or just past the end of. `allocation` is NULL, with
// success, if there is none. Fails for the memory of another device.
c2clError_t c2cl_find_place(C2clDevice *device, const void *pointer, C2clPlace *place);
// A place that was found stays right as long as this number is the same as before the search.
uint64_t c2cl_memory_version(void);

// Zeroed device memory for the runtime's own use, which lasts until the device is reset. It
// belongs to no stream: fill it with a blocking write on the service queue.
c2clError_t c2cl_allocate_internal(C2clDevice *device, size_t size, C2clPlace *place);

// Managed memory for a __managed__ variable. A reset leaves it alone.
c2clError_t c2cl_allocate_managed_variable(size_t size, void **pointer);

bool c2cl_has_managed_memory(void);

// Reads memory of any kind and device at once, outside all streams and untraced.
bool c2cl_read_memory(void *to, uint64_t address, size_t size);

typedef struct {
    cl_kernel kernel; // with its arguments set; the caller keeps other threads off it
    size_t global_size[3], local_size[3];
    const C2clPlace *places; // of its pointer arguments and variables; empty ones are skipped
    int place_count;
    const char *mangled_name; // for the trace of times
    bool follows_pointers;
    bool timed;      // `event` is to have profiling times
    cl_event *event; // may be NULL
} C2clKernelCommand;

// Enqueues a kernel in stream order, and keeps the host memory that it uses coherent.
c2clError_t c2cl_enqueue_kernel(C2clStream *stream, const C2clKernelCommand *command);

// Call this before a launch takes any lock: it applies changes to bound texture references.
c2clError_t c2cl_refresh_texture_references(C2clDevice *device);

// For a stream whose `capture` is set. The graph copies the arguments, and calls c2clLaunchKernel.
c2clError_t c2cl_capture_kernel(C2clStream *stream, const c2clKernelNodeParams *launch);

// What launching provides.

// NULL if no kernel has that stub.
const C2clKernel *c2cl_kernel_of_stub(const void *stub);
// The device pointer of a registered variable (the host copy, if it is __managed__), and its size.
c2clError_t c2cl_find_symbol(C2clDevice *device, const void *symbol, void **pointer, size_t *size);
// Builds OpenCL C through the disk cache. The caller releases the program.
c2clError_t c2cl_build_source(C2clDevice *device, const char *source, cl_program *program);
// Nanoseconds on a clock that never steps back.
uint64_t c2cl_now(void);
// Called after each wait, with no lock held: prints the log, and reports a failed assertion.
c2clError_t c2cl_after_wait(C2clDevice *device);
// Called by a reset, on an idle device: forgets variables, log and heap. The context stays.
void c2cl_reset_kernels(C2clDevice *device);

#endif
