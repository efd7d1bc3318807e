// Lambdas. A closure is a class whose unnamed fields lie at the captures' locations, so the name of
// each is read there; the elements of a captured pack share one name and are matched by their
// order.
#include "frontend/import/importer.h"

typedef struct {
    Importer *im;
    CXSourceLocation location;
    CursorList variables;
} CaptureSearch;

static enum CXChildVisitResult find_capture(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    CaptureSearch *search = data;
    if ((cursor.kind != CXCursor_VariableRef && cursor.kind != CXCursor_DeclRefExpr) ||
        !clang_equalLocations(clang_getCursorLocation(cursor), search->location))
        return CXChildVisit_Recurse;
    CXCursor variable = clang_getCursorReferenced(cursor);
    bool is_new = variable.kind == CXCursor_VarDecl || variable.kind == CXCursor_ParmDecl ||
                  variable.kind == CXCursor_UnexposedDecl;
    for (size_t i = 0; i < search->variables.count; i++)
        is_new &= identity(search->variables.items[i]) != identity(variable);
    if (is_new)
        PUSH(search->im->arena, search->variables, variable);
    return CXChildVisit_Continue;
}

static IrExpr *capture_this(Importer *im, const Member *member) {
    Class *object_class = NULL;
    IrExpr *object = import_this(im, &object_class);
    if (!same_unqualified(object_class->type,
                          find_class(im, member->type) ? member->type : pointee_of(member->type)))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the capture of '%s' cannot be translated; name it in the capture list",
               member->name);
    return find_class(im, member->type)
               ? copy_of(im, member->type, (Operand){object, member->type, false})
               : address_of(im, object);
}

static IrExpr *capture(Importer *im, CXCursor lambda, const Class *closure, size_t index) {
    const Member *member = closure->members.items[index];
    CaptureSearch search = {.im = im, .location = clang_getCursorLocation(member->cursor)};
    clang_visitChildren(lambda, find_capture, &search);
    size_t position = 0;
    for (size_t i = 0; i < index; i++)
        position += equals(closure->members.items[i]->name, member->name);
    if (position >= search.variables.count)
        return capture_this(im, member);
    CXCursor variable = search.variables.items[position];
    // `[next = t]` declares its variable just there.
    if (clang_equalLocations(clang_getCursorLocation(variable), search.location))
        return import_initialiser(im, clang_Cursor_getVarDeclInitializer(variable), member->type);
    IrExpr *value = import_variable(im, variable);
    if (is_reference(member->type))
        return is_function_type(pointee_of(member->type)) ? value : address_of(im, value);
    return member->is_decayed ? value
                              : copy_of(im, member->type, (Operand){value, member->type, false});
}

IrExpr *import_lambda(Importer *im, CXCursor cursor) {
    const Class *closure = class_of(im, clang_getCursorType(cursor));
    IrExprList values = {0};
    for (size_t i = 0; i < closure->members.count; i++) {
        IrExpr *value = capture(im, cursor, closure, i);
        PUSH(im->arena, values, value);
    }
    return aggregate_of(im, closure->type, values);
}

static IrExpr *captured_place(Importer *im, const Member *member) {
    if (member->is_opaque)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "the type of '%s' cannot be used in device code",
               member->name);
    IrExpr *place =
        member_place(im, ir_deref(im->arena, ir_var(im->arena, im->current->self)), member);
    return is_reference(member->type) && place->type->kind == IR_POINTER
               ? ir_deref(im->arena, place)
               : place;
}

static size_t position_in_pack(Importer *im, CXCursor variable, const char *name) {
    CXCursor function = clang_getCursorSemanticParent(variable);
    size_t position = 0;
    for (int i = 0;
         variable.kind == CXCursor_ParmDecl && i < clang_Cursor_getNumArguments(function); i++) {
        CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)i);
        if (identity(parameter) == identity(variable))
            return position;
        position += equals(cursor_name(im->arena, parameter), name);
    }
    return 0;
}

IrExpr *captured_variable(Importer *im, CXCursor variable) {
    const Class *closure = im->current ? im->current->owner : NULL;
    if (!closure || !closure->is_closure)
        return NULL;
    const char *name = cursor_name(im->arena, variable);
    size_t position = position_in_pack(im, variable, name), count = 0;
    const Member *found = NULL;
    FOR_EACH (Member, member, closure->members)
        if (equals(member->name, name) && count++ == position)
            found = member;
    if (count > 1 && variable.kind != CXCursor_ParmDecl)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the elements of the capture '%s' cannot be told apart; capture the pack of "
               "parameters itself, or a tuple",
               name);
    return found ? captured_place(im, found) : NULL;
}

IrExpr *captured_this(Importer *im, Class **object_class) {
    const Class *closure = im->current->owner;
    CXCursor scope = closure->cursor;
    for (Class *class = NULL; !class || class->is_closure; *object_class = class) {
        scope = clang_getCursorSemanticParent(scope);
        if (!clang_isDeclaration(scope.kind))
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "'this' cannot be translated here");
        class = find_class(im, clang_getCursorType(scope));
    }
    // An implicit capture of `this` lies at the first member that is used, and so has its name.
    const Member *found = NULL;
    size_t count = 0;
    FOR_EACH (Member, member, closure->members) {
        bool is_written = !*member->name || equals(member->name, "this");
        if (!is_written && (is_reference(member->type) ||
                            !same_unqualified(pointee_of(member->type), (*object_class)->type)))
            continue;
        found = member;
        count = is_written ? 1 : count + 1;
        if (is_written)
            break;
    }
    if (count != 1)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot tell which capture is 'this'; name it in the capture list");
    IrExpr *place = captured_place(im, found);
    return place->type->kind == IR_POINTER ? ir_deref(im->arena, place) : place;
}
