// `new` and `delete`, as malloc and free around constructors and destructors. libclang lists the
// placement, the count and the initialiser alike, so the source text tells which are there.
#include "frontend/import/importer.h"

#include <ctype.h>
#include <string.h>

// An array that needs destructors has its length this far before its start.
enum { COOKIE_SIZE = 16 };

static void refuse_unreadable(Importer *im, const char *keyword) {
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
           "a macro or decltype hides the form of this '%s'; write it out", keyword);
}

static const char *after_keyword(Importer *im, CXCursor cursor, const char *keyword) {
    const char *text = spelled_start(im, cursor);
    text = starts_with(text, "::") ? skip_blanks(text + 2) : text;
    if (!starts_with(text, keyword))
        refuse_unreadable(im, keyword);
    text += strlen(keyword);
    const char *next = skip_blanks(text), *line_end = memchr(text, '\n', (size_t)(next - text));
    if (line_end && !memchr(text, '\\', (size_t)(line_end - text)) && is_from_macro(im, cursor))
        refuse_unreadable(im, keyword);
    return next;
}

// Stops at an array's bound, an initialiser, or the end of the expression.
static const char *skip_type(const char *type) {
    bool is_operand = false;
    for (int depth = 0; *type && (depth || is_operand || !strchr("[({;),?", *type));
         type = skip_blanks(type + 1)) {
        is_operand = *type != '(' && (is_operand || starts_with(type, "decltype"));
        if (*type == '(' && !*(type = skip_clause(type + 1)))
            break;
        depth += (*type == '<') - (*type == '>');
    }
    return type;
}

// `last` is the initialiser, else the length, else a part of the type.
static bool is_array_new(Importer *im, CXCursor cursor, const char *type, CXCursor last) {
    CXType last_type = clang_getCanonicalType(clang_getCursorType(last));
    const char *type_end = skip_type(type);
    if (*type_end == '[' ||
        (is_array(last_type) &&
         same_unqualified(element_of(last_type), pointee_of(clang_getCursorType(cursor)))))
        return true;
    if (last_type.kind == CXType_Invalid || last_type.kind == CXType_Record)
        return false;
    const char *spelled = spelled_start(im, last), *expanded = expanded_start(im, last);
    bool is_size = last_type.kind == CXType_ULong;
    // Clang makes up a literal for the length of an array type that has a name.
    if (is_size && last.kind == CXCursor_IntegerLiteral && *spelled &&
        !isdigit((unsigned char)*spelled))
        return true;
    bool is_in_type = (uintptr_t)expanded - (uintptr_t)type < (size_t)(type_end - type);
    if (spelled != expanded && (is_from_macro(im, cursor) ? is_size : is_in_type))
        refuse_unreadable(im, "new");
    return false;
}

static IrExpr *call_heap(Importer *im, const char *name, const IrType *result, IrExpr *argument) {
    IrExprList arguments = {0};
    PUSH(im->arena, arguments, argument);
    return rule_expr(im, rules_find(im->unit->rules, RULE_DEVICE, name), result, arguments);
}

static const IrType *void_pointer(Importer *im) {
    return ir_pointer(im->arena, ir_scalar(IR_VOID), IR_SPACE_UNKNOWN);
}

static void refuse_own_operator(Importer *im, const Class *class, const char *name) {
    if (!class)
        return;
    if (methods_named(im, class, name).count)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "'%s' has its own %s; call that by name, with a placement new",
               qualified_name(im, class->cursor), name);
    FOR_EACH (Member, member, class->members)
        refuse_own_operator(im, member->base, name);
}

static IrExpr *ulong_of(Importer *im, int64_t value) {
    return ir_integer(im->arena, ir_scalar(IR_ULONG), value);
}

static IrExpr *cookie_of(Importer *im, IrExpr *elements) {
    return ir_deref(im->arena, offset_pointer(im, elements, -COOKIE_SIZE, ir_scalar(IR_ULONG)));
}

static void initialise_array(Importer *im, IrStmt *block, const IrExpr *array, IrExpr *count,
                             CXType element, CXCursor initialiser) {
    Arena *arena = im->arena;
    bool is_list = initialiser.kind == CXCursor_InitListExpr;
    int64_t listed = is_list ? import_type(im, clang_getCursorType(initialiser))->length : 0;
    if (listed) {
        IrExpr *first = import_expr(im, initialiser);
        store(im, block, ir_deref(arena, offset_pointer(im, again(im, array), 0, first->type)),
              first);
    }
    IrExpr *value = default_value(im, element, !clang_Cursor_isNull(initialiser)), *i = NULL;
    if (value) {
        IrStmt *body = append_loop(im, block, ulong_of(im, listed), count, &i);
        store(im, body, ir_index(arena, again(im, array), i), value);
    }
}

