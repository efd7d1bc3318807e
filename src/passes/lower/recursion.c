// OpenCL C has no recursion. So a function through which a cycle of calls is entered gets the
// bodies of all functions in that cycle, and a call among them becomes a jump:
//
//     f_frame f_stack[...], *f_top = f_stack - 1;
//     dispatch: switch (site) { case 1: goto enter_f; case 2: goto resume_2; ... }
//     enter_f: ++f_top; ... n = f_top->n - 1; caller = 2; site = 1; goto dispatch; resume_2: ...
//
// Each function has its own array of frames, so that the pointers in them keep their types. Every
// jump goes through the switch, and so does every round of a loop that has a call: a jump into such
// a loop would give it a second entry, on which PoCL's compiler crashes.
#include "ir/build.h"
#include "ir/call_graph.h"
#include "passes/lower/frames.h"
#include "passes/lower/lower.h"
#include "passes/lower/updates.h"

// One function's part of the merged body.
typedef struct {
    IrFunction *original, *copy;
    Frame frame;
    IrVar *stack, *top;
    int site;
} Member;

typedef struct {
    Pass *pass;
    Arena *arena;
    const IrCallGraph *graph;
    IrFunction *entry;
    LIST(Member *) members;
    Member *current;
    IrStmt *declarations, *cases;
    IrVar *site, *caller;
    IrVarList results; // one for each type
    int site_count, stack_count;
} Merger;

static IrExpr *number(const Merger *m, int64_t value) {
    return ir_integer(m->arena, ir_scalar(IR_INT), value);
}

static IrVar *declare(Merger *m, IrVar *var, IrExpr *value) {
    ir_append(m->arena, m->declarations, ir_decl(m->arena, var, value));
    return var;
}

static IrVar *declare_new(Merger *m, const char *name, const IrType *type, IrExpr *value) {
    return declare(m, ir_new_temporary(m->arena, name, ir_unqualified(m->arena, type)), value);
}

static IrVar *result_for(Merger *m, const IrType *type) {
    FOR_EACH (IrVar, result, m->results)
        if (ir_same_type(result->type, type))
            return result;
    PUSH(m->arena, m->results, declare_new(m, "result", type, NULL));
    return m->results.items[m->results.count - 1];
}

static bool recurses(const IrExpr *expr, void *context) {
    const Merger *m = context;
    return expr->kind == IR_CALL && ir_call_recurses(m->graph, m->entry, expr);
}

static void append_expr(const Merger *m, IrStmt *out, IrExpr *expr) {
    ir_append(m->arena, out, ir_new_stmt(m->arena, IR_EXPR, expr));
}

static void assign(const Merger *m, IrStmt *out, IrExpr *place, IrExpr *value) {
    ir_append(m->arena, out, initialise_later(m->arena, place, value));
}

static IrExpr *in_frame(const Merger *m, IrField *field) {
    return ir_member(m->arena, ir_deref(m->arena, ir_var(m->arena, m->current->top)), field);
}

// Returns the number under which the switch leads to the label.
static int add_site(Merger *m, const char *label) {
    ir_append(m->arena, m->cases, ir_new_stmt(m->arena, IR_CASE, number(m, ++m->site_count)));
    ir_append(m->arena, m->cases, ir_jump(m->arena, IR_GOTO, label));
    return m->site_count;
}

static void jump(Merger *m, IrStmt *out, IrExpr *site) {
    assign(m, out, ir_var(m->arena, m->site), site);
    ir_append(m->arena, out, ir_jump(m->arena, IR_GOTO, "dispatch"));
}

// Jumps to `target`, or with 0 straight to the place after the jump.
static void jump_and_resume(Merger *m, IrStmt *out, int target) {
    const char *label = arena_printf(m->arena, "resume_%d", m->site_count + 1);
    int site = add_site(m, label);
    if (target)
        assign(m, out, ir_var(m->arena, m->caller), number(m, site));
    jump(m, out, number(m, target ? target : site));
    ir_append(m->arena, out, ir_jump(m->arena, IR_LABEL, label));
}

static void pop_frame(Merger *m, IrStmt *out) {
    if (!m->current->top)
        return;
    assign(m, out, ir_var(m->arena, m->caller), in_frame(m, m->current->frame.site));
    append_expr(m, out, ir_unary(m->arena, IR_OP_POST_DEC, ir_var(m->arena, m->current->top)));
}

