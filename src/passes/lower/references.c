// C has no references, so they arrive as pointers, and each value that one is bound to needs a
// variable. Where a small object is only read, and nothing changes it during the call, this pass
// hands it over by value instead. The function then also serves every address space.
#include "ir/build.h"
#include "ir/call_graph.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/escapes.h"
#include "passes/lower/lower.h"

enum { MAX_COPIED_SIZE = 32 };

typedef struct {
    IrExpr *call;
    EffectScope *scope;
} CallSite;

typedef LIST(CallSite) CallSites;

typedef struct {
    Arena *arena;
    Map summaries;
    Escapes escapes;
    Map pinned; // the places that are written, volatile, or whose address is taken
    Map twins;  // for a function that selects one of its references, one that gives the value
    IrFunctionList twin_list;
    Map sites;
    EffectScope *scope; // of the function at hand
} References;

typedef struct {
    References *references;
    IrVar *parameter;
    int other_uses;
} Uses;

static bool is_small(const IrType *type) {
    return type->kind != IR_VOID && type->kind != IR_ARRAY && !type->is_volatile &&
           (!type->record || type->record->is_complete) && ir_size_of(type) <= MAX_COPIED_SIZE;
}

static void pin(References *references, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    map_put_address(references->arena, &references->pinned, place, place);
}

static void pin_in_expr(IrExpr *expr, void *context) {
    if (expr->kind == IR_ADDRESS || expr->kind == IR_ASSIGN || expr->op >= IR_OP_PRE_INC)
        pin(context, expr->operands.items[0]);
    else if (expr->kind == IR_MEMBER && (expr->type->is_volatile || expr->type->kind == IR_ARRAY))
        pin(context, expr);
}

static void pin_in_stmt(IrStmt *stmt, void *context) {
    if (stmt->assembly)
        FOR_EACH (IrExpr, operand, stmt->assembly->operands)
            pin(context, operand);
}

static void find_pinned(References *references, IrFunction *function) {
    references->pinned = (Map){0};
    ir_walk_stmt(function->body, &(IrVisitor){pin_in_expr, pin_in_stmt, references});
}

static void enter(References *references, IrFunction *function) {
    references->scope = NEW(references->arena, EffectScope);
    *references->scope = effect_scope(references->arena, &references->summaries, function);
}

static bool is_read(const References *references, const IrExpr *expr) {
    return expr->kind == IR_DEREF && !map_get_address(&references->pinned, expr);
}

static IrExpr *without_added_const(IrExpr *pointer) {
    while (pointer->kind == IR_CAST && pointer->is_implicit &&
           pointer->operands.items[0]->type->kind == IR_POINTER &&
           ir_same_type(pointer->type, pointer->operands.items[0]->type))
        pointer = pointer->operands.items[0];
    return pointer;
}

static bool is_new_temporary(const IrExpr *pointer) {
    return pointer->kind == IR_STATEMENTS && pointer->var &&
           pointer->operands.items[0]->kind == IR_ADDRESS &&
           pointer->operands.items[0]->operands.items[0]->var == pointer->var;
}

static bool block_always_uses(const IrStmt *block, const IrVar *var);

static bool always_uses(const IrExpr *expr, const IrVar *var) {
    if (!expr || expr->var == var || (expr->body && block_always_uses(expr->body, var)))
        return expr != NULL;
    bool branches = expr->kind == IR_CONDITIONAL || expr->op == IR_OP_LOGICAL_AND ||
                    expr->op == IR_OP_LOGICAL_OR;
    for (size_t i = 0; i < (branches ? 1 : expr->operands.count); i++)
        if (always_uses(expr->operands.items[i], var))
            return true;
    return false;
}

static bool block_always_uses(const IrStmt *block, const IrVar *var) {
    FOR_EACH (IrStmt, stmt, block->statements) {
        if (always_uses(stmt->value, var))
            return true;
        if (stmt->kind != IR_EXPR && stmt->kind != IR_DECL)
            break;
    }
    return false;
}

