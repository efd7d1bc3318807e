// Initialiser lists. libclang shows only what was written, so elided braces, conversions and the
// members that were left out are worked out again from the type.
#include "frontend/import/importer.h"

typedef struct {
    CursorList items;
    size_t next;
} Items;

static IrExpr *import_aggregate(Importer *im, Items *items, CXType type);

static bool is_aggregate(Importer *im, CXType type) {
    const Class *class = find_class(im, type);
    if (!class)
        return is_array(type);
    CursorList constructors = methods_named(im, class, NULL);
    for (size_t i = 0; i < constructors.count; i++)
        if (!clang_CXXMethod_isDefaulted(constructors.items[i]) &&
            !clang_CXXMethod_isDeleted(constructors.items[i]))
            return false;
    FOR_EACH (Member, member, class->members)
        if (clang_getCXXAccessSpecifier(member->cursor) == CX_CXXPrivate)
            return false;
    return !class->is_polymorphic;
}

static bool is_list(CXCursor cursor) {
    return cursor.kind == CXCursor_InitListExpr || cursor.kind == CXCursor_CXXParenListInitExpr;
}

// `.x = 1` and `[2] = 1` are nodes of type void.
static CursorList designation(Importer *im, CXCursor item) {
    bool may_be =
        item.kind == CXCursor_UnexposedExpr && canonical_type_of(item).kind == CXType_Void;
    CursorList parts = may_be ? cursor_children(im->arena, item) : (CursorList){0};
    if (parts.count > 2)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "nested designators cannot be translated");
    return parts;
}

static bool initialises_whole(Importer *im, CXCursor item, CXType type) {
    if (is_array(type))
        return unwrapped(im, item).kind == CXCursor_StringLiteral &&
               clang_Type_getSizeOf(element_of(type)) == 1 && !is_array(element_of(type));
    const Class *source = find_class(im, clang_getCursorType(item)), *target = find_class(im, type);
    return source && (source == target || derives_from(source, target) ||
                      !clang_Cursor_isNull(
                          find_conversion(im, (Operand){.type = clang_getCursorType(item)}, type)));
}

static IrExpr *take_item(Importer *im, Items *items, CXType type) {
    CXCursor item = items->items.items[items->next];
    if (!is_list(item) && is_aggregate(im, type) && !initialises_whole(im, item, type))
        return import_aggregate(im, items, type);
    items->next++;
    if (!is_reference(type))
        refuse_unclear_move(im, item);
    return import_initialiser(im, item, type);
}

static bool is_plain(IrExpr *value) {
    value = plain_value(value);
    return !is_construction(value) &&
           (value->type->kind != IR_ARRAY || value->kind == IR_LIST || value->kind == IR_STRING);
}

static bool is_zero_filler(const IrExpr *value) {
    return value->kind == IR_LIST
               ? !value->operands.count
               : !value->text &&
                     ((value->kind == IR_INTEGER && !value->integer) ||
                      (value->kind == IR_REAL && value->real == 0 && 1 / value->real > 0));
}

static IrExpr *list_of(Importer *im, const IrType *type, IrExprList values) {
    IrExpr *list = ir_zero(im->arena, ir_unqualified(im->arena, type));
    FOR_EACH (IrExpr, value, values)
        PUSH(im->arena, list->operands, plain_value(value));
    while (list->operands.count && !(type->record && type->record->is_vector) &&
           is_zero_filler(list->operands.items[list->operands.count - 1]))
        list->operands.count--;
    return list;
}

static IrExpr *array_from(Importer *im, CXType type, IrExprList values) {
    Arena *arena = im->arena;
    const IrType *array = import_type(im, type), *counter = ir_scalar(IR_INT);
    IrExpr *filler =
        (int64_t)values.count < array->length ? default_value(im, element_of(type), true) : NULL;
    bool plain = !filler || is_zero_filler(filler);
    FOR_EACH (IrExpr, value, values)
        plain &= is_plain(value);
    if (plain)
        return list_of(im, array, values);
    IrExpr *result = new_construction(im, array), *i = NULL;
    FOR_EACH (IrExpr, value, values)
        store(im, result->body,
              ir_index(arena, ir_var(arena, result->var),
                       ir_integer(arena, counter, (int64_t)value_index)),
              value);
    if (filler) {
        IrStmt *body =
            append_loop(im, result->body, ir_integer(arena, counter, (int64_t)values.count),
                        ir_integer(arena, counter, array->length), &i);
        store(im, body, ir_index(arena, ir_var(arena, result->var), i), filler);
    }
    return finish_construction(im, result, type);
}

