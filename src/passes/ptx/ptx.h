// Inline PTX: what a statement does, and the same in OpenCL C for devices that cannot run it.
#ifndef CUDA2CL_PASSES_PTX_PTX_H
#define CUDA2CL_PASSES_PTX_PTX_H

#include "passes/pass.h"

void classify_assembly(Pass *pass); // sets the facts of each IrAssembly

typedef struct {
    bool uses_carry;      // the function has got one more parameter, which points to the carry flag
    bool may_exit;        // it may end the thread, and then leaves a mark in that flag
    const char *obstacle; // why PTX remains in it or in a callee, or NULL
} PtxOutcome;

// Replaces the PTX in `function`. `callees` has the PtxOutcome of each function that it calls.
// `anchor` is any variable in shared memory, near which 32-bit shared addresses are sought.
PtxOutcome lower_inline_ptx(const Pass *pass, IrFunction *function, const Map *callees,
                            IrVar *anchor);
// PTX from CUDA expects generic addresses, but a `local` pointer is an offset into shared memory.
void make_addresses_generic(const Pass *pass, IrFunction *function);

#endif
