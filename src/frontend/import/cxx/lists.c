// Clang's semantic form of a list has a value for each member, with braces, conversions and
// defaults filled in. It becomes a C list where that can hold the values, and a construction
// elsewhere.
#include "frontend/import/cxx/lists.h"

#include "frontend/import/constants.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

bool is_zero_filler(const IrExpr *value) {
    return value->kind == IR_LIST
               ? !value->operands.count
               : !value->text &&
                     ((value->kind == IR_INTEGER && !value->integer) ||
                      (value->kind == IR_REAL && value->real == 0 && 1 / value->real > 0));
}

IrExpr *array_list(Importer *im, const IrType *type, IrExprList elements) {
    IrExpr *list = ir_zero(im->arena, ir_unqualified(im->arena, type));
    FOR_EACH (IrExpr, element, elements)
        PUSH(im->arena, list->operands, plain_value(element));
    while (list->operands.count && !ir_is_vector(type) &&
           is_zero_filler(list->operands.items[list->operands.count - 1]))
        list->operands.count--;
    return list;
}

// Enters the values within a list at `bit_offset` under the fields that its member is flattened
// into.
static bool assign_to_flattened(Importer *im, Map *by_field, const Member *member, IrExpr *list,
                                int64_t bit_offset) {
    if (list->kind != IR_LIST || list->field)
        return false;
    FOR_EACH (IrExpr, part, list->operands) {
        const IrField *inner = list->type->record->fields.items[part_index], *own = NULL;
        FOR_EACH (IrField, field, member->flattened)
            if (field->bit_offset == bit_offset + inner->bit_offset && field->type == inner->type)
                own = field;
        if (own)
            map_put_address(im->arena, by_field, own, part);
        else if (!assign_to_flattened(im, by_field, member, part, bit_offset + inner->bit_offset))
            return false;
    }
    return true;
}

static bool assign_to_fields(Importer *im, Map *by_field, const Member *member, IrExpr *value) {
    if (!member->field)
        return assign_to_flattened(im, by_field, member, value, member->offset * 8);
    map_put_address(im->arena, by_field, member->field, value);
    return fits_initialiser(value);
}

IrExpr *record_list(Importer *im, const Class *class, IrExprList values, IrExpr *class_id) {
    Map by_field = {0};
    IrExprList fields = {0};
    IrField *chosen = NULL;
    map_put_address(im->arena, &by_field, class->class_id, class_id);
    FOR_EACH (IrExpr, value, values)
        if (value &&
            !assign_to_fields(im, &by_field, class->members.items[value_index], plain_value(value)))
            return NULL;
    FOR_EACH (IrField, field, class->ir->record->fields) {
        IrExpr *value = map_get_address(&by_field, field);
        if (value || !class->facts->is_union)
            PUSH(im->arena, fields, value ? value : ir_zero(im->arena, field->type));
        chosen = value && class->facts->is_union ? field : chosen;
    }
    IrExpr *list = array_list(im, class->ir, fields);
    list->field = chosen;
    return list;
}

// A default member initialiser may name the object, which is the `var` of `construction`.
static IrExpr *record_of(Importer *im, const Class *class, IrExprList values,
                         IrExpr *construction) {
    bool is_plain = !class->needs_destructor;
    FOR_EACH (IrExpr, value, values)
        is_plain &= !value || !ir_expr_mentions(value, construction->var);
    IrExpr *list = is_plain ? record_list(im, class, values, NULL) : NULL;
    if (list)
        return list;
    FOR_EACH (IrExpr, value, values)
        if (value)
            store_member(im, construction->body, ir_var(im->arena, construction->var),
                         class->members.items[value_index], value);
    return with_destructor(im, construction, class->type);
}

IrExpr *aggregate_of(Importer *im, CXType type, IrExprList values) {
    const Class *class = class_of(im, type);
    return record_of(im, class, values, new_construction(im, class->ir));
}

IrExpr *array_of(Importer *im, CXType type, IrExprList elements, IrExpr *rest) {
    Arena *arena = im->arena;
    const IrType *array = import_type(im, type), *counter = ir_scalar(IR_INT);
    bool is_plain = !rest || is_zero_filler(rest);
    FOR_EACH (IrExpr, element, elements)
        is_plain &= fits_initialiser(element);
    if (is_plain)
        return with_destructor(im, array_list(im, array, elements), type);
    IrExpr *result = new_construction(im, array), *i = NULL;
    FOR_EACH (IrExpr, element, elements)
        store(im, result->body,
              ir_index(arena, ir_var(arena, result->var),
                       ir_integer(arena, counter, (int64_t)element_index)),
              element);
    if (rest && !(is_construction(rest) && !rest->body->statements.count)) {
        IrStmt *body =
            append_loop(im, result->body, ir_integer(arena, counter, (int64_t)elements.count),
                        ir_integer(arena, counter, array->length), &i);
        store(im, body, ir_index(arena, ir_var(arena, result->var), i), rest);
    }
    return with_destructor(im, result, type);
}

