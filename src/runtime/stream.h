// Streams, and the order between them. Every command is enqueued between c2cl_begin and c2cl_end.
#ifndef CUDA2CL_RUNTIME_STREAM_H
#define CUDA2CL_RUNTIME_STREAM_H

#include "device.h"

#include <stdint.h>

// All but `device` and `flags` is guarded by the device's order_lock.
struct c2clStream_st {
    C2clDevice *device;
    unsigned flags;
    C2clStream *next;
    int users; // its handle, and threads that wait for it
    bool is_destroyed;

    // Profiling slows a queue down, so commands move to the second only while times are wanted.
    cl_command_queue queue, plain_queue, timed_queue;
    int untimed_commands;
    bool is_exported; // the program may enqueue behind our back

    // Counts of commands, which tell where a wait can be left out.
    uint64_t submitted, finished;
    uint64_t seen_by_legacy, legacy_seen;

    struct C2clWorker *worker;
    struct C2clCapture *_Atomic capture;
    c2clStreamAttrValue access_policy;
};

// Resolves the default handles, opens the device, and checks its sticky error.
c2clError_t c2cl_find_stream(c2clStream_t handle, C2clStream **stream);

// Orders the stream behind what CUDA makes it wait for, and locks it. On success, enqueue on
// `stream->queue` without blocking, then call c2cl_end. `timed` gives a queue that profiles.
c2clError_t c2cl_begin(C2clStream *stream, bool timed);
// Submits the commands and unlocks. Returns `error`, or else its own.
c2clError_t c2cl_end(C2clStream *stream, c2clError_t error);

// These wait, then print what kernels have logged. A failed command makes a sticky error.
c2clError_t c2cl_wait_for_event(C2clDevice *device, cl_event event);
c2clError_t c2cl_wait_for_stream(C2clStream *stream);
c2clError_t c2cl_wait_for_device(C2clDevice *device);
// Only waits.
c2clError_t c2cl_finish_streams(C2clDevice *device);

c2clError_t c2cl_create_stream(C2clDevice *device, unsigned flags, C2clStream **stream);
void c2cl_reset_streams(C2clDevice *device);

// Work for the host that takes its turn in a stream, on the stream's own thread. It is called
// exactly once, with the first error so far, even where it could not be enqueued. If it fails,
// its error becomes sticky.
typedef c2clError_t C2clHostStep(void *data, c2clError_t status);
// Call this between c2cl_begin and c2cl_end.
c2clError_t c2cl_enqueue_host_step(C2clStream *stream, C2clHostStep *step, void *data);
// Or this, on its own.
c2clError_t c2cl_submit_host_step(C2clStream *stream, C2clHostStep *step, void *data);
// Lets the thread end once it has run all its steps.
void c2cl_dismiss_worker(struct C2clWorker *worker);

#endif
