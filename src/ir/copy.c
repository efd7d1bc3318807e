// Deep copies of the tree.
#include "ir/build.h"
#include "ir/walk.h"

static IrExprList copy_exprs(Arena *arena, IrExprList exprs, Map *renamed) {
    IrExprList copies = {0};
    FOR_EACH (IrExpr, expr, exprs)
        PUSH(arena, copies, ir_copy_expr(arena, expr, renamed));
    return copies;
}

IrExpr *ir_copy_expr(Arena *arena, const IrExpr *expr, Map *renamed) {
    if (!expr)
        return NULL;
    Map own = {0};
    renamed = renamed ? renamed : &own;
    IrExpr *copy = arena_copy(arena, expr, sizeof *expr);
    copy->body = ir_copy_stmt(arena, expr->body, renamed);
    copy->operands = copy_exprs(arena, expr->operands, renamed);
    IrVar *var = expr->var ? map_get_address(renamed, expr->var) : NULL;
    if (var)
        copy->var = var;
    return copy;
}

static IrVar *copy_var(Arena *arena, const IrVar *var, Map *renamed) {
    IrVar *copy = arena_copy(arena, var, sizeof *var);
    map_put_address(arena, renamed, var, copy);
    return copy;
}

IrStmt *ir_copy_stmt(Arena *arena, const IrStmt *stmt, Map *renamed) {
    if (!stmt)
        return NULL;
    Map own = {0};
    renamed = renamed ? renamed : &own;
    IrStmt *copy = arena_copy(arena, stmt, sizeof *stmt);
    if (stmt->var && stmt->var->storage == IR_STORAGE_AUTO)
        copy->var = copy_var(arena, stmt->var, renamed);
    copy->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, child, stmt->statements)
        ir_append(arena, copy, ir_copy_stmt(arena, child, renamed));
    copy->value = ir_copy_expr(arena, stmt->value, renamed);
    copy->body = ir_copy_stmt(arena, stmt->body, renamed);
    copy->otherwise = ir_copy_stmt(arena, stmt->otherwise, renamed);
    copy->step = ir_copy_expr(arena, stmt->step, renamed);
    if (stmt->assembly) {
        copy->assembly = arena_copy(arena, stmt->assembly, sizeof(IrAssembly));
        copy->assembly->operands = copy_exprs(arena, stmt->assembly->operands, renamed);
    }
    return copy;
}

IrFunction *ir_copy_function(Arena *arena, const IrFunction *function) {
    IrFunction *copy = arena_copy(arena, function, sizeof *function);
    Map renamed = {0};
    copy->forms = (IrFunctionList){0};
    copy->parameters = (IrVarList){0};
    FOR_EACH (IrVar, parameter, function->parameters)
        PUSH(arena, copy->parameters, copy_var(arena, parameter, &renamed));
    copy->body = ir_copy_stmt(arena, function->body, &renamed);
    return copy;
}