// Programs bind references to elements past the end, and then do not read them.
static bool may_read_early(References *references, const IrExpr *call, size_t position) {
    IrExpr *pointer = without_added_const(call->operands.items[position]);
    // Nothing can change a temporary, unless its constructor has handed its address out.
    if (is_new_temporary(pointer))
        return !(fate_of_variable(&references->escapes, pointer->body, pointer->var) &
                 FATE_ESCAPED);
    IrExpr *object = ir_deref(references->arena, pointer);
    const IrFunction *callee = call->function;
    return (ir_root_var(object) ||
            block_always_uses(callee->body, callee->parameters.items[position])) &&
           !(effects_of_expr(references->scope, object).reads &
             effects_of_expr(references->scope, call).writes);
}

static IrExpr *value_at(References *references, IrExpr *pointer);

static bool call_twin(References *references, IrExpr *call) {
    IrFunction *twin = map_get_address(&references->twins, call->function);
    if (!twin)
        return false;
    FOR_EACH (IrVar, parameter, call->function->parameters)
        if (parameter->is_reference && !may_read_early(references, call, parameter_index))
            return false;
    FOR_EACH (IrExpr, argument, call->operands)
        if (call->function->parameters.items[argument_index]->is_reference)
            call->operands.items[argument_index] = value_at(references, argument);
    call->function = twin;
    return true;
}

static IrExpr *value_at(References *references, IrExpr *pointer) {
    Arena *arena = references->arena;
    pointer = without_added_const(pointer);
    IrExpr **operands = pointer->operands.items;
    if (pointer->kind == IR_CONDITIONAL)
        return ir_conditional(arena, operands[0], value_at(references, operands[1]),
                              value_at(references, operands[2]));
    if (is_new_temporary(pointer))
        operands[0] = ir_deref(arena, operands[0]);
    else if (!call_twin(references, pointer))
        return ir_deref(arena, pointer);
    pointer->type = ir_unqualified(arena, pointer->type->element);
    return pointer;
}

static void count_use(IrExpr *expr, void *context) {
    Uses *uses = context;
    uses->other_uses += expr->var == uses->parameter;
    uses->other_uses -=
        is_read(uses->references, expr) && expr->operands.items[0]->var == uses->parameter;
}

static bool is_only_read(References *references, IrFunction *function, IrVar *parameter) {
    Uses uses = {references, parameter, 0};
    ir_walk_stmt(function->body, &(IrVisitor){count_use, NULL, &uses});
    return !uses.other_uses && is_small(parameter->type->element);
}

static void use_value(IrExpr *expr, void *context) {
    IrVar *parameter = context;
    if (expr->kind == IR_DEREF && expr->operands.items[0]->var == parameter &&
        expr->operands.items[0]->type != parameter->type)
        *expr = (IrExpr){
            .kind = IR_VAR, .type = parameter->type, .var = parameter, .location = expr->location};
}

static void make_value(Arena *arena, IrFunction *function, IrVar *parameter) {
    parameter->is_reference = false;
    parameter->type = ir_unqualified(arena, parameter->type->element);
    ir_walk_stmt(function->body, &(IrVisitor){use_value, NULL, parameter});
}

static bool is_selection(References *references, IrExpr *pointer) {
    pointer = without_added_const(pointer);
    if (pointer->kind == IR_CONDITIONAL)
        return is_selection(references, pointer->operands.items[1]) &&
               is_selection(references, pointer->operands.items[2]);
    return pointer->kind == IR_VAR ? pointer->var->is_reference
                                   : map_get_address(&references->twins, pointer->function) != NULL;
}

static bool only_selects(References *references, const IrStmt *stmt) {
    if (!stmt)
        return true;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (!only_selects(references, child))
            return false;
    return stmt->kind == IR_RETURN
               ? is_selection(references, stmt->value)
               : (stmt->kind == IR_BLOCK || stmt->kind == IR_IF || stmt->kind == IR_EXPR) &&
                     only_selects(references, stmt->body) &&
                     only_selects(references, stmt->otherwise);
}

