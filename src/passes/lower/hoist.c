// In C++ an expression may construct objects, and its temporaries are destroyed at the end of the
// full-expression, in the reverse order. C has only statements for that. So this pass
// rewrites each statement as those that its expressions need first, itself, and the destructors of
// its temporaries. A loop changes its shape only if its header needs statements.
#include "passes/lower/hoist.h"
#include "passes/lower/lower.h"

// Returns whether it opened one: the parts of a construction share the one that they are in.
static bool open_full_expression(Hoister *hoister, FullExpression *full) {
    if (hoister->full)
        return false;
    *full = (FullExpression){.block = hoister->out, .start = hoister->out->statements.count};
    hoister->full = full;
    return true;
}

static void close_full_expression(Hoister *hoister) {
    const FullExpression *full = hoister->full;
    FOR_EACH (IrStmt, declaration, full->declarations)
        ir_insert(hoister->arena, full->block, full->start + declaration_index, declaration);
    for (size_t i = full->cleanups.count; i--;)
        ir_append(hoister->arena, full->block, full->cleanups.items[i]);
    hoister->full = NULL;
}

// For a value that is used after its temporaries are gone.
static IrExpr *lower_outliving(Hoister *hoister, const char *name, IrExpr *value) {
    if (!value)
        return NULL;
    FullExpression full;
    bool is_own = open_full_expression(hoister, &full);
    value = lower_value(hoister, value);
    if (is_own && full.cleanups.count)
        value = save_value(hoister, name, value);
    if (is_own)
        close_full_expression(hoister);
    return value;
}

static void lower_simple(Hoister *hoister, IrStmt *stmt) {
    FullExpression full;
    bool is_own = open_full_expression(hoister, &full);
    if (stmt->value)
        stmt->value = stmt->kind == IR_EXPR ? lower_discarded(hoister, stmt->value)
                                            : lower_whole_value(hoister, stmt->value);
    if (stmt->assembly)
        FOR_EACH (IrExpr, operand, stmt->assembly->operands)
            stmt->assembly->operands.items[operand_index] = lower_value(hoister, operand);
    if (stmt->value || stmt->kind != IR_EXPR)
        ir_append(hoister->arena, hoister->out, stmt);
    if (is_own)
        close_full_expression(hoister);
}

static void lower_block(Hoister *hoister, IrStmt *block) {
    if (!block)
        return;
    IrStmt *outer = hoister->out, written = *block;
    block->statements = (IrStmtList){0};
    hoister->out = block;
    lower_statements(hoister, &written);
    hoister->out = outer;
    block->is_unbraced &= block->statements.count == 1;
    if (written.is_unbraced && !block->is_unbraced && block->statements.count)
        block->statements.items[0]->shares_line = false;
}

static bool has_continue(const IrStmt *stmt) {
    if (!stmt || stmt->kind == IR_FOR || stmt->kind == IR_WHILE || stmt->kind == IR_DO)
        return false;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (has_continue(child))
            return true;
    return stmt->kind == IR_CONTINUE || has_continue(stmt->body) || has_continue(stmt->otherwise);
}

static bool has_cleanup(const IrStmt *block) {
    FOR_EACH (IrStmt, stmt, block->statements)
        if (stmt->kind == IR_CLEANUP)
            return true;
    return false;
}

static void append_all(Arena *arena, IrStmt *block, const IrStmt *more) {
    FOR_EACH (IrStmt, stmt, more->statements) {
        stmt->shares_line &= stmt_index > 0;
        ir_append(arena, block, stmt);
    }
}

// Whether a part of a loop's header, which had `count` statements, is still fit to stand there.
static bool fits_header(const Hoister *hoister, const IrStmt *part, size_t count) {
    FOR_EACH (IrStmt, stmt, part->statements)
        if (stmt->kind != IR_EXPR && stmt->kind != IR_DECL)
            return false;
    return part->statements.count <= count &&
           !(hoister->test && ir_stmt_contains(part, hoister->test, hoister->context));
}

// Returns the statements that now leave the loop, or an empty block if the condition can stay.
static IrStmt *lower_exit(Hoister *hoister, IrStmt *loop) {
    Arena *arena = hoister->arena;
    IrStmt *outer = hoister->out, *exit = ir_block(arena, NULL);
    hoister->out = exit;
    loop->value = lower_outliving(hoister, "holds", loop->value);
    hoister->out = outer;
    return exit;
}

static void move_condition(Arena *arena, IrStmt *loop, IrStmt *exit) {
    if (!loop->value)
        return;
    IrStmt *leave = ir_new_stmt(arena, IR_BREAK, NULL);
    leave->shares_line = true;
    ir_append(arena, exit, ir_if(arena, negated(arena, loop->value), leave, NULL));
    loop->value = NULL;
}

