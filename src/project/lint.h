// What `check` says about code that translates: what it will need of a device, and what it uses.
#ifndef CUDA2CL_PROJECT_LINT_H
#define CUDA2CL_PROJECT_LINT_H

#include "frontend/host/host.h"

// The least that a vendor's GPUs offer.
typedef struct DeviceProfile DeviceProfile;
const DeviceProfile *find_device_profile(const char *name); // NULL if there is none

// For a module that came through the passes. `device` may be NULL.
void lint_kernels(const IrModule *module, const DeviceProfile *device, Diagnostics *diagnostics);

// The `transfer=` values of the rules that the host code uses.
StringList transfer_features(Arena *arena, const Rules *rules, const HostCode *host);

#endif
