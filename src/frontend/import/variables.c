// What a variable's name stands for, and variables that outlive a call: shared, device and constant
// ones, and read-only tables.
#include "frontend/import/importer.h"

static bool is_local(CXCursor declaration) {
    enum CXCursorKind scope = clang_getCursorSemanticParent(declaration).kind;
    return scope == CXCursor_FunctionDecl || scope == CXCursor_CXXMethod ||
           scope == CXCursor_Constructor || scope == CXCursor_Destructor ||
           scope == CXCursor_ConversionFunction;
}

bool is_device_variable(Importer *im, CXCursor declaration) {
    if (is_shared_variable(im->arena, declaration))
        return false;
    CXCursor type = clang_getTypeDeclaration(canonical_type_of(declaration));
    return has_attribute(declaration, CXCursor_CUDADeviceAttr) ||
           has_attribute(declaration, CXCursor_CUDAConstantAttr) ||
           (clang_isDeclaration(type.kind) &&
            find_annotation(im->arena, type, DEVICE_TYPE_ANNOTATION));
}

static IrVar *new_variable(Importer *im, CXCursor definition, IrStorage storage) {
    const char *name =
        is_local(definition) ? local_name(im, definition) : entity_name(im, definition);
    IrVar *var = ir_new_var(im->arena, name, declared_type(im, definition), storage);
    var->alignment = declared_alignment(im, definition);
    var->location = locate(im, definition);
    var->origin = arena_copy(im->arena, &definition, sizeof definition);
    if (!is_local(definition))
        var->comments = declaration_comments(im, definition);
    map_put(im->arena, &im->variables, entity_key(im, definition), var);
    return var;
}

static void list_variable(Importer *im, IrVar *var, const char *name, const Unit *unit) {
    var->key = arena_printf(im->arena, "%s@%s", name, unit->request.id);
    var->is_defined_here = unit == im->unit;
    PUSH(im->arena, im->module->variables, var);
}

// Strings that a variable points to become variables too, so that they have one address in all
// kernels.
static bool is_relocatable(Importer *im, IrExpr *expr, const IrVar *owner) {
    IrExpr **operands = expr->operands.items;
    if (expr->kind == IR_CAST && operands[0]->kind == IR_STRING) {
        IrVar *string = ir_new_var(im->arena, "text", operands[0]->type, IR_STORAGE_DEVICE);
        string->init = operands[0];
        list_variable(im, string,
                      arena_printf(im->arena, "%s:%zu", owner->key, im->module->variables.count),
                      im->unit);
        operands[0] = ir_var(im->arena, string);
        return true;
    }
    if (expr->kind == IR_ADDRESS ||
        (expr->kind == IR_CAST && operands[0]->type->kind == IR_ARRAY)) {
        const IrVar *target = ir_root_var(operands[0]);
        return target && target->key;
    }
    if (expr->kind != IR_LIST && expr->kind != IR_CAST && expr->kind != IR_BINARY)
        return is_constant_tree(expr);
    FOR_EACH (IrExpr, operand, expr->operands)
        if (!is_relocatable(im, operand, owner))
            return false;
    return true;
}

static bool holds_address(Importer *im, CXType type) {
    while (is_array(type))
        type = element_of(type);
    const Class *class = find_class(im, type);
    if (class)
        FOR_EACH (Member, member, class->members)
            if (holds_address(im, member->type))
                return true;
    return class ? class->is_polymorphic
                 : clang_getCanonicalType(type).kind == CXType_Pointer || is_reference(type);
}

// NULL where there is nothing to initialise.
static IrExpr *static_value(Importer *im, CXCursor definition) {
    CXCursor initialiser = clang_Cursor_getVarDeclInitializer(definition);
    if (clang_Cursor_isNull(initialiser))
        return NULL;
    CXType type = clang_getCursorType(definition);
    if (initialiser.kind == CXCursor_CallExpr &&
        clang_CXXConstructor_isDefaultConstructor(clang_getCursorReferenced(initialiser)) &&
        !has_work_by_default(im, element_class(im, type)))
        return NULL;
    IrExpr *folded = evaluate(im, initialiser, import_type(im, type));
    return folded ? folded : plain_value(import_initialiser(im, initialiser, type));
}

static IrVar *define_device_variable(Importer *im, CXCursor definition, IrStorage storage) {
    IrVar *var = new_variable(im, definition, storage);
    const char *name = qualified_name(im, definition);
    if (is_local(definition))
        name = arena_printf(im->arena, "%s:%u:%u:%s",
                            take_string(im->arena, clang_Cursor_getMangling(
                                                       clang_getCursorSemanticParent(definition))),
                            var->location.line, var->location.column, name);
    else if (!clang_Cursor_isNull(clang_getSpecializedCursorTemplate(definition)) ||
             definition.kind != CXCursor_VarDecl)
        name = take_string(im->arena, clang_getCursorUSR(definition));
    list_variable(im, var, name, unit_of(im, definition));
    var->has_host_copy = !is_local(definition);
    var->is_managed = find_annotation(im->arena, definition, MANAGED_ANNOTATION) != NULL;
    if (var->has_host_copy && !holds_address(im, clang_getCursorType(definition)))
        return var;
    var->init = static_value(im, definition);
    if (var->init && !is_relocatable(im, var->init, var)) {
        var->init = NULL;
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the first value of '%s' cannot be worked out at translation; set it in a kernel or "
               "with cudaMemcpyToSymbol",
               var->name);
    }
    return var;
}