static void leave(Merger *m, IrStmt *out, IrExpr *value) {
    if (value && value->type->kind != IR_VOID)
        assign(m, out, ir_var(m->arena, result_for(m, m->current->copy->result)), value);
    else if (value)
        append_expr(m, out, value);
    pop_frame(m, out);
    jump(m, out, ir_var(m->arena, m->caller));
}

static const Member *member_for(const Merger *m, const IrFunction *function) {
    Member **member = m->members.items;
    while ((*member)->original != function)
        member++;
    return *member;
}

// An argument may read the parameters that the call is about to replace.
static void pass_arguments(Merger *m, IrStmt *out, const Member *callee, const IrExpr *call) {
    Arena *arena = m->arena;
    IrStmt *block = ir_block(arena, NULL);
    IrExprList values = {0};
    FOR_EACH (IrExpr, argument, call->operands) {
        const IrVar *parameter = callee->copy->parameters.items[argument_index];
        IrVar *next = ir_new_temporary(arena, arena_printf(arena, "next_%s", parameter->name),
                                       parameter->type);
        bool is_direct = callee != m->current || call->operands.count == 1;
        if (!is_direct)
            ir_append(arena, block, ir_decl(arena, next, ir_convert(arena, next->type, argument)));
        PUSH(arena, values, is_direct ? argument : ir_var(arena, next));
    }
    FOR_EACH (IrVar, parameter, callee->copy->parameters)
        assign(m, block, ir_var(arena, parameter), values.items[parameter_index]);
    ir_append(arena, out, block);
}

// Returns the call's result, or NULL.
static IrExpr *rewrite_call(Merger *m, IrStmt *out, const IrStmt *stmt) {
    const Member *callee = member_for(m, stmt->value->function);
    pass_arguments(m, out, callee, stmt->value);
    if (map_get_address(&m->current->frame.tail_calls, stmt)) {
        pop_frame(m, out);
        jump(m, out, number(m, callee->site));
    } else {
        jump_and_resume(m, out, callee->site);
    }
    return stmt->kind == IR_DECL ? ir_var(m->arena, result_for(m, callee->copy->result)) : NULL;
}

static void rewrite_block(Merger *m, IrStmt *block, bool repeats);

static void rewrite_stmt(Merger *m, IrStmt *out, IrStmt *stmt) {
    bool has_call = ir_stmt_contains(stmt, recurses, m);
    bool is_call = stmt->value && recurses(stmt->value, m);
    IrField *field = stmt->var ? map_get_address(&m->current->frame.fields, stmt->var) : NULL;
    if (is_call)
        stmt->value = rewrite_call(m, out, stmt);
    if (stmt->kind == IR_RETURN) {
        leave(m, out, stmt->value);
    } else if (field && stmt->value) {
        assign(m, out, in_frame(m, field), stmt->value);
    } else if (is_call && stmt->value) {
        stmt->value = ir_convert(m->arena, stmt->var->type, stmt->value);
        ir_append(m->arena, out, stmt);
    } else if (!field && !is_call) {
        if (stmt->kind == IR_FOR) {
            FOR_EACH (IrStmt, init, stmt->statements)
                rewrite_stmt(m, out, init);
            stmt->statements.count = 0;
        }
        if (stmt->kind == IR_GOTO || stmt->kind == IR_LABEL)
            stmt->text = arena_printf(m->arena, "%s_in_%d", stmt->text, m->current->site);
        stmt->unroll = has_call ? 0 : stmt->unroll;
        rewrite_block(m, stmt->kind == IR_BLOCK ? stmt : stmt->body, has_call && ir_is_loop(stmt));
        rewrite_block(m, stmt->otherwise, false);
        ir_append(m->arena, out, stmt);
        if (stmt->kind == IR_LABEL)
            jump_and_resume(m, out, 0);
    }
}

static void rewrite_block(Merger *m, IrStmt *block, bool repeats) {
    if (!block)
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    if (repeats)
        jump_and_resume(m, block, 0);
    FOR_EACH (IrStmt, stmt, statements) {
        size_t first = block->statements.count;
        rewrite_stmt(m, block, stmt);
        if (first < block->statements.count)
            block->statements.items[first]->comments = stmt->comments;
        if (map_get_address(&m->current->frame.tail_calls, stmt) && stmt->kind == IR_DECL &&
            stmt_index + 2 == statements.count) {
            block->statements.count--; // nothing comes back for the result
            break;
        }
    }
    block->is_unbraced &= block->statements.count == 1;
}

