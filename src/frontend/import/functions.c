#include "frontend/import/functions.h"

#include "frontend/import/constants.h"
#include "frontend/import/cxx/bases.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/source.h"
#include "frontend/import/stmt.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

Function *new_function(Importer *im, const char *name, Builder *build) {
    Function *function = NEW(im->arena, Function);
    *function = (Function){.ir = ir_new_function(im->arena, name, ir_scalar(IR_VOID)),
                           .build = build,
                           .used_at = locate(im, im->now.at),
                           .first_use = im->now.at};
    function->ir->location = function->used_at;
    map_put_address(im->arena, &im->by_ir, function->ir, function);
    return function;
}

void add_self(Importer *im, Function *function, Class *owner, bool is_const, bool is_volatile) {
    const IrType *object =
        ir_qualified(im->arena, owner->ir, is_const && !owner->facts->has_mutable, is_volatile);
    function->owner = owner;
    function->self = ir_add_parameter(im->arena, function->ir, "self", pointer_to(im, object));
    function->self->is_reference = true;
    function->this_object = (Object){ir_deref(im->arena, ir_var(im->arena, function->self)), owner};
}

static void declare_parameter(Importer *im, Function *function, CXType type, CXCursor cursor) {
    Arena *arena = im->arena;
    const IrType *ir = import_type(im, type);
    bool by_address = is_passed_by_address(im, type) && !function->ir->is_kernel;
    const char *name = exists(cursor) ? local_name(im, cursor) : "argument";
    if (!*name)
        name = function->facts->copies ? "other" : "argument";
    IrVar *parameter =
        ir_add_parameter(arena, function->ir, name, by_address ? pointer_to(im, ir) : ir);
    if (!exists(cursor))
        return;
    parameter->location = locate(im, cursor);
    parameter->is_reference = is_object_reference(type);
    IrExpr *place = ir_var(arena, parameter);
    bind_local(im, function, cursor,
               by_address ? ir_deref(arena, place) : referent(im, type, place));
}

void declare_signature(Importer *im, Function *function, CXType type) {
    Arena *arena = im->arena;
    const FunctionFacts *facts = function->facts;
    function->result_type = query_inner_type(type);
    const IrType *result = value_type(im, function->result_type);
    if (is_passed_by_address(im, function->result_type))
        function->result = ir_add_parameter(arena, function->ir, "result", pointer_to(im, result));
    else
        function->ir->result = result;
    type = clang_getCanonicalType(type);
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        CXCursor cursor = facts ? facts->parameters.items[i] : clang_getNullCursor();
        declare_parameter(im, function,
                          facts ? query_type(cursor) : clang_getArgType(type, (unsigned)i), cursor);
    }
    if (clang_isFunctionTypeVariadic(type))
        function->more_arguments =
            ir_add_parameter(arena, function->ir, "arguments", pointer_to(im, ir_scalar(IR_ULONG)));
}

static IrExprList forwarded_parameters(Importer *im, const Function *function, size_t first) {
    IrExprList values = {0};
    for (size_t i = first; i < function->ir->parameters.count; i++)
        PUSH(im->arena, values, ir_var(im->arena, function->ir->parameters.items[i]));
    return values;
}

IrExpr *forwarding_call(Importer *im, const Function *caller, const Function *callee, IrExpr *self,
                        size_t first) {
    IrExpr *call = ir_call(im->arena, callee->ir, self, NULL);
    IrExprList rest = forwarded_parameters(im, caller, first);
    FOR_EACH (IrExpr, operand, rest)
        PUSH(im->arena, call->operands, operand);
    return call;
}

void append_return(Importer *im, IrStmt *block, IrExpr *value) {
    bool is_void = value && value->type->kind == IR_VOID;
    append_expr(im, block, is_void ? value : NULL);
    ir_append(im->arena, block, ir_new_stmt(im->arena, IR_RETURN, is_void ? NULL : value));
}

typedef struct {
    Importer *im;
    CXCursor variable;
    bool is_possible;
} ReturnSurvey;

static enum CXChildVisitResult survey_return(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    ReturnSurvey *survey = data;
    // A jump back could build the variable twice.
    survey->is_possible &= cursor.kind != CXCursor_LabelStmt;
    if (cursor.kind != CXCursor_ReturnStmt)
        return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
    CXCursor variable = query_statement(survey->im->arena, cursor)->variable;
    survey->is_possible &= exists(variable) && (!exists(survey->variable) ||
                                                identity(variable) == identity(survey->variable));
    survey->variable = variable;
    return CXChildVisit_Continue;
}

// Like nvcc, build the variable that every `return` names in the place of the result. It has to be
// one of the outermost block, which only a `return` can leave.
static CXCursor returned_variable(Importer *im, CXCursor body) {
    ReturnSurvey survey = {.im = im, .is_possible = true};
    clang_visitChildren(body, survey_return, &survey);
    CursorList statements = query_statement(im->arena, body)->parts;
    for (size_t i = 0; survey.is_possible && exists(survey.variable) && i < statements.count; i++) {
        const Statement *statement = query_statement(im->arena, statements.items[i]);
        for (size_t k = 0; statement->kind == STATEMENT_DECLARATIONS && k < statement->parts.count;
             k++)
            if (identity(statement->parts.items[k]) == identity(survey.variable))
                return survey.variable;
    }
    return clang_getNullCursor();
}

