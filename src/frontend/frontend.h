// Gives the device code of a parsed unit as IR.
#ifndef CUDA2CL_FRONTEND_FRONTEND_H
#define CUDA2CL_FRONTEND_FRONTEND_H

#include "frontend/parse/parse.h"
#include "ir/ir.h"

// Imports the unit's kernels and all that they reach, taking missing definitions from `others`.
// With `may_defer`, one that is still missing sets IrModule.has_unresolved and is no error.
IrModule *frontend_import(Unit *unit, UnitList others, bool may_defer);

#endif
