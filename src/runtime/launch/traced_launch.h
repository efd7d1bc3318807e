// Records a launch and its buffers for `cuda2cl verify`.
#ifndef CUDA2CL_RUNTIME_TRACE_H
#define CUDA2CL_RUNTIME_TRACE_H

#include "runtime/modules/kernel.h"
#include "runtime/trace/trace_writer.h"

typedef c2clError_t Launcher(DeviceKernel *kernel, C2clStream *stream, const Launch *launch);

// Calls `run`, and waits for the device.
c2clError_t c2cl_run_traced(Launcher *run, DeviceKernel *kernel, C2clStream *stream,
                            const Launch *launch);

#endif
