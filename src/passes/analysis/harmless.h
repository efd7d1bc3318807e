// Speculation: a portable form has all work-items evaluate some of what only a few threads would.
#ifndef CUDA2CL_PASSES_ANALYSIS_HARMLESS_H
#define CUDA2CL_PASSES_ANALYSIS_HARMLESS_H

#include "ir/walk.h"

// Whether it has no effect and cannot fault, whatever its variables hold.
bool is_harmless(const IrExpr *expr);

#endif
