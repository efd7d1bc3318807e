// Collects the device's times of commands for `cuda2cl verify`, without waiting for them.
#include "timing.h"

#include "stream.h"

#include <stdlib.h>

typedef struct Timed {
    struct Timed *next;
    cl_event event;
    C2clTimeKind kind;
    const char *mangled_name;
    size_t bytes;
} Timed;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Timed *oldest, **end = &oldest;
static unsigned long noted;

static void collect_finished(void) {
    while (oldest && c2cl_poll_event(oldest->event) != c2clErrorNotReady) {
        Timed *timed = oldest;
        cl_ulong start, stop;
        if (!C2CL_CALL(clGetEventProfilingInfo, timed->event, CL_PROFILING_COMMAND_START,
                       sizeof start, &start, NULL) &&
            !C2CL_CALL(clGetEventProfilingInfo, timed->event, CL_PROFILING_COMMAND_END, sizeof stop,
                       &stop, NULL))
            c2cl_trace_time(timed->kind, timed->mangled_name, timed->bytes, stop - start);
        clReleaseEvent(timed->event);
        oldest = timed->next;
        free(timed);
    }
    if (!oldest)
        end = &oldest;
}

void c2cl_time_command(cl_event event, C2clTimeKind kind, const char *mangled_name, size_t bytes) {
    if (!c2cl_traces_times())
        return;
    Timed *timed = malloc(sizeof *timed);
    if (!timed || C2CL_CALL(clRetainEvent, event)) {
        free(timed);
        return;
    }
    *timed = (Timed){NULL, event, kind, mangled_name, bytes};
    pthread_mutex_lock(&lock);
    *end = timed;
    end = &timed->next;
    if (++noted % 256 == 0)
        collect_finished();
    pthread_mutex_unlock(&lock);
}

void c2cl_flush_times(void) {
    pthread_mutex_lock(&lock);
    collect_finished();
    pthread_mutex_unlock(&lock);
    c2cl_trace_flush_times();
}
