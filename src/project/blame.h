// Tells which kernels an error blocks: those that reach the function in which it lies.
#ifndef CUDA2CL_PROJECT_BLAME_H
#define CUDA2CL_PROJECT_BLAME_H

#include "project/pipeline.h"

typedef struct Blame Blame;

// Fills `kernels` from a module that no pass has touched.
Blame *blame_new(Arena *arena, const IrModule *module, KernelStatusList *kernels);
// An error outside all functions blocks every kernel, if it is not among the first `harmless`
// findings, and otherwise none.
void blame_kernels(Blame *blame, const Diagnostics *diagnostics, size_t harmless);
// Adds to `diagnostics` the holes that no missing name explains.
void blame_holes(Blame *blame, const Diagnostics *holes, Diagnostics *diagnostics);
// Takes the blocked kernels out of a fresh module, and returns whether any are left.
bool drop_blocked(const Blame *blame, IrModule *module);
// For kernels that never came through the passes.
void block_remaining(Blame *blame, const Diagnostics *diagnostics);

#endif