static void use_frame(IrExpr *expr, void *context) {
    const Merger *m = context;
    IrField *field = expr->var ? map_get_address(&m->current->frame.fields, expr->var) : NULL;
    if (field)
        *expr = *in_frame(m, field);
}

static IrExpr *overflow(const Merger *m, const Member *member) {
    Arena *arena = m->arena;
    const Location *at = &member->original->location;
    const char *place = arena_printf(arena, "%s:%u: '%s'", at->file ? at->file : "a library",
                                     at->line, member->original->source_name);
    IrExpr *call = new_primitive(m->pass, "__c2cl_overflow", ir_scalar(IR_VOID));
    PUSH(arena, call->operands, ir_decay(arena, ir_string(arena, place)));
    PUSH(arena, call->operands,
         ir_decay(arena, ir_var(arena, ir_state(m->pass->module, STATE_LOG))));
    return call;
}

static void push_frame(Merger *m, IrStmt *out) {
    Arena *arena = m->arena;
    const Member *member = m->current;
    IrExpr *end =
        ir_binary(arena, IR_OP_ADD, ir_decay(arena, ir_var(arena, member->stack)),
                  ir_builtin(arena, member->stack->type->formula, ir_scalar(IR_INT), NULL, NULL));
    IrExpr *is_full =
        ir_binary(arena, IR_OP_EQ, ir_unary(arena, IR_OP_PRE_INC, ir_var(arena, member->top)), end);
    ir_append(arena, out,
              ir_if(arena, is_full, ir_new_stmt(arena, IR_EXPR, overflow(m, member)), NULL));
    assign(m, out, in_frame(m, member->frame.site), ir_var(arena, m->caller));
    FOR_EACH (IrVar, parameter, member->copy->parameters) {
        IrField *field = map_get_address(&member->frame.fields, parameter);
        if (field)
            assign(m, out, in_frame(m, field), ir_var(arena, parameter));
    }
}

static const char *entry_label(const Merger *m, const Member *member) {
    return arena_printf(m->arena, "enter_%d", member->site);
}

static void append_member(Merger *m, IrStmt *out, Member *member) {
    m->current = member;
    IrStmt *label = ir_jump(m->arena, IR_LABEL, entry_label(m, member));
    label->comments = (IrComments){.after = arena_printf(m->arena, "// %s", member->copy->name),
                                   .blank_line_before = true};
    ir_append(m->arena, out, label);
    if (member->top)
        push_frame(m, out);
    IrStmt *body = member->copy->body;
    if (!body->statements.count ||
        body->statements.items[body->statements.count - 1]->kind != IR_RETURN)
        ir_append(m->arena, body, ir_new_stmt(m->arena, IR_RETURN, NULL));
    ir_walk_stmt(body, &(IrVisitor){use_frame, NULL, m});
    rewrite_block(m, body, false);
    ir_append(m->arena, out, body);
}

// Gives each branch of a returned `?:`, `&&` or `||` a `return` of its own, so that a call there is
// seen to be the last thing that the function does.
static void split_return(IrStmt *stmt, void *context) {
    Merger *m = context;
    IrExpr *value = stmt->value;
    if (stmt->kind != IR_RETURN || !value || !ir_expr_contains(value, recurses, m))
        return;
    IrExpr *const *parts = value->operands.items, *yes, *no;
    if (value->kind == IR_CONDITIONAL) {
        yes = parts[1];
        no = parts[2];
    } else if (value->op == IR_OP_LOGICAL_AND || value->op == IR_OP_LOGICAL_OR) {
        bool is_or = value->op == IR_OP_LOGICAL_OR;
        IrExpr *settled = ir_integer(m->arena, value->type, is_or);
        yes = is_or ? settled : parts[1];
        no = is_or ? parts[1] : settled;
    } else {
        return;
    }
    IrStmt *branches[] = {ir_new_stmt(m->arena, IR_RETURN, ir_convert(m->arena, value->type, yes)),
                          ir_new_stmt(m->arena, IR_RETURN, ir_convert(m->arena, value->type, no))};
    split_return(branches[0], m);
    split_return(branches[1], m);
    *stmt = *ir_if(m->arena, parts[0], branches[0], branches[1]);
}

