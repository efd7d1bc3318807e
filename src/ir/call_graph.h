// Which function calls which. A graph is a snapshot: it does not follow later changes to the tree.
#ifndef CUDA2CL_IR_CALL_GRAPH_H
#define CUDA2CL_IR_CALL_GRAPH_H

#include "ir/ir.h"

typedef struct {
    IrFunction *function;
    IrExprList calls;       // the IR_CALLs in its body
    IrFunctionList callers; // each once
    size_t cycle;           // equal for functions that can each reach the other, and only for those
} IrCallNode;

typedef struct {
    IrFunctionList order; // callees come before their callers, except within a cycle
    Map nodes;
} IrCallGraph;

// The graph of what `roots` and their forms reach, themselves included.
IrCallGraph ir_call_graph(Arena *arena, IrFunctionList roots);
const IrCallNode *ir_call_node(const IrCallGraph *graph, const IrFunction *function);
// Whether `call`, which stands in `caller`, can lead back to `caller`.
bool ir_call_recurses(const IrCallGraph *graph, const IrFunction *caller, const IrExpr *call);
bool ir_is_recursive(const IrCallGraph *graph, const IrFunction *function);

#endif
