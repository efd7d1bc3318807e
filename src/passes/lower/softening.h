// What the rewrites of finished forms share. They run after the names have been given, so their
// temporaries have names that no program can have.
#ifndef CUDA2CL_PASSES_LOWER_SOFTENING_H
#define CUDA2CL_PASSES_LOWER_SOFTENING_H

#include "ir/walk.h"

typedef struct {
    Arena *arena;
    const char *stem;        // of the temporaries' names
    IrStmtList declarations; // of those that the function has gained
    int temporaries;
} Softening;

// Moves `value` into a temporary, by an assignment that is added to `steps`.
void hold_value(Softening *softening, IrExpr *value, IrExprList *steps);
// Returns the steps after which `place` can be named twice.
IrExprList hold_place(Softening *softening, IrExpr *place);
IrExpr *after_steps(Arena *arena, IrExprList steps, IrExpr *result);

// Calls `rewrite` on each expression, with `softening` as its context.
void soften_functions(Softening *softening, IrFunctionList functions,
                      void (*rewrite)(IrExpr *expr, void *context));

// soft_division.c: whether the form is portable, and has a float quotient or root that must be
// exact.
bool needs_exact_division(const IrModule *module, IrFunction *form);

#endif
