// The passes that take away what C does not have, and that pin what C leaves open.
#ifndef CUDA2CL_PASSES_LOWER_LOWER_H
#define CUDA2CL_PASSES_LOWER_LOWER_H

#include "passes/pass.h"

void pass_by_value(Pass *pass); // small objects that are only read need no reference
void expand_trivial_calls(Pass *pass);
void hoist_statements(Pass *pass);    // removes IR_STATEMENTS, and pins C++17's order of evaluation
void run_destructors(Pass *pass);     // removes IR_CLEANUP
void lower_layout(Pass *pass);        // bit-fields become masks and shifts
void clamp_shifts(Pass *pass);        // a count of the whole width or more shifts every bit out
void clamp_conversions(Pass *pass);   // reals convert to the nearest integer that there is
void enter_loops_at_top(Pass *pass);  // no jump leads into the middle of a loop
void unwind_recursion(Pass *pass);    // calls within a cycle become jumps, with a stack of frames
void stop_failed_threads(Pass *pass); // a thread returns at once from a failed assert or a trap

// Rewrites a function so that each expression that passes `test` is a whole IR_EXPR statement or
// the whole value of an IR_DECL, keeping the order of evaluation. It also removes IR_STATEMENTS. A
// loop whose condition or step needs this becomes `for (init;;)` with an `if (!c) break;` in its
// body.
void hoist_expressions(Arena *arena, IrFunction *function, IrExprTest *test, void *context);

// soft_doubles.c. The second is no pass: it follows the printing of the module, and leaves only the
// forms that have `has_soft_doubles`, rewritten for a device without doubles.
void find_soft_forms(Pass *pass);
void soften_doubles(IrModule *module);
// soft_division.c: no pass either. It rewrites the forms that have `has_soft_division`, the folded
// ones included, and returns those that are not folded.
IrFunctionList soften_division(IrModule *module);

#endif
