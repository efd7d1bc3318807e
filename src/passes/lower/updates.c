// C++ defines `a op= b` as `a = a op b`, except that `a` is evaluated only once. Where finding `a`
// has a side effect, as in `v[i++] <<= n`, its address is therefore saved first.
#include "passes/lower/updates.h"

#include "ir/build.h"

static bool is_side_effect(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_ASSIGN || expr->kind == IR_CALL || expr->op >= IR_OP_PRE_INC ||
           ir_effect_of(expr) || (ir_is_place(expr) && expr->type->is_volatile);
}

bool has_side_effects(const IrExpr *expr) { return ir_expr_contains(expr, is_side_effect, NULL); }

// Returns the assignment that saves the address of the object around `place`, or NULL if finding
// that again does no harm. A member's own address could be misaligned.
static IrExpr *pin_object(Arena *arena, IrFunction *function, IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    bool is_stable = true;
    FOR_EACH (IrExpr, operand, place->operands)
        is_stable = is_stable && !has_side_effects(operand);
    if (is_stable)
        return NULL;
    IrExpr *address = ir_address(arena, ir_copy_expr(arena, place, NULL));
    IrVar *target = ir_new_temporary(
        arena, "target",
        ir_pointer(arena, ir_access_type(arena, place->type, place), IR_SPACE_UNKNOWN));
    ir_insert(arena, function->body, 0, ir_decl(arena, target, NULL));
    *place = *ir_deref(arena, ir_var(arena, target));
    return ir_assign(arena, ir_var(arena, target), address);
}

IrExpr *spell_out_update(Arena *arena, IrFunction *function, IrExpr *update, const IrType *type) {
    IrExpr *place = update->operands.items[0], *pin = pin_object(arena, function, place);
    IrExpr *old = ir_convert(arena, type, ir_copy_expr(arena, place, NULL));
    IrExpr *result = ir_convert(arena, ir_unqualified(arena, place->type),
                                ir_binary(arena, update->op, old, update->operands.items[1]));
    IrExpr *store = ir_assign(arena, place, result);
    *update = pin ? *ir_binary(arena, IR_OP_COMMA, pin, store) : *store;
    return result;
}

// C cannot assign arrays, so the first value of one is made in place and copied.
IrStmt *initialise_later(Arena *arena, IrExpr *place, IrExpr *value) {
    const IrType *type = place->type, *element = ir_innermost(type), *counter = ir_scalar(IR_INT);
    if (type->kind != IR_ARRAY)
        return ir_new_stmt(arena, IR_EXPR, ir_assign(arena, place, ir_convert(arena, type, value)));
    const IrType *pointer = ir_pointer(arena, element, IR_SPACE_UNKNOWN);
    IrVar *first = ir_new_temporary(arena, "first_value", type);
    IrVar *i = ir_new_temporary(arena, "i", counter);
    IrExpr *sides[2] = {place, ir_var(arena, first)};
    for (size_t side = 0; side < 2; side++)
        sides[side] = ir_index(arena, ir_cast(arena, pointer, ir_decay(arena, sides[side])),
                               ir_var(arena, i));
    IrExpr *count = ir_integer(arena, counter, ir_size_of(type) / ir_size_of(element));
    IrStmt *loop = ir_new_stmt(arena, IR_FOR, ir_binary(arena, IR_OP_LT, ir_var(arena, i), count));
    ir_append(arena, loop, ir_decl(arena, i, ir_integer(arena, counter, 0)));
    loop->step = ir_unary(arena, IR_OP_POST_INC, ir_var(arena, i));
    loop->body = ir_block(arena, ir_new_stmt(arena, IR_EXPR, ir_assign(arena, sides[0], sides[1])));
    IrStmt *block = ir_block(arena, ir_decl(arena, first, value));
    ir_append(arena, block, loop);
    return block;
}
