// Pointers that may reach another type's bytes although no cast on their way says so.
#ifndef CUDA2CL_PASSES_MEMORY_HIDDEN_PUNS_H
#define CUDA2CL_PASSES_MEMORY_HIDDEN_PUNS_H

#include "passes/analysis/pointer_flow.h"

// Gives `mark` to the fields and the memory that hold such pointers.
void mark_hidden_puns(PointerFlow *flow, const IrModule *module, Marks mark);
// Whether a compiler assumes that an access as `to` may see an object of the type `from`.
bool types_may_alias(const IrType *from, const IrType *to);

#endif
