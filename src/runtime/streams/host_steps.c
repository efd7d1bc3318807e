// Host code in stream order. The queue stops at a user event, which the stream's own thread
// completes once the commands before it have finished and the step has run. That thread runs the
// code of the copy of the runtime that submitted the step, so each copy has threads of its own, and
// ends them when it is unloaded.
#include "runtime/streams/streams.h"

#include <stdlib.h>
#include <time.h>

enum { POLLING_PAUSE = 50000 }; // in nanoseconds

typedef struct Step {
    struct Step *next;
    cl_event ready, done;
    C2clHostStep *run;
    void *data;
    C2clPin *pin;
} Step;

typedef struct Worker {
    struct Worker *next;
    C2clStream *stream;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    Step *first, **end;
    bool is_dismissed;
} Worker;

static Worker *_Atomic workers;

void c2cl_begin_hold(const struct C2clAllocation *allocation) {
    c2cl_process()->holds++;
    if (c2cl_process()->away_count)
        C2CL_WITH_HOOKS(C2clMigrationHook, hook, C2CL_MIGRATION_HOOK) {
            hook->bring_home(allocation);
        }
}

void c2cl_end_hold(void) { c2cl_process()->holds--; }

static void free_step(Step *step) {
    c2cl_end_hold();
    c2cl_unpin_library(step->pin);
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
    while (!worker->first && !worker->is_dismissed)
        pthread_cond_wait(&worker->has_work, &worker->lock);
    Step *step = worker->first;
    worker->first = step ? step->next : NULL;
    if (!worker->first)
        worker->end = &worker->first;
    pthread_mutex_unlock(&worker->lock);
    return step;
}

static c2clError_t wait_until_ready(const C2clDevice *device, cl_event ready) {
    if (!device->quirks.waits_under_lock)
        return C2CL_CALL(clWaitForEvents, 1, &ready);
    c2clError_t state;
    while ((state = c2cl_poll_event(ready)) == c2clErrorNotReady)
        nanosleep(&(struct timespec){.tv_nsec = POLLING_PAUSE}, NULL);
    return state;
}

static void *work(void *data) {
    Worker *worker = data;
    c2cl_thread()->is_in_host_step = true;
    for (Step *step; (step = next_step(worker));) {
        if (wait_until_ready(worker->stream->device, step->ready))
            c2cl_poison(worker->stream->device, c2clErrorLaunchFailure);
        c2clError_t error = step->run(step->data, worker->stream->device->sticky_error);
        if (error)
            c2cl_poison(worker->stream->device, error);
        free_step(step);
    }
    return NULL;
}

// Call this under the order lock of the stream's device.
static c2clError_t find_worker(C2clStream *stream, Worker **found) {
    for (*found = workers; *found; *found = (*found)->next)
        if ((*found)->stream == stream)
            return c2clSuccess;
    Worker *worker = *found = calloc(1, sizeof *worker);
    if (!worker)
        return c2clErrorMemoryAllocation;
    worker->stream = stream;
    worker->end = &worker->first;
    if (pthread_create(&worker->thread, NULL, work, worker)) {
        free(worker);
        return c2clErrorOperatingSystem;
    }
    worker->next = workers;
    while (!atomic_compare_exchange_weak(&workers, &worker->next, worker))
        continue;
    return c2clSuccess;
}

// They are idle, or their pins would have kept the library loaded.
__attribute__((destructor(102))) static void dismiss_workers(void) {
    if (c2cl_process()->is_exiting || c2cl_process()->is_forked)
        return;
    for (Worker *worker; (worker = workers); free(worker)) {
        workers = worker->next;
        pthread_mutex_lock(&worker->lock);
        worker->is_dismissed = true;
        pthread_cond_signal(&worker->has_work);
        pthread_mutex_unlock(&worker->lock);
        pthread_join(worker->thread, NULL);
    }
}

static c2clError_t hold_queue(C2clStream *stream, Step *step, Worker **worker) {
    C2CL_TRY(find_worker(stream, worker));
    C2CL_TRY(c2cl_tail_event(stream, &step->ready));
    cl_int status;
    step->done = clCreateUserEvent(stream->device->context, &status);
    C2CL_TRY(c2cl_check(status, "clCreateUserEvent"));
    return c2cl_enqueue_barrier(stream, step->done);
}

