// What every pass is given. A pass changes the module in place, and reports what it must refuse.
#ifndef CUDA2CL_PASSES_PASS_H
#define CUDA2CL_PASSES_PASS_H

#include "ir/walk.h"
#include "support/text.h"

typedef struct {
    Arena *arena;
    IrModule *module;
    const Rules *rules;
    Diagnostics *diagnostics;
    const char *dump_after; // the name of a stage, "all" or NULL
    Text *dump;             // gets the module as it is after those stages
} Pass;

// A call of the `device` rule of that name, without operands so far.
IrExpr *new_primitive(const Pass *pass, const char *name, const IrType *type);

#endif