static IrExpr *import_member_value(Importer *im, const Member *member, CXCursor value) {
    if (member->base && member->base->virtual_bases.count)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a list cannot initialise a base that has virtual bases; write a constructor");
    if (!member->is_opaque)
        return import_initialiser(im, value, member->type);
    if (bare_node(im, value)->kind != NODE_ZERO)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "the type of '%s' cannot be used in device code",
               member->name);
    return ir_zero(im->arena, member->field->type);
}

static IrExpr *import_members(Importer *im, const Node *node) {
    const Class *class = class_of(im, node->type);
    IrExpr *construction = new_construction(im, class->ir);
    Object outer = im->now.aggregate;
    IrExprList values = {0};
    size_t next = 0;
    FOR_EACH (Member, member, class->members) {
        bool is_listed =
            next < node->operands.count &&
            (!exists(node->declaration) || member->index == query_member_index(node->declaration));
        im->now.aggregate = (Object){ir_var(im->arena, construction->var), class};
        IrExpr *value =
            is_listed ? import_member_value(im, member, node->operands.items[next++]) : NULL;
        PUSH(im->arena, values, value);
    }
    im->now.aggregate = outer;
    if (class->facts->is_union && !next)
        return with_destructor(im, zero_of(im, node->type), node->type);
    return record_of(im, class, values, construction);
}

IrExpr *import_list(Importer *im, const Node *node) {
    if (node->type.kind == CXType_Record)
        return import_members(im, node);
    IrExprList elements = {0};
    for (size_t i = 0; i < node->operands.count; i++) {
        IrExpr *element = import_expr(im, node->operands.items[i]);
        PUSH(im->arena, elements, element);
    }
    if (is_array(node->type)) {
        bool has_rest = (int64_t)elements.count < import_type(im, node->type)->length;
        return array_of(im, node->type, elements,
                        has_rest && exists(node->operand) ? import_expr(im, node->operand) : NULL);
    }
    if (node->type.kind == CXType_Complex && elements.count == 2)
        return array_list(im, import_type(im, node->type), elements);
    if (elements.count)
        return elements.items[0];
    return node->type.kind == CXType_Void ? no_value(im) : zero_of(im, node->type);
}

// It has a pointer to the first element, and their number.
IrExpr *import_initializer_list(Importer *im, const Node *node) {
    IrExpr *array = place_of(im, import_expr(im, node->operand));
    const Class *class = class_of(im, node->type);
    if (class->members.count != 2 || class->members.items[1]->type.kind != CXType_ULong)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "this library's std::initializer_list is not supported");
    IrExprList values = {0};
    PUSH(im->arena, values, ir_decay(im->arena, array));
    PUSH(im->arena, values, ir_integer(im->arena, ir_scalar(IR_ULONG), array->type->length));
    return aggregate_of(im, node->type, values);
}

IrExpr *import_array_copy(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    IrExpr *result = new_construction(im, import_type(im, node->type)), *i = NULL;
    map_put_address(arena, &im->opaque, identity(node->opaque),
                    pinned_place(im, result->body, import_expr(im, node->operand)));
    IrStmt *body = append_loop(im, result->body, NULL,
                               ir_integer(arena, ir_scalar(IR_INT), result->type->length), &i);
    const IrExpr *outer = im->now.array_index;
    im->now.array_index = i;
    IrExpr *element = import_expr(im, node->initialiser);
    im->now.array_index = outer;
    store(im, body, ir_index(arena, ir_var(arena, result->var), i), element);
    return with_destructor(im, result, node->type);
}

// A closure is an aggregate of its captures.
IrExpr *import_lambda(Importer *im, const Node *node) {
    const Class *closure = class_of(im, node->type);
    IrExprList values = {0};
    FOR_EACH (Member, member, closure->members) {
        if (!exists(node->operands.items[member_index]))
            refuse(im, DIAG_UNSUPPORTED_TYPE, "an array of variable length cannot be captured");
        IrExpr *value = import_member_value(im, member, node->operands.items[member_index]);
        PUSH(im->arena, values, value);
    }
    return aggregate_of(im, node->type, values);
}
