// Collects the device's times of commands for `cuda2cl verify`, without waiting for them.
#ifndef CUDA2CL_RUNTIME_TIMING_H
#define CUDA2CL_RUNTIME_TIMING_H

#include "runtime/streams/stream.h"
#include "runtime/trace/trace_writer.h"

static inline bool c2cl_traces_times(void) { return c2cl_trace_mode() == C2CL_TRACE_TIMES; }

// Call these before and after enqueueing a kernel whose time is traced, between c2cl_begin and
// c2cl_end.
c2clError_t c2cl_prepare_timed_kernel(C2clStream *stream);
void c2cl_end_pause(const C2clDevice *device);
// Notes the command behind `event`, if times are traced.
void c2cl_time_command(cl_event event, C2clTimeKind kind, const char *mangled_name, size_t bytes);
// Writes the times of all commands that have finished.
void c2cl_flush_times(void);

#endif
