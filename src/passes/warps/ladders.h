// A *ladder* is the usual reduction of a warp: five shuffles by 16, 8, 4, 2 and 1 lanes, each of
// which is combined with the thread's own value.
#ifndef CUDA2CL_PASSES_WARPS_LADDERS_H
#define CUDA2CL_PASSES_WARPS_LADDERS_H

#include "passes/warps/portable.h"

typedef struct Ladder {
    Routine *routine;
    IrStmt **statements; // a loop, or five steps, within a block
    size_t count;
    IrVar *value;
    const IrExpr *shuffle;
    char operation; // '+', or '<' and '>' for the least and the greatest
    bool goes_down; // so only the first lane gets the total, and the others get other values
    // For first_lanes.c. Ladders whose results meet in one variable share their fate.
    struct Ladder *leader;
    bool is_read_by_others;
} Ladder;
typedef LIST(Ladder *) Ladders;

// Whether it is a constant, or the size of a warp, or simple arithmetic on those.
bool is_known_number(const IrExpr *expr, int64_t *number);

// first_lanes.c: sets `is_read_by_others` unless only threads whose x is a multiple of 32 use a
// result.
void find_readers(Portability *portability, Ladders ladders);

#endif
