// C++ leaves a shift by the whole width undefined. NVIDIA's hardware shifts every bit out, while
// OpenCL takes the count modulo the width. Programs lean on the former when they build masks, so
// those shifts get a helper. All others stay as they are written.
#include "ir/build.h"
#include "passes/passes.h"

static IrExpr *without_casts(IrExpr *expr) {
    while (expr->kind == IR_CAST)
        expr = expr->operands.items[0];
    return expr;
}

static bool is_shift(const IrExpr *expr) {
    return expr->kind == IR_BINARY && (expr->op == IR_OP_SHL || expr->op == IR_OP_SHR);
}

static bool is_below(IrExpr *count, int64_t width) {
    int64_t value;
    if (ir_constant_integer(count, &value))
        return value >= 0 && value < width;
    count = without_casts(count);
    return count->kind == IR_BINARY && ir_constant_integer(count->operands.items[1], &value) &&
           value >= 0 &&
           ((count->op == IR_OP_AND && value < width) ||
            (count->op == IR_OP_REM && value <= width));
}

static void clamp(Arena *arena, IrExpr *shift) {
    IrExpr *value = shift->operands.items[0], *count = shift->operands.items[1];
    if (is_below(count, 8 * ir_size_of(shift->type)))
        return;
    const char *form =
        arena_printf(arena, "c2cl_shift_%s_%s($0, $1)", shift->op == IR_OP_SHL ? "left" : "right",
                     ir_scalar_name(shift->type->kind));
    *shift = *ir_builtin(arena, form, shift->type, value, count);
}

// `0xffffffff << n`, `x >> (32 - n)`, or a constant count.
static bool may_shift_all_out(const IrExpr *shift) {
    int64_t width = 8 * ir_size_of(shift->type), value;
    IrExpr *count = without_casts(shift->operands.items[1]);
    if (ir_constant_integer(count, &value))
        return true;
    if (ir_constant_integer(shift->operands.items[0], &value) &&
        (value == -1 || (width == 32 && value == UINT32_MAX)))
        return true;
    return count->kind == IR_BINARY && count->op == IR_OP_SUB &&
           ir_constant_integer(count->operands.items[0], &value) && value >= width;
}

static void clamp_in_expr(IrExpr *expr, void *context) {
    int64_t value;
    if (is_shift(expr) && may_shift_all_out(expr)) {
        clamp(context, expr);
    } else if (expr->kind == IR_BINARY && expr->op == IR_OP_SUB &&
               ir_constant_integer(expr->operands.items[1], &value) && value == 1) {
        IrExpr *power = without_casts(expr->operands.items[0]); // as in `(1 << n) - 1`
        if (is_shift(power) && power->op == IR_OP_SHL &&
            ir_constant_integer(power->operands.items[0], &value))
            clamp(context, power);
    }
}

void clamp_shifts(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){clamp_in_expr, NULL, pass->arena});
}
