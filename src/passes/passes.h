// The passes that take imported code to OpenCL C 1.2, in the order in which they run.
#ifndef CUDA2CL_PASSES_PASSES_H
#define CUDA2CL_PASSES_PASSES_H

#include "ir/walk.h"
#include "rules/rules.h"

typedef struct {
    Arena *arena;
    IrModule *module;
    const Rules *rules;
    Diagnostics *diagnostics;
    bool fast_math;
} Pass;

// Runs them all, stopping after one that reports an error. Returns whether the module can be
// printed.
bool run_passes(Pass *pass);

void refuse_recursion(Pass *pass);
void pass_by_value(Pass *pass); // small objects that are only read need no reference
void expand_trivial_calls(Pass *pass);
void hoist_statements(Pass *pass);  // removes IR_STATEMENTS, and pins C++17's order of evaluation
void run_destructors(Pass *pass);   // removes IR_CLEANUP
void lower_layout(Pass *pass);      // bit-fields become masks and shifts
void clamp_shifts(Pass *pass);      // a count of the whole width or more shifts every bit out
void clamp_conversions(Pass *pass); // reals convert to the nearest integer that there is
void place_variables(Pass *pass);   // decides which read-only variables fit `constant` memory
void add_portable_variants(Pass *pass); // inline PTX and convergence
void rejoin_after_barriers(Pass *pass); // avoids a fault of PoCL's
void infer_address_spaces(Pass *pass);
void thread_variables(Pass *pass); // shared and device variables become parameters
void lower_kernel_arguments(Pass *pass);
void allow_type_punning(Pass *pass);
void assign_names(Pass *pass);

// Rewrites a function so that each expression that passes `test` is a whole IR_EXPR statement or
// the whole value of an IR_DECL, keeping the order of evaluation. It also removes IR_STATEMENTS. A
// loop whose condition or step needs this becomes `for (init;;)` with an `if (!c) break;` in its
// body.
void hoist_expressions(Arena *arena, IrFunction *function, IrExprTest *test, void *context);

#endif