static void import_launch_bounds(Importer *im, Function *function) {
    CursorList bounds =
        query_annotation_arguments(im->arena, function->cursor, LAUNCH_BOUNDS_ANNOTATION);
    int *targets[] = {&function->ir->max_threads, &function->ir->min_blocks};
    for (size_t i = 0; i < bounds.count && i < COUNT_OF(targets); i++) {
        const Evaluated *bound = query_folded(im->arena, bounds.items[i]);
        *targets[i] = bound ? (int)bound->integer : 0;
    }
}

// Within a lambda, a captured variable and `this` are fields of the closure.
static void bind_captures(Importer *im, Function *function) {
    const IrExpr *closure = function->this_object.place;
    // The closure may have come from another unit, whose variables are not those of this body.
    const ClassFacts *own =
        query_class(im->arena, query_type(clang_getCursorSemanticParent(function->cursor)));
    function->this_object = (Object){0};
    FOR_EACH (Member, member, function->owner->members) {
        if (member->is_opaque)
            continue;
        IrExpr *place = member_place(im, copy_expr(im, closure), member);
        CXCursor variable = own->members.items[member_index].captured;
        if (exists(variable))
            bind_local(im, function, variable, referent(im, member->type, place));
        else if (member->type.kind == CXType_Pointer)
            function->this_object =
                (Object){ir_deref(im->arena, place), class_of(im, query_inner_type(member->type))};
        else
            function->this_object = (Object){place, class_of(im, member->type)};
    }
}

// A closure that converts to a function captures nothing, so any object of its class will do.
static void build_lambda_function(Importer *im, Function *function) {
    Function *body = import_function(im, function->facts->lambda);
    IrExpr *closure = body->self ? address_of(im, ir_zero(im->arena, body->owner->ir)) : NULL;
    append_return(im, function->ir->body, forwarding_call(im, function, body, closure, 0));
}

void import_function_body(Importer *im, Function *function) {
    CXCursor cursor = function->cursor, body = function->facts->body;
    if (!exists(body)) {
        // A function that a rule translates is here only because its address is taken.
        IrExpr *call = function->self || function->more_arguments
                           ? NULL
                           : call_stand_in(im, cursor, forwarded_parameters(im, function, 0));
        if (call)
            append_return(im, function->ir->body, call);
        else
            report_undefined(im, cursor);
        return;
    }
    im->now.at = cursor;
    if (query_statement(im->arena, body)->kind != STATEMENT_BLOCK)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "a coroutine cannot be translated");
    bool is_lambda = function->owner && function->owner->facts->is_closure &&
                     cursor.kind == CXCursor_CXXMethod && !function->facts->copies;
    if (is_lambda)
        bind_captures(im, function);
    else if (!clang_CXXMethod_isDefaulted(cursor))
        function->ir->comments = declaration_comments(im, cursor);
    import_parameter_comments(im, function, body);
    import_launch_bounds(im, function);
    function->ir->is_noinline = function->facts->is_noinline;
    if (function->result)
        function->returned = returned_variable(im, body);
    if (cursor.kind == CXCursor_Constructor)
        import_member_initialisers(im, function);
    // Clang writes out no member of a union, since it cannot know the active one.
    if (function->facts->copies && function->owner->facts->is_union &&
        clang_CXXMethod_isDefaulted(cursor))
        store_data(im, function->ir->body, copy_expr(im, function->this_object.place),
                   ir_deref(im->arena, ir_var(im->arena, function->ir->parameters.items[1])),
                   function->owner->facts->data_size);
    import_block(im, function->ir->body, body);
}

void attach_declaration(Importer *im, Function *function, CXCursor declaration) {
    IrFunction *ir = function->ir;
    function->cursor = declaration;
    function->facts = query_function(im->arena, declaration);
    ir->source_name = qualified_name(im, declaration);
    ir->name_suffix = overload_suffix(im, declaration);
    ir->is_kernel = has_attribute(declaration, CXCursor_CUDAGlobalAttr);
    ir->origin = &function->cursor;
    if (ir->is_kernel)
        ir->mangled_name = query_link_name(im->arena, declaration);
    ir->is_library = is_library_code(declaration);
    if (!ir->is_library) {
        ir->location = function->used_at = locate(im, declaration);
        ir->last_line =
            source_location(im->arena, clang_getRangeEnd(clang_getCursorExtent(declaration))).line;
    }
}

Function *import_in_view(Importer *im, CXCursor declaration, View view) {
    CXCursor cursor = definition_or_itself(im, declaration);
    const char *key = arena_printf(im->arena, "%s%s", entity_key(im, cursor), view_key(im, view));
    Function *function = map_get(&im->functions, key);
    if (function)
        return function;
    function =
        new_function(im, name_in_view(im, entity_name(im, cursor), view), import_function_body);
    function->view = view;
    attach_declaration(im, function, cursor);
    const FunctionFacts *facts = function->facts;
    if (exists(facts->lambda))
        function->build = build_lambda_function;
    if (facts->has_this)
        add_self(im, function, parent_class(im, cursor), facts->is_const, facts->is_volatile);
    declare_signature(im, function, query_type(cursor));
    map_put(im->arena, &im->functions, key, function);
    return function;
}

Function *import_function(Importer *im, CXCursor declaration) {
    return import_in_view(im, declaration, (View){0});
}

static void build_function(Importer *im, void *context) {
    Function *function = context;
    im->now = (Surroundings){.function = function, .at = function->first_use};
    function->build(im, function);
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
        Arena *outer = im->node_arena;
        im->node_arena = arena_new();
        attempt(im, build_function, function);
        arena_free(im->node_arena);
        im->node_arena = outer;
        ir_walk_stmt(function->ir->body, &(IrVisitor){note_callee, NULL, im});
    }
}
