// Finds loops that wait for another thread, such as `while (atomicCAS(lock, 0, 1));`. A CPU driver
// runs one work-item at a time between barriers, so that thread would never get to run. Such a loop
// gets a yield, which sends its kernels to the scheduler.
//
// A loop *polls* where it reads the same address in every round, atomically, as `volatile` or
// beside a fence. It waits if a way out depends on what it polls, and no way out is *bound* to come
// by the loop's own progress, as that of a counted loop is. What else the loop does, and what it
// stores, is no matter.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "passes/analysis/progress.h"

typedef struct {
    Portability *portability;
    const IrStmt *function_body;
    IrStmt loop; // without its first clause
    Map moving;
    Map discarded; // the expressions whose value nothing uses
    Map polled;    // the variables whose value depends on a poll
    bool is_memory_polled, has_changed;
    bool does_work; // so that an atomic that counts is taken for the head of a queue
    bool has_fence; // which makes plain loads read memory anew
    bool waits, is_bound;
} Spin;

typedef struct {
    Portability *portability;
    Routine *routine;
    Map labels;
} Search;

static bool is_private(const IrExpr *place) {
    const IrVar *root = ir_root_var(place);
    return root && root->storage == IR_STORAGE_AUTO;
}

static bool stores(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->stores;
    return ir_effect_of(expr) == EFFECT_WRITE ||
           (ir_is_update(expr) && !is_private(expr->operands.items[0]));
}

static bool is_barrier(const IrExpr *expr, void *portability) {
    return expr->kind == IR_CALL ? routine_of(portability, expr->function)->has_barrier
                                 : ir_effect_of(expr) == EFFECT_BARRIER;
}

static bool is_fence(const IrExpr *expr, void *portability) {
    return expr->kind == IR_CALL ? routine_of(portability, expr->function)->has_fence
                                 : ir_effect_of(expr) == EFFECT_FENCE;
}

static bool is_constant(const IrExpr *expr) {
    int64_t value = 0;
    return expr->kind == IR_REAL || ir_constant_integer(expr, &value) ||
           (expr->kind == IR_CAST && is_constant(expr->operands.items[0]));
}

static bool is_zero(const IrExpr *expr) {
    int64_t value = 0;
    if (expr->kind == IR_CAST)
        return is_zero(expr->operands.items[0]);
    return expr->kind == IR_REAL ? expr->real == 0 : ir_constant_integer(expr, &value) && !value;
}

// A compare-and-swap that expects whatever was there last, and not a certain value.
static bool retries(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->retries;
    return ir_effect_of(expr) == EFFECT_ATOMIC && expr->operands.count == 3 &&
           !is_constant(expr->operands.items[1]);
}

// Polls

static bool counts(const IrExpr *atomic) {
    return rule_of(atomic)->counts && atomic->operands.count &&
           !is_zero(atomic->operands.items[atomic->operands.count - 1]);
}

typedef struct {
    Arena *arena;
    const IrExpr *atomic;
} Rival;

static bool has_same_target(const IrExpr *expr, void *context) {
    const Rival *rival = context;
    return expr != rival->atomic && ir_effect_of(expr) == EFFECT_ATOMIC && expr->operands.count &&
           equals(shape_of_expr(rival->arena, expr->operands.items[0]),
                  shape_of_expr(rival->arena, rival->atomic->operands.items[0]));
}

// A queue runs empty by itself. A semaphore does not: the loop gives back what it could not have.
static bool takes_from_queue(Spin *spin, const IrExpr *atomic) {
    return spin->does_work && counts(atomic) &&
           !ir_stmt_contains(&spin->loop, has_same_target,
                             &(Rival){spin->portability->arena, atomic});
}

// An object of the thread's own, such as a back-off, does not say where a callee polls.
static bool call_polls(Spin *spin, const IrExpr *call) {
    const Routine *callee = routine_of(spin->portability, call->function);
    FOR_EACH (IrExpr, argument, call->operands) {
        while (argument->kind == IR_CAST && !ir_is_decay(argument))
            argument = argument->operands.items[0];
        bool is_own = ir_takes_address(argument) && is_private(argument->operands.items[0]);
        if (has_moving_value(&spin->moving, argument) && (!is_own || callee->retries))
            return false;
    }
    return spin->does_work ? callee->polls_in_place : callee->polls;
}