IrVar *import_device_variable(Importer *im, CXCursor declaration) {
    CXCursor definition = find_definition(im, declaration);
    bool is_defined = !clang_Cursor_isNull(definition);
    IrVar *var = map_get(&im->variables, entity_key(im, is_defined ? definition : declaration));
    IrStorage storage = has_attribute(declaration, CXCursor_CUDAConstantAttr) ? IR_STORAGE_CONSTANT
                                                                              : IR_STORAGE_DEVICE;
    if (var || is_defined)
        return var ? var : define_device_variable(im, definition, storage);
    report_undefined(im, declaration);
    return new_variable(im, declaration, storage);
}

static IrExpr *define_in_prologue(Importer *im, CXCursor declaration, const char *name,
                                  IrExpr *value) {
    CXType type = clang_getCursorType(declaration);
    IrVar *var = ir_new_var(im->arena, name, import_type(im, type), IR_STORAGE_AUTO);
    IrExpr *place = define_local(im, im->current->prologue, var, type, value);
    bind_local(im, declaration, place);
    return again(im, place);
}

// A constant aggregate is a table if its elements are plain. If it is computed, the host compiler
// works it out where host code can name it; elsewhere each function that uses it computes its own.
static IrExpr *import_read_only(Importer *im, CXCursor definition) {
    CXType type = clang_getCursorType(definition);
    IrExpr *value = static_value(im, definition);
    if (!value)
        value = default_value(im, type, true);
    if (is_constant_tree(value) && !is_reference(type)) {
        IrVar *table = new_variable(im, definition, IR_STORAGE_TABLE);
        table->init = value;
        return ir_var(im->arena, table);
    }
    enum CXCursorKind scope = clang_getCursorSemanticParent(definition).kind;
    bool is_nameable = (scope == CXCursor_TranslationUnit || scope == CXCursor_Namespace) &&
                       definition.kind == CXCursor_VarDecl && !is_library_code(definition);
    if (is_nameable && unit_of(im, definition) == im->unit && !holds_address(im, type))
        return ir_var(im->arena, define_device_variable(im, definition, IR_STORAGE_CONSTANT));
    if (!im->current)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the value of '%s' cannot be worked out at translation",
               qualified_name(im, definition));
    return define_in_prologue(im, definition, local_name(im, definition), value);
}

static bool is_read_only(Importer *im, CXCursor declaration) {
    CXType type = clang_getCursorType(declaration);
    return is_reference(type) || ir_innermost(import_type(im, type))->is_const;
}

static IrExpr *import_static(Importer *im, CXCursor declaration) {
    CXCursor definition = find_definition(im, declaration),
             cursor = clang_Cursor_isNull(definition) ? declaration : definition;
    // A static member may have its value within its class, and its definition outside.
    if (clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor)) &&
        !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(clang_getCanonicalCursor(cursor))))
        cursor = clang_getCanonicalCursor(cursor);
    IrExpr *value = builtin_variable(im, declaration, NULL);
    value = value ? value : named_constant(im, cursor);
    if (value)
        return value;
    IrVar *var = map_get(&im->variables, entity_key(im, cursor));
    if (!var && is_shared_variable(im->arena, cursor))
        var = new_variable(im, cursor,
                           clang_Cursor_getStorageClass(cursor) == CX_SC_Extern
                               ? IR_STORAGE_DYNAMIC_SHARED
                               : IR_STORAGE_SHARED);
    if (var)
        return ir_var(im->arena, var);
    bool has_value = !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor));
    if (has_value && is_read_only(im, cursor) &&
        (is_local(cursor) || !is_device_variable(im, cursor)))
        return import_read_only(im, cursor);
    if (!is_local(cursor) && !is_device_variable(im, cursor))
        refuse(im, DIAG_UNDEFINED_DEVICE_CODE,
               "'%s' is a host variable; declare it __device__ or __constant__",
               qualified_name(im, cursor));
    return ir_var(im->arena, import_device_variable(im, declaration));
}

IrExpr *import_variable(Importer *im, CXCursor declaration) {
    const IrExpr *place =
        im->current ? map_get_address(&im->current->locals, identity(declaration)) : NULL;
    if (place)
        return again(im, place);
    if (clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1 ||
        is_shared_variable(im->arena, declaration))
        return import_static(im, declaration);
    // A lambda need not capture a constant.
    IrExpr *value = captured_variable(im, declaration);
    value = value ? value : named_constant(im, declaration);
    if (value)
        return value;
    if (clang_isConstQualifiedType(canonical_type_of(declaration)) &&
        !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration)))
        return import_read_only(im, declaration);
    // libclang does not show the declaration of an anonymous union's object.
    if (!*cursor_name(im->arena, declaration) &&
        element_class(im, clang_getCursorType(declaration)) &&
        !has_work_by_default(im, element_class(im, clang_getCursorType(declaration))))
        return define_in_prologue(im, declaration, "members", NULL);
    // Its declaration was refused, and that has been reported.
    if (im->unit->diagnostics->error_count)
        longjmp(*im->recovery, 1);
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "cannot find where '%s' is declared or captured",
           cursor_name(im->arena, declaration));
}
