// Decides whether `active` flags are enough for a kernel. They run one branch after the other, so
// threads meet only where they are at the same statement. CUDA also lets threads meet that wait at
// different statements of the same kind, such as a __syncwarp in each arm of an `if`. A kernel that
// may do so, that waits in a spin loop, or whose jumps are unstructured goes to the scheduler.
#include "passes/warps/portable.h"

typedef struct {
    Portability *portability;
    const Instance *instance;
    Map *checked; // instances
} Check;

// The kinds of collective at which a thread waits for certain others.
typedef struct {
    Portability *portability;
    StringList kinds;
    Map seen; // kinds by name, and functions by address
} WaitKinds;

static void add_waits(IrExpr *expr, void *context) {
    WaitKinds *waits = context;
    Arena *arena = waits->portability->arena;
    const char *kind = wait_kind(expr);
    if (kind && !map_get(&waits->seen, kind)) {
        map_put(arena, &waits->seen, kind, kind);
        PUSH(arena, waits->kinds, kind);
    } else if (expr->kind == IR_CALL && is_collective(expr, waits->portability) &&
               !map_get_address(&waits->seen, expr->function)) {
        map_put_address(arena, &waits->seen, expr->function, expr);
        ir_walk_stmt(routine_of(waits->portability, expr->function)->prepared->body,
                     &(IrVisitor){add_waits, NULL, waits});
    }
}

static WaitKinds waits_in(const Check *check, const IrStmt *stmt) {
    WaitKinds waits = {.portability = check->portability};
    ir_walk_stmt((IrStmt *)stmt, &(IrVisitor){add_waits, NULL, &waits});
    return waits;
}

static bool may_meet(const Check *check, const IrStmt *a, const IrStmt *b) {
    WaitKinds in_a = waits_in(check, a), in_b = waits_in(check, b);
    FOR_EACH (const char, kind, in_a.kinds)
        if (map_get(&in_b.seen, kind))
            return true;
    return false;
}

// An `if` is an alternative to what follows it if it jumps over that, unless all threads pass a
// barrier between them.
static bool meets_later_statement(const Check *check, const IrStmt *block, size_t position) {
    const IrStmt *first = block->statements.items[position];
    if (first->kind != IR_IF || !facts_of(check->instance, first)->escapes)
        return false;
    for (size_t i = position + 1; i < block->statements.count; i++) {
        const IrStmt *later = block->statements.items[i];
        if (may_meet(check, first, later))
            return true;
        if (later->kind == IR_EXPR && ir_effect_of(later->value) == EFFECT_BARRIER)
            break;
    }
    return false;
}

static bool has_own_label(const IrStmt *stmt) {
    if (!stmt || stmt->kind == IR_SWITCH)
        return false;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (has_own_label(child))
            return true;
    return stmt->kind == IR_CASE || has_own_label(stmt->body) || has_own_label(stmt->otherwise);
}

static bool cases_may_meet(const Check *check, const IrStmt *body) {
    IrStmt earlier_cases = {.kind = IR_BLOCK, .statements = body->statements};
    earlier_cases.statements.count = 0;
    FOR_EACH (IrStmt, stmt, body->statements) {
        if (stmt->kind == IR_CASE)
            earlier_cases.statements.count = stmt_index;
        else if (has_own_label(stmt) || may_meet(check, &earlier_cases, stmt))
            return true;
    }
    return false;
}

typedef struct {
    Arena *arena;
    Map labels;
    StringList targets;
} Jumps;

static void add_jump(IrStmt *stmt, void *context) {
    Jumps *jumps = context;
    if (stmt->kind == IR_LABEL)
        map_put(jumps->arena, &jumps->labels, stmt->text, stmt);
    else if (stmt->kind == IR_GOTO)
        PUSH(jumps->arena, jumps->targets, stmt->text);
}

static bool jumps_out(const Check *check, const IrStmt *stmt) {
    Jumps jumps = {.arena = check->portability->arena};
    ir_walk_stmt((IrStmt *)stmt, &(IrVisitor){NULL, add_jump, &jumps});
    FOR_EACH (const char, target, jumps.targets)
        if (!map_get(&jumps.labels, target))
            return true;
    return false;
}

static bool instance_needs_scheduler(Check check);

static bool stmt_needs_scheduler(const Check *check, const IrStmt *stmt) {
    if (!has_collective(check->portability, stmt))
        return jumps_out(check, stmt);
    if (stmt->kind == IR_EXPR || stmt->kind == IR_DECL) {
        const Instance *callee = map_get_address(&check->instance->callees, stmt->value);
        return callee
                   ? instance_needs_scheduler((Check){check->portability, callee, check->checked})
                   : rule_of(stmt->value)->yields;
    }
    if (facts_of(check->instance, stmt)->is_divergent &&
        (stmt->kind == IR_SWITCH ? cases_may_meet(check, stmt->body)
                                 : may_meet(check, stmt->body, stmt->otherwise)))
        return true;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (stmt_needs_scheduler(check, child) || (has_collective(check->portability, child) &&
                                                   meets_later_statement(check, stmt, child_index)))
            return true;
    return stmt_needs_scheduler(check, stmt->body) || stmt_needs_scheduler(check, stmt->otherwise);
}

static bool instance_needs_scheduler(Check check) {
    if (map_get_address(check.checked, check.instance))
        return false;
    map_put_address(check.portability->arena, check.checked, check.instance, check.instance);
    // Jumps among the statements after the last collective do no harm.
    IrStmt head = *check.instance->routine->prepared->body, tail = head;
    while (!has_collective(check.portability, head.statements.items[head.statements.count - 1]))
        head.statements.count--;
    tail.statements.items += head.statements.count;
    tail.statements.count -= head.statements.count;
    FOR_EACH (IrStmt, stmt, head.statements)
        if (stmt_needs_scheduler(&check, stmt) ||
            (has_collective(check.portability, stmt) &&
             meets_later_statement(&check, &head, stmt_index)))
            return true;
    return jumps_out(&check, &tail);
}

bool needs_scheduler(Portability *portability, const Instance *kernel) {
    Map checked = {0};
    return instance_needs_scheduler((Check){portability, kernel, &checked}) ||
           has_partners_in_other_branches(portability, kernel);
}