static bool polls(const IrExpr *expr, void *context) {
    Spin *spin = context;
    if (expr->kind == IR_CALL)
        return call_polls(spin, expr);
    if (map_get_address(&spin->discarded, expr))
        return false;
    if (ir_effect_of(expr) == EFFECT_ATOMIC)
        return !expr->rule->state && !takes_from_queue(spin, expr) &&
               !(expr->operands.count && has_moving_value(&spin->moving, expr->operands.items[0]));
    return ir_is_place(expr) && expr->type->kind != IR_ARRAY && !is_private(expr) &&
           (expr->type->is_volatile || spin->has_fence) && !has_moving_value(&spin->moving, expr);
}

static void note_discarded(IrStmt *stmt, void *context) {
    Spin *spin = context;
    const IrExpr *value = stmt->kind == IR_EXPR ? stmt->value : NULL;
    if (value && value->kind == IR_ASSIGN && !value->op)
        value = value->operands.items[0];
    if (value)
        map_put_address(spin->portability->arena, &spin->discarded, value, value);
}

// What depends on polls

static bool takes_address_of(const IrExpr *expr, void *var) {
    return expr->kind == IR_ADDRESS && ir_root_var(expr->operands.items[0]) == var;
}

static bool may_read_through_pointer(const Spin *spin, const IrExpr *expr) {
    if (expr->kind == IR_VAR && is_private(expr))
        return ir_stmt_contains(spin->function_body, takes_address_of, expr->var);
    return expr->kind == IR_CALL || (ir_is_place(expr) && !is_private(expr));
}

static bool is_polled_value(const IrExpr *expr, void *context) {
    Spin *spin = context;
    return polls(expr, spin) || (expr->var && map_get_address(&spin->polled, expr->var)) ||
           (spin->is_memory_polled && may_read_through_pointer(spin, expr));
}

static bool is_polled(Spin *spin, const IrExpr *expr) {
    return ir_expr_contains(expr, is_polled_value, spin);
}

static void mark_variable(Spin *spin, const IrVar *var) {
    spin->has_changed |= !map_get_address(&spin->polled, var);
    map_put_address(spin->portability->arena, &spin->polled, var, var);
}

static void mark_place(Spin *spin, const IrExpr *place) {
    if (is_private(place)) {
        mark_variable(spin, ir_root_var(place));
    } else {
        spin->has_changed |= !spin->is_memory_polled;
        spin->is_memory_polled = true;
    }
}

// A write depends on a poll by its value, or by a condition around it.
typedef struct {
    Spin *spin;
    bool is_guarded;
} Spread;

static void spread_in_expr(IrExpr *expr, void *context) {
    const Spread *spread = context;
    Spin *spin = spread->spin;
    if (ir_is_update(expr) && (spread->is_guarded || (expr->kind == IR_ASSIGN &&
                                                      is_polled(spin, expr->operands.items[1]))))
        mark_place(spin, expr->operands.items[0]);
    if (expr->kind != IR_CALL || !stores(expr, spin->portability) ||
        !(spread->is_guarded || is_polled(spin, expr)))
        return;
    FOR_EACH (IrExpr, argument, expr->operands) {
        while (argument->kind == IR_CAST && !ir_is_decay(argument))
            argument = argument->operands.items[0];
        if (ir_takes_address(argument))
            mark_place(spin, argument->operands.items[0]);
        else if (argument->type->kind == IR_POINTER)
            mark_place(spin, ir_deref(spin->portability->arena, argument));
    }
}

static void spread_in_stmt(Spin *spin, const IrStmt *stmt, bool is_guarded) {
    if (!stmt)
        return;
    FOR_EACH (IrStmt, child, stmt->statements) {
        spread_in_stmt(spin, child, is_guarded);
        // A jump that stays in the loop decides whether the rest of the block runs in this round.
        is_guarded |= (ir_has_statement(child, IR_CONTINUE) ||
                       (stmt != spin->loop.body && ir_has_statement(child, IR_BREAK))) &&
                      ir_stmt_contains(child, is_polled_value, spin);
    }
    IrVisitor visitor = {spread_in_expr, NULL, &(Spread){spin, is_guarded}};
    ir_walk_expr(stmt->value, &visitor);
    ir_walk_expr(stmt->step, &visitor);
    bool is_polled_here = is_polled(spin, stmt->value);
    if (stmt->var && is_polled_here)
        mark_variable(spin, stmt->var);
    for (size_t i = 0; stmt->assembly && i < stmt->assembly->output_count; i++)
        if (stmt->assembly->touches_memory)
            mark_place(spin, stmt->assembly->operands.items[i]);
    is_guarded |= is_polled_here && stmt != &spin->loop;
    spread_in_stmt(spin, stmt->body, is_guarded);
    spread_in_stmt(spin, stmt->otherwise, is_guarded);
}

