// Finds threads that may meet from different branches, wherever in a kernel those stand:
//
//     if (lane < 16) x = __shfl_xor_sync(ALL, x, 16);
//     if (lane >= 16) y = __shfl_xor_sync(ALL, y, 16);
//
// The search goes through the kernel and its callees in the order of execution. Each operation that
// waits is noted with its *path*, the divergent conditions that lead to it, and a barrier forgets
// the operations that lie behind it. Two of one kind may be partners unless one's path continues
// the other's. Conditions are compared by value numbering, so the same test in two calls is one
// condition, and the same text after an assignment is another.
#include "passes/warps/portable.h"

#include "support/strings.h"

enum { TESTS_BELOW = 1, TESTS_ABOVE = 2, TESTS_OTHERWISE = TESTS_BELOW | TESTS_ABOVE };

// Equal values have equal digests.
typedef struct {
    const char *digest;
    bool is_loaded;  // it depends on memory, or on other threads
    unsigned bounds; // for a truth value, the sorts of test that it is made of
} Value;

typedef struct {
    Portability *portability;
    Arena *arena;
    const Instance *instance;
    Map values;     // of variables
    Map conditions; // the last digest of each statement
    Waits waits;
    int write_count, store_count; // to variables, and to memory
    bool is_next_round, has_partners;
} Search;

typedef struct {
    const Search *search;
    Text text;
    bool is_loaded, reads_memory;
} Numbering;

const char *wait_kind(const IrExpr *expr) {
    return ir_effect_of(expr) == EFFECT_BARRIER ? "barrier"
           : rule_of(expr)->mask != NO_OPERAND  ? expr->rule->name
                                                : NULL;
}

static void number_node(IrExpr *expr, void *context) {
    Numbering *numbering = context;
    const Value *known = expr->var ? map_get_address(&numbering->search->values, expr->var) : NULL;
    numbering->reads_memory |=
        !known && (ir_effect_of(expr) || (ir_is_place(expr) && !ir_root_var(expr)) ||
                   (expr->var && expr->var->space != IR_SPACE_PRIVATE));
    numbering->is_loaded |= numbering->reads_memory || (known && known->is_loaded);
    if (known)
        text_add(&numbering->text, known->digest);
    else
        text_printf(&numbering->text, "%d,%d,%d,%ld,%a,%s,%p,%p,%p ", expr->kind, expr->op,
                    expr->type->kind, expr->integer, expr->real, expr->text ? expr->text : "",
                    (void *)expr->var, (void *)expr->function, (void *)expr->field);
}

static unsigned bounds_in(const Search *search, const IrExpr *test) {
    const Value *known = test->var ? map_get_address(&search->values, test->var) : NULL;
    if (test->kind == IR_CAST || test->op == IR_OP_NOT)
        return bounds_in(search, test->operands.items[0]);
    if (test->op == IR_OP_LOGICAL_AND || test->op == IR_OP_LOGICAL_OR)
        return bounds_in(search, test->operands.items[0]) |
               bounds_in(search, test->operands.items[1]);
    return test->op == IR_OP_LT || test->op == IR_OP_LE   ? TESTS_BELOW
           : test->op == IR_OP_GT || test->op == IR_OP_GE ? TESTS_ABOVE
           : known                                        ? known->bounds
                                                          : TESTS_OTHERWISE;
}

static Value value_of(const Search *search, const IrExpr *expr) {
    Numbering numbering = {search, {.arena = search->arena}, false, false};
    ir_walk_expr((IrExpr *)expr, &(IrVisitor){number_node, NULL, &numbering});
    if (numbering.reads_memory)
        text_printf(&numbering.text, "@%d", search->store_count);
    return (Value){text_digest(search->arena, text_string(&numbering.text), numbering.text.length),
                   numbering.is_loaded, bounds_in(search, expr)};
}

static void set_value(Search *search, const IrVar *var, Value value) {
    map_put_address(search->arena, &search->values, var,
                    arena_copy(search->arena, &value, sizeof value));
}

static void note_write(IrExpr *expr, void *context) {
    Search *search = context;
    const IrVar *root = ir_is_update(expr) || expr->kind == IR_ADDRESS
                            ? ir_root_var(expr->operands.items[0])
                            : NULL;
    if (root && root->storage == IR_STORAGE_AUTO)
        set_value(search, root,
                  (Value){arena_printf(search->arena, "#%d", ++search->write_count),
                          expr->kind == IR_ADDRESS || value_of(search, expr).is_loaded,
                          TESTS_OTHERWISE});
    else if (ir_is_update(expr) || ir_effect_of(expr) == EFFECT_WRITE ||
             ir_effect_of(expr) == EFFECT_ATOMIC ||
             (expr->kind == IR_CALL && routine_of(search->portability, expr->function)->stores))
        search->store_count++;
}

static void note_declaration(IrStmt *stmt, void *context) {
    if (stmt->kind == IR_DECL && stmt->value)
        set_value(context, stmt->var, value_of(context, stmt->value));
}

void add_wait(Arena *arena, Waits *waits, Wait wait) {
    for (size_t i = 0; i < waits->count; i++)
        if (equals(waits->items[i].kind, wait.kind) && equals(waits->items[i].path, wait.path))
            return;
    PUSH(arena, *waits, wait);
}

