// Evaluates constant integer expressions, wrapping each result to its type.
#include "ir/build.h"
#include "ir/walk.h"

static int64_t wrapped(const IrType *type, uint64_t bits) {
    if (type->kind == IR_BOOL)
        return bits != 0;
    int unused = 64 - 8 * (int)ir_size_of(type);
    bits <<= unused;
    return ir_is_signed(type) ? (int64_t)bits >> unused : (int64_t)(bits >> unused);
}

static bool fold(IrOp op, bool is_signed, uint64_t a, uint64_t b, uint64_t *result) {
    int64_t x = (int64_t)a, y = (int64_t)b;
    bool less = is_signed ? x < y : a < b;
    if ((op == IR_OP_DIV || op == IR_OP_REM) && (!b || (is_signed && x == INT64_MIN && y == -1)))
        return false;
    if ((op == IR_OP_SHL || op == IR_OP_SHR) && b > 63)
        return false;
    switch (op) {
    case IR_OP_NONE:
    case IR_OP_PLUS:
        *result = a;
        return true;
    case IR_OP_NEGATE:
        *result = -a;
        return true;
    case IR_OP_NOT:
        *result = !a;
        return true;
    case IR_OP_COMPLEMENT:
        *result = ~a;
        return true;
    case IR_OP_ADD:
        *result = a + b;
        return true;
    case IR_OP_SUB:
        *result = a - b;
        return true;
    case IR_OP_MUL:
        *result = a * b;
        return true;
    case IR_OP_DIV:
        *result = is_signed ? (uint64_t)(x / y) : a / b;
        return true;
    case IR_OP_REM:
        *result = is_signed ? (uint64_t)(x % y) : a % b;
        return true;
    case IR_OP_SHL:
        *result = a << b;
        return true;
    case IR_OP_SHR:
        *result = is_signed ? (uint64_t)(x >> b) : a >> b;
        return true;
    case IR_OP_AND:
        *result = a & b;
        return true;
    case IR_OP_OR:
        *result = a | b;
        return true;
    case IR_OP_XOR:
        *result = a ^ b;
        return true;
    case IR_OP_LT:
        *result = less;
        return true;
    case IR_OP_GT:
        *result = !less && a != b;
        return true;
    case IR_OP_LE:
        *result = less || a == b;
        return true;
    case IR_OP_GE:
        *result = !less;
        return true;
    case IR_OP_EQ:
        *result = a == b;
        return true;
    case IR_OP_NE:
        *result = a != b;
        return true;
    case IR_OP_LOGICAL_AND:
        *result = a && b;
        return true;
    case IR_OP_LOGICAL_OR:
        *result = a || b;
        return true;
    default:
        return false;
    }
}

bool ir_constant_integer(const IrExpr *expr, int64_t *value) {
    if (!ir_is_integer(expr->type))
        return false;
    IrExpr *const *operands = expr->operands.items;
    int64_t a = 0, b = 0;
    uint64_t result = 0;
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_SIZEOF:
        *value = expr->integer;
        return true;
    case IR_VAR:
        return expr->var->storage == IR_STORAGE_MACRO &&
               ir_constant_integer(expr->var->init, value);
    case IR_CONDITIONAL:
        return ir_constant_integer(operands[0], &a) &&
               ir_constant_integer(operands[a ? 1 : 2], value);
    case IR_CAST:
    case IR_UNARY:
    case IR_BINARY:
        if (!ir_constant_integer(operands[0], &a) ||
            (expr->kind == IR_BINARY && !ir_constant_integer(operands[1], &b)) ||
            !fold(expr->op, ir_is_signed(operands[0]->type), (uint64_t)a, (uint64_t)b, &result))
            return false;
        *value = wrapped(expr->type, result);
        return true;
    default:
        return false;
    }
}