static void add_member(Merger *m, IrFunction *function) {
    Member *member = NEW(m->arena, Member);
    *member = (Member){function, ir_copy_function(m->arena, function), .site = m->site_count + 1};
    add_site(m, entry_label(m, member));
    ir_walk_stmt(member->copy->body, &(IrVisitor){NULL, split_return, m});
    hoist_expressions(m->arena, member->copy, recurses, m);
    member->frame = lay_out_frame(m->arena, member->copy, recurses, m);
    m->stack_count += member->frame.record != NULL;
    PUSH(m->arena, m->members, member);
}

// The first frame stays unused, so that `top` always points to one.
static void declare_state(Merger *m, Member *member) {
    Arena *arena = m->arena;
    FOR_EACH (IrVar, parameter, member->copy->parameters) {
        parameter->type = ir_unqualified(arena, parameter->type);
        if (parameter->type->is_restrict) { // it now serves all calls
            IrType *plain = ir_copy_type(arena, parameter->type);
            plain->is_restrict = false;
            parameter->type = plain;
        }
        if (member->original != m->entry)
            declare(m, parameter, NULL);
    }
    if (!member->frame.record)
        return;
    IrType *array =
        ir_copy_type(arena, ir_array(arena, ir_record_type(arena, member->frame.record), 2));
    array->formula = arena_printf(arena, "c2cl_frame_count(%ld, %d)", member->frame.record->size,
                                  m->stack_count);
    const char *name = member->copy->name;
    member->stack = declare_new(m, arena_printf(arena, "%s_stack", name), array, NULL);
    IrExpr *bottom = ir_decay(arena, ir_var(arena, member->stack));
    member->top = declare_new(m, arena_printf(arena, "%s_top", name), bottom->type, bottom);
}

static IrFunction merge_cycle(Pass *pass, const IrCallGraph *graph, IrFunction *entry) {
    Arena *arena = pass->arena;
    Merger merger = {pass,
                     arena,
                     graph,
                     entry,
                     .declarations = ir_block(arena, NULL),
                     .cases = ir_block(arena, NULL)};
    Merger *m = &merger;
    add_member(m, entry);
    FOR_EACH (IrFunction, function, graph->order)
        if (function != entry &&
            ir_call_node(graph, function)->cycle == ir_call_node(graph, entry)->cycle)
            add_member(m, function);
    FOR_EACH (Member, member, m->members)
        declare_state(m, member);
    m->site = declare_new(m, "site", ir_scalar(IR_INT), number(m, 1));
    m->caller = declare_new(m, "caller", ir_scalar(IR_INT), number(m, 0));

    IrStmt *code = ir_block(arena, ir_jump(arena, IR_LABEL, "dispatch"));
    IrStmt *dispatch = ir_new_stmt(
        arena, IR_SWITCH,
        ir_builtin(arena, "c2cl_opaque($0)", m->site->type, ir_var(arena, m->site), NULL));
    dispatch->body = m->cases;
    ir_append(arena, code, dispatch);
    IrExpr *result =
        entry->result->kind == IR_VOID ? NULL : ir_var(arena, result_for(m, entry->result));
    ir_append(arena, code, ir_new_stmt(arena, IR_RETURN, result));
    FOR_EACH (Member, member, m->members)
        append_member(m, code, member);
    FOR_EACH (IrStmt, stmt, code->statements)
        ir_append(arena, m->declarations, stmt);

    IrFunction merged = *m->members.items[0]->copy;
    merged.body = m->declarations;
    merged.has_stack = m->stack_count > 0;
    return merged;
}

static bool is_entered(const IrCallGraph *graph, const IrFunction *function) {
    const IrCallNode *node = ir_call_node(graph, function);
    FOR_EACH (IrFunction, caller, node->callers)
        if (ir_call_node(graph, caller)->cycle != node->cycle)
            return true;
    return false;
}

void unwind_recursion(Pass *pass) {
    IrCallGraph graph = ir_call_graph(pass->arena, pass->module->kernels);
    IrFunctionList entries = {0};
    LIST(IrFunction) merged = {0};
    FOR_EACH (IrFunction, function, graph.order) {
        if (!ir_is_recursive(&graph, function) || !is_entered(&graph, function))
            continue;
        PUSH(pass->arena, entries, function);
        PUSH(pass->arena, merged, merge_cycle(pass, &graph, function));
    }
    FOR_EACH (IrFunction, entry, entries)
        *entry = merged.items[entry_index];
}