// `head` runs before each round, and `tail` after it. Where `continue` would skip the tail, it runs
// at the start of the next round instead.
static void reshape_loop(Hoister *hoister, IrStmt *loop, IrStmt *head, IrStmt *tail) {
    Arena *arena = hoister->arena;
    IrStmt *round = ir_block(arena, NULL), *body = loop->body;
    if (tail->statements.count && has_continue(body)) {
        IrVar *again = save_value(hoister, "again", ir_zero(arena, ir_scalar(IR_BOOL)))->var;
        loop->step = ir_assign(arena, ir_var(arena, again), ir_integer(arena, again->type, 1));
        ir_append(arena, round, ir_if(arena, ir_var(arena, again), tail, NULL));
        tail = ir_block(arena, NULL);
        move_condition(arena, loop, head);
    }
    append_all(arena, round, head);
    append_all(arena, round, has_cleanup(body) ? ir_block(arena, body) : body);
    append_all(arena, round, tail);
    loop->kind = IR_FOR;
    loop->body = round;
}

static void lower_loop(Hoister *hoister, IrStmt *loop) {
    Arena *arena = hoister->arena;
    FullExpression *full = hoister->full;
    hoister->full = NULL;
    IrStmt *init = ir_block(arena, NULL);
    init->statements = loop->statements;
    lower_block(hoister, init);
    bool keeps_init = fits_header(hoister, init, loop->statements.count);
    loop->statements = keeps_init ? init->statements : (IrStmtList){0};
    if (!keeps_init)
        append_all(arena, hoister->out, init);

    IrStmt *exit = lower_exit(hoister, loop);
    IrStmt *step = ir_block(arena, loop->step ? ir_new_stmt(arena, IR_EXPR, loop->step) : NULL);
    lower_block(hoister, step);
    lower_block(hoister, loop->body);
    bool keeps_step = fits_header(hoister, step, 1) &&
                      (!step->statements.count || step->statements.items[0]->kind == IR_EXPR);
    loop->step = keeps_step && step->statements.count ? step->statements.items[0]->value : NULL;
    if (exit->statements.count)
        move_condition(arena, loop, exit);
    if (exit->statements.count && loop->kind == IR_DO)
        reshape_loop(hoister, loop, ir_block(arena, NULL), exit);
    else if (exit->statements.count || !keeps_step)
        reshape_loop(hoister, loop, exit, keeps_step ? ir_block(arena, NULL) : step);
    ir_append(arena, hoister->out, loop);
    hoister->full = full;
}

static void lower_statement(Hoister *hoister, IrStmt *stmt) {
    switch (stmt->kind) {
    case IR_EXPR:
    case IR_DECL:
    case IR_ASM:
        lower_simple(hoister, stmt);
        return;
    case IR_FOR:
    case IR_WHILE:
    case IR_DO:
        lower_loop(hoister, stmt);
        return;
    case IR_CLEANUP:
        break;
    default:
        stmt->value =
            lower_outliving(hoister, stmt->kind == IR_IF ? "holds" : "result", stmt->value);
        lower_block(hoister, stmt->kind == IR_BLOCK ? stmt : stmt->body);
        lower_block(hoister, stmt->otherwise);
    }
    ir_append(hoister->arena, hoister->out, stmt);
}

static const char *joined_lines(Arena *arena, const char *first, const char *second) {
    return first && second ? arena_printf(arena, "%s\n%s", first, second) : first ? first : second;
}

// The first statement that comes of a written one takes its place, and the comments above it.
void lower_statements(Hoister *hoister, const IrStmt *block) {
    const IrStmtList *out = &hoister->out->statements;
    IrComments waiting = {0};
    FOR_EACH (IrStmt, stmt, block->statements) {
        size_t start = out->count;
        IrStmt written = *stmt;
        waiting.before = joined_lines(hoister->arena, waiting.before, stmt->comments.before);
        waiting.blank_line_before |= stmt->comments.blank_line_before;
        stmt->comments = (IrComments){0};
        stmt->shares_line = false;
        lower_statement(hoister, stmt);
        if (start == out->count)
            continue;
        for (size_t i = start; i < out->count; i++)
            if (!out->items[i]->location.file)
                out->items[i]->location = written.location;
        IrStmt *first = out->items[start], *last = out->items[out->count - 1];
        first->comments.before =
            joined_lines(hoister->arena, waiting.before, first->comments.before);
        first->comments.blank_line_before = waiting.blank_line_before;
        first->shares_line = written.shares_line && first == last && first->kind == written.kind;
        if (written.comments.after)
            last->comments.after = written.comments.after;
        waiting = (IrComments){0};
    }
    hoister->out->closing = joined_lines(hoister->arena, waiting.before, hoister->out->closing);
}

static void hoist_function(Hoister hoister, Map *summaries, IrFunction *function) {
    hoister.scope = effect_scope(hoister.arena, summaries, function);
    lower_block(&hoister, function->body);
}

void hoist_expressions(Arena *arena, IrFunction *function, IrExprTest *test, void *context) {
    hoist_function((Hoister){.arena = arena, .test = test, .context = context}, &(Map){0},
                   function);
}

void hoist_statements(Pass *pass) {
    Map summaries = {0};
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        hoist_function((Hoister){.arena = pass->arena}, &summaries, function);
}
