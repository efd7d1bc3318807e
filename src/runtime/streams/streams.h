// Streams, events, host functions, and the order between them. Every command is enqueued between
// c2cl_begin and c2cl_end.
#ifndef CUDA2CL_RUNTIME_STREAMS_STREAMS_H
#define CUDA2CL_RUNTIME_STREAMS_STREAMS_H

#include "runtime/device/device.h"

#include <stdint.h>

#pragma GCC visibility push(hidden)

// Temporary memory that a stream keeps for the libraries, since freeing it would cost an event.
typedef struct {
    void *_Atomic block;
    atomic_bool is_taken;
} C2clScratch;
enum { C2CL_SCRATCH_COUNT = 5 };

// A stream is never freed: a destroyed one is used again once it is idle. What is neither atomic
// nor constant here is guarded by the device's order_lock.
struct c2clStream_st {
    C2clDevice *device;
    C2clStream *next;
    _Atomic unsigned flags;
    unsigned long long id; // a new one each time that the stream is used again
    atomic_bool is_destroyed, is_per_thread;

    // Profiling slows a queue down, so commands move to the second only while times are wanted.
    cl_command_queue queue, plain_queue, timed_queue;
    int untimed_commands;
    bool is_exported; // the program may enqueue behind our back

    cl_event last;   // of the latest command, if it was given one
    int events_left; // for commands that need none, in case it is asked for

    // Counts of commands, which tell where a wait can be left out.
    uint64_t submitted, finished;
    uint64_t seen_by_legacy, legacy_seen;

    struct C2clStaging *oldest_staging, *newest_staging;
    char small_upload[4096]; // staging that needs no event: it is free while the stream is idle
    cl_event waiting_kernel; // the latest that may wait for another kernel or for the host
    struct C2clCapture *_Atomic capture;
    c2clStreamAttrValue access_policy;
    C2clScratch scratch[C2CL_SCRATCH_COUNT];
    cl_mem sum_copies; // modules/sums.c makes and guards it
};

// Resolves the default handles, opens the device, and checks its sticky error.
c2clError_t c2cl_find_stream(c2clStream_t handle, C2clStream **stream);
c2clError_t c2cl_find_legacy_stream(C2clDevice *device, C2clStream **stream);
void c2cl_reset_streams(C2clDevice *device);

// Orders the stream behind what CUDA makes it wait for, and locks it. On success, enqueue on
// `stream->queue` without blocking, then call c2cl_end. `timed` gives a queue that profiles.
c2clError_t c2cl_begin(C2clStream *stream, bool timed);
// Submits the commands and unlocks. Returns `error`, or else its own.
c2clError_t c2cl_end(C2clStream *stream, c2clError_t error);

// Makes what comes next in `stream` wait for what `other` has now.
c2clError_t c2cl_follow_stream(C2clStream *stream, C2clStream *other);

// These are for use between c2cl_begin and c2cl_end, or with the order_lock held.

// The `event` argument for the next command, which the stream owns. NULL if none is needed.
cl_event *c2cl_next_event(C2clStream *stream, bool needed);
// An event that completes with all commands so far. The caller releases it.
c2clError_t c2cl_tail_event(C2clStream *stream, cl_event *event);
c2clError_t c2cl_enqueue_barrier(C2clStream *stream, cl_event event);
// c2clErrorNotReady while the stream has work left.
c2clError_t c2cl_poll_stream(C2clStream *stream);

// c2clErrorNotReady until the event completes.
c2clError_t c2cl_poll_event(cl_event event);

// These wait, then print what kernels have logged. A failed command makes a sticky error.
c2clError_t c2cl_wait_for_event(C2clDevice *device, cl_event event);
c2clError_t c2cl_wait_for_stream(C2clStream *stream);
c2clError_t c2cl_wait_for_device(C2clDevice *device);
// Runs a command that blocks until it is done. It takes its turn, but holds no lock meanwhile.
typedef cl_int C2clBlockingCommand(cl_command_queue queue, const void *data);
c2clError_t c2cl_run_blocking(C2clStream *stream, C2clBlockingCommand *command, const void *data);
// These only wait: for one stream's own commands, and for those of all streams.
c2clError_t c2cl_finish_stream(C2clStream *stream);
c2clError_t c2cl_finish_streams(C2clDevice *device);

// Prints what kernels have logged, and does other work that has to wait for an idle moment. Call it
// with no lock held.
c2clError_t c2cl_after_wait(C2clDevice *device);
typedef struct {
    c2clError_t (*run)(C2clDevice *device);
} C2clWaitHook;

// Whether no stream has work left. This never waits.
bool c2cl_is_device_idle(C2clDevice *device);
// Whether a kernel is under way that may wait for work that the program has yet to submit.
bool c2cl_has_waiting_kernel(C2clDevice *device);

// Waits for the device's `early_upload`. The second ends all that counts on a single queue: call it
// before a new one can have commands.
c2clError_t c2cl_await_upload(C2clDevice *device);
c2clError_t c2cl_allow_other_queues(C2clDevice *device);

// Work for a stream whose `capture` is set becomes a node of a graph. By its type, `details` is a
// C2clCapturedLaunch, C2clCopy, C2clFill, c2clHostNodeParams, C2clCapturedAllocation,
// C2clCapturedStep, the event, the graph, or the pointer to free.
c2clError_t c2cl_capture(C2clStream *stream, c2clGraphNodeType type, const void *details);
typedef struct {
    c2clKernelNodeParams parameters;
    bool is_cooperative;
} C2clCapturedLaunch;
typedef struct {
    size_t size;
    void **pointer;
} C2clCapturedAllocation;
#define C2CL_STEP_NODE ((c2clGraphNodeType)-1) // to the program, it looks like a kernel
typedef struct {
    c2clError_t (*run)(c2clStream_t stream, const void *data);
    void *data;
    size_t size;
} C2clCapturedStep;
// Spoils the stream's capture, if it has one, because of `error`. Returns that.
c2clError_t c2cl_spoil_capture(C2clStream *stream, c2clError_t error);
// Fails if this is the legacy stream and one that it would wait for is capturing.
c2clError_t c2cl_check_implicit_capture(C2clStream *stream, bool spoils);

// Brings managed memory back from the card, and moves none there until the hold ends. NULL stands
// for all of it. Call the first with no lock held but a kernel's.
struct C2clAllocation;
void c2cl_begin_hold(const struct C2clAllocation *allocation);
void c2cl_end_hold(void);
typedef struct {
    void (*bring_home)(const struct C2clAllocation *allocation);
} C2clMigrationHook;

// Work for the host that takes its turn in a stream, on the stream's own thread. It is called
// exactly once, with the first error so far, even where it could not be enqueued. If it fails,
// its error becomes sticky.
typedef c2clError_t C2clHostStep(void *data, c2clError_t status);
// Call this between c2cl_begin and c2cl_end, during a hold on all managed memory, and with a pin on
// this copy of the runtime to hand over.
c2clError_t c2cl_enqueue_host_step(C2clStream *stream, C2clHostStep *run, void *data, C2clPin *pin);
// Or this, on its own.
c2clError_t c2cl_submit_host_step(C2clStream *stream, C2clHostStep *step, void *data);

#pragma GCC visibility pop

#endif
