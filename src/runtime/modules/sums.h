// Atomic additions of reals, on a device that has no instruction for them.
#ifndef CUDA2CL_RUNTIME_SUMS_H
#define CUDA2CL_RUNTIME_SUMS_H

#include "runtime/modules/variants.h"

#pragma GCC visibility push(hidden)

enum { SUM_COPY_SIZE = 4096 };

// Sets `merges_sums` and `spreads_sums`. Call it under the kernel's lock, with its `places` found.
void c2cl_plan_sums(const DeviceKernel *kernel, const Launch *launch, Shape *shape);

// The rest is for a launch that spreads its sums. The first comes before its arguments are set.
c2clError_t c2cl_prepare_copies(C2clStream *stream);
// What the kernel gets in the place of a parameter.
C2clPlace c2cl_place_in_copies(const DeviceKernel *kernel, const C2clStream *stream, int index);
// Call this just after the kernel is enqueued, and before c2cl_end.
c2clError_t c2cl_gather_sums(const DeviceKernel *kernel, C2clStream *stream);

#pragma GCC visibility pop

#endif
