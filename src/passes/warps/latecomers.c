// Flags let a warp operation go ahead without the lanes of its mask that are elsewhere. That is
// CUDA's meaning if those lanes exit, and not if they arrive later at an operation of the same
// kind: in CUDA the others would still be waiting for such *latecomers*. Which of the two happens
// often depends on data, so the portable form watches for them at run time, and traps.
//
// The search here finds the kinds of operation that need watching. Like partners.c, it notes each
// operation with its path, but it assumes nothing: two conditions are the same only if they must
// be. No lane can be late for an operation whose path continues those of all before it.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/files.h"
#include "support/strings.h"
#include "support/text.h"

#include <string.h>

enum { RECORD_LENGTH = 2 * 1024 / 32 }; // as portable_warps.cl lays it out: two words a warp

typedef struct {
    Portability *portability;
    Arena *arena;
    const Instance *instance;
    Map values, exposed; // the digests of variables, and those whose address has been taken
    Waits waits;         // that some lanes may have missed
    StringList kinds;    // the result
    int unknown_count;
    bool is_next_round, may_skip_barriers, has_bare_wait;
} Search;

// A digest that equals no other.
static const char *unknown(Search *search) {
    return arena_printf(search->arena, "#%d", ++search->unknown_count);
}

static bool may_change(const IrExpr *expr, void *context) {
    const Search *search = context;
    if (expr->kind == IR_VAR)
        return expr->var->space != IR_SPACE_PRIVATE || map_get_address(&search->exposed, expr->var);
    return expr->kind == IR_CALL || expr->kind == IR_DEREF || expr->kind == IR_INDEX ||
           ir_effect_of(expr) || ir_is_update(expr);
}

static const char *digest_of(Search *search, const IrExpr *expr) {
    if (ir_expr_contains(expr, may_change, search))
        return unknown(search);
    if (expr->kind == IR_VAR) {
        const char *known = map_get_address(&search->values, expr->var);
        return known ? known : arena_printf(search->arena, "%p", (void *)expr->var);
    }
    IrExpr node = *expr;
    node.operands.count = 0;
    const char *text = shape_of_expr(search->arena, &node);
    FOR_EACH (IrExpr, operand, expr->operands)
        text = arena_printf(search->arena, "%s(%s)", text, digest_of(search, operand));
    return text_digest(search->arena, text, strlen(text));
}

static void note_write(IrExpr *expr, void *context) {
    Search *search = context;
    const IrVar *root =
        ir_is_update(expr) || ir_takes_address(expr) ? ir_root_var(expr->operands.items[0]) : NULL;
    if (root)
        map_put_address(search->arena, ir_is_update(expr) ? &search->values : &search->exposed,
                        root, unknown(search));
}

static void note_declaration(IrStmt *stmt, void *context) {
    Search *search = context;
    if (stmt->kind == IR_DECL && stmt->value)
        map_put_address(search->arena, &search->values, stmt->var, digest_of(search, stmt->value));
}

// The path of the threads for which `condition` holds ('+') or fails ('-').
static const char *continued(Search *search, const char *path, char sign, const char *condition) {
    return arena_printf(search->arena, "%s%c%s;", path, sign, condition);
}

// The path into a region that threads may leave one by one, and for good.
static const char *narrowed(Search *search, const char *path) {
    return continued(search, path, '+', unknown(search));
}

static void note_operation(Search *search, const IrExpr *collective, const char *path) {
    Wait wait = {wait_kind(collective), path};
    for (size_t i = 0; i < search->waits.count; i++)
        if (equals(search->waits.items[i].kind, wait.kind) &&
            !starts_with(wait.path, search->waits.items[i].path)) {
            strings_add_once(search->arena, &search->kinds, wait.kind);
            search->has_bare_wait |= collective->type->kind == IR_VOID;
        }
    if (*wait.path && !strings_contain(search->kinds, wait.kind))
        add_wait(search->arena, &search->waits, wait);
}

static void add_waits(Search *search, Waits waits) {
    for (size_t i = 0; i < waits.count; i++)
        add_wait(search->arena, &search->waits, waits.items[i]);
}

static void search_stmt(Search *search, const IrStmt *stmt, const char *path);

static bool is_guard(Search *search, const IrStmt *stmt) {
    if (stmt->kind != IR_IF || stmt->otherwise || has_collective(search->portability, stmt))
        return false;
    IrStmtList body = stmt->body->statements;
    return body.count == 1 && body.items[0]->kind == IR_RETURN;
}

// Threads that return early come back in the caller. `if (c) return;` is a branch like any other.
static void search_call(Search *search, const IrExpr *call, const char *path) {
    const Instance *caller = search->instance;
    bool could_skip = search->may_skip_barriers;
    search->instance = map_get_address(&caller->callees, call);
    const IrFunction *callee = search->instance->routine->prepared;
    FOR_EACH (IrExpr, argument, call->operands)
        map_put_address(search->arena, &search->values, callee->parameters.items[argument_index],
                        digest_of(search, argument));
    FOR_EACH (IrStmt, stmt, callee->body->statements) {
        if (facts_of(search->instance, stmt)->escapes)
            path = is_guard(search, stmt)
                       ? continued(search, path, '-', digest_of(search, stmt->value))
                       : narrowed(search, path);
        search->may_skip_barriers |= ir_has_statement(stmt, IR_RETURN);
        search_stmt(search, stmt, path);
    }
    search->instance = caller;
    search->may_skip_barriers = could_skip;
}