static c2clError_t run_at_once(C2clStream *stream, C2clHostStep *run, void *data) {
    if (C2CL_CALL(clFinish, stream->queue))
        c2cl_poison(stream->device, c2clErrorLaunchFailure);
    c2cl_thread()->is_in_host_step = true;
    c2clError_t error = run(data, stream->device->sticky_error);
    c2cl_thread()->is_in_host_step = false;
    return error ? c2cl_poison(stream->device, error) : c2clSuccess;
}

c2clError_t c2cl_enqueue_host_step(C2clStream *stream, C2clHostStep *run, void *data,
                                   C2clPin *pin) {
    Step *step = stream->device->quirks.is_single_threaded ? NULL : malloc(sizeof *step);
    if (!step) {
        c2cl_unpin_library(pin);
        if (stream->device->quirks.is_single_threaded)
            return run_at_once(stream, run, data);
        run(data, c2clErrorMemoryAllocation);
        return c2clErrorMemoryAllocation;
    }
    *step = (Step){.run = run, .data = data, .pin = pin};
    c2cl_process()->holds++; // the caller's hold lasts on until the step has run
    Worker *worker;
    c2clError_t error = hold_queue(stream, step, &worker);
    if (error) {
        free_step(step);
        run(data, error);
        return error;
    }
    pthread_mutex_lock(&worker->lock);
    *worker->end = step;
    worker->end = &step->next;
    pthread_cond_signal(&worker->has_work);
    pthread_mutex_unlock(&worker->lock);
    return c2clSuccess;
}

c2clError_t c2cl_submit_host_step(C2clStream *stream, C2clHostStep *step, void *data) {
    C2clPin *pin = c2cl_pin_library(&c2cl_library);
    c2cl_begin_hold(NULL);
    c2clError_t error = c2cl_begin(stream, false);
    if (error) {
        c2cl_unpin_library(pin);
        step(data, error);
    } else {
        error = c2cl_end(stream, c2cl_enqueue_host_step(stream, step, data, pin));
    }
    c2cl_end_hold();
    return error;
}

typedef struct {
    c2clHostFn_t function;
    c2clStreamCallback_t callback;
    c2clStream_t handle;
    void *data;
    C2clPin *pin; // of the function
} Call;

// After an error CUDA skips a host function, but tells a callback.
static c2clError_t run_call(void *data, c2clError_t status) {
    Call *call = data;
    if (call->callback && c2cl_thread()->is_in_host_step)
        call->callback(call->handle, status, call->data);
    else if (call->function && !status)
        call->function(call->data);
    c2cl_unpin_library(call->pin);
    free(call);
    return c2clSuccess;
}

static c2clError_t submit_call(C2clStream *stream, Call call) {
    Call *copy = malloc(sizeof *copy);
    if (!copy)
        return c2clErrorMemoryAllocation;
    *copy = call;
    copy->pin = c2cl_pin_library(call.function ? (void *)call.function : (void *)call.callback);
    return c2cl_submit_host_step(stream, run_call, copy);
}

c2clError_t c2clLaunchHostFunc(c2clStream_t stream, c2clHostFn_t function, void *data) {
    C2CL_EXPECT(function);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (stream->capture)
        return c2cl_record(
            c2cl_capture(stream, c2clGraphNodeTypeHost, &(c2clHostNodeParams){function, data}));
    return c2cl_record(submit_call(stream, (Call){.function = function, .data = data}));
}

c2clError_t c2clStreamAddCallback(c2clStream_t stream, c2clStreamCallback_t callback, void *data,
                                  unsigned flags) {
    C2clStream *found;
    C2CL_EXPECT(callback && !flags);
    C2CL_REQUIRE(c2cl_find_stream(stream, &found));
    return c2cl_record(submit_call(found, (Call){NULL, callback, stream, data, NULL}));
}

C2CL_PER_THREAD(c2clLaunchHostFunc, c2clStream_t, c2clHostFn_t, void *)
C2CL_PER_THREAD(c2clStreamAddCallback, c2clStream_t, c2clStreamCallback_t, void *, unsigned)
