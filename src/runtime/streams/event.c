// Events. A record is a marker in the stream's queue, with times only if the event wants them.
#include "runtime/streams/streams.h"

#include <stdlib.h>

// The host's time of a record, for a device without a clock. The event and a host step share it.
typedef struct {
    _Atomic uint64_t time;
    atomic_int holders;
} Stamp;

static void drop_stamp(Stamp *stamp) {
    if (stamp && --stamp->holders == 0)
        free(stamp);
}

static c2clError_t set_stamp(void *stamp, c2clError_t status) {
    ((Stamp *)stamp)->time = status ? 0 : c2cl_now();
    drop_stamp(stamp);
    return c2clSuccess;
}

struct c2clEvent_st {
    C2clDevice *device;
    unsigned flags;
    pthread_mutex_t lock;
    cl_event marker;            // of the latest record, or NULL
    C2clCapturePoint *captured; // in place of a marker, after a record in a capturing stream
    Stamp *stamp;               // beside the marker, or NULL
};

c2clError_t c2clEventCreateWithFlags(c2clEvent_t *event, unsigned flags) {
    C2clDevice *device;
    C2CL_EXPECT(event && !(flags & ~(c2clEventBlockingSync | c2clEventDisableTiming)));
    C2CL_REQUIRE(c2cl_current_device(&device));
    c2clEvent_t made = malloc(sizeof *made);
    if (!made)
        return c2cl_record(c2clErrorMemoryAllocation);
    *made = (struct c2clEvent_st){device, flags, PTHREAD_MUTEX_INITIALIZER, NULL, NULL, NULL};
    *event = made;
    return c2clSuccess;
}

c2clError_t c2clEventCreate(c2clEvent_t *event) {
    return c2clEventCreateWithFlags(event, c2clEventDefault);
}

static void replace_record(c2clEvent_t event, cl_event marker, Stamp *stamp,
                           C2clCapturePoint *captured) {
    pthread_mutex_lock(&event->lock);
    if (event->marker)
        clReleaseEvent(event->marker);
    free(event->captured);
    drop_stamp(event->stamp);
    event->marker = marker;
    event->stamp = stamp;
    if (stamp)
        stamp->holders++;
    event->captured = captured;
    pthread_mutex_unlock(&event->lock);
}

c2clError_t c2clEventDestroy(c2clEvent_t event) {
    if (!event)
        return c2cl_record(c2clErrorInvalidResourceHandle);
    if (c2cl_process()->is_forked)
        return c2cl_record(c2clErrorInitializationError);
    replace_record(event, NULL, NULL, NULL);
    pthread_mutex_destroy(&event->lock);
    free(event);
    return c2clSuccess;
}

static c2clError_t add_marker(c2clEvent_t event, C2clStream *stream, Stamp *stamp) {
    cl_event marker = NULL;
    C2CL_TRY(c2cl_begin(stream, !(event->flags & c2clEventDisableTiming)));
    c2cl_next_event(stream, false); // forgets the last command, so that the tail is a new marker
    c2clError_t error = c2cl_end(stream, c2cl_tail_event(stream, &marker));
    if (marker)
        replace_record(event, marker, stamp, NULL);
    return error;
}

static c2clError_t record(c2clEvent_t event, C2clStream *stream) {
    if (stream->device->has_clock || event->flags & c2clEventDisableTiming)
        return add_marker(event, stream, NULL);
    Stamp *stamp = calloc(1, sizeof *stamp);
    if (!stamp)
        return c2clErrorMemoryAllocation;
    stamp->holders = 2;
    c2clError_t error = c2cl_submit_host_step(stream, set_stamp, stamp);
    if (!error)
        error = add_marker(event, stream, stamp);
    drop_stamp(stamp);
    return error;
}

c2clError_t c2clEventRecordWithFlags(c2clEvent_t event, c2clStream_t stream, unsigned flags) {
    C2CL_EXPECT(flags <= c2clEventRecordExternal);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (!event || event->device != stream->device)
        return c2cl_record(c2clErrorInvalidResourceHandle);
    if (stream->device->has_head_start)
        c2cl_wait_for_head_start(stream->device);
    if (!stream->capture)
        return c2cl_record(record(event, stream));
    if (flags)
        return c2cl_record(c2cl_capture(stream, c2clGraphNodeTypeEventRecord, event));
    C2clCapturePoint *point = NULL;
    c2clError_t error = c2clErrorStreamCaptureInvalidated;
    C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) {
        error = hooks->get_point(stream, &point);
    }
    if (!error)
        replace_record(event, NULL, NULL, point);
    return c2cl_record(error);
}

c2clError_t c2clEventRecord(c2clEvent_t event, c2clStream_t stream) {
    return c2clEventRecordWithFlags(event, stream, c2clEventRecordDefault);
}

