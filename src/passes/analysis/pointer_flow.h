// Follows marks on pointers through variables, fields, calls and memory. It ignores the order of
// statements, and keeps one set of marks for each field and one for all other memory.
#ifndef CUDA2CL_PASSES_ANALYSIS_POINTER_FLOW_H
#define CUDA2CL_PASSES_ANALYSIS_POINTER_FLOW_H

#include "ir/walk.h"

typedef uint64_t Marks;

typedef struct PointerFlow PointerFlow;
struct PointerFlow {
    Arena *arena;
    // The marks that a pointer expression adds to those it inherits.
    Marks (*source)(const IrExpr *pointer);
    Marks in_memory;      // of pointers that are kept in arrays or behind other pointers
    Marks on_every_field; // of pointers that get into records unseen
    Map slots;            // of each variable, field and function result
    IrFunction *function;
    bool has_changed;
};

// A holder is an IrVar, an IrField, an IrFunction for its result, or NULL for other memory, which
// the members of unions share.
const void *flow_holder_of(const IrExpr *place);
void flow_mark(PointerFlow *flow, const void *holder, Marks marks);
void flow_solve(PointerFlow *flow, IrFunctionList functions);
Marks flow_of_holder(const PointerFlow *flow, const void *holder);
Marks flow_of_pointer(const PointerFlow *flow, const IrExpr *pointer);
Marks flow_of_address(const PointerFlow *flow, const IrExpr *place); // as of `&place`

#endif
