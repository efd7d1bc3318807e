// Range-for and structured bindings. libclang hides the calls behind both (`end`, `!=`, `++` and
// `get<I>`), so they are looked up among the functions that clang instantiated for them.
#include "frontend/import/importer.h"

#include <string.h>

static bool takes(CXCursor function, unsigned index, CXType type) {
    return same_unqualified(without_reference(clang_getArgType(canonical_type_of(function), index)),
                            type);
}

typedef bool Filter(Importer *im, CXCursor function, const void *context);

// `type` is that of the first operand, or a base of it.
static CXCursor find_call(Importer *im, CXType type, const char *name, const Operand *operands,
                          int count, Filter *filter, const void *context) {
    const Class *class = find_class(im, type);
    CursorList candidates = class ? methods_named(im, class, name) : (CursorList){0},
               free_functions = definitions_named(im, name);
    for (size_t i = 0; i < free_functions.count; i++)
        if (free_functions.items[i].kind == CXCursor_FunctionDecl &&
            takes(free_functions.items[i], 0, type))
            PUSH(im->arena, candidates, free_functions.items[i]);
    Choice choice = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        CXCursor candidate = candidates.items[i];
        bool is_method = candidate.kind != CXCursor_FunctionDecl;
        if (!takes_count(candidate, (size_t)(count - is_method)) ||
            (count == 2 && !takes(candidate, !is_method, operands[1].type)) ||
            (filter && !filter(im, candidate, context)))
            continue;
        bool is_unused = clang_Cursor_isNull(find_definition(im, candidate));
        consider(im, &choice, candidate,
                 8 * is_unused + 4 * !is_method + object_cost(candidate, operands[0]));
    }
    if (choice.is_tied && !is_library_code(choice.best))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "cannot tell which '%s' is meant; call it by name",
               name);
    CXCursor found = chosen(choice);
    if (class && clang_Cursor_isNull(found))
        FOR_EACH (Member, member, class->members) {
            if (member->base && clang_Cursor_isNull(found))
                found = find_call(im, member->type, name, operands, count, filter, context);
        }
    return found;
}

static Operand call_named(Importer *im, const char *name, Operand *operands, int count) {
    CXCursor callee = find_call(im, operands->type, name, operands, count, NULL, NULL);
    if (clang_Cursor_isNull(callee))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot find the '%s' that this range-for uses; write the loop with iterators",
               name);
    return (Operand){call_with(im, callee, operands, (size_t)count),
                     without_reference(clang_getCursorResultType(callee)), false};
}

static enum CXChildVisitResult find_hidden(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    CXCursor variable = clang_getCursorReferenced(cursor);
    if (cursor.kind != CXCursor_DeclRefExpr || variable.kind != CXCursor_VarDecl)
        return CXChildVisit_Recurse;
    *(CXCursor *)data = variable;
    return CXChildVisit_Break;
}

// The loop's variable is made from clang's `__begin`, and that from its `__range`.
static CXCursor hidden_variable(Importer *im, CXCursor variable) {
    CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable),
             found = clang_getNullCursor();
    clang_visitChildren(initialiser, find_hidden, &found);
    if (!starts_with(cursor_name(im->arena, found), "__"))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "this range-for cannot be translated; write the loop with iterators");
    return found;
}

static IrExpr *define_hidden(Importer *im, IrStmt *block, const char *name, CXType type,
                             IrExpr *value) {
    return define_local(im, block,
                        ir_new_temporary(im->arena, name, decayed_type(im, import_type(im, type))),
                        type, value);
}

static IrExpr *bind_reference(Importer *im, IrStmt *block, const char *name, CXCursor variable) {
    IrExpr *address = import_initialiser(im, clang_Cursor_getVarDeclInitializer(variable),
                                         clang_getCursorType(variable));
    IrExpr *place = ir_deref(im->arena, address);
    return place->kind == IR_VAR
               ? place
               : define_hidden(im, block, name, clang_getCursorType(variable), address);
}

