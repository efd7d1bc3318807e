// Arithmetic on a thread's own variables is harmless, since unused results do not matter. A load is
// not, because its pointer may be null or out of bounds in a thread that would have skipped it, and
// neither is an integer division, which traps on a CPU if the divisor is zero.
#include "passes/analysis/harmless.h"

#include "ir/build.h"

static bool has_harmless_operands(const IrExpr *expr) {
    FOR_EACH (IrExpr, operand, expr->operands)
        if (!is_harmless(operand))
            return false;
    return true;
}

static bool has_harmless_address(const IrExpr *place) {
    if (place->kind == IR_MEMBER)
        return has_harmless_address(place->operands.items[0]);
    return ir_is_place(place) && has_harmless_operands(place);
}

static bool is_safe_divisor(const IrExpr *divisor) {
    int64_t value = 0;
    if (ir_is_real(divisor->type) || ir_constant_integer(divisor, &value))
        return ir_is_real(divisor->type) || value > 0;
    if (divisor->kind == IR_CAST && ir_size_of(divisor->type) >= 4)
        return ir_is_integer(divisor->operands.items[0]->type) &&
               is_safe_divisor(divisor->operands.items[0]);
    return divisor->kind == IR_BUILTIN && divisor->rule && divisor->rule->is_positive;
}

static bool is_harmless_function(const IrFunction *function) {
    IrStmtList body = function->body->statements;
    return body.count == 1 && body.items[0]->kind == IR_RETURN && body.items[0]->value &&
           is_harmless(body.items[0]->value);
}

bool is_harmless(const IrExpr *expr) {
    if (expr->kind == IR_ADDRESS || ir_is_decay(expr))
        return has_harmless_address(expr->operands.items[0]);
    switch (expr->kind) {
    case IR_VAR:
        return expr->var->storage == IR_STORAGE_AUTO || expr->var->storage == IR_STORAGE_MACRO;
    case IR_DEREF:
    case IR_INDEX:
        return false;
    case IR_CALL:
        return is_harmless_function(expr->function) && has_harmless_operands(expr);
    case IR_BUILTIN:
        return !ir_effect_of(expr) && has_harmless_operands(expr);
    default:
        if ((expr->op == IR_OP_DIV || expr->op == IR_OP_REM) &&
            !is_safe_divisor(expr->operands.items[1]))
            return false;
        return !ir_is_update(expr) && has_harmless_operands(expr);
    }
}
