// The order of commands in and between streams, and waiting for them.
//
// A stream is an in-order queue. The legacy default stream and the blocking streams wait for each
// other; each counts its commands, so a barrier is enqueued only where the other side has moved.
#include "runtime/streams/timing.h"

// After this many commands without a timed one, a stream goes back to its plain queue.
enum { TIMED_QUEUE_PATIENCE = 1000 };
// Where events are slow, only so many commands get one after another has been asked for.
enum { EVENT_PATIENCE = 8, MARKER_NANOSECONDS = 50000 };

static bool is_blocking(const C2clStream *stream) {
    return !(stream->flags & c2clStreamNonBlocking);
}

static bool is_idle(const C2clStream *stream) {
    return stream->finished == stream->submitted && !stream->is_exported;
}

cl_event *c2cl_next_event(C2clStream *stream, bool needed) {
    if (stream->last)
        clReleaseEvent(stream->last);
    stream->last = NULL;
    bool may_be_asked = stream->events_left > 0 || !stream->device->quirks.has_slow_events;
    stream->events_left -= stream->events_left > 0;
    return needed || may_be_asked ? &stream->last : NULL;
}

static c2clError_t mark(C2clStream *stream) {
    C2CL_TRY(C2CL_CALL(clEnqueueMarkerWithWaitList, stream->queue, 0, NULL,
                       c2cl_next_event(stream, true)));
    return C2CL_CALL(clFlush, stream->queue);
}

c2clError_t c2cl_tail_event(C2clStream *stream, cl_event *event) {
    if (!stream->last || stream->is_exported)
        C2CL_TRY(mark(stream));
    C2CL_TRY(C2CL_CALL(clRetainEvent, stream->last));
    *event = stream->last;
    return c2clSuccess;
}

c2clError_t c2cl_enqueue_barrier(C2clStream *stream, cl_event event) {
    return C2CL_CALL(clEnqueueBarrierWithWaitList, stream->queue, 1, &event,
                     c2cl_next_event(stream, false));
}

// Makes `stream` wait for the commands of `other` beyond the first `*seen`.
static c2clError_t follow(C2clStream *stream, C2clStream *other, uint64_t *seen) {
    if (is_idle(other) || (*seen == other->submitted && !other->is_exported))
        return c2clSuccess;
    cl_event tail;
    other->events_left = other == other->device->legacy_stream ? 0 : EVENT_PATIENCE;
    C2CL_TRY(c2cl_tail_event(other, &tail));
    c2clError_t error = c2cl_enqueue_barrier(stream, tail);
    clReleaseEvent(tail);
    if (!error)
        *seen = other->submitted;
    return error;
}

c2clError_t c2cl_capture(C2clStream *stream, c2clGraphNodeType type, const void *details) {
    c2clError_t error = c2clErrorStreamCaptureInvalidated;
    C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) {
        error = hooks->add(stream, type, details);
    }
    return error;
}

c2clError_t c2cl_spoil_capture(C2clStream *stream, c2clError_t error) {
    if (stream->capture)
        C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) { hooks->spoil(stream); }
    return error;
}

static C2clStream *first_stream(C2clDevice *device) {
    pthread_mutex_lock(&device->order_lock);
    C2clStream *stream = device->streams;
    pthread_mutex_unlock(&device->order_lock);
    return stream;
}

c2clError_t c2cl_check_implicit_capture(C2clStream *stream, bool spoils) {
    c2clError_t error = c2clSuccess;
    if (!c2cl_process()->capture_count || stream != stream->device->legacy_stream)
        return error;
    for (C2clStream *other = first_stream(stream->device); other; other = other->next) {
        if (!is_blocking(other) || !other->capture)
            continue;
        error = c2clErrorStreamCaptureImplicit;
        if (spoils)
            c2cl_spoil_capture(other, error);
    }
    return error;
}

static c2clError_t order_behind_others(C2clStream *stream) {
    C2clStream *legacy = stream->device->legacy_stream;
    if (stream != legacy)
        return is_blocking(stream) ? follow(stream, legacy, &stream->legacy_seen) : c2clSuccess;
    for (C2clStream *other = stream->device->streams; other; other = other->next)
        if (other != legacy && is_blocking(other))
            C2CL_TRY(follow(legacy, other, &other->seen_by_legacy));
    return c2clSuccess;
}

