// Bounds on the values of integer expressions.
#ifndef CUDA2CL_PASSES_ANALYSIS_RANGES_H
#define CUDA2CL_PASSES_ANALYSIS_RANGES_H

#include "ir/walk.h"

// Both ends are included. A `ulong` of which nothing is known has the range of a `long`.
typedef struct {
    int64_t low, high;
} Range;

typedef struct {
    Arena *arena;
    Map variables;
} Ranges;

// `functions` must hold every caller of each of them.
Ranges find_ranges(Arena *arena, IrFunctionList functions);
Range range_of(Ranges *ranges, const IrExpr *integer);

#endif
