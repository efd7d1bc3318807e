// Lets one body serve every device where all threads of a block reach its warp operations together.
// Only the operations differ then, so each goes into a small function that has both ways.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/text.h"

#include <string.h>

bool has_two_ways(const IrExpr *expr) {
    return rule_of(expr)->portable &&
           (ir_effect_of(expr) == EFFECT_BARRIER || ir_effect_of(expr) == EFFECT_WARP);
}

static const char *parameter_name(const Rule *rule, size_t position) {
    return (int)position == rule->mask      ? "mask"
           : (int)position == rule->offered ? "value"
                                            : "other";
}

static IrExpr *with_parameters(Arena *arena, const IrExpr *builtin, const IrFunction *function) {
    IrExpr *copy = arena_copy(arena, builtin, sizeof *builtin);
    copy->operands = (IrExprList){0};
    FOR_EACH (IrVar, parameter, function->parameters)
        PUSH(arena, copy->operands, ir_var(arena, parameter));
    return copy;
}

static IrFunction *new_operation(Portability *portability, const IrExpr *builtin) {
    Arena *arena = portability->arena;
    const Rule *rule = builtin->rule;
    const char *name = replaced(arena, rule->name, "__c2cl_", "");
    IrFunction *function = ir_new_function(arena, name + strspn(name, "_"), builtin->type);
    function->is_library = true;
    FOR_EACH (IrExpr, operand, builtin->operands) {
        ir_add_parameter(arena, function, parameter_name(rule, operand_index),
                         ir_unqualified(arena, operand->type));
        if ((int)operand_index == rule->offered)
            function->name_suffix = ir_scalar_name(operand->type->kind);
    }
    IrExpr *elsewhere = with_parameters(arena, builtin, function);
    elsewhere = portable_operation(portability, NULL, elsewhere, elsewhere->operands,
                                   ir_integer(arena, ir_scalar(IR_BOOL), true));
    IrExpr *either = ir_builtin(arena, "c2cl_nvidia_or($0, $1)", builtin->type,
                                with_parameters(arena, builtin, function), elsewhere);
    function->body = ir_block(
        arena, ir_new_stmt(arena, builtin->type->kind == IR_VOID ? IR_EXPR : IR_RETURN, either));
    return function;
}

static void call_operation(IrExpr *expr, void *context) {
    Portability *portability = context;
    if (!has_two_ways(expr))
        return;
    IrFunction *function = map_get_address(&portability->operations, expr->rule);
    if (!function) {
        function = new_operation(portability, expr);
        map_put_address(portability->arena, &portability->operations, expr->rule, function);
    }
    *expr = (IrExpr){.kind = IR_CALL,
                     .type = expr->type,
                     .operands = expr->operands,
                     .function = function,
                     .location = expr->location};
}

static void share_callee(IrExpr *expr, void *portability) {
    Routine *callee = expr->kind == IR_CALL ? routine_of(portability, expr->function) : NULL;
    if (callee)
        callee->has_one_body = true;
}

void keep_one_body(Portability *portability) {
    for (size_t i = portability->routines.count; i--;) { // callers first
        const Routine *routine = portability->routines.items[i];
        if (!routine->has_one_body || !routine->differs)
            continue;
        routine->original->needs &= ~(Needs)NEEDS_PTX;
        ir_walk_stmt(routine->original->body, &(IrVisitor){share_callee, NULL, portability});
        ir_walk_stmt(routine->original->body, &(IrVisitor){call_operation, NULL, portability});
    }
}
