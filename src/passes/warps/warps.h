// The passes that give barriers and warps their CUDA meaning on any device. docs/warps.md explains
// the model.
#ifndef CUDA2CL_PASSES_WARPS_WARPS_H
#define CUDA2CL_PASSES_WARPS_WARPS_H

#include "passes/pass.h"

void add_portable_forms(Pass *pass);
void rejoin_after_barriers(Pass *pass); // avoids a fault of PoCL's

// folding.c. The second puts the folded forms among the others again, and returns them.
void set_folded_forms_aside(IrModule *module);
IrFunctionList fold_blocks(IrModule *module);

#endif
