// What `check` says about code that translates: what it will need of a device, and what it uses.
#ifndef CUDA2CL_PROJECT_LINT_H
#define CUDA2CL_PROJECT_LINT_H

#include "frontend/host/host.h"

// For a module that came through the passes.
void lint_kernels(const IrModule *module, Diagnostics *diagnostics);

// The `transfer=` values of the rules that the host code uses.
StringList transfer_features(Arena *arena, const Rules *rules, const HostCode *host);

#endif
