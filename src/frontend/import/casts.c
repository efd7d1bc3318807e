// Conversions. libclang hides the kind of a cast, so it is told from the types on its two sides.
#include "frontend/import/importer.h"

static IrExpr *convert_pointer(Importer *im, IrExpr *pointer, Class *from, Class *to,
                               const IrType *type) {
    Arena *arena = im->arena;
    bool is_down = derives_from(to, from);
    bool moves = (is_down ? base_offset(im, to, from) : base_offset(im, from, to)) != 0;
    if (!moves || ir_root_var(ir_deref(arena, pointer)) ||
        (im->current && pointer->var && pointer->var == im->current->self))
        return ir_convert(arena, type,
                          address_of(im, convert_object(im, ir_deref(arena, pointer), from, to)));
    // A null pointer stays null.
    IrStmt *body = ir_block(arena, NULL);
    IrExpr *kept = pointer->kind == IR_VAR ? pointer : keep(im, body, "object", pointer);
    IrExpr *moved = address_of(im, convert_object(im, ir_deref(arena, again(im, kept)), from, to));
    return new_sequence(im, body,
                        ir_conditional(arena, ir_convert(arena, ir_scalar(IR_BOOL), kept), moved,
                                       ir_zero(arena, type)));
}

static bool are_related(const Class *a, const Class *b) {
    return a && b && (derives_from(a, b) || derives_from(b, a));
}

static bool is_null_constant(const IrExpr *value) {
    return value->kind == IR_INTEGER && !value->integer;
}

static IrExpr *convert_scalar(Importer *im, IrExpr *value, const IrType *type) {
    Arena *arena = im->arena;
    if (is_complex(im, type) || is_complex(im, value->type))
        return convert_complex(im, value, type);
    if (type->kind == IR_RECORD || (value->type->kind == IR_RECORD && type->kind != IR_VOID))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "this conversion cannot be translated; write it out as a call");
    value = ir_decay(arena, value->type->kind == IR_ARRAY ? place_of(im, value) : value);
    if (is_null_constant(value) && (type->kind == IR_POINTER || value->type->kind == IR_POINTER) &&
        type->kind != IR_VOID)
        return ir_zero(arena, type);
    // An implicit cast between a pointer and an integer is one that only the translator makes.
    if ((type->kind == IR_POINTER) != (value->type->kind == IR_POINTER) && type->kind != IR_BOOL)
        return ir_cast(arena, type, value);
    return ir_convert(arena, type, value);
}

IrExpr *convert_value(Importer *im, IrExpr *value, CXType from, CXType to) {
    if (is_member_pointer(from) || is_member_pointer(to))
        return convert_member_pointer(im, value, from, to);
    Class *source = find_class(im, from), *target = find_class(im, to);
    if (source && target && (source == target || are_related(source, target)))
        return convert_object(im, value, source, target);
    const IrType *type = ir_unqualified(im->arena, import_type(im, to));
    if (type->kind == IR_ARRAY && value->type->kind == IR_ARRAY)
        return value;
    type = decayed_type(im, type);
    if (type->kind == IR_POINTER &&
        (value->type->kind == IR_POINTER || value->type->kind == IR_ARRAY)) {
        source = find_class(im, pointee_of(from));
        target = find_class(im, pointee_of(to));
        if (are_related(source, target))
            return convert_pointer(im, ir_decay(im->arena, value), source, target, type);
    }
    return convert_scalar(im, value, type);
}

IrExpr *initializer_list_of(Importer *im, CXType type, IrExpr *array) {
    IrExprList values = {0};
    int64_t length = array->type->length;
    PUSH(im->arena, values, ir_decay(im->arena, place_of(im, array)));
    PUSH(im->arena, values, ir_integer(im->arena, ir_scalar(IR_ULONG), length));
    return aggregate_of(im, type, values);
}

// `a ?: b`, whose children are `a`, the condition, `a` again and `b`.
static IrExpr *import_elvis(Importer *im, CXCursor cursor, CursorList children) {
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr *first =
        keep(im, body, "first", ir_decay(im->arena, import_expr(im, children.items[0])));
    const IrType *type = decayed_type(im, import_type(im, clang_getCursorType(cursor)));
    IrExpr *condition = convert_scalar(im, again(im, first), ir_scalar(IR_BOOL));
    return new_sequence(im, body,
                        ir_conditional(im->arena, condition, convert_scalar(im, first, type),
                                       import_expr(im, children.items[3])));
}

// The child of `decltype(x)()` or `__is_pod(decltype(x))` is part of a type, and no operand. An
// implicit node around one of those starts where its child does.
bool names_only_types(Importer *im, CXCursor cursor, CXCursor child) {
    static const char *const starts[] = {"decltype", "__decltype", "__is_", "__has_", "__array_"};
    if (cursor.kind != CXCursor_UnexposedExpr ||
        clang_equalLocations(clang_getRangeStart(clang_getCursorExtent(cursor)),
                             clang_getRangeStart(clang_getCursorExtent(child))))
        return false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with(spelled_start(im, cursor), starts[i]))
            return true;
    return false;
}

