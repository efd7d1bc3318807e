// Threads that jump out of an arm after its last barrier would miss the place where rejoin.c has
// them meet. They note the jump instead, go to the arm's end, and jump once they are outside.
#include "passes/warps/portable.h"

#include "ir/build.h"

typedef struct {
    Arena *arena;
    IrExprTest *is_barrier;
    void *context;
    const IrFunction *function;
    int label_count;
} Delayer;

// The jumps that leave one `if`.
typedef struct {
    Delayer *delayer;
    const char *label; // at the end of the current arm, once a jump needs it
    IrVar *flags[IR_RETURN + 1], *result;
} Departures;

static bool has_barrier(const Delayer *delayer, const IrStmt *stmt) {
    return ir_stmt_contains(stmt, delayer->is_barrier, delayer->context);
}

static void append_delayed(Departures *departures, IrStmt *steps, const IrStmt *jump) {
    Arena *arena = departures->delayer->arena;
    IrVar **flag = &departures->flags[jump->kind];
    if (!*flag)
        *flag = ir_new_temporary(arena,
                                 jump->kind == IR_RETURN  ? "returns"
                                 : jump->kind == IR_BREAK ? "breaks"
                                                          : "continues",
                                 ir_scalar(IR_BOOL));
    if (!departures->label)
        departures->label = arena_printf(arena, "arm_end_%d", ++departures->delayer->label_count);
    const IrType *type = departures->delayer->function->result;
    if (jump->value && type->kind != IR_VOID && !departures->result)
        departures->result = ir_new_temporary(arena, "result", ir_unqualified(arena, type));
    if (jump->value)
        ir_append(arena, steps,
                  departures->result ? ir_store(arena, departures->result, jump->value)
                                     : ir_new_stmt(arena, IR_EXPR, jump->value));
    ir_append(arena, steps, ir_store(arena, *flag, ir_integer(arena, (*flag)->type, true)));
    ir_append(arena, steps, ir_jump(arena, IR_GOTO, departures->label));
    steps->is_unbraced = false;
}

// From statement `first` of a block on. A loop or a switch keeps some kinds of jump to itself.
static void delay_jumps(Departures *departures, IrStmt *block, size_t first, bool breaks_out,
                        bool continues_out) {
    if (!block)
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, stmt, statements) {
        bool leaves = stmt->kind == IR_RETURN || (stmt->kind == IR_BREAK && breaks_out) ||
                      (stmt->kind == IR_CONTINUE && continues_out);
        // If no thread has left before, all leave together.
        if (stmt_index >= first && leaves && (!first || departures->label)) {
            append_delayed(departures, block, stmt);
            continue;
        }
        ir_append(departures->delayer->arena, block, stmt);
        if (stmt_index < first)
            continue;
        bool is_loop = ir_is_loop(stmt);
        delay_jumps(departures, stmt->kind == IR_BLOCK ? stmt : stmt->body, 0,
                    breaks_out && !is_loop && stmt->kind != IR_SWITCH, continues_out && !is_loop);
        delay_jumps(departures, stmt->otherwise, 0, breaks_out, continues_out);
    }
}

// A jump before a barrier is taken by all threads or by none.
static void delay_in_tail(Departures *departures, IrStmt *block) {
    size_t tail = block->statements.count;
    while (!has_barrier(departures->delayer, block->statements.items[tail - 1]))
        tail--;
    if (block->statements.items[tail - 1]->kind == IR_BLOCK)
        delay_in_tail(departures, block->statements.items[tail - 1]);
    delay_jumps(departures, block, tail, true, true);
}

static void delay_in_arm(Departures *departures, IrStmt *arm) {
    Arena *arena = departures->delayer->arena;
    departures->label = NULL;
    if (has_barrier(departures->delayer, arm))
        delay_in_tail(departures, arm);
    if (!departures->label)
        return;
    arm->statements.count -=
        arm->statements.items[arm->statements.count - 1]->text == departures->label;
    ir_append(arena, arm, ir_jump(arena, IR_LABEL, departures->label));
    arm->is_unbraced = false;
}

static void append_if(Delayer *delayer, IrStmt *block, IrStmt *choice) {
    Arena *arena = delayer->arena;
    Departures departures = {.delayer = delayer};
    delay_in_arm(&departures, choice->body);
    delay_in_arm(&departures, choice->otherwise);
    for (IrStmtKind kind = IR_BREAK; kind <= IR_RETURN; kind++)
        if (departures.flags[kind])
            ir_append(arena, block,
                      ir_decl(arena, departures.flags[kind], ir_zero(arena, ir_scalar(IR_BOOL))));
    if (departures.result)
        ir_append(arena, block, ir_decl(arena, departures.result, NULL));
    ir_append(arena, block, choice);
    for (IrStmtKind kind = IR_BREAK; kind <= IR_RETURN; kind++) {
        if (!departures.flags[kind])
            continue;
        IrVar *result = kind == IR_RETURN ? departures.result : NULL;
        IrStmt *jump = ir_new_stmt(arena, kind, result ? ir_var(arena, result) : NULL);
        ir_append(arena, block, ir_if(arena, ir_var(arena, departures.flags[kind]), jump, NULL));
        block->is_unbraced = false;
    }
}

// Inner blocks come first, so that a jump passes through the end of each arm around it.
static void delay_in_block(IrStmt *block, void *delayer) {
    if (block->kind != IR_BLOCK)
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, stmt, statements)
        if (stmt->kind == IR_IF)
            append_if(delayer, block, stmt);
        else
            ir_append(((Delayer *)delayer)->arena, block, stmt);
}

void delay_departures(Arena *arena, IrFunction *function, IrExprTest *is_barrier, void *context) {
    Delayer delayer = {arena, is_barrier, context, function, 0};
    ir_walk_stmt(function->body, &(IrVisitor){NULL, delay_in_block, &delayer});
}
