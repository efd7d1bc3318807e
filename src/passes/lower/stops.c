// A thread ends at a failed assertion or a trap, and the statements after it often count on that.
// OpenCL C can only return from one function. So a function that fails sets a flag of the thread
// before it returns, and its callers test that flag. On NVIDIA's devices the thread has exited by
// then, so the compiler drops the tests.
#include "ir/build.h"
#include "passes/lower/lower.h"

typedef struct {
    Arena *arena;
    IrVar *flag;
    Map failing; // the functions that may fail
    const IrFunction *function;
} Stops;

static bool may_fail(const IrExpr *expr, void *context) {
    const Stops *stops = context;
    return expr->kind == IR_CALL ? map_get_address(&stops->failing, expr->function) != NULL
                                 : expr->rule && expr->rule->stops_thread;
}

static IrStmt *new_return(const Stops *stops) {
    const IrType *type = stops->function->result;
    return ir_new_stmt(stops->arena, IR_RETURN,
                       type->kind == IR_VOID ? NULL : ir_zero(stops->arena, type));
}

static void add_returns(IrStmt *block, void *context) {
    Stops *stops = context;
    Arena *arena = stops->arena;
    if (block->kind != IR_BLOCK)
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, stmt, statements) {
        ir_append(arena, block, stmt);
        if (!stmt->value || !may_fail(stmt->value, stops))
            continue;
        bool is_call = stmt->value->kind == IR_CALL;
        if (!is_call && !stops->function->is_kernel)
            ir_append(arena, block,
                      ir_store(arena, stops->flag, ir_integer(arena, stops->flag->type, 1)));
        if (block == stops->function->body && stmt_index + 1 == statements.count &&
            stops->function->result->kind == IR_VOID)
            continue;
        IrStmt *leave = new_return(stops);
        leave->shares_line = is_call;
        leave->is_failure = true;
        ir_append(arena, block,
                  is_call ? ir_if(arena, ir_var(arena, stops->flag), leave, NULL) : leave);
        block->is_unbraced = false;
        block->statements.items[0]->shares_line = false;
    }
}

void stop_failed_threads(Pass *pass) {
    Arena *arena = pass->arena;
    Stops stops = {.arena = arena,
                   .flag = ir_new_var(arena, "has_failed", ir_scalar(IR_BOOL), IR_STORAGE_THREAD)};
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        if (!ir_stmt_contains(function->body, may_fail, &stops))
            continue;
        stops.function = function;
        hoist_expressions(arena, function, may_fail, &stops);
        ir_walk_stmt(function->body, &(IrVisitor){NULL, add_returns, &stops});
        map_put_address(arena, &stops.failing, function, function);
    }
}
