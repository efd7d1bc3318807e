// A `goto` or a `case` may lead into the middle of a loop. PoCL crashes on a loop with two entries,
// and Mesa gets it wrong. So such a jump notes where it wants to go, enters the loop at its top,
// and goes on from there:
//
//     entry = 1; goto enter;  ...  enter: while (entry || test) { if (entry == 1) { entry = 0; goto
//     inside; } ... }
#include "ir/build.h"
#include "passes/lower/lower.h"
#include "support/strings.h"

typedef struct {
    Arena *arena;
    IrFunction *function;
    IrVar *entry;
    int label_count;
} Entries;

static const char *new_label(Entries *entries, const char *stem) {
    return arena_printf(entries->arena, "c2cl_%s_%d", stem, ++entries->label_count);
}

static IrExpr *number(const Entries *entries, int value) {
    return ir_integer(entries->arena, ir_scalar(IR_INT), value);
}

// Each `case` of this switch within a loop becomes a label, and a `case` in `front` jumps there.
static void lift_cases(Entries *entries, IrStmt *stmt, bool is_in_loop, IrStmt *front) {
    if (!stmt || stmt->kind == IR_SWITCH)
        return;
    if (stmt->kind == IR_CASE && is_in_loop) {
        const char *label = new_label(entries, "case");
        ir_append(entries->arena, front, ir_new_stmt(entries->arena, IR_CASE, stmt->value));
        ir_append(entries->arena, front, ir_jump(entries->arena, IR_GOTO, label));
        stmt->kind = IR_LABEL;
        stmt->text = label;
        stmt->value = NULL;
    }
    FOR_EACH (IrStmt, child, stmt->statements)
        lift_cases(entries, child, is_in_loop, front);
    lift_cases(entries, stmt->body, is_in_loop || ir_is_loop(stmt), front);
    lift_cases(entries, stmt->otherwise, is_in_loop, front);
}

static void rewrite_switch(IrStmt *stmt, void *context) {
    Entries *entries = context;
    if (stmt->kind != IR_SWITCH)
        return;
    IrStmt *front = ir_block(entries->arena, NULL);
    lift_cases(entries, stmt->body, false, front);
    FOR_EACH (IrStmt, lifted, front->statements) {
        ir_insert(entries->arena, stmt->body, lifted_index, lifted);
        stmt->body->is_unbraced = false;
    }
}

typedef struct {
    Arena *arena;
    IrStmtKind kind;
    IrStmtList found;
} Search;

static void note_found(IrStmt *stmt, void *context) {
    Search *search = context;
    if (stmt->kind == search->kind)
        PUSH(search->arena, search->found, stmt);
}

static IrStmtList find_all(Arena *arena, IrStmt *root, IrStmtKind kind) {
    Search search = {.arena = arena, .kind = kind};
    ir_walk_stmt(root, &(IrVisitor){NULL, note_found, &search});
    return search.found;
}

static bool is_among(const IrStmt *stmt, IrStmtList list) {
    FOR_EACH (IrStmt, other, list)
        if (other == stmt)
            return true;
    return false;
}

static IrStmt *set_and_jump(Entries *entries, int value, const char *label) {
    Arena *arena = entries->arena;
    if (!entries->entry)
        entries->entry = ir_new_temporary(arena, "entry", ir_scalar(IR_INT));
    IrStmt *block = ir_block(arena, ir_store(arena, entries->entry, number(entries, value)));
    ir_append(arena, block, ir_jump(arena, IR_GOTO, label));
    return block;
}

// Returns the label that must stand before the loop, or NULL if nothing jumps into it.
static const char *redirect_jumps(Entries *entries, IrStmt *loop) {
    Arena *arena = entries->arena;
    IrStmtList labels = find_all(arena, loop, IR_LABEL);
    if (!labels.count)
        return NULL;
    IrStmtList all = find_all(arena, entries->function->body, IR_GOTO);
    IrStmtList inner = find_all(arena, loop, IR_GOTO);
    const char *top = NULL;
    FOR_EACH (IrStmt, label, labels) {
        int wish = (int)label_index + 1;
        bool is_entry = false;
        FOR_EACH (IrStmt, jump, all) {
            if (jump->kind != IR_GOTO || !equals(jump->text, label->text) || is_among(jump, inner))
                continue;
            top = top ? top : new_label(entries, "enter");
            IrComments comments = jump->comments;
            *jump = *set_and_jump(entries, wish, top);
            jump->comments = comments;
            is_entry = true;
        }
        if (!is_entry)
            continue;
        IrExpr *is_wanted =
            ir_binary(arena, IR_OP_EQ, ir_var(arena, entries->entry), number(entries, wish));
        ir_insert(arena, loop->body, 0,
                  ir_if(arena, is_wanted, set_and_jump(entries, 0, label->text), NULL));
        loop->body->is_unbraced = false;
    }
    return top;
}

// Outer loops come first, since the jump from the top of one may lead into another.
static void rewrite_loops(Entries *entries, IrStmt *stmt) {
    Arena *arena = entries->arena;
    const char *top = stmt && ir_is_loop(stmt) ? redirect_jumps(entries, stmt) : NULL;
    if (top) {
        IrStmt *loop = arena_copy(arena, stmt, sizeof *stmt);
        *stmt = *ir_block(arena, NULL);
        stmt->statements = loop->statements;
        loop->statements = (IrStmtList){0};
        if (loop->kind != IR_DO && loop->value)
            loop->value = ir_binary(
                arena, IR_OP_LOGICAL_OR,
                ir_binary(arena, IR_OP_NE, ir_var(arena, entries->entry), number(entries, 0)),
                loop->value);
        ir_append(arena, stmt, ir_jump(arena, IR_LABEL, top));
        ir_append(arena, stmt, loop);
        rewrite_loops(entries, loop->body);
    } else if (stmt) {
        FOR_EACH (IrStmt, child, stmt->statements)
            rewrite_loops(entries, child);
        rewrite_loops(entries, stmt->body);
        rewrite_loops(entries, stmt->otherwise);
    }
}

void enter_loops_at_top(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        Entries entries = {.arena = pass->arena, .function = function};
        ir_walk_stmt(function->body, &(IrVisitor){NULL, rewrite_switch, &entries});
        rewrite_loops(&entries, function->body);
        if (entries.entry)
            ir_insert(pass->arena, function->body, 0,
                      ir_decl(pass->arena, entries.entry, number(&entries, 0)));
    }
}
