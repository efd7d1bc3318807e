// What becomes of an object's address.
#ifndef CUDA2CL_PASSES_ANALYSIS_ESCAPES_H
#define CUDA2CL_PASSES_ANALYSIS_ESCAPES_H

#include "ir/walk.h"

enum {
    FATE_WRITTEN = 1,  // the object may be changed
    FATE_RETURNED = 2, // the function may return an address within it
    FATE_ESCAPED = 4   // such an address goes where it is not followed
};
typedef unsigned Fate;

// Start one with `Escapes escapes = {.arena = arena};`.
typedef struct {
    Arena *arena;
    Map by_parameter;
} Escapes;

// What `code` and its callees do with a variable.
Fate fate_of_variable(Escapes *escapes, const IrStmt *code, const IrVar *var);
// What a function does with the object that one of its parameters points to.
Fate fate_of_argument(Escapes *escapes, const IrFunction *function, size_t position);

#endif
