// Host code in stream order. The queue stops at a user event, which the stream's own thread
// completes once the commands before it have finished and the step has run.
#include "runtime/graphs/capture.h"

#include <stdlib.h>

typedef struct Step {
    struct Step *next;
    cl_event ready, done;
    C2clHostStep *run;
    void *data;
} Step;

typedef struct C2clWorker {
    C2clDevice *device;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    Step *first, **end;
} Worker;

static _Thread_local bool is_worker;

bool c2cl_is_in_host_step(void) { return is_worker; }

static void free_step(Step *step) {
    if (step->ready)
        clReleaseEvent(step->ready);
    if (step->done) {
        // If this fails the queue stands still for ever, which is worth a second try.
        if (C2CL_CALL(clSetUserEventStatus, step->done, CL_COMPLETE))
            clSetUserEventStatus(step->done, CL_COMPLETE);
        clReleaseEvent(step->done);
    }
    free(step);
}

static Step *next_step(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    while (!worker->first)
        pthread_cond_wait(&worker->has_work, &worker->lock);
    Step *step = worker->first;
    worker->first = step->next;
    if (!worker->first)
        worker->end = &worker->first;
    pthread_mutex_unlock(&worker->lock);
    return step;
}

static void *work(void *data) {
    Worker *worker = data;
    is_worker = true;
    for (Step *step; (step = next_step(worker));) {
        if (C2CL_CALL(clWaitForEvents, 1, &step->ready))
            c2cl_poison(worker->device, c2clErrorLaunchFailure);
        c2clError_t error = step->run(step->data, worker->device->sticky_error);
        if (error)
            c2cl_poison(worker->device, error);
        free_step(step);
    }
    return NULL;
}

static c2clError_t start_worker(C2clStream *stream) {
    Worker *worker = malloc(sizeof *worker);
    if (!worker)
        return c2clErrorMemoryAllocation;
    *worker = (Worker){stream->device, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL,
                       &worker->first};
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, worker)) {
        free(worker);
        return c2clErrorOperatingSystem;
    }
    pthread_detach(thread);
    stream->worker = worker;
    return c2clSuccess;
}

static c2clError_t hold_queue(C2clStream *stream, Step *step) {
    if (!stream->worker)
        C2CL_TRY(start_worker(stream));
    C2CL_TRY(c2cl_tail_event(stream, &step->ready));
    cl_int status;
    step->done = clCreateUserEvent(stream->device->context, &status);
    C2CL_TRY(c2cl_check(status, "clCreateUserEvent"));
    return c2cl_enqueue_barrier(stream, step->done);
}

// Oclgrind runs commands on whichever thread waits for them, and crashes if two do.
static c2clError_t run_at_once(C2clStream *stream, C2clHostStep *run, void *data) {
    if (C2CL_CALL(clFinish, stream->queue))
        c2cl_poison(stream->device, c2clErrorLaunchFailure);
    is_worker = true;
    c2clError_t error = run(data, stream->device->sticky_error);
    is_worker = false;
    return error ? c2cl_poison(stream->device, error) : c2clSuccess;
}

c2clError_t c2cl_enqueue_host_step(C2clStream *stream, C2clHostStep *run, void *data) {
    if (stream->device->listed->is_oclgrind)
        return run_at_once(stream, run, data);
    Step *step = malloc(sizeof *step);
    c2clError_t error = c2clErrorMemoryAllocation;
    if (step) {
        *step = (Step){.run = run, .data = data};
        error = hold_queue(stream, step);
    }
    if (error) {
        if (step)
            free_step(step);
        run(data, error);
        return error;
    }
    Worker *worker = stream->worker;
    pthread_mutex_lock(&worker->lock);
    *worker->end = step;
    worker->end = &step->next;
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->lock);
    return c2clSuccess;
}

c2clError_t c2cl_submit_host_step(C2clStream *stream, C2clHostStep *step, void *data) {
    c2clError_t error = c2cl_begin(stream, false);
    if (error) {
        step(data, error);
        return error;
    }
    return c2cl_end(stream, c2cl_enqueue_host_step(stream, step, data));
}

typedef struct {
    c2clHostFn_t function;
    c2clStreamCallback_t callback;
    c2clStream_t handle;
    void *data;
} Call;

// After an error CUDA skips a host function, but tells a callback.
static c2clError_t run_call(void *data, c2clError_t status) {
    Call *call = data;
    if (call->callback && is_worker)
        call->callback(call->handle, status, call->data);
    else if (call->function && !status)
        call->function(call->data);
    free(call);
    return c2clSuccess;
}

static c2clError_t submit_call(C2clStream *stream, Call call) {
    Call *copy = malloc(sizeof *copy);
    if (!copy)
        return c2clErrorMemoryAllocation;
    *copy = call;
    return c2cl_submit_host_step(stream, run_call, copy);
}

c2clError_t c2clLaunchHostFunc(c2clStream_t stream, c2clHostFn_t function, void *data) {
    C2CL_EXPECT(function);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (stream->capture)
        return c2cl_record(
            c2cl_capture(stream, (C2clWork){c2clGraphNodeTypeHost, .call = {function, data}}));
    return c2cl_record(submit_call(stream, (Call){.function = function, .data = data}));
}

c2clError_t c2clStreamAddCallback(c2clStream_t stream, c2clStreamCallback_t callback, void *data,
                                  unsigned flags) {
    C2clStream *found;
    C2CL_EXPECT(callback && !flags);
    C2CL_REQUIRE(c2cl_find_stream(stream, &found));
    return c2cl_record(submit_call(found, (Call){NULL, callback, stream, data}));
}