static void search_collective(Search *search, const IrExpr *collective, const char *path) {
    bool is_barrier = ir_effect_of(collective) == EFFECT_BARRIER;
    if (collective->kind == IR_CALL)
        search_call(search, collective, path);
    else if (is_barrier && !*path && !search->may_skip_barriers)
        search->waits = (Waits){0};
    else if (!is_barrier && wait_kind(collective))
        note_operation(search, collective, path);
}

static void search_if(Search *search, const IrStmt *stmt, const char *path) {
    if (facts_of(search->instance, stmt)->is_divergent) {
        const char *condition = digest_of(search, stmt->value);
        search_stmt(search, stmt->body, continued(search, path, '+', condition));
        search_stmt(search, stmt->otherwise, continued(search, path, '-', condition));
        return;
    }
    Waits before = search->waits;
    before.capacity = before.count; // so that pushing makes a new list
    search_stmt(search, stmt->body, path);
    Waits after_body = search->waits;
    search->waits = before;
    search_stmt(search, stmt->otherwise, path);
    add_waits(search, after_body);
}

static void search_round(Search *search, const IrStmt *stmt, const char *path) {
    bool continues = facts_of(search->instance, stmt->body)->escapes & ESCAPES_BY_CONTINUE;
    search_stmt(search, stmt->body, continues ? narrowed(search, path) : path);
    ir_walk_expr(stmt->step, &(IrVisitor){note_write, NULL, search});
    ir_walk_expr(stmt->value, &(IrVisitor){note_write, NULL, search});
}

static void search_loop_or_switch(Search *search, const IrStmt *stmt, const char *path) {
    Waits before = search->waits;
    bool was_next_round = search->is_next_round, could_skip = search->may_skip_barriers;
    search->may_skip_barriers |= !ir_is_loop(stmt) || ir_has_statement(stmt, IR_BREAK) ||
                                 ir_has_statement(stmt, IR_CONTINUE);
    if (facts_of(search->instance, stmt)->is_divergent)
        path = narrowed(search, path);
    search_round(search, stmt, path);
    search->is_next_round = true;
    if (ir_is_loop(stmt) && !was_next_round)
        search_round(search, stmt, path);
    search->is_next_round = was_next_round;
    search->may_skip_barriers = could_skip;
    add_waits(search, before); // it may have no round at all
}

static void search_stmt(Search *search, const IrStmt *stmt, const char *path) {
    IrVisitor writes = {note_write, note_declaration, search};
    if (!has_collective(search->portability, stmt)) {
        ir_walk_stmt((IrStmt *)stmt, &writes);
        return;
    }
    FOR_EACH (IrStmt, child, stmt->statements)
        search_stmt(search, child, path);
    ir_walk_expr(stmt->value, &writes);
    if (stmt->kind == IR_IF) {
        search_if(search, stmt, path);
    } else if (stmt->body) {
        search_loop_or_switch(search, stmt, path);
    } else if (stmt->kind != IR_BLOCK) {
        search_collective(search, stmt->value, path);
        note_declaration((IrStmt *)stmt, search);
    }
}

const Watch *watch_for_latecomers(Portability *portability, const Instance *kernel) {
    Arena *arena = portability->arena;
    Search search = {.portability = portability, .arena = arena, .instance = kernel};
    if (kernel->meets_unevenly)
        search_stmt(&search, kernel->routine->prepared->body, "");
    if (!search.kinds.count)
        return NULL;
    Watch *watch = NEW(arena, Watch);
    watch->has_bare_wait = search.has_bare_wait;
    watch->kernel_name = kernel->routine->original->source_name;
    watch->log = ir_state(portability->pass->module, STATE_LOG);
    FOR_EACH (const char, kind, search.kinds) {
        IrVar *record =
            ir_new_var(arena, arena_printf(arena, "missed_%s", kind + strspn(kind, "_")),
                       ir_array(arena, ir_scalar(IR_UINT), RECORD_LENGTH), IR_STORAGE_SHARED);
        PUSH(arena, watch->records, record);
        map_put(arena, &watch->by_kind, kind, record);
    }
    return watch;
}

void append_for_records(Portability *portability, const Watch *watch, IrStmt *out, const char *text,
                        const IrExpr *active) {
    Arena *arena = portability->arena;
    FOR_EACH (IrVar, record, watch->records) {
        IrExprList operands = {0};
        PUSH(arena, operands, ir_decay(arena, ir_var(arena, record)));
        IrExpr *call = new_group_call(portability, text, ir_scalar(IR_VOID), operands,
                                      active ? ir_copy_expr(arena, active, NULL) : NULL);
        ir_append(arena, out, ir_new_stmt(arena, IR_EXPR, call));
    }
}

IrVar *record_for(const Watch *watch, const IrExpr *collective) {
    return watch && rule_of(collective)->mask != NO_OPERAND
               ? map_get(&watch->by_kind, wait_kind(collective))
               : NULL;
}

const char *watched_offer(Arena *arena, const Watch *watch, const IrExpr *builtin,
                          const char *value, IrExprList *operands) {
    const char *text = arena_printf(arena, "%s:%u: in kernel '%s'",
                                    path_name(builtin->location.file ? builtin->location.file : ""),
                                    builtin->location.line, watch->kernel_name);
    Text literal = {.arena = arena};
    text_add_c_string(&literal, text, strlen(text));
    size_t first = operands->count;
    PUSH(arena, *operands, ir_decay(arena, ir_var(arena, record_for(watch, builtin))));
    PUSH(arena, *operands, ir_decay(arena, ir_var(arena, watch->log)));
    return arena_printf(arena, "c2cl_watched_offer(%s, $active, $scratch, $%d, $%zu, %s, $%zu)",
                        value, builtin->rule->mask, first,
                        replaced(arena, text_string(&literal), "$", "\\044"), first + 1);
}
