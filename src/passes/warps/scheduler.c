// The general form of a portable kernel, for control flow that `active` flags cannot express. Each
// work-item runs its CUDA thread as a coroutine, up to the next collective. Then the group works
// out whose partners have all arrived, publishes their offers, and lets them go on:
//
//     do {
//         if (turn == C2CL_GO) { switch (site) { case 1: goto resume_1; ... } ...; suspend:; }
//         turn = c2cl_turn(...);
//     } while (turn != C2CL_ALL_FINISHED);
//
// Functions with collectives are inlined, and their variables move out of the loop.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "passes/lower/updates.h"
#include "support/text.h"

typedef struct {
    Portability *portability;
    Arena *arena;
    IrStmt *declarations, *dispatch;
    IrVar *turn, *site, *scope, *operation, *mask, *offer;
    StringList operations;
    int site_count, call_count;
    bool has_cycles, has_stack;
} Scheduler;

// One inlined call, or the kernel itself.
typedef struct {
    Scheduler *scheduler;
    int number;
    IrVar *result;
    const char *end;
} Frame;

static IrExpr *number(Scheduler *s, int value) {
    return ir_integer(s->arena, ir_scalar(IR_INT), value);
}

static IrExpr *constant(Scheduler *s, const char *name) {
    return ir_builtin(s->arena, name, ir_scalar(IR_INT), NULL, NULL);
}

static IrExpr *compare(Scheduler *s, IrVar *var, IrOp op, IrExpr *value) {
    return ir_binary(s->arena, op, ir_var(s->arena, var), value);
}

static void assign(Scheduler *s, IrStmt *out, IrVar *var, IrExpr *value) {
    ir_append(s->arena, out, ir_store(s->arena, var, ir_convert(s->arena, var->type, value)));
}

static IrVar *declare(Scheduler *s, IrVar *var) {
    var->type = ir_unqualified(s->arena, var->type);
    IrExpr *zero = var->type->kind == IR_ARRAY ? NULL : ir_zero(s->arena, var->type);
    ir_append(s->arena, s->declarations, ir_decl(s->arena, var, zero));
    if (!zero) {
        IrExpr *touch = ir_builtin(s->arena, "c2cl_touch($0)", ir_scalar(IR_VOID),
                                   ir_decay(s->arena, ir_var(s->arena, var)), NULL);
        ir_append(s->arena, s->declarations, ir_new_stmt(s->arena, IR_EXPR, touch));
    }
    return var;
}

static IrVar *declare_new(Scheduler *s, const char *name, const IrType *type) {
    return declare(s, ir_new_temporary(s->arena, name, type));
}

// Shuffles of different types of one size are the same instruction, and can meet.
static int operation_number(Scheduler *s, const IrExpr *builtin) {
    const char *name =
        builtin->rule->moves_bits
            ? arena_printf(s->arena, "%s%d", builtin->rule->name, (int)ir_size_of(builtin->type))
            : portable_text(s->arena, builtin, "");
    FOR_EACH (const char, known, s->operations)
        if (equals(known, name))
            return (int)known_index;
    PUSH(s->arena, s->operations, name);
    return (int)s->operations.count - 1;
}

static const char *scope_of(const IrExpr *builtin) {
    return ir_effect_of(builtin) == EFFECT_BARRIER ? "C2CL_WAITS_FOR_BLOCK"
           : builtin->rule->mask != NO_OPERAND     ? "C2CL_WAITS_FOR_MASK"
           : builtin->rule->yields                 ? "C2CL_YIELDS"
                                                   : "C2CL_WAITS_FOR_STRAGGLERS";
}

// Evaluates a collective's operands, and gives what stands for them once the thread goes on.
static IrExprList prepare_operands(Scheduler *s, IrStmt *out, const IrExpr *builtin) {
    size_t offered = operand_at(builtin, builtin->rule->offered),
           mask = operand_at(builtin, builtin->rule->mask);
    IrExprList kept = {0};
    FOR_EACH (IrExpr, operand, builtin->operands) {
        IrVar *holder = operand_index == offered ? s->offer
                        : operand_index == mask  ? s->mask
                        : is_harmless(operand)   ? NULL
                                                 : declare_new(s, "operand", operand->type);
        if (holder)
            assign(s, out, holder, holder == s->offer ? bits_of(s->arena, operand) : operand);
        PUSH(s->arena, kept, holder ? ir_var(s->arena, holder) : operand);
    }
    if (offered == SIZE_MAX && builtin->type->kind != IR_VOID)
        assign(s, out, s->offer, number(s, 1));
    return kept;
}

