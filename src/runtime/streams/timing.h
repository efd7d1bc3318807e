// Collects the device's times of commands for `cuda2cl verify`, without waiting for them.
#ifndef CUDA2CL_RUNTIME_TIMING_H
#define CUDA2CL_RUNTIME_TIMING_H

#include "runtime/streams/streams.h"
#include "runtime/trace/trace_writer.h"

#pragma GCC visibility push(hidden)

static inline bool c2cl_traces_times(void) { return c2cl_trace_mode() == C2CL_TRACE_TIMES; }

bool c2cl_read_duration(cl_event event, uint64_t *nanoseconds);
// Notes the command behind `event`, if times are traced.
void c2cl_time_command(cl_event event, C2clTimeKind kind, const char *mangled_name, size_t bytes);
// Writes the times of all commands that have finished.
void c2cl_flush_times(void);

#pragma GCC visibility pop

#endif