// Ways out

static bool is_own_progress(const IrExpr *expr, void *context) {
    Spin *spin = context;
    return map_get_address(&spin->moving, expr) && !map_get_address(&spin->polled, expr->var);
}

// Whether the loop's own progress will make `test` come out as `outcome`.
static bool is_bound_to_be(Spin *spin, const IrExpr *test, bool outcome) {
    IrExpr *const *operands = test->operands.items;
    if (test->kind == IR_CAST || test->op == IR_OP_NOT)
        return is_bound_to_be(spin, operands[0], test->kind == IR_CAST ? outcome : !outcome);
    if (test->op == IR_OP_LOGICAL_AND || test->op == IR_OP_LOGICAL_OR) {
        bool left = is_bound_to_be(spin, operands[0], outcome);
        bool right = is_bound_to_be(spin, operands[1], outcome);
        return outcome == (test->op == IR_OP_LOGICAL_OR) ? left || right : left && right;
    }
    // `old == assumed` holds as soon as no other thread gets in between.
    if ((test->op == IR_OP_EQ || test->op == IR_OP_NE) && outcome == (test->op == IR_OP_EQ) &&
        !is_constant(operands[0]) && !is_constant(operands[1]) &&
        has_moving_value(&spin->moving, test) &&
        ir_stmt_contains(&spin->loop, retries, spin->portability))
        return true;
    // A counter that is only handed to a polling function, as a back-off, bounds nothing.
    return ir_expr_contains(test, is_own_progress, spin) &&
           !(test->kind == IR_CALL && polls(test, spin));
}

// What is known of the conditions on the way to a statement.
typedef struct {
    bool is_polled, is_bound, has_condition, is_in_inner_loop;
} Way;

static Way after_test(Spin *spin, Way way, const IrExpr *test, bool outcome) {
    way.is_polled |= is_polled(spin, test);
    way.is_bound = (way.is_bound || !way.has_condition) && is_bound_to_be(spin, test, outcome);
    way.has_condition = true;
    return way;
}

static void note_exit(Spin *spin, Way way) {
    spin->waits |= way.is_polled;
    spin->is_bound |= way.is_bound;
}

static void find_exits(Spin *spin, const IrStmt *stmt, Way way) {
    if (!stmt)
        return;
    if (stmt->kind == IR_RETURN || stmt->kind == IR_GOTO ||
        (stmt->kind == IR_BREAK && !way.is_in_inner_loop))
        note_exit(spin, way);
    FOR_EACH (IrStmt, child, stmt->statements) {
        find_exits(spin, child, way);
        if (ir_is_loop(child) || !ir_has_statement(child, IR_CONTINUE))
            continue;
        // What follows is reached only in the rounds that did not continue.
        if (child->kind == IR_IF)
            way = after_test(spin, way, child->value, !ir_has_statement(child->body, IR_CONTINUE));
        else
            way = (Way){way.is_polled, false, true, way.is_in_inner_loop};
        way.is_polled |= ir_stmt_contains(child, is_polled_value, spin);
    }
    if (!stmt->body)
        return;
    way.is_in_inner_loop |= stmt->kind != IR_IF;
    find_exits(spin, stmt->body, stmt->value ? after_test(spin, way, stmt->value, true) : way);
    if (stmt->otherwise)
        find_exits(spin, stmt->otherwise, after_test(spin, way, stmt->value, false));
}

static bool has_memory_assembly(const IrStmt *stmt) {
    if (!stmt)
        return false;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (has_memory_assembly(child))
            return true;
    return (stmt->assembly && stmt->assembly->touches_memory && stmt->assembly->output_count) ||
           has_memory_assembly(stmt->body) || has_memory_assembly(stmt->otherwise);
}