// Every node that libclang does not name.
IrExpr *import_implicit(Importer *im, CXCursor cursor) {
    CursorList children = cursor_children(im->arena, cursor);
    CXType type = clang_getCursorType(cursor);
    bool are_expressions = children.count > 0;
    for (size_t i = 0; i < children.count; i++)
        are_expressions &= clang_isExpression(children.items[i].kind);
    if (!are_expressions || names_only_types(im, cursor, children.items[0])) {
        // `T()`, the fold of an empty pack, offsetof and type traits
        const IrType *ir = import_type(im, type);
        if (starts_with(spelled_start(im, cursor), "__builtin_"))
            return import_number(im, cursor);
        if (ir->kind == IR_VOID && !children.count)
            return ir_cast(im->arena, ir, ir_zero(im->arena, ir_scalar(IR_INT)));
        bool is_null = ir->kind == IR_POINTER || canonical_type_of(cursor).kind == CXType_Pointer;
        return is_null ? ir_zero(im->arena, ir) : import_number(im, cursor);
    }
    if (children.count == 4)
        return import_elvis(im, cursor, children);
    // The second child of the copy of an array is the copy of one element.
    if (children.count > 1 && !is_array(type))
        return import_number(im, cursor);
    CXCursor child = children.items[0];
    if (canonical_type_of(cursor).kind == CXType_Void)
        return import_expr(im, child);
    IrExpr *value = import_expr(im, child);
    if (value->type->kind == IR_ARRAY && find_class(im, type))
        return initializer_list_of(im, type, value);
    return convert_value(im, value, clang_getCursorType(child), type);
}

// A scalar that is read goes through an implicit node; one that is only made const keeps its const.
static bool is_unread(Importer *im, CXCursor cursor) {
    CursorList children = cursor_expressions(im->arena, cursor);
    CXType type = canonical_type_of(cursor);
    switch (cursor.kind) {
    case CXCursor_ParenExpr:
    case CXCursor_ConditionalOperator:
        return is_unread(im, children.items[children.count - 1]);
    case CXCursor_BinaryOperator:
        return clang_getCursorBinaryOperatorKind(cursor) != CXBinaryOperator_Comma ||
               is_unread(im, children.items[1]);
    case CXCursor_UnexposedExpr:
        return clang_isConstQualifiedType(type) || clang_isVolatileQualifiedType(type);
    default:
        return cursor.kind != CXCursor_InitListExpr;
    }
}

// The type of a cast does not show that it is a reference, but a cast of a value reads its operand.
static bool casts_to_reference(Importer *im, CXCursor operand, const IrExpr *value,
                               const IrType *type) {
    if (type->kind == IR_VOID || is_function_type(clang_getCursorType(operand)))
        return false;
    if ((value->type->kind == IR_RECORD && !is_complex(im, value->type)) ||
        value->type->kind == IR_ARRAY)
        return true;
    return is_lvalue(value) && is_unread(im, operand);
}

static IrExpr *written_cast(Importer *im, IrExpr *value, const IrType *type) {
    if (value->kind == IR_CAST && ir_same_type(value->type, type) &&
        value->operands.items[0]->type->kind != IR_ARRAY) {
        value->is_implicit = false;
        value->type = type;
    }
    return is_lvalue(value) ? as_rvalue(im, value) : value;
}

IrExpr *import_cast(Importer *im, CXCursor cursor) {
    Arena *arena = im->arena;
    CursorList children = cursor_expressions(arena, cursor);
    CXCursor operand = children.items[children.count - 1];
    CXType from = clang_getCursorType(operand), to = clang_getCursorType(cursor);
    if (canonical_type_of(cursor).kind == CXType_Void &&
        unwrapped(im, operand).kind == CXCursor_DeclRefExpr)
        return ir_cast(arena, ir_scalar(IR_VOID), ir_zero(arena, ir_scalar(IR_INT)));
    IrExpr *value = import_expr(im, operand);
    const IrType *type = import_type(im, to);
    bool reinterprets = cursor.kind == CXCursor_CXXReinterpretCastExpr;
    Class *source = find_class(im, from), *target = find_class(im, to);
    if (source && (source == target || (are_related(source, target) && !reinterprets)))
        return convert_object(im, value, source, target);
    if (casts_to_reference(im, operand, value, type) || (target && is_lvalue(value))) {
        if (ir_same_type(value->type, type) && value->type->is_volatile == type->is_volatile &&
            value->type->is_const == type->is_const)
            return value;
        return ir_deref(arena,
                        ir_new_expr(arena, IR_CAST, ir_pointer(arena, type, IR_SPACE_UNKNOWN),
                                    address_of(im, value), NULL));
    }
    type = decayed_type(im, ir_unqualified(arena, type));
    IrExpr *converted =
        reinterprets ? convert_scalar(im, value, type) : convert_value(im, value, from, to);
    // Pointer types that differ only in their qualifiers still need the cast.
    if (type->kind == IR_POINTER && converted->kind != IR_INTEGER &&
        (type->element->is_const != converted->type->element->is_const ||
         type->element->is_volatile != converted->type->element->is_volatile))
        return ir_new_expr(arena, IR_CAST, type, converted, NULL);
    return written_cast(im, converted, type);
}

IrExpr *import_bit_cast(Importer *im, CXCursor cursor) {
    CursorList children = cursor_expressions(im->arena, cursor);
    IrExpr *source = address_of(im, import_expr(im, children.items[children.count - 1]));
    return as_rvalue(
        im, ir_deref(im->arena,
                     offset_pointer(im, source, 0, import_type(im, clang_getCursorType(cursor)))));
}
