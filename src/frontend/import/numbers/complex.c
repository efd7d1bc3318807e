#include "frontend/import/numbers/numbers.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

const IrType *complex_type(Importer *im, IrTypeKind part) {
    return pair_type(im, arena_printf(im->arena, "%s_complex", ir_scalar_name(part)), "re", "im",
                     part);
}

static bool is_complex(const IrType *type) { return type->kind == IR_RECORD; }

static const IrType *part_type(const IrType *type) { return type->record->fields.items[0]->type; }

static IrExpr *pair(Importer *im, const IrType *type, IrExpr *real, IrExpr *imaginary) {
    const IrType *part = part_type(type);
    return ir_new_expr(im->arena, IR_LIST, ir_unqualified(im->arena, type),
                       ir_convert(im->arena, part, real),
                       imaginary ? ir_convert(im->arena, part, imaginary) : NULL);
}

IrExpr *convert_complex(Importer *im, IrExpr *value, const IrType *type) {
    if (ir_same_type(value->type, type))
        return value;
    if (!is_complex(value->type))
        return pair(im, type, value, NULL);
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr *kept = append_temporary(im, body, "z", value);
    return new_sequence(
        im, body, pair(im, type, pair_part(im, kept, 0), pair_part(im, copy_expr(im, kept), 1)));
}

// $0 and $1 are the parts of the left operand, $2 and $3 those of the right. Division scales by the
// larger part of the divisor, so that its square does not overflow.
static const struct {
    IrOp op;
    bool right_is_real;
    const char *name, *real, *imaginary;
} formulas[] = {
    {IR_OP_ADD, false, "add", "$0 + $2", "$1 + $3"},
    {IR_OP_SUB, false, "subtract", "$0 - $2", "$1 - $3"},
    {IR_OP_MUL, true, "scale", "$0 * $2", "$1 * $2"},
    {IR_OP_MUL, false, "multiply", "$0 * $2 - $1 * $3", "$0 * $3 + $1 * $2"},
    {IR_OP_DIV, true, "shrink", "$0 / $2", "$1 / $2"},
    {IR_OP_DIV, false, "divide",
     "fabs($2) < fabs($3) ? ($0 * ($2 / $3) + $1) / ($2 * ($2 / $3) + $3) : ($0 + $1 * ($3 / $2)) "
     "/ ($2 + $3 * ($3 / $2))",
     "fabs($2) < fabs($3) ? ($1 * ($2 / $3) - $0) / ($2 * ($2 / $3) + $3) : ($1 - $0 * ($3 / $2)) "
     "/ ($2 + $3 * ($3 / $2))"},
};

static IrFunction *operator_function(Importer *im, const IrType *type, size_t row) {
    const char *name = arena_printf(im->arena, "%s_%s", type->record->name, formulas[row].name);
    IrFunction *function = map_get(&im->own_types, name);
    if (function)
        return function;
    function = ir_new_function(im->arena, name, type);
    IrVar *operands[] = {ir_add_parameter(im->arena, function, "a", type),
                         ir_add_parameter(im->arena, function, "b", type)};
    IrExpr *real = ir_builtin(im->arena, formulas[row].real, part_type(type), NULL, NULL);
    for (int i = 0; i < 4; i++)
        PUSH(im->arena, real->operands, pair_part(im, ir_var(im->arena, operands[i / 2]), i % 2));
    IrExpr *imaginary = copy_expr(im, real);
    imaginary->text = formulas[row].imaginary;
    ir_append(im->arena, function->body,
              ir_new_stmt(im->arena, IR_RETURN, pair(im, type, real, imaginary)));
    map_put(im->arena, &im->own_types, name, function);
    return function;
}

IrExpr *complex_operation(Importer *im, IrOp op, IrExpr *left, IrExpr *right) {
    bool right_is_real = !is_complex(right->type);
    bool right_is_wider = !right_is_real && ir_size_of(right->type) > ir_size_of(left->type);
    const IrType *type = ir_unqualified(
        im->arena, is_complex(left->type) && !right_is_wider ? left->type : right->type);
    for (size_t row = 0; row < COUNT_OF(formulas); row++)
        if (formulas[row].op == op && (right_is_real || !formulas[row].right_is_real))
            return ir_call(im->arena, operator_function(im, type, row),
                           convert_complex(im, left, type), convert_complex(im, right, type));
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
           "this operator on _Complex numbers cannot be translated; apply it to their parts");
}
