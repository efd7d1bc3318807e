// Questions about code, which change nothing:
//
//     effects.h       what it reads and writes, and whether two pieces may swap their order
//     escapes.h       whether an object is changed through its address, and where that goes
//     harmless.h      whether a thread that would skip an expression may evaluate it
//     pointer_flow.h  where pointers travel
//     progress.h      which variables a loop moves on by itself
//     ranges.h        which values an integer can have
#ifndef CUDA2CL_PASSES_ANALYSIS_ANALYSIS_H
#define CUDA2CL_PASSES_ANALYSIS_ANALYSIS_H

#include "passes/pass.h"

void describe_forms(Pass *pass); // what each form needs, and what the runtime must know of it

#endif
