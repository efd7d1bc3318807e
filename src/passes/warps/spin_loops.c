// Finds loops that only wait for another thread, such as `while (atomicCAS(lock, 0, 1));`. A CPU
// driver runs one work-item at a time between barriers, so that thread would never get to run.
// Such a loop polls memory, stores nothing, and leaves on conditions that no earlier iteration
// affects. The last sets it apart from a counted loop and from the retries of a compare-and-swap.
#include "passes/warps/portable.h"

#include "ir/build.h"

typedef struct {
    Portability *portability;
    Map read;    // variables that the iteration has read before assigning them
    Map written; // those it has assigned so far
    Map carried; // those whose value depends on an earlier iteration
} Iteration;

typedef struct {
    Portability *portability;
    Routine *routine;
} Search;

static bool is_private(const IrExpr *place) {
    const IrVar *root = ir_root_var(place);
    return root && root->storage == IR_STORAGE_AUTO;
}

static bool polls(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->polls;
    return ir_effect_of(expr) == EFFECT_ATOMIC ||
           (ir_is_place(expr) && expr->type->is_volatile && !is_private(expr));
}

static bool stores(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->stores;
    return ir_effect_of(expr) == EFFECT_WRITE ||
           (ir_is_update(expr) && !is_private(expr->operands.items[0]));
}

static bool is_carried(const IrExpr *expr, void *context) {
    return expr->var && map_get_address(&((Iteration *)context)->carried, expr->var);
}

static void note_write(Iteration *iteration, const IrVar *var, const IrExpr *value) {
    Arena *arena = iteration->portability->arena;
    if (map_get_address(&iteration->read, var) || ir_expr_contains(value, is_carried, iteration))
        map_put_address(arena, &iteration->carried, var, var);
    map_put_address(arena, &iteration->written, var, var);
}

static void follow_expr(Iteration *iteration, const IrExpr *expr) {
    if (!expr)
        return;
    IrExpr *const *operands = expr->operands.items;
    bool overwrites = expr->kind == IR_ASSIGN && !expr->op && operands[0]->kind == IR_VAR;
    for (size_t i = overwrites; i < expr->operands.count; i++)
        follow_expr(iteration, operands[i]);
    if (expr->var && !map_get_address(&iteration->written, expr->var))
        map_put_address(iteration->portability->arena, &iteration->read, expr->var, expr);
    if (ir_is_update(expr) && ir_root_var(operands[0]))
        note_write(iteration, ir_root_var(operands[0]), expr);
}

static void follow_stmt(Iteration *iteration, const IrStmt *stmt) {
    if (!stmt)
        return;
    FOR_EACH (IrStmt, child, stmt->statements)
        follow_stmt(iteration, child);
    follow_expr(iteration, stmt->kind == IR_DO ? NULL : stmt->value);
    follow_stmt(iteration, stmt->body);
    follow_stmt(iteration, stmt->otherwise);
    follow_expr(iteration, stmt->kind == IR_DO ? stmt->value : stmt->step);
    if (stmt->var)
        note_write(iteration, stmt->var, stmt->value);
}

static bool leaves_on_carried_value(Iteration *iteration, const IrStmt *stmt) {
    if (!ir_has_statement(stmt, IR_BREAK) && !ir_has_statement(stmt, IR_RETURN) &&
        !ir_has_statement(stmt, IR_GOTO))
        return false;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (leaves_on_carried_value(iteration, child))
            return true;
    return (stmt->body && ir_expr_contains(stmt->value, is_carried, iteration)) ||
           leaves_on_carried_value(iteration, stmt->body) ||
           leaves_on_carried_value(iteration, stmt->otherwise);
}

static bool is_spin_loop(Portability *portability, const IrStmt *stmt) {
    IrStmt loop = *stmt;
    loop.statements.count = 0;
    if (!ir_stmt_contains(&loop, polls, portability) ||
        ir_stmt_contains(&loop, stores, portability) || has_collective(portability, &loop))
        return false;
    Iteration iteration = {.portability = portability};
    follow_stmt(&iteration, &loop);
    follow_stmt(&iteration, &loop); // now it is known what the first reads carry
    return !ir_expr_contains(loop.value, is_carried, &iteration) &&
           !leaves_on_carried_value(&iteration, loop.body);
}

static void mark_loop(IrStmt *stmt, void *context) {
    Search *search = context;
    int64_t repeats = 1;
    if (!ir_is_loop(stmt) ||
        (stmt->value && ir_constant_integer(stmt->value, &repeats) && !repeats) ||
        !is_spin_loop(search->portability, stmt))
        return;
    Arena *arena = search->portability->arena;
    IrExpr *yield = new_primitive(search->portability->pass, "__c2cl_yield", ir_scalar(IR_VOID));
    ir_insert(arena, stmt->body, 0, ir_new_stmt(arena, IR_EXPR, yield));
    search->routine->differs = true;
}

void mark_spin_loops(Portability *portability, Routine *routine) {
    IrStmt *body = routine->prepared->body;
    routine->polls = ir_stmt_contains(body, polls, portability);
    routine->stores = ir_stmt_contains(body, stores, portability);
    if (routine->polls)
        ir_walk_stmt(body, &(IrVisitor){NULL, mark_loop, &(Search){portability, routine}});
}
