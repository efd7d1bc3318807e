// PoCL miscompiles a barrier under a uniform condition if threads part ways near it and meet again
// only where the arms of that condition do: all then take the first work-item's path. A statement
// that the optimiser may neither drop nor copy gives them a place of their own to meet. One ends
// each such arm, and two more keep the test and the join from being copied into divergent code.
//
// PoCL 7 has a second fault where loops with barriers nest: code after the inner one may run for
// the first work-item alone. A barrier just before the inner loop prevents that.
#include "passes/warps/portable.h"

#include "ir/build.h"

typedef enum { NO_BARRIER, STRAIGHT_SINCE_BARRIER, BRANCHED_SINCE_BARRIER } Path;

typedef struct {
    Arena *arena;
    Map with_barriers; // functions
    Map called_in_loops;
    bool is_portable;
    int arm_ends; // how many have got the statement
} Rejoiner;

static bool is_barrier(const IrExpr *expr, void *context) {
    Rejoiner *r = context;
    return expr->kind == IR_CALL ? map_get_address(&r->with_barriers, expr->function) != NULL
                                 : ir_effect_of(expr) == EFFECT_BARRIER;
}

static bool may_branch(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_CALL || expr->kind == IR_CONDITIONAL ||
           (expr->kind == IR_BUILTIN && expr->operands.count) || expr->op == IR_OP_LOGICAL_AND ||
           expr->op == IR_OP_LOGICAL_OR;
}

static Path path_after(Rejoiner *r, const IrStmt *stmt, Path path) {
    if (stmt->kind == IR_EXPR && ir_effect_of(stmt->value) == EFFECT_BARRIER &&
        stmt->value->type->kind == IR_VOID)
        return STRAIGHT_SINCE_BARRIER;
    bool branches = stmt->body || ir_stmt_contains(stmt, may_branch, NULL);
    return ir_stmt_contains(stmt, is_barrier, r) || (path && branches) ? BRANCHED_SINCE_BARRIER
                                                                       : path;
}

static bool ends_path(const IrStmt *stmt) {
    return stmt->kind == IR_BREAK || stmt->kind == IR_CONTINUE || stmt->kind == IR_RETURN ||
           stmt->kind == IR_GOTO || stmt->kind == IR_CASE || stmt->kind == IR_LABEL;
}

static void append_rejoin(Rejoiner *r, IrStmt *block) {
    static const char text[] = "c2cl_rejoin()";
    size_t count = block->statements.count;
    const IrExpr *last = count ? block->statements.items[count - 1]->value : NULL;
    if (last && last->text == text)
        return;
    IrExpr *call = ir_builtin(r->arena, text, ir_scalar(IR_VOID), NULL, NULL);
    ir_append(r->arena, block, ir_new_stmt(r->arena, IR_EXPR, call));
    block->is_unbraced = false;
}

// `least` is the state from which on a path needs the statement.
static void end_path(Rejoiner *r, IrStmt *block, Path path, Path least) {
    if (!least || path < least)
        return;
    append_rejoin(r, block);
    r->arm_ends++;
}

static void rejoin_arms(Rejoiner *r, IrStmt *stmt);

static Path follow(Rejoiner *r, IrStmt *block, Path path, Path least) {
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, stmt, statements) {
        bool is_fenced = false;
        if (ends_path(stmt)) {
            end_path(r, block, path, least);
            path = stmt->kind == IR_LABEL ? BRANCHED_SINCE_BARRIER : NO_BARRIER;
        } else if (stmt->kind == IR_BLOCK) {
            path = follow(r, stmt, path, least);
        } else {
            int arm_ends = r->arm_ends;
            rejoin_arms(r, stmt);
            is_fenced = r->arm_ends > arm_ends;
            path = path_after(r, stmt, path);
        }
        if (is_fenced)
            append_rejoin(r, block);
        ir_append(r->arena, block, stmt);
        if (is_fenced)
            append_rejoin(r, block);
    }
    return path;
}

