// Which variables a loop moves on by itself.
#ifndef CUDA2CL_PASSES_ANALYSIS_PROGRESS_H
#define CUDA2CL_PASSES_ANALYSIS_PROGRESS_H

#include "passes/analysis/escapes.h"

// Gives the IR_VAR expressions of a loop whose value *moves*: every round computes it anew from the
// moving values of the round before. A counter moves, and so does the old value in the retries of a
// compare-and-swap. A value that is read afresh does not, nor one that only some rounds change.
Map find_moving_values(Escapes *escapes, const IrStmt *loop);
bool has_moving_value(const Map *moving, const IrExpr *expr);

#endif
