// Collects the device's times of commands for `cuda2cl verify`, without waiting for them.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/streams/timing.h"

#include <stdlib.h>
#include <string.h>

typedef struct Timed {
    struct Timed *next;
    cl_event event;
    C2clTimeKind kind;
    char *mangled_name; // a copy, since its library may be unloaded
    size_t bytes;
} Timed;

typedef struct {
    pthread_mutex_t lock;
    Timed *oldest, *newest;
    unsigned long noted;
} TimedCommands;
C2CL_PROCESS_WIDE(TimedCommands, commands)

bool c2cl_read_duration(cl_event event, uint64_t *nanoseconds) {
    cl_ulong start = 0, stop = 0;
    bool is_read = !C2CL_CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START,
                              sizeof start, &start, NULL) &&
                   !C2CL_CALL(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof stop,
                              &stop, NULL);
    *nanoseconds = stop - start;
    return is_read;
}

static void collect_finished(void) {
    while (commands()->oldest && c2cl_poll_event(commands()->oldest->event) != c2clErrorNotReady) {
        Timed *timed = commands()->oldest;
        uint64_t time;
        if (c2cl_read_duration(timed->event, &time))
            c2cl_trace_time(timed->kind, timed->mangled_name, timed->bytes, time);
        clReleaseEvent(timed->event);
        commands()->oldest = timed->next;
        free(timed->mangled_name);
        free(timed);
    }
}

void c2cl_time_command(cl_event event, C2clTimeKind kind, const char *mangled_name, size_t bytes) {
    if (!c2cl_traces_times())
        return;
    Timed *timed = malloc(sizeof *timed);
    if (!timed || C2CL_CALL(clRetainEvent, event)) {
        free(timed);
        return;
    }
    *timed = (Timed){NULL, event, kind, mangled_name ? strdup(mangled_name) : NULL, bytes};
    pthread_mutex_lock(&commands()->lock);
    *(commands()->oldest ? &commands()->newest->next : &commands()->oldest) = timed;
    commands()->newest = timed;
    if (++commands()->noted % 256 == 0)
        collect_finished();
    pthread_mutex_unlock(&commands()->lock);
}

void c2cl_flush_times(void) {
    pthread_mutex_lock(&commands()->lock);
    collect_finished();
    pthread_mutex_unlock(&commands()->lock);
    c2cl_trace_flush_times();
}
