// Decides which of the IR's casts to print. One that the source does not have is left out wherever
// C makes the same conversion by itself.
#include "emit/opencl.h"

static bool is_arithmetic(const IrType *type) { return ir_is_integer(type) || ir_is_real(type); }

static IrTypeKind promoted(const IrType *type) { return type->kind < IR_INT ? IR_INT : type->kind; }

// The usual arithmetic conversions: the kinds are declared in the order of their rank.
static IrTypeKind common_kind(const IrExpr *a, const IrExpr *b) {
    return promoted(a->type) > promoted(b->type) ? promoted(a->type) : promoted(b->type);
}

static const IrExpr *source_of(const IrExpr *cast) { return cast->operands.items[0]; }

static bool keeps_qualifiers(const IrType *from, const IrType *to) {
    from = ir_innermost(from);
    to = ir_innermost(to);
    return to->is_const >= from->is_const && to->is_volatile >= from->is_volatile;
}

static bool is_identical(const IrType *a, const IrType *b) {
    return ir_same_type(a, b) && keeps_qualifiers(a, b) && keeps_qualifiers(b, a) &&
           (!a->element || is_identical(a->element, b->element));
}

static bool may_alias(const IrType *type) {
    const IrAlias *alias = ir_innermost(type)->alias;
    return alias && alias->may_alias;
}

bool is_idle_cast(const IrExpr *expr) {
    if (expr->kind != IR_CAST)
        return false;
    const IrType *from = source_of(expr)->type, *to = expr->type;
    if (to->kind != IR_POINTER)
        return ir_same_type(from, to);
    if (from->kind == IR_ARRAY)
        return ir_same_type(from->element, to->element) &&
               (expr->is_implicit || is_identical(from->element, to->element)) &&
               ir_innermost(from)->is_volatile >= ir_innermost(to->element)->is_volatile &&
               !may_alias(to->element);
    return from->kind == IR_POINTER && from->space == to->space &&
           is_identical(from->element, to->element) &&
           may_alias(from->element) >= may_alias(to->element);
}

static const IrExpr *without_idle_casts(const IrExpr *expr) {
    while (is_idle_cast(expr))
        expr = source_of(expr);
    return expr;
}

static bool is_implicit_arithmetic(const IrExpr *expr) {
    return expr->kind == IR_CAST && expr->is_implicit && is_arithmetic(expr->type) &&
           is_arithmetic(source_of(expr)->type);
}

static bool keeps_value(const IrExpr *cast) {
    const IrType *from = source_of(cast)->type, *to = cast->type;
    int64_t before, after;
    if (!ir_is_integer(from) || !ir_is_integer(to))
        return false;
    if (from->kind == IR_BOOL ||
        (ir_size_of(to) > ir_size_of(from) && ir_is_signed(to) >= ir_is_signed(from)))
        return true;
    return source_of(cast)->kind != IR_BINARY && ir_constant_integer(source_of(cast), &before) &&
           ir_constant_integer(cast, &after) && before == after && before >= 0;
}

const IrExpr *as_number(const IrExpr *expr) {
    expr = without_idle_casts(expr);
    while (is_implicit_arithmetic(expr) && keeps_value(expr))
        expr = without_idle_casts(source_of(expr));
    return expr;
}

// C adds qualifiers to a pointer's target, and converts to `void *`, but no deeper.
static bool is_implicit_pointer(const IrExpr *expr) {
    if (expr->kind != IR_CAST || !expr->is_implicit || expr->type->kind != IR_POINTER)
        return false;
    const IrType *from = source_of(expr)->type, *to = expr->type->element;
    if (!from->element || (from->kind == IR_POINTER && from->space != expr->type->space))
        return false;
    from = from->element;
    if (to->kind == IR_VOID)
        return keeps_qualifiers(from, to);
    return ir_same_type(from, to) && keeps_qualifiers(from, to) &&
           (!to->element || is_identical(from->element, to->element));
}

const IrExpr *as_assigned(const IrExpr *expr) {
    expr = without_idle_casts(expr);
    if (is_implicit_pointer(expr))
        return as_assigned(source_of(expr));
    return is_implicit_arithmetic(expr) ? as_number(source_of(expr)) : expr;
}

const IrExpr *as_condition(const IrExpr *expr) {
    expr = as_number(expr);
    if (expr->kind == IR_CAST && expr->is_implicit && expr->type->kind == IR_BOOL)
        return as_number(source_of(expr));
    return expr;
}

const IrExpr *as_promoted(const IrExpr *expr) {
    const IrExpr *bare = as_number(expr);
    return promoted(bare->type) == promoted(expr->type) ? bare : expr;
}

static const IrExpr *as_converted_operand(const IrExpr *expr) {
    // A narrowing conversion is never one of the usual ones.
    return expr->type->kind >= IR_INT ? as_assigned(expr) : expr;
}

void as_balanced(const IrExpr **left, const IrExpr **right) {
    const IrExpr *a = *left, *b = *right;
    if (a->type->kind == IR_POINTER && b->type->kind == IR_POINTER) {
        if (ir_same_type(as_assigned(a)->type, as_assigned(b)->type)) {
            *left = as_assigned(a);
            *right = as_assigned(b);
        }
        return;
    }
    if (!is_arithmetic(a->type) || !is_arithmetic(b->type))
        return;
    IrTypeKind wanted = common_kind(a, b);
    const IrExpr *bare_a = a->type->kind == wanted ? as_converted_operand(a) : as_number(a);
    const IrExpr *bare_b = b->type->kind == wanted ? as_converted_operand(b) : as_number(b);
    const IrExpr *choices[][2] = {{bare_a, bare_b}, {a, bare_b}, {bare_a, b}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (common_kind(choices[i][0], choices[i][1]) == wanted) {
            *left = choices[i][0];
            *right = choices[i][1];
            return;
        }
    }
}

// Equality does not depend on the sign that both sides are given.
void as_compared_bits(const IrExpr **left, const IrExpr **right) {
    as_balanced(left, right);
    const IrExpr *a = as_assigned(*left), *b = as_assigned(*right);
    if (ir_is_integer(a->type) && ir_is_integer(b->type) && (*left)->type->kind == IR_INT &&
        (*right)->type->kind == IR_INT && common_kind(a, b) == IR_UINT) {
        *left = a;
        *right = b;
    }
}

bool has_exact_type(const IrExpr *expr) {
    expr = without_idle_casts(expr);
    if (!ir_is_integer(expr->type) || expr->type->kind >= IR_INT)
        return true;
    return ir_is_place(expr) || expr->kind == IR_MEMBER || expr->kind == IR_CAST ||
           expr->kind == IR_CALL;
}