static void note_wait(Search *search, Wait wait, bool is_barrier) {
    Waits earlier = search->waits;
    search->waits = (Waits){0};
    for (size_t i = 0; i < earlier.count; i++) {
        bool is_behind = starts_with(earlier.items[i].path, wait.path);
        if (!is_behind && !starts_with(wait.path, earlier.items[i].path) &&
            equals(earlier.items[i].kind, wait.kind))
            search->has_partners = true;
        if (!is_barrier || !is_behind)
            PUSH(search->arena, search->waits, earlier.items[i]);
    }
    add_wait(search->arena, &search->waits, wait);
}

static void search_stmt(Search *search, const IrStmt *stmt, const char *path);

static void search_collective(Search *search, const IrExpr *collective, const char *path) {
    if (wait_kind(collective))
        note_wait(search, (Wait){wait_kind(collective), path},
                  ir_effect_of(collective) == EFFECT_BARRIER);
    if (collective->kind != IR_CALL)
        return;
    const Instance *caller = search->instance;
    search->instance = map_get_address(&caller->callees, collective);
    const IrFunction *callee = search->instance->routine->prepared;
    FOR_EACH (IrExpr, argument, collective->operands)
        set_value(search, callee->parameters.items[argument_index], value_of(search, argument));
    search_stmt(search, callee->body, path);
    search->instance = caller;
}

// Lanes meet from different rounds of a loop only if they take turns, as under `lane / 16 == i`. A
// test of a bound on one side, or of data, as in most loops, counts as the same condition in every
// round. So does one that leaves the loop for good. latecomers.c watches for the exceptions.
static const char *condition_of(Search *search, const IrStmt *stmt) {
    if (!stmt->value)
        return arena_printf(search->arena, "%p", (const void *)stmt);
    Value value = value_of(search, stmt->value);
    bool may_take_turns =
        !value.is_loaded && !ir_is_loop(stmt) &&
        !(facts_of(search->instance, stmt)->escapes & (ESCAPES_BY_BREAK | ESCAPES_BY_RETURN)) &&
        value.bounds == TESTS_OTHERWISE;
    const char *last = map_get_address(&search->conditions, stmt);
    if (search->is_next_round && last && !may_take_turns)
        return last;
    map_put_address(search->arena, &search->conditions, stmt, value.digest);
    return value.digest;
}

// The path of the threads for which the condition of `stmt` holds ('+') or fails ('-').
static const char *continued(Search *search, const char *path, char sign, const IrStmt *stmt) {
    return arena_printf(search->arena, "%s%c%s", path, sign, condition_of(search, stmt));
}

// Only the threads that have not jumped away reach the rest of a block.
static void search_block(Search *search, const IrStmt *block, const char *path) {
    FOR_EACH (IrStmt, stmt, block->statements) {
        const Facts *facts = facts_of(search->instance, stmt);
        const char *rest = path;
        if (facts->escapes && stmt->kind != IR_IF)
            rest = continued(search, path, '-', stmt);
        else if (facts->escapes)
            rest = continued(search, path,
                             facts_of(search->instance, stmt->body)->escapes ? '-' : '+', stmt);
        search_stmt(search, stmt, path);
        path = rest;
    }
}

static void search_if(Search *search, const IrStmt *stmt, const char *path) {
    if (facts_of(search->instance, stmt)->is_divergent) {
        const char *otherwise = continued(search, path, '-', stmt);
        search_stmt(search, stmt->body, continued(search, path, '+', stmt));
        search_stmt(search, stmt->otherwise, otherwise);
        return;
    }
    // All threads take the same arm. note_wait builds a new list, so `before` stays as it is.
    Waits before = search->waits;
    before.capacity = before.count;
    search_stmt(search, stmt->body, path);
    Waits after_body = search->waits;
    search->waits = before;
    search_stmt(search, stmt->otherwise, path);
    for (size_t i = 0; i < after_body.count; i++)
        add_wait(search->arena, &search->waits, after_body.items[i]);
}

static void search_stmt(Search *search, const IrStmt *stmt, const char *path) {
    IrVisitor writes = {note_write, note_declaration, search};
    if (search->has_partners || !has_collective(search->portability, stmt)) {
        ir_walk_stmt((IrStmt *)stmt, &writes);
        return;
    }
    search_block(search, stmt, path);
    if (stmt->kind == IR_IF) {
        ir_walk_expr(stmt->value, &writes);
        search_if(search, stmt, path);
    } else if (stmt->body) {
        bool was_next_round = search->is_next_round;
        if (facts_of(search->instance, stmt)->is_divergent)
            path = continued(search, path, '+', stmt);
        search_stmt(search, stmt->body, path);
        ir_walk_expr(stmt->step, &writes);
        ir_walk_expr(stmt->value, &writes);
        search->is_next_round = true;
        if (ir_is_loop(stmt) && !was_next_round)
            search_stmt(search, stmt->body, path);
        search->is_next_round = was_next_round;
    } else if (stmt->kind != IR_BLOCK) {
        search_collective(search, stmt->value, path);
        ir_walk_stmt((IrStmt *)stmt, &writes);
    }
}

bool has_partners_in_other_branches(Portability *portability, const Instance *kernel) {
    Search search = {.portability = portability, .arena = portability->arena, .instance = kernel};
    if (kernel->meets_unevenly)
        search_stmt(&search, kernel->routine->prepared->body, "");
    return search.has_partners;
}
