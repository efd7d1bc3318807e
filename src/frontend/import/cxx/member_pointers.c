// A pointer to a data member is the member's offset, or -1 if it is null. A pointer to a method is
// the method's ID, or 0 if it is null, and the offset of the method's class within the object.
#include "frontend/import/cxx/member_pointers.h"

#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

enum { NULL_MEMBER = -1 };

const IrType *method_pointer_type(Importer *im) {
    return pair_type(im, "MethodPointer", "id", "offset", IR_ULONG);
}

static IrExpr *member_offset(Importer *im, int64_t offset) {
    return ir_integer(im->arena, ir_scalar(IR_LONG), offset);
}

static IrExpr *method_pointer(Importer *im, IrExpr *id, IrExpr *offset) {
    return ir_new_expr(im->arena, IR_LIST, method_pointer_type(im), id, offset);
}

IrExpr *member_pointer_to(Importer *im, CXCursor member, int64_t offset, CXType type) {
    if (is_member_pointer(type))
        return member_offset(im,
                             exists(member) ? offset + query_member_offset(member) : NULL_MEMBER);
    return method_pointer(im, exists(member) ? function_address(im, member) : ulong_of(im, 0),
                          ulong_of(im, offset));
}

IrExpr *convert_member_pointer(Importer *im, const Node *cast, IrExpr *operand) {
    Arena *arena = im->arena;
    CXType from = query_type(cast->operand);
    bool is_method = is_method_pointer(from);
    if (cast->cast == CAST_MEMBER_TO_BOOL)
        return is_method ? ir_convert(arena, ir_scalar(IR_BOOL), pair_part(im, operand, METHOD_ID))
                         : ir_binary(arena, IR_OP_NE, operand, member_offset(im, NULL_MEMBER));
    bool is_to_derived = cast->cast == CAST_MEMBER_TO_DERIVED;
    CXType derived =
        clang_Type_getClassType(clang_getCanonicalType(is_to_derived ? cast->type : from));
    int64_t offset = path_offset(im, class_of(im, clang_getCanonicalType(derived)), cast->path);
    if (!offset)
        return operand;
    IrOp op = is_to_derived ? IR_OP_ADD : IR_OP_SUB;
    IrStmt *body = ir_block(arena, NULL);
    const IrExpr *old = append_temporary(im, body, "member", operand);
    IrExpr *moved =
        is_method
            ? method_pointer(im, pair_part(im, copy_expr(im, old), METHOD_ID),
                             ir_binary(arena, op, pair_part(im, copy_expr(im, old), METHOD_OFFSET),
                                       ulong_of(im, offset)))
            : ir_conditional(
                  arena,
                  ir_binary(arena, IR_OP_EQ, copy_expr(im, old), member_offset(im, NULL_MEMBER)),
                  copy_expr(im, old),
                  ir_binary(arena, op, copy_expr(im, old), member_offset(im, offset)));
    return new_sequence(im, body, moved);
}

static IrExpr *same_part(Importer *im, const IrExpr *left, const IrExpr *right, size_t part) {
    return ir_binary(im->arena, IR_OP_EQ, pair_part(im, copy_expr(im, left), part),
                     pair_part(im, copy_expr(im, right), part));
}

// Null pointers are equal whatever their offsets.
IrExpr *compare_method_pointers(Importer *im, IrOp op, IrExpr *left, IrExpr *right) {
    Arena *arena = im->arena;
    IrStmt *body = ir_block(arena, NULL);
    left = append_temporary(im, body, "left", left);
    right = append_temporary(im, body, "right", right);
    IrExpr *is_null = ir_binary(arena, IR_OP_EQ, pair_part(im, left, METHOD_ID), ulong_of(im, 0));
    IrExpr *is_equal = ir_binary(
        arena, IR_OP_LOGICAL_AND, same_part(im, left, right, METHOD_ID),
        ir_binary(arena, IR_OP_LOGICAL_OR, is_null, same_part(im, left, right, METHOD_OFFSET)));
    return new_sequence(im, body, op == IR_OP_EQ ? is_equal : ir_unary(arena, IR_OP_NOT, is_equal));
}

IrExpr *import_member_access(Importer *im, const Node *node) {
    IrExpr *object = address_of(im, import_object(im, node->operands.items[0]));
    return ir_deref(im->arena, moved_pointer(im, object, import_expr(im, node->operands.items[1]),
                                             import_type(im, node->type)));
}