// The thread jumps to `target`, and comes back here through the switch.
static void add_site(Scheduler *s, IrStmt *out, const char *target) {
    int site = ++s->site_count;
    const char *label = arena_printf(s->arena, "resume_%d", site);
    assign(s, out, s->site, number(s, site));
    ir_append(s->arena, out, ir_jump(s->arena, IR_GOTO, target));
    ir_append(s->arena, out, ir_jump(s->arena, IR_LABEL, label));
    ir_append(s->arena, s->dispatch, ir_new_stmt(s->arena, IR_CASE, number(s, site)));
    ir_append(s->arena, s->dispatch, ir_jump(s->arena, IR_GOTO, label));
}

// Resuming gives a loop a second entry, on which PoCL's compiler crashes. With every cycle led
// through the switch, that is their only entry.
static void pass_through_switch(Scheduler *s, IrStmt *out) {
    add_site(s, out, "dispatch");
    s->has_cycles = true;
}

// Returns the collective's result, or NULL.
static IrExpr *suspend_at(Scheduler *s, IrStmt *out, const IrExpr *builtin) {
    IrExprList operands = prepare_operands(s, out, builtin);
    assign(s, out, s->operation, number(s, operation_number(s, builtin)));
    assign(s, out, s->scope, constant(s, scope_of(builtin)));
    add_site(s, out, "suspend");
    // One without a result is a barrier of some kind, and the scheduler's own are enough.
    if (builtin->type->kind == IR_VOID)
        return NULL;
    const char *offer = ir_effect_of(builtin) == EFFECT_BARRIER ? "$tally[C2CL_VOTES]" : "$scratch";
    return new_group_call(s->portability, portable_text(s->arena, builtin, offer), builtin->type,
                          operands, NULL);
}

static void redirect_jump(IrStmt *stmt, void *context) {
    Frame *frame = context;
    Arena *arena = frame->scheduler->arena;
    if (stmt->kind == IR_GOTO || stmt->kind == IR_LABEL)
        stmt->text = arena_printf(arena, "%s_in_%d", stmt->text, frame->number);
    if (stmt->kind != IR_RETURN)
        return;
    IrStmt *block = ir_block(arena, NULL);
    if (stmt->value && frame->result)
        assign(frame->scheduler, block, frame->result, stmt->value);
    else if (stmt->value)
        ir_append(arena, block, ir_new_stmt(arena, IR_EXPR, stmt->value));
    ir_append(arena, block, ir_jump(arena, IR_GOTO, frame->end));
    block->comments = stmt->comments;
    *stmt = block->statements.count == 1 ? *block->statements.items[0] : *block;
}

static void rewrite_block(Scheduler *s, IrStmt *block, bool repeats);

// Returns the variable that holds the function's result, or NULL.
static IrVar *inline_body(Scheduler *s, IrStmt *out, IrFunction *copy) {
    Frame frame = {.scheduler = s, .number = ++s->call_count};
    frame.end = arena_printf(s->arena, "end_of_%d", frame.number);
    if (copy->result->kind != IR_VOID)
        frame.result =
            declare_new(s, arena_printf(s->arena, "%s_result", copy->name), copy->result);
    bool returns = ir_has_statement(copy->body, IR_RETURN);
    ir_walk_stmt(copy->body, &(IrVisitor){NULL, redirect_jump, &frame});
    rewrite_block(s, copy->body, false);
    if (!copy->is_kernel)
        copy->body->comments.before = arena_printf(s->arena, "// %s", copy->name);
    ir_append(s->arena, out, copy->body);
    if (returns)
        ir_append(s->arena, out, ir_jump(s->arena, IR_LABEL, frame.end));
    return frame.result;
}

static IrExpr *inline_call(Scheduler *s, IrStmt *out, const IrExpr *call) {
    IrFunction *copy =
        ir_copy_function(s->arena, routine_of(s->portability, call->function)->prepared);
    s->has_stack |= copy->has_stack;
    FOR_EACH (IrVar, parameter, copy->parameters)
        assign(s, out, declare(s, parameter), call->operands.items[parameter_index]);
    IrVar *result = inline_body(s, out, copy);
    return result ? ir_var(s->arena, result) : NULL;
}

static bool is_site(Scheduler *s, const IrStmt *stmt) {
    return (stmt->kind == IR_EXPR || stmt->kind == IR_DECL) && stmt->value &&
           is_collective(stmt->value, s->portability);
}

