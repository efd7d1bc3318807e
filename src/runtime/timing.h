// Collects the device's times of commands for `cuda2cl verify`, without waiting for them.
#ifndef CUDA2CL_RUNTIME_TIMING_H
#define CUDA2CL_RUNTIME_TIMING_H

#include "status.h"
#include "trace_writer.h"

static inline bool c2cl_traces_times(void) { return c2cl_trace_mode() == C2CL_TRACE_TIMES; }

// Notes the command behind `event`, if times are traced.
void c2cl_time_command(cl_event event, C2clTimeKind kind, const char *mangled_name, size_t bytes);
// Writes the times of all commands that have finished.
void c2cl_flush_times(void);

#endif
