// Each automatic variable of a function has a bit, and all other memory shares one. An access
// through a pointer touches memory and every variable whose address the function takes anywhere. A
// callee is summarised once, with a bit for the target of each parameter, and each call maps those
// bits to its own arguments. Warp operations write a bit of their own, so that they keep their
// order.
#include "passes/analysis/effects.h"

// In a summary, the bits after FIRST_VARIABLE stand for the targets of the parameters instead.
enum { MEMORY = 1, COLLECTIVES = 2, FIRST_VARIABLE = 2, VARIABLE_BITS = 62 };

Effects effects_joined(Effects a, Effects b) {
    return (Effects){a.reads | b.reads, a.writes | b.writes};
}

bool effects_conflict(Effects a, Effects b) {
    return (a.writes & (b.reads | b.writes)) || (a.reads & b.writes);
}

static uint64_t nth_bit(size_t position) {
    return (uint64_t)1 << (FIRST_VARIABLE + position % VARIABLE_BITS);
}

static uint64_t bits_of_variable(EffectScope *scope, const IrVar *var) {
    if (var->storage == IR_STORAGE_MACRO || var->space == IR_SPACE_CONSTANT)
        return 0;
    if (var->storage != IR_STORAGE_AUTO)
        return MEMORY;
    if (scope->is_summarising)
        return 0;
    uint64_t *bit = map_get_address(&scope->bits, var);
    if (!bit) {
        bit = NEW(scope->arena, uint64_t);
        *bit = nth_bit(scope->variable_count++);
        map_put_address(scope->arena, &scope->bits, var, bit);
    }
    return *bit;
}

static uint64_t bits_of_place(EffectScope *scope, const IrExpr *place);

static uint64_t bits_of_target(EffectScope *scope, const IrExpr *pointer) {
    if (ir_takes_address(pointer))
        return bits_of_place(scope, pointer->operands.items[0]);
    if (scope->is_summarising && pointer->kind == IR_VAR)
        FOR_EACH (IrVar, parameter, scope->function->parameters)
            if (parameter == pointer->var &&
                !(scope->changed_parameters & nth_bit(parameter_index)))
                return nth_bit(parameter_index);
    return scope->reachable;
}

static uint64_t bits_of_place(EffectScope *scope, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_DEREF || place->kind == IR_INDEX)
        return bits_of_target(scope, place->operands.items[0]);
    return place->kind == IR_VAR ? bits_of_variable(scope, place->var) : 0;
}

static void survey(IrExpr *expr, void *context) {
    EffectScope *scope = context;
    const IrVar *root =
        ir_takes_address(expr) || ir_is_update(expr) ? ir_root_var(expr->operands.items[0]) : NULL;
    if (!root)
        return;
    if (ir_takes_address(expr) && !map_get_address(&scope->unnamed, root))
        scope->reachable |= bits_of_variable(scope, root);
    FOR_EACH (IrVar, parameter, scope->function->parameters)
        if (parameter == root)
            scope->changed_parameters |= nth_bit(parameter_index);
}

typedef struct {
    const IrVar *var;
    int count;
} Mentions;

static void count_mention(IrExpr *expr, void *context) {
    Mentions *mentions = context;
    mentions->count += expr->kind == IR_VAR && expr->var == mentions->var;
}

// Only its own construction names a temporary. Whatever uses it later goes through its address. A
// step that names it twice uses one member for another, and may do so beside a pointer to it.
static void note_temporary(IrExpr *expr, void *context) {
    EffectScope *scope = context;
    if (expr->kind != IR_STATEMENTS || !expr->var)
        return;
    FOR_EACH (IrStmt, step, expr->body->statements) {
        Mentions mentions = {expr->var, 0};
        ir_walk_stmt(step, &(IrVisitor){count_mention, NULL, &mentions});
        if (mentions.count > 1)
            return;
    }
    map_put_address(scope->arena, &scope->unnamed, expr->var, expr);
}

static EffectScope surveyed(EffectScope scope) {
    scope.reachable = MEMORY;
    ir_walk_stmt(scope.function->body, &(IrVisitor){note_temporary, NULL, &scope});
    ir_walk_stmt(scope.function->body, &(IrVisitor){survey, NULL, &scope});
    return scope;
}

