// What a kernel's latest launches came to, so that one like them can go straight to the driver.
// Call all of this under the kernel's lock.
#ifndef CUDA2CL_RUNTIME_PLANS_H
#define CUDA2CL_RUNTIME_PLANS_H

#include "runtime/launch/launch.h"

#pragma GCC visibility push(hidden)

typedef struct Plan {
    uint64_t memory_version; // from before its pointers were looked up
    struct Guess *guess;
    Shape shape;
    bool is_packed, is_put_off;
    C2clKernelCommand command;
} Plan;

// The plan of a launch with the same sizes, pointers and constants, or NULL.
const Plan *c2cl_find_plan(const DeviceKernel *kernel, const Launch *launch);
// Copies the plan with its places, unless the kernel needs something new for each launch.
void c2cl_keep_plan(DeviceKernel *kernel, const Launch *launch, const Plan *plan);

#pragma GCC visibility pop

#endif
