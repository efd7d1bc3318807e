// What the two halves of hoisting share. Lowering an expression appends the statements that must
// run first to `out`, and gives the expression that is left.
#ifndef CUDA2CL_PASSES_LOWER_HOIST_H
#define CUDA2CL_PASSES_LOWER_HOIST_H

#include "ir/build.h"
#include "passes/analysis/effects.h"

// Temporaries live until the end of their full-expression.
typedef struct {
    IrStmt *block; // the one that it stands in
    size_t start;
    IrStmtList declarations; // of the temporaries that are built in only some of its branches
    IrStmtList cleanups;
} FullExpression;

typedef struct {
    Arena *arena;
    EffectScope scope;
    IrExprTest *test;
    void *context;
    IrStmt *out;
    FullExpression *full; // NULL between statements
} Hoister;

// hoist_expressions.c
IrExpr *lower_value(Hoister *hoister, IrExpr *expr);
IrExpr *lower_whole_value(Hoister *hoister, IrExpr *expr); // it may pass the test itself
IrExpr *lower_discarded(Hoister *hoister, IrExpr *expr);   // NULL if nothing is left to do
IrExpr *save_value(Hoister *hoister, const char *name, IrExpr *value);
IrExpr *negated(Arena *arena, IrExpr *condition);
void emit_expr(Hoister *hoister, IrExpr *expr); // `expr` may be NULL

// hoist.c
void lower_statements(Hoister *hoister, const IrStmt *block); // appends them to `out`

#endif
