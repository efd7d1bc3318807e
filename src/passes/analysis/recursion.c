// OpenCL C has no call stack to recurse on, and some compilers crash on a function that tries.
#include "ir/call_graph.h"
#include "passes/analysis/analysis.h"

// A cycle is reported once, at the call that closes it: the one whose callee does not come earlier.
void refuse_recursion(Pass *pass) {
    IrCallGraph graph = ir_call_graph(pass->arena, pass->module->kernels);
    Map earlier = {0};
    FOR_EACH (IrFunction, function, graph.order) {
        FOR_EACH (IrExpr, call, ir_call_node(&graph, function)->calls)
            if (ir_call_recurses(&graph, function, call) &&
                !map_get_address(&earlier, call->function))
                diagnose_error(pass->diagnostics, DIAG_RECURSION,
                               call->location.file ? call->location : call->function->location,
                               "'%s' is called recursively", call->function->source_name);
        map_put_address(pass->arena, &earlier, function, function);
    }
}
