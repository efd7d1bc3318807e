// OpenCL C has no call stack to recurse on, and some compilers crash on a function that tries.
#include "passes/passes.h"

typedef struct {
    Pass *pass;
    Map finished;
} Search;

static void check_call(IrExpr *expr, void *context) {
    Search *search = context;
    if (expr->kind == IR_CALL && !map_get_address(&search->finished, expr->function))
        diagnose_error(search->pass->diagnostics, DIAG_RECURSION,
                       expr->location.file ? expr->location : expr->function->location,
                       "'%s' is called recursively", expr->function->source_name);
}

// Callees come first, unless they are part of a cycle.
void refuse_recursion(Pass *pass) {
    Search search = {.pass = pass};
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        ir_walk_stmt(function->body, &(IrVisitor){check_call, NULL, &search});
        map_put_address(pass->arena, &search.finished, function, function);
    }
}