static void return_value(IrStmt *stmt, void *context) {
    if (stmt->kind == IR_RETURN)
        stmt->value = value_at(context, stmt->value);
}

static void read_selection(IrExpr *expr, void *context) {
    References *references = context;
    if (is_read(references, expr) &&
        map_get_address(&references->twins, expr->operands.items[0]->function))
        *expr = *value_at(references, expr->operands.items[0]);
}

// As std::min does, a function may return one of its arguments. Callers that only read the result
// get a twin that takes and returns values.
static void add_twin(References *references, const IrFunction *function) {
    Arena *arena = references->arena;
    const IrType *result = function->result;
    if (result->kind != IR_POINTER || !result->element->is_const || !is_small(result->element) ||
        !only_selects(references, function->body))
        return;
    IrFunction *twin = ir_copy_function(arena, function);
    twin->result = ir_unqualified(arena, result->element);
    enter(references, twin);
    ir_walk_stmt(twin->body, &(IrVisitor){NULL, return_value, references});
    find_pinned(references, twin);
    FOR_EACH (IrVar, parameter, twin->parameters) {
        if (!parameter->is_reference)
            continue;
        if (!is_only_read(references, twin, parameter))
            return;
        make_value(arena, twin, parameter);
    }
    map_put_address(arena, &references->twins, function, twin);
    PUSH(arena, references->twin_list, twin);
}

static void note_call(IrExpr *expr, void *context) {
    References *references = context;
    if (expr->kind != IR_CALL)
        return;
    CallSites *sites = map_get_address(&references->sites, expr->function);
    if (!sites) {
        sites = NEW(references->arena, CallSites);
        map_put_address(references->arena, &references->sites, expr->function, sites);
    }
    PUSH(references->arena, *sites, ((CallSite){expr, references->scope}));
}

static void copy_parameter(References *references, IrFunction *function, size_t position) {
    const CallSites *sites = map_get_address(&references->sites, function);
    for (size_t i = 0; i < sites->count; i++) {
        references->scope = sites->items[i].scope;
        if (!may_read_early(references, sites->items[i].call, position))
            return;
    }
    make_value(references->arena, function, function->parameters.items[position]);
    for (size_t i = 0; i < sites->count; i++) {
        IrExpr **argument = &sites->items[i].call->operands.items[position];
        references->scope = sites->items[i].scope;
        *argument = value_at(references, *argument);
    }
}

static void note_calls(References *references, IrFunctionList functions) {
    FOR_EACH (IrFunction, function, functions) {
        enter(references, function);
        ir_walk_stmt(function->body, &(IrVisitor){note_call, NULL, references});
    }
}

void pass_by_value(Pass *pass) {
    References references = {.arena = pass->arena, .escapes = {.arena = pass->arena}};
    IrCallGraph graph = ir_call_graph(pass->arena, pass->module->kernels);
    IrFunctionList functions = graph.order;
    FOR_EACH (IrFunction, function, functions) {
        enter(&references, function);
        find_pinned(&references, function);
        ir_walk_stmt(function->body, &(IrVisitor){read_selection, NULL, &references});
        add_twin(&references, function);
    }
    note_calls(&references, functions);
    note_calls(&references, references.twin_list);
    // Callees come first, so a reference that is only handed on has become a read by its turn.
    FOR_EACH (IrFunction, function, functions) {
        if (function->is_kernel || ir_is_recursive(&graph, function) ||
            map_get_address(&references.twins, function) ||
            !map_get_address(&references.sites, function))
            continue;
        find_pinned(&references, function);
        FOR_EACH (IrVar, parameter, function->parameters)
            if (parameter->is_reference && is_only_read(&references, function, parameter))
                copy_parameter(&references, function, parameter_index);
    }
}