void import_range_for(Importer *im, IrStmt *block, CXCursor cursor) {
    Arena *arena = im->arena;
    CursorList children = cursor_children(arena, cursor);
    CXCursor variable = children.items[0], begin = hidden_variable(im, variable),
             range = hidden_variable(im, begin);
    Operand whole = {bind_reference(im, block, "range", range),
                     pointee_of(clang_getCursorType(range)), false};
    bind_local(im, range, whole.value);
    whole.value = again(im, whole.value);
    CXType type = clang_getCursorType(begin);
    IrExpr *it =
        define_hidden(im, block, "it", type,
                      import_initialiser(im, clang_Cursor_getVarDeclInitializer(begin), type));
    bind_local(im, begin, it);
    Operand last =
        is_array(whole.type)
            ? (Operand){ir_binary(arena, IR_OP_ADD, ir_decay(arena, whole.value),
                                  ir_integer(arena, ir_scalar(IR_INT), whole.value->type->length)),
                        type, false}
            : call_named(im, "end", &whole, 1);
    Operand ends[] = {
        {again(im, it), type, false},
        {define_hidden(im, block, "end", last.type, initial_value(im, last.type, last)), last.type,
         false}};

    IrStmt *loop = ir_new_stmt(arena, IR_FOR, NULL);
    if (it->type->kind == IR_POINTER) {
        loop->value = ir_binary(arena, IR_OP_NE, ends[0].value, ends[1].value);
        loop->step = ir_unary(arena, IR_OP_PRE_INC, again(im, it));
    } else {
        bool has_not_equal =
            !clang_Cursor_isNull(find_call(im, type, "operator!=", ends, 2, NULL, NULL));
        loop->value = has_not_equal
                          ? call_named(im, "operator!=", ends, 2).value
                          : ir_unary(arena, IR_OP_NOT, call_named(im, "operator==", ends, 2).value);
        loop->step = call_named(im, "operator++", &(Operand){again(im, it), type, false}, 1).value;
    }
    loop->body = ir_block(arena, NULL);
    import_declaration(im, loop->body, variable);
    FOR_EACH (
        IrStmt, stmt,
        import_body(im, children.items[children.count - 1], children.items[children.count - 2])
            ->statements) {
        stmt->shares_line &= stmt_index > 0;
        ir_append(arena, loop->body, stmt);
    }
    ir_append(arena, block, loop);
}

// The first template argument is not exposed for methods, but it is in the mangled name.
static bool gets_element(Importer *im, CXCursor function, const void *context) {
    const char *mangled =
        strstr(take_string(im->arena, clang_Cursor_getMangling(function)), "3getIL");
    return mangled && starts_with(mangled + strlen("3getILm"),
                                  arena_printf(im->arena, "%zuE", *(const size_t *)context));
}

static const Class *class_with_fields(const Class *class) {
    FOR_EACH (Member, member, class->members)
        if (member->base && member->base->data_size)
            return class_with_fields(member->base);
    return class;
}

static IrExpr *bound_field(Importer *im, IrExpr *object, Class *class, size_t index) {
    FOR_EACH (Member, member, class_with_fields(class)->members)
        if (!member->base && index-- == 0)
            return field_place(im, object, class, member->cursor);
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
           "this structured binding cannot be translated; name the parts one by one");
}

void import_bindings(Importer *im, IrStmt *block, CXCursor declaration, IrExpr *object) {
    Arena *arena = im->arena;
    CursorList children = cursor_children(arena, declaration), names = {0};
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].kind == CXCursor_UnexposedDecl)
            PUSH(arena, names, children.items[i]);
    Operand whole = {object, without_reference(clang_getCursorType(declaration)),
                     canonical_type_of(declaration).kind != CXType_LValueReference};
    Class *class = find_class(im, whole.type);
    // A class can have a `get` and still be bound by its fields. A tuple's parts are each a `type`.
    bool is_tuple =
        class && names.count && !equals(cursor_name(arena, class->cursor), "pair") &&
        ends_with(take_string(arena, clang_getTypeSpelling(clang_getCursorType(names.items[0]))),
                  "type");
    for (size_t i = 0; i < names.count; i++)
        is_tuple = is_tuple && !clang_Cursor_isNull(
                                   find_call(im, whole.type, "get", &whole, 1, gets_element, &i));
    for (size_t i = 0; i < names.count; i++) {
        whole.value = again(im, object);
        IrExpr *part = NULL;
        if (is_tuple) {
            CXCursor get = find_call(im, whole.type, "get", &whole, 1, gets_element, &i);
            CXType result = clang_getCursorResultType(get);
            part = call_with(im, get, &whole, 1);
            part = define_hidden(im, block, local_name(im, names.items[i]), result,
                                 is_reference(result) ? address_of(im, part) : part);
        } else {
            part = class ? bound_field(im, whole.value, class, i)
                         : ir_index(arena, whole.value,
                                    ir_integer(arena, ir_scalar(IR_INT), (int64_t)i));
        }
        bind_local(im, names.items[i], part);
    }
}
