// Functions: their C signatures, and their bodies, which are built only when a kernel reaches them.
// A method takes `self`. An object that cannot be copied by its bytes is passed as a pointer to the
// caller's temporary, and returned through a `result` pointer.
#include "frontend/import/importer.h"

Function *new_function(Importer *im, const char *name, const IrType *result,
                       void (*build)(Importer *, Function *)) {
    Function *function = NEW(im->arena, Function);
    *function = (Function){.ir = ir_new_function(im->arena, name, result),
                           .cursor = clang_getNullCursor(),
                           .build = build,
                           .used_at = locate(im, im->at),
                           .first_use = im->at,
                           .returned = clang_getNullCursor()};
    function->ir->location = function->used_at;
    map_put_address(im->arena, &im->by_ir, function->ir, function);
    return function;
}

static void add_self(Importer *im, Function *function, bool is_const, bool is_volatile) {
    const IrType *object = ir_qualified(im->arena, function->owner->ir,
                                        is_const && !function->owner->has_mutable, is_volatile);
    function->self = ir_add_parameter(im->arena, function->ir, "self",
                                      ir_pointer(im->arena, object, IR_SPACE_UNKNOWN));
    function->self->is_reference = true;
}

Function *new_method(Importer *im, Class *owner, const char *name,
                     void (*build)(Importer *, Function *)) {
    Function *function =
        new_function(im, arena_printf(im->arena, "%s_%s", owner->ir->record->name, name),
                     ir_scalar(IR_VOID), build);
    function->owner = owner;
    add_self(im, function, false, false);
    return function;
}

static void declare_parameter(Importer *im, Function *function, int index) {
    Arena *arena = im->arena;
    CXCursor cursor = clang_Cursor_getArgument(function->cursor, (unsigned)index);
    bool is_declared = !clang_Cursor_isNull(cursor);
    CXType type = is_declared ? clang_getCursorType(cursor)
                              : clang_getArgType(function->type, (unsigned)index);
    const IrType *ir = decayed_type(im, import_type(im, type));
    bool by_address = is_passed_by_address(im, type) && !function->ir->is_kernel;
    if (by_address)
        ir = ir_pointer(arena, ir, IR_SPACE_UNKNOWN);
    const char *name = is_declared ? local_name(im, cursor) : "argument";
    IrVar *parameter = ir_add_parameter(arena, function->ir, *name ? name : "unused", ir);
    if (!is_declared)
        return;
    parameter->location = locate(im, cursor);
    parameter->is_reference = ir->kind == IR_POINTER && is_reference(type);
    IrExpr *place = ir_var(arena, parameter);
    if (ir->kind == IR_POINTER && (by_address || is_reference(type)))
        place = ir_deref(arena, place);
    map_put_address(arena, &function->locals, identity(cursor), place);
}

void declare_signature(Importer *im, Function *function) {
    Arena *arena = im->arena;
    if (function->owner)
        add_self(im, function, clang_CXXMethod_isConst(function->cursor), false);
    CXType result = clang_Cursor_isNull(function->cursor)
                        ? clang_getResultType(function->type)
                        : clang_getCursorResultType(function->cursor);
    function->ir->result = decayed_type(im, ir_unqualified(arena, import_type(im, result)));
    if (is_passed_by_address(im, result)) {
        function->result =
            ir_add_parameter(arena, function->ir, "result",
                             ir_pointer(arena, function->ir->result, IR_SPACE_UNKNOWN));
        function->ir->result = ir_scalar(IR_VOID);
    }
    if (clang_isFunctionTypeVariadic(function->type))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "'%s' takes a variable number of arguments; make it a variadic template",
               function->ir->source_name);
    for (int i = 0; i < clang_getNumArgTypes(function->type); i++)
        declare_parameter(im, function, i);
}

CXCursor written_body(Importer *im, CXCursor function) {
    CursorList children =
        clang_Cursor_isNull(function) ? (CursorList){0} : cursor_children(im->arena, function);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].kind == CXCursor_CompoundStmt)
            return children.items[i];
    return clang_getNullCursor();
}

CursorList methods_named(Importer *im, const Class *class, const char *name) {
    CursorList lists[] = {record_methods(im->arena, class->type),
                          definitions_named(im,
                                            name ? name : cursor_name(im->arena, class->cursor))},
               found = {0};
    Map seen = {0};
    for (size_t k = 0; k < COUNT_OF(lists); k++) {
        for (size_t i = 0; i < lists[k].count; i++) {
            CXCursor method = lists[k].items[i];
            bool is_wanted = name ? equals(cursor_name(im->arena, method), name)
                                  : method.kind == CXCursor_Constructor;
            if (!is_wanted || map_get_address(&seen, identity(method)) ||
                identity(clang_getCursorSemanticParent(method)) != identity(class->cursor))
                continue;
            map_put_address(im->arena, &seen, identity(method), class);
            PUSH(im->arena, found, method);
        }
    }
    return found;
}

typedef struct {
    Importer *im;
    CXCursor variable;
    bool is_possible;
} ReturnSurvey;