// `values` has one entry a member, NULL for those of a union that are not chosen.
static IrExpr *record_from(Importer *im, const Class *class, IrExprList values,
                           IrExpr *construction) {
    IrExprList fields = {0};
    IrField *chosen = NULL;
    bool plain = !construction && !class->needs_destructor;
    FOR_EACH (Member, member, class->members) {
        IrExpr *value = values.items[member_index];
        if (!value)
            continue;
        plain &=
            is_plain(value) &&
            (member->field || (is_zero_filler(value) && !class_of(im, member->type)->data_size));
        if (member->field) {
            PUSH(im->arena, fields, value);
            chosen = member->field;
        }
    }
    if (plain) {
        IrExpr *list = list_of(im, class->ir, fields);
        list->field = class->ir->record->is_union ? chosen : NULL;
        return list;
    }
    IrExpr *result = construction ? construction : new_construction(im, class->ir);
    FOR_EACH (Member, member, class->members)
        store(im, result->body, member_place(im, ir_var(im->arena, result->var), member),
              values.items[member_index]);
    return finish_construction(im, result, class->type);
}

IrExpr *aggregate_of(Importer *im, CXType type, IrExprList values) {
    return is_array(type) ? array_from(im, type, values)
                          : record_from(im, class_of(im, type), values, NULL);
}

// A default member initialiser may name earlier members of the object that is being built.
static IrExpr *omitted_member(Importer *im, Class *class, const Member *member,
                              IrExpr **construction) {
    CXCursor initialiser = default_initialiser(im, member);
    if (clang_Cursor_isNull(initialiser))
        return default_value(im, member->type, true);
    IrExpr *outer = im->initialised,
           *own = *construction ? *construction : new_construction(im, class->ir);
    Class *outer_class = im->initialised_class;
    im->initialised = own;
    im->initialised_class = class;
    IrExpr *value = import_initialiser(im, initialiser, member->type);
    im->initialised = outer;
    im->initialised_class = outer_class;
    if (!is_constant_tree(value))
        *construction = own;
    return value;
}

static bool holds_field(Importer *im, const Member *member, CXCursor field) {
    if (member->is_anonymous)
        FOR_EACH (Member, inner, class_of(im, member->type)->members)
            if (holds_field(im, inner, field))
                return true;
    return !member->base && equals(member->name, cursor_name(im->arena, field));
}

static IrExpr *written_member(Importer *im, Items *items, const Member *member) {
    if (items->next == items->items.count)
        return NULL;
    CursorList parts = designation(im, items->items.items[items->next]);
    if (parts.count != 2)
        return take_item(im, items, member->type);
    if (parts.items[0].kind != CXCursor_MemberRef || !holds_field(im, member, parts.items[0]))
        return NULL;
    if (member->is_anonymous)
        return import_aggregate(im, items, member->type);
    items->next++;
    return import_initialiser(im, parts.items[1], member->type);
}

static IrExpr *next_element(Importer *im, Items *items, CXType type, int64_t position) {
    CursorList parts = designation(im, items->items.items[items->next]);
    if (parts.count != 2)
        return take_item(im, items, type);
    const IrExpr *index = evaluate(im, parts.items[0], ir_scalar(IR_LONG));
    if (!index || index->integer < position)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "list these elements in their order");
    if (index->integer > position)
        return default_value(im, type, true);
    items->next++;
    return import_initialiser(im, parts.items[1], type);
}

static IrExpr *import_aggregate(Importer *im, Items *items, CXType type) {
    IrExprList values = {0};
    if (is_array(type)) {
        int64_t length = import_type(im, type)->length;
        while (items->next < items->items.count && (int64_t)values.count < length) {
            IrExpr *value = next_element(im, items, element_of(type), (int64_t)values.count);
            PUSH(im->arena, values, value);
        }
        return array_from(im, type, values);
    }
    Class *class = class_of(im, type);
    bool is_union = class->ir->record->is_union, is_chosen = false;
    IrExpr *construction = NULL;
    FOR_EACH (Member, member, class->members) {
        IrExpr *value = is_union && is_chosen ? NULL : written_member(im, items, member);
        bool is_default = !is_union || (!is_chosen && !items->items.count &&
                                        !clang_Cursor_isNull(default_initialiser(im, member)));
        if (!value && is_default)
            value = omitted_member(im, class, member, &construction);
        is_chosen |= value != NULL;
        PUSH(im->arena, values, value);
    }
    return record_from(im, class, values, construction);
}