static bool may_poll(Spin *spin) {
    ir_walk_stmt(&spin->loop, &(IrVisitor){NULL, note_discarded, spin});
    return ir_stmt_contains(&spin->loop, polls, spin) || has_memory_assembly(&spin->loop);
}

static bool waits(Spin *spin) {
    Portability *portability = spin->portability;
    IrStmt *loop = &spin->loop;
    int64_t repeats = 1;
    spin->has_fence = ir_stmt_contains(loop, is_fence, portability);
    if ((loop->value && ir_constant_integer(loop->value, &repeats) && !repeats) || !may_poll(spin))
        return false;
    spin->moving = find_moving_values(&portability->escapes, loop);
    spin->does_work =
        ir_stmt_contains(loop, stores, portability) || has_collective(portability, loop);
    do {
        spin->has_changed = false;
        spread_in_stmt(spin, loop, false);
    } while (spin->has_changed);
    if (loop->value)
        note_exit(spin, after_test(spin, (Way){0}, loop->value, false));
    find_exits(spin, loop->body, (Way){0});
    return spin->waits && !spin->is_bound;
}

// Marking

static bool polls_beyond_block(const IrExpr *expr, void *spin) {
    if (!polls(expr, spin))
        return false;
    const IrExpr *place = expr;
    if (expr->kind == IR_BUILTIN && expr->operands.count) {
        for (place = expr->operands.items[0]; place->kind == IR_CAST && !ir_is_decay(place);)
            place = place->operands.items[0];
        place = ir_takes_address(place) ? place->operands.items[0] : expr;
    }
    const IrVar *root = ir_root_var(place);
    return !root || root->space != IR_SPACE_LOCAL;
}

static IrStmt *new_yield(Search *search) {
    search->routine->differs = true;
    return ir_new_stmt(
        search->portability->arena, IR_EXPR,
        new_primitive(search->portability->pass, "__c2cl_yield", ir_scalar(IR_VOID)));
}

static void mark_loop(Search *search, IrStmt *loop) {
    Spin spin = {.portability = search->portability,
                 .function_body = search->routine->prepared->body,
                 .loop = *loop};
    spin.loop.statements.count = 0;
    if (!waits(&spin))
        return;
    search->routine->may_wait |=
        ir_stmt_contains(&spin.loop, polls_beyond_block, &spin) || has_memory_assembly(loop);
    // At a barrier the whole block gets its turn anyway.
    if (!ir_stmt_contains(&spin.loop, is_barrier, search->portability))
        ir_insert(search->portability->arena, loop->body, 0, new_yield(search));
}

static void mark(IrStmt *stmt, void *context) {
    Search *search = context;
    Arena *arena = search->portability->arena;
    if (ir_is_loop(stmt)) {
        mark_loop(search, stmt);
    } else if (stmt->kind == IR_LABEL) {
        map_put(arena, &search->labels, stmt->text, stmt);
    } else if (stmt->kind == IR_GOTO && map_get(&search->labels, stmt->text)) {
        // Loops made of jumps are not analysed: any that gets here may wait.
        IrStmt *block = ir_block(arena, new_yield(search));
        ir_append(arena, block, arena_copy(arena, stmt, sizeof *stmt));
        *stmt = *block;
        search->routine->may_wait = true;
    }
}

static bool calls_waiting(const IrExpr *expr, void *portability) {
    return expr->kind == IR_CALL ? routine_of(portability, expr->function)->may_wait
                                 : rule_of(expr)->waits_for_blocks;
}

void mark_spin_loops(Portability *portability, Routine *routine) {
    IrStmt *body = routine->prepared->body;
    routine->stores = ir_stmt_contains(body, stores, portability);
    routine->has_barrier = ir_stmt_contains(body, is_barrier, portability);
    routine->retries = ir_stmt_contains(body, retries, portability);
    routine->may_wait = ir_stmt_contains(body, calls_waiting, portability);
    routine->polls = may_poll(&(Spin){.portability = portability, .loop = *body});
    routine->has_fence = ir_stmt_contains(body, is_fence, portability);
    if (!routine->polls && !routine->has_fence)
        return;
    routine->polls_in_place =
        may_poll(&(Spin){.portability = portability, .loop = *body, .does_work = true});
    ir_walk_stmt(body, &(IrVisitor){NULL, mark, &(Search){portability, routine, {0}}});
}
