#include "frontend/import/numbers/numbers.h"

#include "frontend/import/types.h"

bool is_emulated(CXType type) { return type.kind == CXType_Complex || is_wide(type); }

const IrType *emulated_type(Importer *im, CXType type) {
    if (type.kind != CXType_Complex)
        return is_wide(type) ? wide_type(im) : NULL;
    const IrType *part = try_import_type(im, query_inner_type(type));
    return part && ir_is_real(part) ? complex_type(im, part->kind) : NULL;
}

IrExpr *emulated_conversion(Importer *im, Number from, CXType to) {
    return to.kind == CXType_Complex ? convert_complex(im, from.value, import_type(im, to))
                                     : convert_wide(im, from, to);
}

IrExpr *emulated_unary(Importer *im, IrOp op, Number operand) {
    Arena *arena = im->arena;
    const IrType *type = value_type(im, operand.type);
    if (is_wide(operand.type))
        return ir_builtin(arena, op == IR_OP_NEGATE ? "c2cl_wide_negate($0)" : "~$0", type,
                          operand.value, NULL);
    if (op != IR_OP_NEGATE)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "apply this operator to the parts of the _Complex number");
    return complex_operation(im, IR_OP_MUL, operand.value,
                             ir_integer(arena, ir_scalar(IR_INT), -1));
}

IrExpr *emulated_binary(Importer *im, IrOp op, Number left, Number right) {
    if (is_wide(left.type) || is_wide(right.type))
        return wide_operation(im, op, left, right);
    // `wide *= 1.5` computes in double.
    return is_emulated(left.type) || is_emulated(right.type)
               ? complex_operation(im, op, left.value, right.value)
               : ir_binary(im->arena, op, left.value, right.value);
}
