// GNU `_Complex` numbers, which std::complex is made of, as a record with a function an operator.
#include "frontend/import/importer.h"

const IrType *complex_type(Importer *im, const IrType *part) {
    const char *name = arena_printf(im->arena, "%s_complex", ir_scalar_name(part->kind));
    const IrType *type = map_get(&im->complex_types, name);
    if (type)
        return type;
    IrRecord *record = NEW(im->arena, IrRecord);
    *record = (IrRecord){.name = name,
                         .size = 2 * ir_size_of(part),
                         .alignment = ir_size_of(part),
                         .is_complete = true};
    for (int i = 0; i < 2; i++) {
        IrField field = {.name = i ? "im" : "re",
                         .type = ir_scalar(part->kind),
                         .bit_offset = 8 * ir_size_of(part) * i};
        PUSH(im->arena, record->fields, arena_copy(im->arena, &field, sizeof field));
    }
    type = ir_record_type(im->arena, record);
    map_put(im->arena, &im->complex_types, name, type);
    return type;
}

bool is_complex(const Importer *im, const IrType *type) {
    const IrType *known =
        type->kind == IR_RECORD ? map_get(&im->complex_types, type->record->name) : NULL;
    return known && known->record == type->record;
}

static const IrType *part_type(const IrType *type) { return type->record->fields.items[0]->type; }

IrExpr *complex_part(Importer *im, IrExpr *value, bool imaginary) {
    if (!is_complex(im, value->type))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "__real__ and __imag__ need a complex operand");
    return ir_member(im->arena, value, value->type->record->fields.items[imaginary]);
}

static IrExpr *pair(Importer *im, const IrType *type, IrExpr *real, IrExpr *imaginary) {
    const IrType *part = part_type(type);
    return ir_new_expr(im->arena, IR_LIST, ir_unqualified(im->arena, type),
                       ir_convert(im->arena, part, real),
                       imaginary ? ir_convert(im->arena, part, imaginary) : NULL);
}

IrExpr *import_complex_list(Importer *im, const CursorList *items, CXType type) {
    const IrType *ir = import_type(im, type);
    if (!is_complex(im, ir) || items->count != 2)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this initialiser list cannot be translated");
    IrExpr *real = import_expr(im, items->items[0]);
    return pair(im, ir, real, import_expr(im, items->items[1]));
}

IrExpr *convert_complex(Importer *im, IrExpr *value, const IrType *type) {
    if (ir_same_type(value->type, type))
        return value;
    if (!is_complex(im, value->type))
        return pair(im, type, value, NULL);
    if (!is_complex(im, type))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "take the real part of this complex number by name");
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr *kept = keep(im, body, "z", value);
    return new_sequence(
        im, body,
        pair(im, type, complex_part(im, kept, false), complex_part(im, again(im, kept), true)));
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
    IrFunction *function = map_get(&im->complex_operators, name);
    if (function)
        return function;
    function = ir_new_function(im->arena, name, type);
    IrVar *operands[] = {ir_add_parameter(im->arena, function, "a", type),
                         ir_add_parameter(im->arena, function, "b", type)};
    IrExpr *real = ir_builtin(im->arena, formulas[row].real, part_type(type), NULL, NULL);
    for (int i = 0; i < 4; i++)
        PUSH(im->arena, real->operands,
             complex_part(im, ir_var(im->arena, operands[i / 2]), i % 2));
    IrExpr *imaginary = again(im, real);
    imaginary->text = formulas[row].imaginary;
    ir_append(im->arena, function->body,
              ir_new_stmt(im->arena, IR_RETURN, pair(im, type, real, imaginary)));
    map_put(im->arena, &im->complex_operators, name, function);
    return function;
}

IrExpr *complex_operation(Importer *im, IrOp op, IrExpr *left, IrExpr *right) {
    bool right_is_real = !is_complex(im, right->type);
    bool right_is_wider = !right_is_real && ir_size_of(right->type) > ir_size_of(left->type);
    const IrType *type = ir_unqualified(
        im->arena, is_complex(im, left->type) && !right_is_wider ? left->type : right->type);
    for (size_t row = 0; row < COUNT_OF(formulas); row++)
        if (formulas[row].op == op && (right_is_real || !formulas[row].right_is_real))
            return ir_call(im->arena, operator_function(im, type, row),
                           convert_complex(im, left, type), convert_complex(im, right, type));
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
           "this operator on _Complex numbers cannot be translated; apply it to their parts");
}