static void rejoin_block(Rejoiner *r, IrStmt *block, Path least) {
    if (ir_stmt_contains(block, is_barrier, r))
        end_path(r, block, follow(r, block, NO_BARRIER, least), least);
}

static void rejoin_arms(Rejoiner *r, IrStmt *stmt) {
    // The optimiser would merge barriers that end several arms, and move them to the join.
    bool has_rivals = stmt->kind == IR_SWITCH || (ir_stmt_contains(stmt->body, is_barrier, r) &&
                                                  ir_stmt_contains(stmt->otherwise, is_barrier, r));
    // A loop meets at its test, unless that is on a portable form's flags and gets copied.
    bool meets_at_test = ir_is_loop(stmt) && !r->is_portable;
    Path least = meets_at_test                  ? NO_BARRIER
                 : has_rivals || r->is_portable ? STRAIGHT_SINCE_BARRIER
                                                : BRANCHED_SINCE_BARRIER;
    rejoin_block(r, stmt->body, least);
    rejoin_block(r, stmt->otherwise, least);
}

static bool returns_early(const IrStmt *body) {
    FOR_EACH (IrStmt, stmt, body->statements)
        if (stmt->kind != IR_RETURN && ir_has_statement(stmt, IR_RETURN))
            return true;
    return false;
}

static void note_call_in_loop(IrExpr *expr, void *context) {
    Rejoiner *r = context;
    if (expr->kind == IR_CALL)
        map_put_address(r->arena, &r->called_in_loops, expr->function, expr);
}

// `is_nested`: a loop is around the block, perhaps in a caller. All work-items enter a loop that
// has a barrier together, so one more is safe there.
static void announce_inner_loops(Rejoiner *r, IrStmt *block, bool is_nested) {
    if (!ir_stmt_contains(block, is_barrier, r))
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    bool follows_barrier = false;
    FOR_EACH (IrStmt, stmt, statements) {
        announce_inner_loops(r, stmt->kind == IR_BLOCK ? stmt : stmt->body,
                             is_nested || ir_is_loop(stmt));
        announce_inner_loops(r, stmt->otherwise, is_nested);
        if (is_nested || ir_is_loop(stmt))
            ir_walk_stmt(stmt, &(IrVisitor){note_call_in_loop, NULL, r});
        if (is_nested && !follows_barrier && ir_is_loop(stmt) &&
            ir_stmt_contains(stmt, is_barrier, r)) {
            IrExpr *call =
                ir_builtin(r->arena, "c2cl_inner_loop()", ir_scalar(IR_VOID), NULL, NULL);
            ir_append(r->arena, block, ir_new_stmt(r->arena, IR_EXPR, call));
            block->is_unbraced = false;
        }
        ir_append(r->arena, block, stmt);
        follows_barrier = stmt->kind == IR_EXPR && ir_effect_of(stmt->value) == EFFECT_BARRIER;
    }
}

void rejoin_after_barriers(Pass *pass) {
    Rejoiner r = {.arena = pass->arena};
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        if (function->needs & NEEDS_PTX || function->is_scheduled ||
            !ir_stmt_contains(function->body, is_barrier, &r))
            continue;
        map_put_address(r.arena, &r.with_barriers, function, function);
        r.is_portable = function->only_without & NEEDS_PTX;
        delay_departures(r.arena, function, is_barrier, &r);
        // What follows an early return is an arm that ends in the caller.
        bool is_arm = !function->is_kernel && returns_early(function->body);
        rejoin_block(&r, function->body, is_arm ? BRANCHED_SINCE_BARRIER : NO_BARRIER);
    }
    for (size_t i = functions.count; i--;) // callers first
        if (map_get_address(&r.with_barriers, functions.items[i]))
            announce_inner_loops(&r, functions.items[i]->body,
                                 map_get_address(&r.called_in_loops, functions.items[i]));
}