static void rewrite_stmt(Scheduler *s, IrStmt *out, IrStmt *stmt) {
    IrExpr *value = stmt->value;
    size_t first = out->statements.count;
    if (is_site(s, stmt))
        value = value->kind == IR_CALL ? inline_call(s, out, value) : suspend_at(s, out, value);
    if (stmt->kind == IR_DECL && stmt->var->storage == IR_STORAGE_AUTO) {
        declare(s, stmt->var);
        if (value)
            ir_append(s->arena, out,
                      initialise_later(s->arena, ir_var(s->arena, stmt->var), value));
    } else if (stmt->kind != IR_DECL && !is_site(s, stmt)) {
        if (stmt->kind == IR_FOR && has_collective(s->portability, stmt)) {
            FOR_EACH (IrStmt, init, stmt->statements)
                rewrite_stmt(s, out, init);
            stmt->statements.count = 0;
            stmt->unroll = 0;
        }
        rewrite_block(s, stmt->kind == IR_BLOCK ? stmt : stmt->body, ir_is_loop(stmt));
        rewrite_block(s, stmt->otherwise, false);
        ir_append(s->arena, out, stmt);
        if (stmt->kind == IR_LABEL)
            pass_through_switch(s, out);
        return;
    }
    if (first < out->statements.count)
        out->statements.items[first]->comments = stmt->comments;
}

static bool always_suspends(Scheduler *s, const IrStmt *stmt) {
    return is_site(s, stmt) && stmt->value->kind == IR_BUILTIN;
}

static void rewrite_block(Scheduler *s, IrStmt *block, bool repeats) {
    if (!has_collective(s->portability, block))
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    block->is_unbraced = false;
    if (repeats && !always_suspends(s, statements.items[0]))
        pass_through_switch(s, block);
    FOR_EACH (IrStmt, stmt, statements)
        rewrite_stmt(s, block, stmt);
}

static IrExpr *next_turn(Scheduler *s) {
    IrVar *state[] = {s->scope, s->operation, s->site, s->mask, s->offer};
    IrExprList values = {0};
    for (size_t i = 0; i < COUNT_OF(state); i++)
        PUSH(s->arena, values, ir_var(s->arena, state[i]));
    return new_group_call(s->portability, "c2cl_turn($0, $1, $2, $3, $4, $scratch, $tally)",
                          s->turn->type, values, NULL);
}

IrFunction *schedule(Portability *portability, Routine *kernel) {
    Arena *arena = portability->arena;
    Scheduler scheduler = {.portability = portability,
                           .arena = arena,
                           .declarations = ir_block(arena, NULL),
                           .dispatch = ir_block(arena, NULL)};
    Scheduler *s = &scheduler;
    s->turn = ir_new_temporary(arena, "turn", ir_scalar(IR_INT));
    ir_append(arena, s->declarations, ir_decl(arena, s->turn, constant(s, "C2CL_GO")));
    s->site = declare_new(s, "site", ir_scalar(IR_INT));
    s->scope = declare_new(s, "scope", ir_scalar(IR_INT));
    s->operation = declare_new(s, "operation", ir_scalar(IR_INT));
    s->mask = declare_new(s, "partners", ir_scalar(IR_UINT));
    s->offer = declare_new(s, "offer", ir_scalar(IR_ULONG));

    IrFunction *draft = ir_copy_function(arena, kernel->prepared);
    IrStmt *thread = ir_block(arena, ir_new_stmt(arena, IR_SWITCH, ir_var(arena, s->site)));
    thread->statements.items[0]->body = s->dispatch;
    inline_body(s, thread, draft);
    if (s->has_cycles) {
        ir_insert(arena, thread, 0, ir_jump(arena, IR_LABEL, "dispatch"));
        // Or the optimiser may take the short cut again.
        s->site->type = ir_qualified(arena, s->site->type, false, true);
    }
    assign(s, thread, s->scope, constant(s, "C2CL_FINISHED"));
    ir_append(arena, thread, ir_jump(arena, IR_LABEL, "suspend"));

    IrStmt *loop =
        ir_new_stmt(arena, IR_DO, compare(s, s->turn, IR_OP_NE, constant(s, "C2CL_ALL_FINISHED")));
    loop->comments.before = "// Each round runs the threads whose partners have arrived, up to "
                            "their next\n// barrier or warp operation.";
    IrExpr *has_turn = compare(s, s->turn, IR_OP_EQ, constant(s, "C2CL_GO"));
    loop->body = ir_block(arena, ir_if(arena, has_turn, thread, NULL));
    assign(s, loop->body, s->turn, next_turn(s));
    ir_append(arena, s->declarations, loop);
    draft->body = s->declarations;
    draft->is_scheduled = true;
    draft->has_stack |= s->has_stack;
    return finish_portable(portability, kernel, draft);
}