static bool is_initializer_list(Importer *im, CXType type) {
    const Class *class = find_class(im, type);
    return class && is_library_code(class->cursor) &&
           equals(cursor_name(im->arena, class->cursor), "initializer_list");
}

static IrExpr *import_initializer_list(Importer *im, CXType type, CursorList items) {
    CXType element = clang_Type_getTemplateArgumentAsType(clang_getCanonicalType(type), 0);
    IrExprList values = {0};
    for (size_t i = 0; i < items.count; i++) {
        IrExpr *value = import_initialiser(im, items.items[i], element);
        if (!is_plain(value))
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "this nested list cannot be translated; name its class before the brace");
        PUSH(im->arena, values, value);
    }
    const IrType *array = ir_array(im->arena, import_type(im, element), (int64_t)items.count);
    return initializer_list_of(im, type, list_of(im, array, values));
}

// Braces prefer a constructor that takes a std::initializer_list. The result is its parameter's
// type.
static CXType list_parameter(Importer *im, const Class *class) {
    CursorList constructors = methods_named(im, class, NULL);
    CXType found = {CXType_Invalid, {0}};
    for (size_t i = 0; i < constructors.count; i++) {
        CXType type =
            without_reference(clang_getArgType(canonical_type_of(constructors.items[i]), 0));
        if (!is_initializer_list(im, type))
            continue;
        if (found.kind != CXType_Invalid && !same_unqualified(found, type))
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "cannot tell which constructor of '%s' is meant; name the class at this "
                   "initialiser",
                   qualified_name(im, class->cursor));
        found = type;
    }
    return found;
}

static IrExpr *construct_from_list(Importer *im, Class *class, CursorList items) {
    if (items.count && is_initializer_list(im, class->type))
        return import_initializer_list(im, class->type, items);
    CXType list = list_parameter(im, class);
    if (items.count && list.kind != CXType_Invalid)
        return construct_from(im, class,
                              &(Operand){import_initializer_list(im, list, items), list, true}, 1);
    Operand *operands = arena_alloc(im->arena, items.count * sizeof *operands);
    for (size_t i = 0; i < items.count; i++) {
        refuse_unclear_move(im, items.items[i]);
        operands[i] = import_operand(im, items.items[i]);
    }
    return construct_from(im, class, operands, items.count);
}

IrExpr *import_list(Importer *im, CXCursor list, CXType type) {
    Items items = {cursor_expressions(im->arena, list), 0};
    bool is_aggregate_type = is_aggregate(im, type);
    Class *class = find_class(im, type);
    if (items.items.count == 1 &&
        ((!class && !is_aggregate_type) || (!is_list(items.items.items[0]) && is_aggregate_type &&
                                            initialises_whole(im, items.items.items[0], type))))
        return import_initialiser(im, items.items.items[0], type);
    if (class && !is_aggregate_type)
        return construct_from_list(im, class, items.items);
    IrExpr *value = is_aggregate_type   ? import_aggregate(im, &items, type)
                    : items.items.count ? import_complex_list(im, &items.items, type)
                                        : default_value(im, type, true);
    if (is_aggregate_type && items.next < items.items.count)
        refuse(
            im, DIAG_UNSUPPORTED_CONSTRUCT,
            "this initialiser list cannot be matched to its type; list the members in their order");
    return value;
}

IrExpr *import_initialiser(Importer *im, CXCursor cursor, CXType type) {
    if (canonical_type_of(cursor).kind == CXType_Overload)
        return import_overloaded_name(im, cursor, type);
    if (!is_list(cursor))
        return initial_value(im, type, import_operand(im, cursor));
    descend(im, cursor);
    CursorList items = cursor_expressions(im->arena, cursor);
    bool binds_item = is_reference(type) && items.count == 1 &&
                      same_unqualified(clang_getCursorType(items.items[0]), pointee_of(type));
    IrExpr *value = binds_item ? import_expr(im, items.items[0])
                               : import_list(im, cursor, without_reference(type));
    im->depth--;
    return is_reference(type) ? address_of(im, value) : value;
}