static enum CXChildVisitResult survey_return(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    ReturnSurvey *survey = data;
    if (cursor.kind != CXCursor_ReturnStmt)
        return clang_isStatement(cursor.kind) ? CXChildVisit_Recurse : CXChildVisit_Continue;
    Importer *im = survey->im;
    CXCursor copy = unwrapped(im, cursor_expressions(im->arena, cursor).items[0]);
    CXCursor name = unwrapped(im, clang_Cursor_getArgument(copy, 0)),
             variable = clang_getCursorReferenced(name);
    survey->is_possible &=
        clang_getCursorReferenced(copy).kind == CXCursor_Constructor &&
        clang_Cursor_getNumArguments(copy) == 1 && name.kind == CXCursor_DeclRefExpr &&
        variable.kind == CXCursor_VarDecl && !clang_Cursor_hasVarDeclGlobalStorage(variable) &&
        same_unqualified(clang_getCursorType(variable), clang_getCursorType(copy)) &&
        (clang_Cursor_isNull(survey->variable) || identity(variable) == identity(survey->variable));
    survey->variable = variable;
    return CXChildVisit_Continue;
}

// Like nvcc, build a variable that every `return` names in the place of the result.
static CXCursor returned_variable(Importer *im, CXCursor function, CXCursor body) {
    ReturnSurvey survey = {im, clang_getNullCursor(), true};
    clang_visitChildren(body, survey_return, &survey);
    bool is_own = survey.is_possible && !clang_Cursor_isNull(survey.variable) &&
                  identity(clang_getCursorSemanticParent(survey.variable)) == identity(function);
    return is_own ? survey.variable : clang_getNullCursor();
}

static void build_written_function(Importer *im, Function *function) {
    CXCursor cursor = function->cursor, body = written_body(im, cursor);
    bool is_constructor = cursor.kind == CXCursor_Constructor;
    // An inherited constructor has no body, or one made up where the using-declaration stands.
    if (is_constructor &&
        (clang_Cursor_isNull(body) ? !equals(cursor_name(im->arena, cursor),
                                             cursor_name(im->arena, function->owner->cursor))
                                   : !clang_CXXMethod_isDefaulted(cursor) &&
                                         clang_equalLocations(clang_getCursorLocation(body),
                                                              clang_getCursorLocation(cursor)))) {
        build_inherited_constructor(im, function);
        return;
    }
    if (clang_Cursor_isNull(body)) {
        report_undefined(im, cursor);
        return;
    }
    im->at = cursor;
    function->ir->comments = function->owner && function->owner->is_closure
                                 ? (IrComments){0}
                                 : declaration_comments(im, cursor);
    import_parameter_comments(im, function, body);
    import_attributes(im, function);
    if (function->result)
        function->returned = returned_variable(im, cursor, body);
    if (is_constructor)
        import_member_initialisers(im, function);
    import_block(im, function->ir->body, body);
}

Function *import_function(Importer *im, CXCursor declaration) {
    CXCursor definition = find_definition(im, declaration),
             cursor = clang_Cursor_isNull(definition) ? declaration : definition;
    const char *key = entity_key(im, cursor);
    Function *function = map_get(&im->functions, key);
    if (function)
        return function;
    function = new_function(im, entity_name(im, cursor), NULL, build_written_function);
    function->cursor = cursor;
    function->type = canonical_type_of(cursor);
    IrFunction *ir = function->ir;
    ir->source_name = qualified_name(im, cursor);
    ir->name_suffix = overload_suffix(im, function->type);
    ir->is_kernel = has_attribute(cursor, CXCursor_CUDAGlobalAttr);
    ir->origin = &function->cursor;
    if (ir->is_kernel)
        ir->mangled_name = take_string(im->arena, clang_Cursor_getMangling(cursor));
    ir->is_library = is_library_code(cursor);
    if (!ir->is_library) {
        ir->location = function->used_at = locate(im, cursor);
        ir->last_line =
            source_location(im->arena, clang_getRangeEnd(clang_getCursorExtent(cursor))).line;
    }
    if (cursor.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(cursor))
        function->owner = parent_class(im, cursor);
    declare_signature(im, function);
    map_put(im->arena, &im->functions, key, function);
    return function;
}

static void build_function(Importer *im, void *context) {
    Function *function = context;
    im->current = function;
    im->at = function->first_use;
    function->prologue = ir_block(im->arena, NULL);
    function->build(im, function);
    FOR_EACH (IrStmt, stmt, function->prologue->statements)
        ir_insert(im->arena, function->ir->body, stmt_index, stmt);
}

static void note_callee(IrExpr *expr, void *context) {
    Importer *im = context;
    Function *callee = expr->kind == IR_CALL ? map_get_address(&im->by_ir, expr->function) : NULL;
    if (callee && !callee->is_built) {
        callee->is_built = true;
        PUSH(im->arena, im->unbuilt, callee);
    }
}

void build_reachable(Importer *im, IrFunction *root) {
    note_callee(ir_call(im->arena, root, NULL, NULL), im);
    while (im->unbuilt.count) {
        Function *function = im->unbuilt.items[--im->unbuilt.count];
        attempt(im, build_function, function);
        ir_walk_stmt(function->ir->body, &(IrVisitor){note_callee, NULL, im});
    }
}