static c2clError_t choose_queue(C2clStream *stream, bool timed) {
    if (timed || stream->is_exported)
        stream->untimed_commands = 0;
    else if (stream->untimed_commands < TIMED_QUEUE_PATIENCE)
        stream->untimed_commands++;
    timed |= stream->queue && stream->queue == stream->timed_queue &&
             stream->untimed_commands < TIMED_QUEUE_PATIENCE;

    cl_command_queue *queue = timed ? &stream->timed_queue : &stream->plain_queue;
    if (!*queue) {
        cl_int status;
        *queue = clCreateCommandQueue(stream->device->context, stream->device->id,
                                      timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
        C2CL_TRY(c2cl_check(status, "clCreateCommandQueue"));
    }
    if (*queue != stream->queue && !is_idle(stream)) {
        cl_event tail;
        C2CL_TRY(c2cl_tail_event(stream, &tail));
        c2clError_t error = C2CL_CALL(clEnqueueBarrierWithWaitList, *queue, 1, &tail, NULL);
        clReleaseEvent(tail);
        C2CL_TRY(error);
    }
    stream->queue = *queue;
    return c2clSuccess;
}

c2clError_t c2cl_begin(C2clStream *stream, bool timed) {
    if (stream->capture)
        return c2cl_spoil_capture(stream, c2clErrorStreamCaptureUnsupported);
    C2CL_TRY(c2cl_check_implicit_capture(stream, true));
    pthread_mutex_lock(&stream->device->order_lock);
    c2clError_t error = choose_queue(stream, timed || c2cl_traces_times());
    if (!error)
        error = order_behind_others(stream);
    if (error)
        pthread_mutex_unlock(&stream->device->order_lock);
    return error;
}

c2clError_t c2cl_end(C2clStream *stream, c2clError_t error) {
    stream->submitted++;
    // The standard asks for a flush where another queue may wait for the command's event.
    bool needs_flush = stream->last || !stream->device->quirks.starts_at_once;
    c2clError_t flush_error = needs_flush ? C2CL_CALL(clFlush, stream->queue) : c2clSuccess;
    pthread_mutex_unlock(&stream->device->order_lock);
    // The commands may or may not run, so nothing that follows them can be trusted.
    if (flush_error)
        flush_error = c2cl_poison(stream->device, c2clErrorLaunchFailure);
    return error ? error : flush_error;
}

c2clError_t c2cl_follow_stream(C2clStream *stream, C2clStream *other) {
    if (other->device != stream->device)
        return c2cl_finish_stream(other);
    C2CL_TRY(c2cl_begin(stream, false));
    return c2cl_end(stream, follow(stream, other, &(uint64_t){0}));
}

c2clError_t c2cl_poll_event(cl_event event) {
    cl_int state;
    C2CL_TRY(C2CL_CALL(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state,
                       &state, NULL));
    if (state < 0)
        return c2clErrorLaunchFailure;
    return state == CL_COMPLETE ? c2clSuccess : c2clErrorNotReady;
}

c2clError_t c2cl_poll_stream(C2clStream *stream) {
    if (stream->finished == stream->submitted)
        return c2clSuccess;
    stream->events_left = EVENT_PATIENCE;
    if (!stream->last) {
        C2CL_TRY(mark(stream));
        // The work may be done, and only this marker on its way.
        for (uint64_t start = c2cl_now(); c2cl_poll_event(stream->last) == c2clErrorNotReady &&
                                          c2cl_now() - start < MARKER_NANOSECONDS;)
            continue;
    }
    C2CL_TRY(c2cl_poll_event(stream->last));
    stream->finished = stream->submitted;
    return c2clSuccess;
}

static c2clError_t fail_wait(C2clDevice *device, cl_int status, const char *call) {
    c2cl_check(status, call);
    return c2cl_poison(device, c2cl_error_of_failed_wait(device, status));
}

static void note_finished(C2clStream *stream, uint64_t count) {
    pthread_mutex_lock(&stream->device->order_lock);
    if (stream->finished < count)
        stream->finished = count;
    pthread_mutex_unlock(&stream->device->order_lock);
}

c2clError_t c2cl_finish_stream(C2clStream *stream) {
    pthread_mutex_t *lock = &stream->device->order_lock;
    pthread_mutex_lock(lock);
    bool was_idle = is_idle(stream);
    uint64_t submitted = stream->submitted;
    cl_command_queue queue = stream->queue;
    // An event is better: clFinish may also wait for what other threads go on to enqueue.
    cl_event last = stream->last;
    if (was_idle || stream->is_exported || (last && clRetainEvent(last)))
        last = NULL;
    pthread_mutex_unlock(lock);
    if (was_idle)
        return c2clSuccess;

    cl_int status = last ? clWaitForEvents(1, &last) : clFinish(queue);
    if (last)
        clReleaseEvent(last);
    if (status) {
        clFinish(queue); // the caller is about to reuse memory that commands may still touch
        return fail_wait(stream->device, status, "waiting for a stream");
    }
    note_finished(stream, submitted);
    return c2clSuccess;
}

static c2clError_t finish_streams(C2clDevice *device, bool only_blocking) {
    if (c2cl_process()->is_forked)
        return c2clErrorInitializationError;
    c2clError_t first_error = c2clSuccess;
    for (C2clStream *stream = first_stream(device); stream; stream = stream->next) {
        if (only_blocking && !is_blocking(stream))
            continue;
        c2clError_t error = c2cl_finish_stream(stream);
        if (!first_error)
            first_error = error;
    }
    return first_error;
}

c2clError_t c2cl_finish_streams(C2clDevice *device) { return finish_streams(device, false); }

// Freeing what a library left calls the loader, so that hook cannot be borrowed from another copy.
static c2clError_t check_loops(C2clDevice *device, cl_mem overrun) {
    cl_uint word = 0;
    C2CL_TRY(C2CL_CALL(clEnqueueReadBuffer, device->service_queue, overrun, CL_TRUE, 0, sizeof word,
                       &word, 0, NULL, NULL));
    if (!word)
        return c2clSuccess;
    c2cl_warn("%s %s cannot run more than 65,535 rounds of loops in a thread, and has cut a kernel "
              "short; use a later release of it",
              device->listed->platform_name, device->listed->driver_version);
    C2CL_TRY(C2CL_CALL(clEnqueueWriteBuffer, device->service_queue, overrun, CL_TRUE, 0,
                       sizeof word, &(cl_uint){0}, 0, NULL, NULL));
    return c2cl_poison(device, c2clErrorLaunchFailure);
}

c2clError_t c2cl_after_wait(C2clDevice *device) {
    c2clError_t error = c2clSuccess;
    if (device->loop_overrun)
        C2CL_TRY(check_loops(device, device->loop_overrun));
    if (device->may_have_log)
        C2CL_WITH_HOOKS(C2clWaitHook, log, C2CL_LOG_HOOK) { error = log->run(device); }
    c2cl_close_unpinned();
    const C2clWaitHook *sweep =
        c2cl_process()->has_unloaded ? c2cl_own_hooks(C2CL_SWEEP_HOOK) : NULL;
    return sweep && !error ? sweep->run(device) : error;
}

static c2clError_t after_wait(C2clDevice *device) {
    C2CL_TRY(c2cl_after_wait(device));
    return device->sticky_error;
}

c2clError_t c2cl_run_blocking(C2clStream *stream, C2clBlockingCommand *command, const void *data) {
    C2CL_TRY(c2cl_begin(stream, false));
    cl_command_queue queue = stream->queue;
    uint64_t count = ++stream->submitted;
    pthread_mutex_unlock(&stream->device->order_lock);
    cl_int status = command(queue, data);
    if (status) {
        clFinish(queue);
        return fail_wait(stream->device, status, "a blocking command");
    }
    note_finished(stream, count);
    return after_wait(stream->device);
}

c2clError_t c2cl_wait_for_event(C2clDevice *device, cl_event event) {
    cl_int status = clWaitForEvents(1, &event);
    return status ? fail_wait(device, status, "waiting for an event") : after_wait(device);
}

c2clError_t c2cl_wait_for_stream(C2clStream *stream) {
    C2clDevice *device = stream->device;
    if (stream->capture)
        return c2cl_spoil_capture(stream, c2clErrorStreamCaptureUnsupported);
    C2CL_TRY(c2cl_check_implicit_capture(stream, true));
    C2CL_TRY(stream == device->legacy_stream ? finish_streams(device, true)
                                             : c2cl_finish_stream(stream));
    return after_wait(device);
}

c2clError_t c2cl_wait_for_device(C2clDevice *device) {
    C2CL_TRY(c2cl_finish_streams(device));
    return after_wait(device);
}
