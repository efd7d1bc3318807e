// Turns the values of Clang's evaluator into literals, lists and addresses.
#include "frontend/import/constants.h"

#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/cxx/lists.h"
#include "frontend/import/cxx/member_pointers.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

// Zero bytes would not make a pointer to a data member null.
IrExpr *zero_of(Importer *im, CXType type) {
    const IrType *ir = value_type(im, type);
    if (is_member_pointer(type))
        return member_pointer_to(im, clang_getNullCursor(), 0, type);
    if (!holds_member_pointer(im, type))
        return ir_zero(im->arena, ir);
    IrExprList values = {0};
    if (is_array(type)) {
        for (int64_t i = 0; i < ir->length; i++)
            PUSH(im->arena, values, zero_of(im, query_inner_type(type)));
        return array_list(im, ir, values);
    }
    const Class *class = class_of(im, type);
    FOR_EACH (Member, member, class->members) {
        bool is_set = !member->is_opaque && !(class->facts->is_union && member_index);
        PUSH(im->arena, values, is_set ? zero_of(im, member->type) : NULL);
    }
    return record_list(im, class, values, NULL);
}

static IrExpr *integer_of(Importer *im, const Evaluated *value, const IrType *type) {
    Arena *arena = im->arena;
    if (type->kind == IR_RECORD) // __int128
        return ir_new_expr(arena, IR_LIST, type,
                           ir_integer(arena, ir_scalar(IR_ULONG), value->integer),
                           ir_integer(arena, ir_scalar(IR_ULONG), value->high));
    uint64_t mask = ir_is_signed(type) ? UINT64_MAX : UINT64_MAX >> (64 - 8 * ir_size_of(type));
    return ir_integer(arena, type, (int64_t)((uint64_t)value->integer & mask));
}

static IrExpr *address_value(Importer *im, const Evaluated *value, const IrType *type) {
    Arena *arena = im->arena;
    if (!exists(value->target))
        return value->integer
                   ? ir_cast(arena, type, ir_integer(arena, ir_scalar(IR_ULONG), value->integer))
                   : ir_zero(arena, type);
    if (is_function(value->target))
        return ir_cast(arena, type, function_address(im, value->target));
    IrExpr *object = static_object(im, value->target);
    if (!object)
        return NULL;
    if (type->kind != IR_POINTER)
        return ir_cast(
            arena, type,
            offset_pointer(im, ir_address(arena, object), value->integer, ir_scalar(IR_CHAR)));
    IrExpr *start = object->type->kind == IR_ARRAY && !ir_same_type(object->type, type->element)
                        ? ir_decay(arena, object)
                        : ir_address(arena, object);
    return offset_pointer(im, start, value->integer, type->element);
}

static IrExpr *array_value(Importer *im, const Evaluated *value, CXType type) {
    const IrType *array = import_type(im, type);
    IrExprList elements = {0};
    for (size_t i = 0; (int64_t)i < array->length; i++) {
        bool is_rest = i >= value->parts.count;
        const Evaluated *part = is_rest ? value->rest : value->parts.items[i];
        IrExpr *element = part ? import_evaluated(im, part, query_inner_type(type))
                               : zero_of(im, query_inner_type(type));
        if (!element)
            return NULL;
        if (is_rest && is_zero_filler(element))
            break;
        PUSH(im->arena, elements, element);
    }
    return array_list(im, array, elements);
}

// `class` lies `offset` bytes into an object of the class `whole`.
static IrExpr *class_value(Importer *im, const Evaluated *value, Class *class, Class *whole,
                           int64_t offset) {
    IrExprList values = {0};
    FOR_EACH (Member, member, class->members) {
        const Evaluated *part =
            value->kind == VALUE_PARTS
                ? value->parts.items[member->base ? member_index
                                                  : class->facts->bases.count + member->index]
            : exists(value->target) && query_member_index(value->target) == member->index
                ? value->rest
                : NULL;
        IrExpr *result = !part || member->is_opaque ? NULL
                         : member->base
                             ? class_value(im, part, member->base, whole, offset + member->offset)
                             : import_evaluated(im, part, member->type);
        if (part && !result)
            return NULL;
        PUSH(im->arena, values, result);
    }
    return record_list(im, class, values,
                       class->class_id ? class_id(im, complete_view(whole), offset) : NULL);
}

IrExpr *import_evaluated(Importer *im, const Evaluated *value, CXType type) {
    const IrType *ir = value ? try_import_type(im, type) : NULL;
    if (!ir)
        return NULL;
    ir = ir_unqualified(im->arena, ir);
    switch (value->kind) {
    case VALUE_UNSET:
        return zero_of(im, type);
    case VALUE_INTEGER:
        return integer_of(im, value, ir);
    case VALUE_REAL: {
        IrExpr *real = ir_zero(im->arena, ir);
        real->real = value->real;
        return real;
    }
    case VALUE_ADDRESS:
        return address_value(im, value, ir);
    case VALUE_MEMBER:
        return member_pointer_to(im, value->target, value->integer, type);
    case VALUE_PARTS:
    case VALUE_UNION:
        if (type.kind == CXType_Complex)
            return ir_new_expr(im->arena, IR_LIST, ir,
                               import_evaluated(im, value->parts.items[0], query_inner_type(type)),
                               import_evaluated(im, value->parts.items[1], query_inner_type(type)));
        return is_array(type) ? array_value(im, value, type)
                              : class_value(im, value, class_of(im, type), class_of(im, type), 0);
    default:
        return NULL;
    }
}

IrExpr *folded_number(Importer *im, CXCursor expression) {
    CXType type = query_type(expression);
    const IrType *ir = try_import_type(im, type);
    const Evaluated *value =
        ir && (ir_is_integer(ir) || ir_is_real(ir)) ? query_folded(im->arena, expression) : NULL;
    return value && (value->kind == VALUE_INTEGER || value->kind == VALUE_REAL)
               ? import_evaluated(im, value, type)
               : NULL;
}

IrExpr *import_constant(Importer *im, const Node *node) {
    const IrType *type = import_type(im, node->type);
    if (type->kind == IR_VOID)
        return no_value(im);
    const Evaluated *value = node->kind == NODE_SOURCE_PLACE
                                 ? query_source_place(im->arena, node->cursor, im->now.default_user)
                                 : query_constant(im->arena, node->cursor);
    IrExpr *result = value && node->is_glvalue ? address_value(im, value, pointer_to(im, type))
                                               : import_evaluated(im, value, node->type);
    if (!result)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the value of this expression cannot be worked out at translation (%s)", node->name);
    return node->is_glvalue ? ir_deref(im->arena, result) : result;
}

// OpenCL C has only narrow strings. Others are lists, or tables where they need an address.
IrExpr *import_string(Importer *im, const Node *node) {
    const Evaluated *units = query_first_value(im->arena, node->cursor);
    if (ir_size_of(import_type(im, node->type)->element) > 1)
        return node->is_glvalue ? constant_object(im, node->cursor)
                                : array_value(im, units, node->type);
    char *bytes = arena_alloc(im->arena, units->parts.count + 1);
    FOR_EACH (const Evaluated, unit, units->parts)
        bytes[unit_index] = (char)unit->integer;
    const IrType *element = ir_qualified(im->arena, ir_scalar(IR_CHAR), true, false);
    IrExpr *string =
        ir_new_expr(im->arena, IR_STRING,
                    ir_array(im->arena, element, (int64_t)units->parts.count + 1), NULL, NULL);
    string->text = bytes;
    return string;
}
