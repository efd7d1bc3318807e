// Assignments, for passes that change the operation of a compound one, or that move declarations.
#ifndef CUDA2CL_PASSES_LOWER_UPDATES_H
#define CUDA2CL_PASSES_LOWER_UPDATES_H

#include "ir/walk.h"

// Whether evaluating it twice differs from evaluating it once.
bool has_side_effects(const IrExpr *expr);

// Rewrites `place op= value` as `place = place op value`, computed in `type`, and returns the new
// right side. The place is still found once. Call it after hoist_statements has pinned the order.
IrExpr *spell_out_update(Arena *arena, IrFunction *function, IrExpr *update, const IrType *type);

// What gives `place` the first value of a variable whose declaration has moved away.
IrStmt *initialise_later(Arena *arena, IrExpr *place, IrExpr *value);

#endif