// The latest record, which the caller drops; NULL if there has been none.
static c2clError_t hold_marker(c2clEvent_t event, cl_event *marker) {
    *marker = NULL;
    if (!event)
        return c2clErrorInvalidResourceHandle;
    pthread_mutex_lock(&event->lock);
    c2clError_t error = event->captured ? c2clErrorCapturedEvent : event->device->sticky_error;
    if (event->captured)
        C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) {
            hooks->spoil_at(event->captured);
        }
    if (!error && event->marker && !(error = C2CL_CALL(clRetainEvent, event->marker)))
        *marker = event->marker;
    pthread_mutex_unlock(&event->lock);
    return error;
}

static c2clError_t drop_marker(cl_event marker, c2clError_t error) {
    if (marker)
        clReleaseEvent(marker);
    return error;
}

static c2clError_t hold_marker_to_wait(c2clEvent_t event, cl_event *marker) {
    C2CL_TRY(hold_marker(event, marker));
    c2clError_t error = c2cl_check_unsafe_call();
    return error ? drop_marker(*marker, error) : c2clSuccess;
}

c2clError_t c2clEventQuery(c2clEvent_t event) {
    cl_event marker;
    C2CL_REQUIRE(hold_marker_to_wait(event, &marker));
    if (!marker)
        return c2clSuccess;
    C2CL_REQUIRE(drop_marker(marker, c2cl_poll_event(marker)));
    return c2cl_record(c2cl_after_wait(event->device));
}

c2clError_t c2clEventSynchronize(c2clEvent_t event) {
    cl_event marker;
    C2CL_REQUIRE(hold_marker_to_wait(event, &marker));
    if (!marker)
        return c2clSuccess;
    return c2cl_record(drop_marker(marker, c2cl_wait_for_event(event->device, marker)));
}

static c2clError_t time_of(c2clEvent_t event, cl_ulong *nanoseconds) {
    cl_event marker;
    C2CL_TRY(hold_marker(event, &marker));
    if (!marker || event->flags & c2clEventDisableTiming)
        return drop_marker(marker, c2clErrorInvalidResourceHandle);
    c2clError_t error = c2cl_poll_event(marker);
    if (!error)
        error = C2CL_CALL(clGetEventProfilingInfo, marker, CL_PROFILING_COMMAND_END,
                          sizeof *nanoseconds, nanoseconds, NULL);
    pthread_mutex_lock(&event->lock);
    if (event->stamp)
        *nanoseconds = event->stamp->time;
    pthread_mutex_unlock(&event->lock);
    return drop_marker(marker, error);
}

c2clError_t c2clEventElapsedTime(float *milliseconds, c2clEvent_t start, c2clEvent_t end) {
    cl_ulong from, to;
    C2CL_EXPECT(milliseconds);
    C2CL_REQUIRE(time_of(start, &from));
    C2CL_REQUIRE(time_of(end, &to));
    if (start->device != end->device)
        return c2cl_record(c2clErrorInvalidResourceHandle);
    *milliseconds = (float)((double)(cl_long)(to - from) / 1e6);
    return c2clSuccess;
}

// A queue can wait only for events of its own context.
static c2clError_t wait_for_other_device(void *marker, c2clError_t status) {
    return drop_marker(marker,
                       status ? status : C2CL_CALL(clWaitForEvents, 1, (cl_event *)&marker));
}

static c2clError_t wait_in_stream(C2clStream *stream, c2clEvent_t event) {
    cl_event marker;
    C2CL_TRY(hold_marker(event, &marker));
    if (!marker)
        return c2clSuccess;
    if (stream->capture)
        return drop_marker(marker, c2cl_spoil_capture(stream, c2clErrorStreamCaptureIsolation));
    if (event->device != stream->device)
        return c2cl_submit_host_step(stream, wait_for_other_device, marker);
    c2clError_t error = c2cl_begin(stream, false);
    if (!error)
        error = c2cl_end(stream, c2cl_enqueue_barrier(stream, marker));
    return drop_marker(marker, error);
}

c2clError_t c2clStreamWaitEvent(c2clStream_t stream, c2clEvent_t event, unsigned flags) {
    C2CL_EXPECT(flags <= c2clEventWaitExternal);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (!event)
        return c2cl_record(c2clErrorInvalidResourceHandle);
    if (flags && stream->capture)
        return c2cl_record(c2cl_capture(stream, c2clGraphNodeTypeWaitEvent, event));
    pthread_mutex_lock(&event->lock);
    bool is_captured = event->captured;
    c2clError_t error = c2clErrorCapturedEvent;
    if (is_captured)
        C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) {
            error = hooks->join(stream, event->captured);
        }
    pthread_mutex_unlock(&event->lock);
    return c2cl_record(is_captured ? error : wait_in_stream(stream, event));
}

C2CL_PER_THREAD(c2clEventRecordWithFlags, c2clEvent_t, c2clStream_t, unsigned)
C2CL_PER_THREAD(c2clEventRecord, c2clEvent_t, c2clStream_t)
C2CL_PER_THREAD(c2clStreamWaitEvent, c2clStream_t, c2clEvent_t, unsigned)
