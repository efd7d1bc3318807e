// Copies each IR_CLEANUP to every way out of its block. C++ forbids a jump into the scope of an
// object with a destructor, so the cleanups in force at a jump's target are the oldest of those in
// force at the jump, and a count describes them.
#include "ir/build.h"
#include "passes/lower/lower.h"

typedef struct {
    Arena *arena;
    IrExprList cleanups;
    Map labels; // to the count of cleanups in force there
} Scopes;

typedef struct {
    size_t at_break, at_continue;
} Targets;

static void measure_labels(Scopes *scopes, const IrStmt *stmt, size_t count) {
    if (!stmt)
        return;
    if (stmt->kind == IR_LABEL)
        map_put(scopes->arena, &scopes->labels, stmt->text,
                arena_copy(scopes->arena, &count, sizeof count));
    FOR_EACH (IrStmt, child, stmt->statements) {
        measure_labels(scopes, child, count);
        count += child->kind == IR_CLEANUP;
    }
    measure_labels(scopes, stmt->body, count);
    measure_labels(scopes, stmt->otherwise, count);
}

static void unwind(Scopes *scopes, IrStmt *block, size_t kept) {
    Arena *arena = scopes->arena;
    for (size_t i = scopes->cleanups.count; i > kept; i--)
        ir_append(
            arena, block,
            ir_new_stmt(arena, IR_EXPR, ir_copy_expr(arena, scopes->cleanups.items[i - 1], NULL)));
}

static bool is_jump(const IrStmt *stmt) {
    return stmt->kind == IR_RETURN || stmt->kind == IR_BREAK || stmt->kind == IR_CONTINUE ||
           stmt->kind == IR_GOTO;
}

static void unwind_for_jump(Scopes *scopes, IrStmt *block, IrStmt *jump, Targets targets) {
    const size_t *at_label = jump->kind == IR_GOTO ? map_get(&scopes->labels, jump->text) : NULL;
    size_t kept = at_label                    ? *at_label
                  : jump->kind == IR_BREAK    ? targets.at_break
                  : jump->kind == IR_CONTINUE ? targets.at_continue
                                              : 0;
    if (kept >= scopes->cleanups.count)
        return;
    // The returned value is computed before the local objects are destroyed.
    if (jump->value && jump->value->kind != IR_INTEGER) {
        IrVar *result = ir_new_temporary(scopes->arena, "result", jump->value->type);
        ir_append(scopes->arena, block, ir_decl(scopes->arena, result, jump->value));
        jump->value = ir_var(scopes->arena, result);
    }
    unwind(scopes, block, kept);
    jump->shares_line = block->is_unbraced = false;
}

static void rewrite_block(Scopes *scopes, IrStmt *block, Targets targets) {
    if (!block)
        return;
    size_t outer = scopes->cleanups.count;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, stmt, statements) {
        if (stmt->kind == IR_CLEANUP) {
            PUSH(scopes->arena, scopes->cleanups, stmt->value);
            continue;
        }
        if (is_jump(stmt))
            unwind_for_jump(scopes, block, stmt, targets);
        Targets inner = targets;
        if (stmt->body && stmt->kind != IR_IF)
            inner.at_break = scopes->cleanups.count;
        if (stmt->body && stmt->kind != IR_IF && stmt->kind != IR_SWITCH)
            inner.at_continue = scopes->cleanups.count;
        rewrite_block(scopes, stmt->kind == IR_BLOCK ? stmt : stmt->body, inner);
        rewrite_block(scopes, stmt->otherwise, inner);
        ir_append(scopes->arena, block, stmt);
    }
    if (statements.count && !is_jump(statements.items[statements.count - 1]))
        unwind(scopes, block, outer);
    scopes->cleanups.count = outer;
}

void run_destructors(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        Scopes scopes = {.arena = pass->arena};
        measure_labels(&scopes, function->body, 0);
        rewrite_block(&scopes, function->body, (Targets){0});
    }
}