EffectScope effect_scope(Arena *arena, Map *summaries, const IrFunction *function) {
    return surveyed((EffectScope){.arena = arena, .summaries = summaries, .function = function});
}

static Effects summary_of(const EffectScope *caller, const IrFunction *function) {
    Effects *summary = map_get_address(caller->summaries, function);
    if (!summary) {
        EffectScope scope = surveyed((EffectScope){.arena = caller->arena,
                                                   .summaries = caller->summaries,
                                                   .function = function,
                                                   .is_summarising = true});
        summary = NEW(caller->arena, Effects);
        *summary = (Effects){UINT64_MAX, UINT64_MAX}; // for a call that leads back here
        map_put_address(caller->arena, caller->summaries, function, summary);
        *summary = effects_of_stmt(&scope, function->body);
    }
    return *summary;
}

static uint64_t seen_by_caller(EffectScope *scope, const IrExpr *call, uint64_t summary) {
    uint64_t bits = (summary & COLLECTIVES) | (summary & MEMORY ? scope->reachable : 0);
    FOR_EACH (IrExpr, argument, call->operands)
        if (summary & nth_bit(argument_index) && argument->type->kind == IR_POINTER)
            bits |= bits_of_target(scope, argument);
    return bits;
}

static Effects effects_of_builtin(const EffectScope *scope, const IrExpr *call) {
    RuleEffect effect = ir_effect_of(call);
    if (!effect)
        return (Effects){0};
    if (effect == EFFECT_READ)
        return (Effects){scope->reachable, 0};
    if (effect == EFFECT_WARP && call->type->kind != IR_VOID)
        return (Effects){0, COLLECTIVES};
    return (Effects){scope->reachable, scope->reachable | COLLECTIVES};
}

static Effects effects_of_operands(EffectScope *scope, const IrExpr *expr, size_t first) {
    Effects effects = {0};
    for (size_t i = first; i < expr->operands.count; i++)
        effects = effects_joined(effects, effects_of_expr(scope, expr->operands.items[i]));
    return effects;
}

Effects effects_of_address(EffectScope *scope, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    return ir_is_place(place) ? effects_of_operands(scope, place, 0)
                              : effects_of_expr(scope, place);
}

Effects effects_of_expr(EffectScope *scope, const IrExpr *expr) {
    if (!expr)
        return (Effects){0};
    // A callee that reads `volatile` memory may wait there while other threads write anything.
    bool may_wait = scope->is_summarising && expr->type->is_volatile;
    if (ir_is_place(expr))
        return effects_joined(effects_of_address(scope, expr),
                              (Effects){bits_of_place(scope, expr), may_wait ? MEMORY : 0});
    if (ir_takes_address(expr))
        return effects_of_address(scope, expr->operands.items[0]);
    Effects own = effects_of_stmt(scope, expr->body);
    if (ir_is_update(expr))
        own.writes = bits_of_place(scope, expr->operands.items[0]);
    if (expr->kind == IR_BUILTIN)
        own = effects_of_builtin(scope, expr);
    if (expr->kind == IR_CALL) {
        Effects summary = summary_of(scope, expr->function);
        own = (Effects){seen_by_caller(scope, expr, summary.reads),
                        seen_by_caller(scope, expr, summary.writes)};
    }
    return effects_joined(own, effects_of_operands(scope, expr, 0));
}

Effects effects_of_stmt(EffectScope *scope, const IrStmt *stmt) {
    if (!stmt)
        return (Effects){0};
    Effects effects = effects_joined(
        effects_joined(effects_of_expr(scope, stmt->value), effects_of_expr(scope, stmt->step)),
        effects_joined(effects_of_stmt(scope, stmt->body),
                       effects_of_stmt(scope, stmt->otherwise)));
    FOR_EACH (IrStmt, child, stmt->statements)
        effects = effects_joined(effects, effects_of_stmt(scope, child));
    if (!stmt->assembly)
        return effects;
    effects.writes |= scope->reachable | COLLECTIVES;
    FOR_EACH (IrExpr, operand, stmt->assembly->operands) {
        effects = effects_joined(effects, effects_of_expr(scope, operand));
        if (operand_index < stmt->assembly->output_count)
            effects.writes |= bits_of_place(scope, operand);
    }
    return effects;
}