IrExpr *import_new(Importer *im, CXCursor cursor) {
    Arena *arena = im->arena;
    CXType type = pointee_of(clang_getCursorType(cursor));
    const IrType *pointer = import_type(im, clang_getCursorType(cursor));
    Class *class = element_class(im, type);
    CursorList parts = cursor_expressions(arena, cursor);
    const char *text = after_keyword(im, cursor, "new");
    bool is_placed = *text == '(';
    size_t next = is_placed;
    if (is_placed &&
        (!parts.count || pointee_of(clang_getCursorType(parts.items[0])).kind != CXType_Void))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "only plain and placement new can be translated");
    // Template arguments and the inner bounds of the type come between the placement and the rest.
    CXCursor last = parts.count > next ? parts.items[parts.count - 1] : clang_getNullCursor();
    text = is_placed ? skip_clause(text + 1) + 1 : text;
    bool is_many = is_array_new(im, cursor, text, last);
    refuse_own_operator(im, class, is_many ? "operator new[]" : "operator new");
    bool may_have_value = class || is_from_macro(im, cursor) || strchr("({", *skip_type(text));
    bool is_initialised = is_many
                              ? is_array(clang_getCursorType(last))
                              : may_have_value && same_unqualified(clang_getCursorType(last), type);
    CXCursor initialiser = is_initialised ? last : clang_getNullCursor();
    if (is_many && parts.count < next + is_initialised + 1)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "give this array new its length");

    IrStmt *body = ir_block(arena, NULL), *setup = ir_block(arena, NULL);
    IrExpr *size = ulong_of(im, ir_size_of(pointer->element)), *count = NULL;
    bool has_cookie = is_many && !is_placed && class && class->needs_destructor;
    if (is_many) {
        count = keep(im, body, "count",
                     ir_convert(arena, size->type,
                                import_expr(im, parts.items[parts.count - 1 - is_initialised])));
        size = ir_binary(arena, IR_OP_MUL, again(im, count), size);
    }
    if (has_cookie)
        size = ir_binary(arena, IR_OP_ADD, size, ulong_of(im, COOKIE_SIZE));
    IrExpr *memory = is_placed ? import_expr(im, parts.items[0])
                               : call_heap(im, "malloc", void_pointer(im), size);
    IrExpr *object = keep(im, body, "object", ir_cast(arena, pointer, memory));
    if (has_cookie) {
        run(im, setup,
            ir_assign(arena, again(im, object),
                      offset_pointer(im, again(im, object), COOKIE_SIZE, pointer->element)));
        run(im, setup, ir_assign(arena, cookie_of(im, again(im, object)), again(im, count)));
    }
    if (is_many)
        initialise_array(im, setup, object, count, type, initialiser);
    else if (is_initialised)
        store(im, setup, ir_deref(arena, again(im, object)),
              import_initialiser(im, initialiser, type));
    if (setup->statements.count)
        ir_append(arena, body,
                  is_placed ? setup
                            : ir_if(arena, ir_convert(arena, ir_scalar(IR_BOOL), again(im, object)),
                                    setup, NULL));
    return new_sequence(im, body, object);
}

IrExpr *import_delete(Importer *im, CXCursor cursor) {
    Arena *arena = im->arena;
    CXCursor operand = cursor_expressions(arena, cursor).items[0];
    CXType type = pointee_of(clang_getCursorType(operand));
    Class *class = element_class(im, type);
    bool is_many = *after_keyword(im, cursor, "delete") == '[';
    refuse_own_operator(im, class, is_many ? "operator delete[]" : "operator delete");
    CXCursor destructor = class ? find_destructor(im, class) : clang_getNullCursor();
    bool is_virtual = !is_many && clang_CXXMethod_isVirtual(destructor);
    IrExpr *pointer = import_expr(im, operand);
    if (!is_virtual && (!class || !class->needs_destructor))
        return call_heap(im, "free", ir_scalar(IR_VOID),
                         ir_convert(arena, void_pointer(im), pointer));
    IrStmt *body = ir_block(arena, NULL), *teardown = ir_block(arena, NULL);
    IrExpr *object = keep(im, body, "object", pointer), *start = again(im, object);
    if (is_many) {
        IrExpr *count =
            ir_binary(arena, IR_OP_MUL, cookie_of(im, again(im, object)),
                      ulong_of(im, ir_size_of(object->type->element) / ir_size_of(class->ir)));
        run(im, teardown, array_destruction(im, class, again(im, object), count));
        start = address_of(im, cookie_of(im, start));
    } else if (is_virtual) {
        Function *dispatcher = virtual_dispatcher(im, destructor);
        dispatcher->is_deleting = true;
        run(im, teardown,
            call_function(im, dispatcher, ir_deref(arena, again(im, object)), (IrExprList){0}));
    } else {
        run(im, teardown, destruction(im, type, ir_deref(arena, again(im, object))));
    }
    run(im, teardown,
        call_heap(im, "free", ir_scalar(IR_VOID), ir_convert(arena, void_pointer(im), start)));
    ir_append(arena, body,
              ir_if(arena, ir_convert(arena, ir_scalar(IR_BOOL), object), teardown, NULL));
    return new_sequence(im, body, NULL);
}
