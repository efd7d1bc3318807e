// C++ leaves a shift by the whole width or more undefined. NVIDIA's hardware shifts every bit out,
// while OpenCL takes the count modulo the width. So a shift gets a helper, unless its count is
// known to be smaller or it is half of a rotation, which nvcc takes modulo the width too.
#include "ir/build.h"
#include "passes/analysis/ranges.h"
#include "passes/lower/lower.h"
#include "passes/lower/updates.h"
#include "support/strings.h"

typedef struct {
    Arena *arena;
    Ranges ranges;
    Map rotates;
    IrFunction *function;
} Shifts;

static const IrExpr *without_widening(const IrExpr *count) {
    while (count->kind == IR_CAST && ir_size_of(count->type) >= 4 &&
           ir_is_integer(count->operands.items[0]->type))
        count = count->operands.items[0];
    return count;
}

static bool is_same(const IrExpr *a, const IrExpr *b) {
    if (a->kind != b->kind || a->op != b->op || !ir_same_type(a->type, b->type) ||
        a->integer != b->integer || a->real != b->real || a->var != b->var ||
        a->field != b->field || a->rule != b->rule || a->operands.count != b->operands.count ||
        (a->kind == IR_BUILTIN && !equals(a->text, b->text)))
        return false;
    FOR_EACH (IrExpr, operand, a->operands)
        if (!is_same(operand, b->operands.items[operand_index]))
            return false;
    return true;
}

// Whether `second` shifts by the width less the count of `first`.
static bool completes(const IrExpr *first, const IrExpr *second) {
    const IrExpr *rest = without_widening(second->operands.items[1]);
    int64_t width;
    return rest->kind == IR_BINARY && rest->op == IR_OP_SUB &&
           ir_constant_integer(rest->operands.items[0], &width) &&
           width == 8 * ir_size_of(first->type) &&
           is_same(without_widening(rest->operands.items[1]),
                   without_widening(first->operands.items[1]));
}

static bool is_shift(const IrExpr *expr) { return expr->op == IR_OP_SHL || expr->op == IR_OP_SHR; }

// `x << n | x >> (32 - n)`, in either direction.
static void find_rotation(IrExpr *expr, void *context) {
    Shifts *shifts = context;
    if (expr->kind != IR_BINARY || expr->op != IR_OP_OR)
        return;
    const IrExpr *a = expr->operands.items[0], *b = expr->operands.items[1];
    if (!is_shift(a) || !is_shift(b) || a->op == b->op || ir_is_signed(a->type) ||
        !is_same(a->operands.items[0], b->operands.items[0]) ||
        !(completes(a, b) || completes(b, a)) || has_side_effects(expr))
        return;
    map_put_address(shifts->arena, &shifts->rotates, a, a);
    map_put_address(shifts->arena, &shifts->rotates, b, b);
}

static void clamp(IrExpr *shift, void *context) {
    Shifts *shifts = context;
    Arena *arena = shifts->arena;
    if (!is_shift(shift) || map_get_address(&shifts->rotates, shift))
        return;
    const IrType *type = ir_scalar(shift->type->kind < IR_INT ? IR_INT : shift->type->kind);
    Range count = range_of(&shifts->ranges, shift->operands.items[1]);
    if (count.low >= 0 && count.high < 8 * ir_size_of(type))
        return;
    if (shift->kind == IR_ASSIGN)
        shift = spell_out_update(arena, shifts->function, shift, type);
    if (shift->kind == IR_CAST)
        shift = shift->operands.items[0];
    const char *form =
        arena_printf(arena, "c2cl_shift_%s_%s($0, $1)", shift->op == IR_OP_SHL ? "left" : "right",
                     ir_scalar_name(type->kind));
    *shift = *ir_builtin(arena, form, type, shift->operands.items[0], shift->operands.items[1]);
}

void clamp_shifts(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    Shifts shifts = {.arena = pass->arena, .ranges = find_ranges(pass->arena, functions)};
    FOR_EACH (IrFunction, function, functions) {
        shifts.function = function;
        ir_walk_stmt(function->body, &(IrVisitor){find_rotation, NULL, &shifts});
        ir_walk_stmt(function->body, &(IrVisitor){clamp, NULL, &shifts});
    }
}
