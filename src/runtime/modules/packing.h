// NVIDIA's driver spends time on each argument of a launch, and most on a buffer. A variant may
// therefore take all its arguments as one, with addresses in place of buffers.
#ifndef CUDA2CL_RUNTIME_PACKING_H
#define CUDA2CL_RUNTIME_PACKING_H

#include "runtime/modules/variants.h"

#pragma GCC visibility push(hidden)

// What a general build knows if it is packed.
extern const Knowledge c2cl_only_packed;

bool c2cl_may_pack(const DeviceKernel *kernel, const Shape *shape);
// The part of that which can cease to hold.
bool c2cl_may_pass_addresses(const DeviceKernel *kernel);
// Whether the size of its shared memory is a second argument.
bool c2cl_has_shared_argument(const DeviceKernel *kernel, const Shape *shape);
c2clError_t c2cl_set_packed(const DeviceKernel *kernel, const Shape *shape, const Launch *launch,
                            const C2clPlace *places, cl_kernel variant);

#pragma GCC visibility pop

#endif
