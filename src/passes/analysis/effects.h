// What code reads and writes, precisely enough to tell whether two pieces may swap their order.
#ifndef CUDA2CL_PASSES_ANALYSIS_EFFECTS_H
#define CUDA2CL_PASSES_ANALYSIS_EFFECTS_H

#include "ir/walk.h"

// A bit for each variable of a function, and one for all memory. Variables may share a bit.
typedef struct {
    uint64_t reads, writes;
} Effects;

typedef struct {
    Arena *arena;
    Map *summaries; // of callees; one map may serve many functions
    const IrFunction *function;
    Map bits;
    Map unnamed; // the temporaries of IR_STATEMENTS
    size_t variable_count;
    uint64_t reachable; // what a pointer may point to
    bool is_summarising;
    uint64_t changed_parameters;
} EffectScope;

EffectScope effect_scope(Arena *arena, Map *summaries, const IrFunction *function);
Effects effects_of_expr(EffectScope *scope, const IrExpr *expr);
Effects effects_of_address(EffectScope *scope, const IrExpr *place); // without touching the place
Effects effects_of_stmt(EffectScope *scope, const IrStmt *stmt);
Effects effects_joined(Effects a, Effects b);
bool effects_conflict(Effects a, Effects b);

#endif
