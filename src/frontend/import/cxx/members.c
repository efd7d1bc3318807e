// Pointers to members. One to a data member is the member's offset, or -1 if it is null, as on the
// host. One to a method can be called where it is a constant, such as a template argument.
#include "frontend/import/importer.h"

enum { NULL_MEMBER = -1 };

bool is_member_pointer(CXType type) {
    return clang_getCanonicalType(type).kind == CXType_MemberPointer;
}

static IrExpr *member_offset(Importer *im, int64_t offset) {
    return ir_integer(im->arena, ir_scalar(IR_LONG), offset);
}

static Class *owner_of(Importer *im, CXType member_pointer) {
    return class_of(im, clang_Type_getClassType(clang_getCanonicalType(member_pointer)));
}

IrExpr *import_member_pointer(Importer *im, CXCursor address, CXCursor field) {
    import_type(im, clang_getCursorType(address));
    long long bits = clang_Type_getOffsetOf(owner_of(im, clang_getCursorType(address))->type,
                                            cursor_name(im->arena, field));
    if (bits < 0)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this pointer to a member cannot be translated");
    return member_offset(im, bits / 8);
}

IrExpr *convert_member_pointer(Importer *im, IrExpr *value, CXType from, CXType to) {
    if (!is_member_pointer(from))
        return member_offset(im, NULL_MEMBER);
    if (clang_getCanonicalType(to).kind == CXType_Bool)
        return ir_binary(im->arena, IR_OP_NE, value, member_offset(im, NULL_MEMBER));
    if (!is_member_pointer(to))
        return ir_cast(im->arena, import_type(im, to), value);
    Class *source = owner_of(im, from), *target = owner_of(im, to);
    if (source != target && (!derives_from(target, source) || base_offset(im, target, source)))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "this conversion of a pointer to a member cannot be translated");
    return value;
}

// Zero bytes would not make them null.
void refuse_zeroed_member_pointers(Importer *im, CXType type) {
    while (is_array(type))
        type = element_of(type);
    const Class *class = find_class(im, type);
    if (class)
        FOR_EACH (Member, member, class->members)
            if (!member->is_decayed && !member->is_opaque)
                refuse_zeroed_member_pointers(im, member->type);
    if (is_member_pointer(type))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a pointer to a member is left without a value here; give it nullptr");
}

// The left side of `.*` or `->*`, as the class that the right side belongs to.
IrExpr *member_pointer_object(Importer *im, CXCursor access, Class **object_class) {
    CursorList sides = cursor_expressions(im->arena, access);
    IrExpr *object = import_expr(im, sides.items[0]);
    CXType type = clang_getCursorType(sides.items[0]);
    if (clang_getCursorBinaryOperatorKind(access) == CXBinaryOperator_PtrMemI) {
        object = ir_deref(im->arena, object);
        type = pointee_of(type);
    }
    *object_class = owner_of(im, clang_getCursorType(sides.items[1]));
    return convert_object(im, object, class_of(im, type), *object_class);
}

IrExpr *import_member_access(Importer *im, CXCursor access) {
    Arena *arena = im->arena;
    Class *owner = NULL;
    IrExpr *bytes = offset_pointer(im, address_of(im, member_pointer_object(im, access, &owner)), 0,
                                   ir_scalar(IR_CHAR));
    IrExpr *offset = import_expr(im, cursor_expressions(arena, access).items[1]);
    return ir_deref(arena, offset_pointer(im, ir_binary(arena, IR_OP_ADD, bytes, offset), 0,
                                          import_type(im, clang_getCursorType(access))));
}
