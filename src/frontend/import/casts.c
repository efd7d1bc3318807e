// Conversions, written or not, by the kind that Clang gives each.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/bases.h"
#include "frontend/import/cxx/member_pointers.h"
#include "frontend/import/expr.h"
#include "frontend/import/numbers/numbers.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

IrExpr *convert_scalar(Importer *im, IrExpr *value, CXType from, CXType to) {
    Arena *arena = im->arena;
    if (is_emulated(from) || is_emulated(to))
        return emulated_conversion(im, (Number){value, from}, to);
    const IrType *type = value_type(im, to);
    bool crosses = (type->kind == IR_POINTER) != (value->type->kind == IR_POINTER);
    if (value->kind == IR_INTEGER && !value->integer && (crosses || type->kind == IR_POINTER))
        return ir_zero(arena, type);
    // An implicit cast between a pointer and an integer is one that only the translator makes.
    return crosses && type->kind != IR_BOOL ? ir_cast(arena, type, value)
                                            : ir_convert(arena, type, value);
}

static bool same_qualifiers(const IrType *a, const IrType *b) {
    a = ir_innermost(a);
    b = ir_innermost(b);
    return a->is_const == b->is_const && a->is_volatile == b->is_volatile &&
           (!a->element || same_qualifiers(a->element, b->element));
}

static IrExpr *viewed_as(Importer *im, IrExpr *glvalue, const IrType *type) {
    return ir_deref(im->arena, ir_new_expr(im->arena, IR_CAST, pointer_to(im, type),
                                           address_of(im, glvalue), NULL));
}

// An object needs no cast to become const, but one for any other change of its qualifiers.
static IrExpr *requalified_object(Importer *im, const Node *node, IrExpr *object) {
    if (is_function_type(node->type))
        return object;
    const IrType *type = import_type(im, node->type), *had = ir_innermost(object->type);
    if (!ir_same_type(type, object->type) || had->is_const > ir_innermost(type)->is_const ||
        had->is_volatile != ir_innermost(type)->is_volatile)
        return viewed_as(im, object, type);
    return object;
}

// Makes the conversion that Clang has put within a written cast a written one.
static IrExpr *as_written(Importer *im, const Node *node, IrExpr *value) {
    const IrType *type = value_type(im, node->type);
    if (value->kind == IR_CAST && !ir_is_decay(value) && value->is_implicit &&
        ir_same_type(value->type, type)) {
        value->is_implicit = false;
        value->type = type;
    }
    if (type->kind == IR_POINTER && value->kind != IR_INTEGER &&
        !same_qualifiers(type->element, value->type->element))
        return ir_new_expr(im->arena, IR_CAST, type, value, NULL);
    return value;
}

static IrExpr *converted(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    switch (node->cast) {
    case CAST_UNKNOWN:
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this conversion cannot be translated (%s)",
               node->name);
    case CAST_READ:
        return checked_place(im, node, import_read(im, node->operand));
    case CAST_TO_VOID:
        return query_has_effects(node->operand)
                   ? ir_cast(arena, ir_scalar(IR_VOID), import_expr(im, node->operand))
                   : no_value(im);
    case CAST_NULL:
        return after_effects_of(im, node->operand, zero_of(im, node->type));
    default:
        break;
    }
    IrExpr *value = import_expr(im, node->operand);
    switch (node->cast) {
    case CAST_NONE:
        if (node->is_glvalue)
            return requalified_object(im, node, value);
        // A pointer to an array may lose the array's bound.
        return node->type.kind == CXType_Pointer ? ir_cast(arena, value_type(im, node->type), value)
                                                 : value;
    case CAST_DECAY:
        value = value->kind == IR_LIST ? as_construction(im, value) : value;
        return ir_cast(arena, value_type(im, node->type), ir_decay(arena, place_of(im, value)));
    case CAST_SCALAR:
        return convert_scalar(im, value, query_type(node->operand), node->type);
    case CAST_TO_BASE:
    case CAST_TO_DERIVED:
        return import_class_cast(im, node, value);
    case CAST_REINTERPRET:
        return viewed_as(im, value, import_type(im, node->type));
    case CAST_BITS: {
        const IrType *seen = ir_qualified(arena, import_type(im, node->type), true, false);
        return viewed_as(im, value,
                         ir_align_of(seen) > ir_align_of(value->type) ? ir_unaligned(arena, seen)
                                                                      : seen);
    }
    default:
        return convert_member_pointer(im, node, value);
    }
}

IrExpr *import_cast(Importer *im, const Node *node) {
    IrExpr *value = converted(im, node);
    return node->is_implicit || node->is_glvalue || value->type->kind == IR_VOID
               ? value
               : as_written(im, node, value);
}
