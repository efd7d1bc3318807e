// `__int128` is a `ulong2` with the low half first, which has its layout. The helpers are in
// src/device/wide_integers.cl.
#include "frontend/import/numbers/numbers.h"
#include "frontend/import/types.h"

static enum CXTypeKind integer_kind(CXType type) {
    return type.kind == CXType_Enum ? query_inner_type(type).kind : type.kind;
}

static bool is_signed_wide(CXType type) { return integer_kind(type) == CXType_Int128; }

bool is_wide(CXType type) { return is_signed_wide(type) || integer_kind(type) == CXType_UInt128; }

const IrType *wide_type(Importer *im) {
    const IrType *type = pair_type(im, "ulong2", "x", "y", IR_ULONG);
    type->record->is_vector = true;
    type->record->alignment = type->record->size;
    return type;
}

static IrExpr *widened(Importer *im, IrExpr *value, bool is_signed) {
    Arena *arena = im->arena;
    if (ir_is_real(value->type))
        return ir_builtin(
            arena, arena_printf(arena, "c2cl_wide_from_%s($0)", ir_scalar_name(value->type->kind)),
            wide_type(im), value, NULL);
    return ir_builtin(arena, is_signed ? "c2cl_wide_extend($0)" : "(ulong2)($0, 0)", wide_type(im),
                      ir_cast(arena, ir_scalar(is_signed ? IR_LONG : IR_ULONG), value), NULL);
}

IrExpr *convert_wide(Importer *im, Number from, CXType to) {
    Arena *arena = im->arena;
    if (!is_wide(from.type))
        return widened(im, from.value, ir_is_signed(from.value->type));
    const IrType *type = value_type(im, to);
    if (is_wide(to))
        return from.value;
    if (type->kind == IR_BOOL)
        return ir_builtin(arena, "c2cl_wide_is_set($0)", type, from.value, NULL);
    if (!ir_is_real(type))
        return ir_cast(arena, type, pair_part(im, from.value, 0));
    return ir_builtin(arena,
                      arena_printf(arena, "c2cl_wide_to_%s($0, %s)", ir_scalar_name(type->kind),
                                   is_signed_wide(from.type) ? "true" : "false"),
                      type, from.value, NULL);
}

// `%s` is whether the operands are signed.
static const char *const operations[] = {
    [IR_OP_ADD] = "c2cl_wide_add($0, $1)",
    [IR_OP_SUB] = "c2cl_wide_subtract($0, $1)",
    [IR_OP_MUL] = "c2cl_wide_multiply($0, $1)",
    [IR_OP_DIV] = "c2cl_wide_divide($0, $1, %s).lo",
    [IR_OP_REM] = "c2cl_wide_divide($0, $1, %s).hi",
    [IR_OP_SHL] = "c2cl_wide_shift_left($0, $1)",
    [IR_OP_SHR] = "c2cl_wide_shift_right($0, $1, %s)",
    [IR_OP_AND] = "$0 & $1",
    [IR_OP_OR] = "$0 | $1",
    [IR_OP_XOR] = "$0 ^ $1",
    [IR_OP_LT] = "c2cl_wide_compare($0, $1, %s) < 0",
    [IR_OP_GT] = "c2cl_wide_compare($0, $1, %s) > 0",
    [IR_OP_LE] = "c2cl_wide_compare($0, $1, %s) <= 0",
    [IR_OP_GE] = "c2cl_wide_compare($0, $1, %s) >= 0",
    [IR_OP_EQ] = "c2cl_wide_compare($0, $1, %s) == 0",
    [IR_OP_NE] = "c2cl_wide_compare($0, $1, %s) != 0",
};

IrExpr *low_half(Importer *im, Number number) {
    return is_wide(number.type) ? pair_part(im, number.value, 0) : number.value;
}

IrExpr *wide_operation(Importer *im, IrOp op, Number left, Number right) {
    Arena *arena = im->arena;
    bool is_shift = op == IR_OP_SHL || op == IR_OP_SHR;
    // The count of a shift and the step of a pointer are not converted to the other operand's type.
    if (left.type.kind == CXType_Pointer || right.type.kind == CXType_Pointer ||
        (is_shift && !is_wide(left.type))) {
        IrExpr *result = ir_binary(arena, op, low_half(im, left), low_half(im, right));
        result->type = (is_wide(left.type) ? right : left).value->type;
        return result;
    }
    const char *text =
        replaced(arena, operations[op], "%s", is_signed_wide(left.type) ? "true" : "false");
    return ir_builtin(arena, text, op >= IR_OP_LT ? ir_scalar(IR_BOOL) : wide_type(im), left.value,
                      is_shift ? ir_cast(arena, ir_scalar(IR_UINT), low_half(im, right))
                               : right.value);
}
