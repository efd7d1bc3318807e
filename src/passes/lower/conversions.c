// CUDA clamps a real that is too large for the integer it is converted to, and a plain cast in
// OpenCL C may give anything. Types of under 32 bits take the low bits of a clamped 32-bit value.
#include "ir/build.h"
#include "passes/lower/lower.h"
#include "passes/lower/updates.h"

#include <math.h>

typedef struct {
    Arena *arena;
    IrFunction *function;
} Conversions;

static bool may_be_out_of_range(const IrExpr *expr, void *target) {
    if (expr->kind == IR_VAR && expr->var->storage == IR_STORAGE_MACRO)
        return ir_expr_contains(expr->var->init, may_be_out_of_range, target);
    if (expr->kind == IR_REAL)
        return !(fabs(expr->real) < INT32_MAX);
    if (expr->op == IR_OP_NEGATE)
        return !ir_is_signed(target);
    return expr->kind == IR_CALL || expr->kind == IR_BUILTIN || ir_is_place(expr);
}

static void saturate(IrExpr *expr, void *context) {
    const Conversions *conversions = context;
    Arena *arena = conversions->arena;
    if (!ir_is_integer(expr->type) || expr->type->kind == IR_BOOL)
        return;
    if (expr->kind == IR_ASSIGN && expr->op && ir_is_real(expr->operands.items[1]->type))
        expr = spell_out_update(arena, conversions->function, expr, expr->operands.items[1]->type);
    if (expr->kind != IR_CAST)
        return;
    IrExpr *real = expr->operands.items[0];
    if (!ir_is_real(real->type) || !ir_expr_contains(real, may_be_out_of_range, (void *)expr->type))
        return;
    IrTypeKind narrow = ir_is_signed(expr->type) ? IR_INT : IR_UINT;
    const IrType *clamped = expr->type->kind < IR_INT ? ir_scalar(narrow) : expr->type;
    // NaN becomes 0 from a float to 32 bits, as in OpenCL, but otherwise the top bit alone.
    const char *to = ir_scalar_name(clamped->kind);
    const char *text =
        real->type->kind == IR_FLOAT && ir_size_of(clamped) == 4
            ? arena_printf(arena, "convert_%s_sat($0)", to)
            : arena_printf(arena, "c2cl_%s2%s($0)", ir_scalar_name(real->type->kind), to);
    IrExpr *call = ir_builtin(arena, text, clamped, real, NULL);
    if (clamped == expr->type)
        *expr = *call;
    else
        expr->operands.items[0] = call;
}

void clamp_conversions(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body,
                     &(IrVisitor){saturate, NULL, &(Conversions){pass->arena, function}});
}
