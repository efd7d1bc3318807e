// What a recursive function has to keep while one of its calls runs.
#ifndef CUDA2CL_PASSES_LOWER_FRAMES_H
#define CUDA2CL_PASSES_LOWER_FRAMES_H

#include "ir/walk.h"

typedef struct {
    IrRecord *record; // NULL if each of its recursive calls is the last thing that it does
    IrField *site;    // where to go on when it returns
    Map fields;       // by variable, for those that live in the frame
    Map tail_calls;   // statements
} Frame;

// Each call that passes `recurses` must be a whole statement, or the whole value of a declaration.
Frame lay_out_frame(Arena *arena, IrFunction *function, IrExprTest *recurses, void *context);

#endif
