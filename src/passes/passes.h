// The passes that take imported code to OpenCL C 1.2. The table in passes.c has their order.
#ifndef CUDA2CL_PASSES_PASSES_H
#define CUDA2CL_PASSES_PASSES_H

#include "passes/pass.h"

// Runs them all, stopping after one that reports an error. Returns whether the module can be
// printed.
bool run_passes(Pass *pass);
// What `dump_after` may name: "import", and then each pass.
StringList stage_names(Arena *arena);
// Reduces a module that has been printed and described to its forms with software doubles. False if
// it has none.
bool keep_soft_forms(IrModule *module);
// The forms with float quotients or roots, rewritten to be exact on any device. It changes the
// module, so print that first, and ask for these before the folded and the soft forms.
IrModule dividing_forms(IrModule *module);
// The forms for blocks that are larger than a work-group. It changes the module, so print that
// first.
IrModule folded_forms(IrModule *module);

#endif
