// What a name stands for, and the variables that outlive a call: shared, device and constant ones,
// and read-only tables. Their first values are those that Clang computes for the device.
#include "frontend/import/variables.h"

#include "frontend/import/constants.h"
#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/cxx/lists.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/source.h"
#include "frontend/import/types.h"

#include <string.h>

static bool has_device_type(Importer *im, CXCursor variable) {
    CXCursor type = clang_getTypeDeclaration(clang_getCanonicalType(query_type(variable)));
    return clang_isDeclaration(type.kind) &&
           find_annotation(im->arena, type, DEVICE_TYPE_ANNOTATION);
}

bool is_device_variable(Importer *im, CXCursor declaration) {
    return !is_shared_variable(im->arena, declaration) &&
           (has_attribute(declaration, CXCursor_CUDADeviceAttr) ||
            has_attribute(declaration, CXCursor_CUDAConstantAttr) ||
            has_device_type(im, declaration));
}

static IrVar *known_variable(Importer *im, CXCursor object) {
    return map_get(&im->variables, entity_key(im, object));
}

static bool is_narrow_string(Importer *im, CXCursor object) {
    return !clang_isDeclaration(object.kind) && bare_node(im, object)->kind == NODE_STRING &&
           clang_Type_getSizeOf(query_inner_type(query_type(object))) == 1;
}

// A virtual call hands the object to every overrider, and one of those may write to its own.
static bool may_be_written(Importer *im, CXCursor object) {
    const Class *class = element_class(im, query_type(object));
    return class && class->holds_class_id;
}

// `object` is a variable, or a string, a temporary or a template's argument that needs an address.
static IrVar *new_variable(Importer *im, CXCursor object, IrStorage storage) {
    const VariableFacts *facts = query_variable(im->arena, object);
    const char *name = !facts            ? (is_narrow_string(im, object) ? "text" : "object")
                       : facts->is_local ? local_name(im, object)
                                         : entity_name(im, object);
    IrVar *var = ir_new_var(im->arena, name,
                            facts ? declared_type(im, object) : import_type(im, query_type(object)),
                            storage);
    var->alignment = facts ? facts->alignment : 0;
    if (storage == IR_STORAGE_CONSTANT && may_be_written(im, object))
        var->space = IR_SPACE_GLOBAL;
    var->location = locate(im, facts ? object : im->now.at);
    var->origin = arena_copy(im->arena, &object, sizeof object);
    if (facts && !facts->is_local)
        var->comments = declaration_comments(im, object);
    map_put(im->arena, &im->variables, entity_key(im, object), var);
    return var;
}

// Units share a variable only with device linking. One that each of them may define, such as a
// static local of an inline function, then goes by its name alone.
static void list_variable(Importer *im, IrVar *var, CXCursor object) {
    const VariableFacts *facts = query_variable(im->arena, object);
    const Unit *unit = unit_of(im, object);
    const char *key = !facts ? arena_printf(im->arena, "%s:%u:%u", var->name, var->location.line,
                                            var->location.column)
                      : facts->is_unique && !facts->is_local ? qualified_name(im, object)
                      : facts->is_static                     ? query_link_name(im->arena, object)
                                                             : var->name;
    if (facts && facts->is_local)
        key = arena_printf(im->arena, "%s:%u:%u", key, var->location.line, var->location.column);
    if (!facts || facts->is_unique || !unit->request.is_relocatable ||
        !query_is_visible_outside(object))
        key = arena_printf(im->arena, "%s@%s", key, unit->request.id);
    var->key = distinct_key(im, object, key);
    var->link_name = facts && !facts->is_local ? query_link_name(im->arena, object) : NULL;
    if (var->link_name && starts_with(var->link_name, "_ZL")) // nvcc does not mangle a static one
        var->link_name = var->link_name + strspn(var->link_name + 3, "0123456789") + 3;
    var->is_defined_here = unit == im->unit;
    PUSH(im->arena, im->module->variables, var);
}

static IrExpr *first_value(Importer *im, CXCursor object) {
    const VariableFacts *facts = query_variable(im->arena, object);
    CXType type = query_type(object);
    if (facts && (!exists(facts->initialiser) || initialises_nothing(im, facts->initialiser)))
        return zero_of(im, type);
    return import_evaluated(im, query_first_value(im->arena, object), type);
}

static noreturn void refuse_first_value(Importer *im, const IrVar *var) {
    refuse(
        im, DIAG_UNSUPPORTED_CONSTRUCT,
        "the first value of '%s' cannot be worked out at translation; set it in a kernel or with "
        "cudaMemcpyToSymbol",
        var->name);
}

static IrVar *define_device_variable(Importer *im, CXCursor definition, IrStorage storage) {
    IrVar *var = new_variable(im, definition, storage);
    list_variable(im, var, definition);
    var->has_host_copy = !query_variable(im->arena, definition)->is_local;
    var->is_managed = find_annotation(im->arena, definition, MANAGED_ANNOTATION) != NULL;
    // A texture reference is the host's object, which the runtime copies.
    if (has_device_type(im, definition))
        return var;
    var->init = first_value(im, definition);
    if (!var->init && (!var->has_host_copy || ir_holds_pointer(var->type)))
        refuse_first_value(im, var);
    return var;
}

IrVar *import_device_variable(Importer *im, CXCursor declaration) {
    CXCursor definition = find_definition(im, declaration);
    IrVar *var = known_variable(im, exists(definition) ? definition : declaration);
    IrStorage storage = has_attribute(declaration, CXCursor_CUDAConstantAttr) ? IR_STORAGE_CONSTANT
                                                                              : IR_STORAGE_DEVICE;
    if (var || exists(definition))
        return var ? var : define_device_variable(im, definition, storage);
    report_undefined(im, declaration);
    return new_variable(im, declaration, storage);
}

// It is a table if its value is plain. One with addresses in it is left to the runtime, which knows
// them; so is one that only the host can compute.
IrExpr *constant_object(Importer *im, CXCursor object) {
    IrVar *var = known_variable(im, object);
    if (var)
        return ir_var(im->arena, var);
    const VariableFacts *facts = query_variable(im->arena, object);
    var = new_variable(im, object, IR_STORAGE_TABLE);
    var->init = first_value(im, object);
    bool is_read_only = ir_innermost(var->type)->is_const && !may_be_written(im, object);
    if (var->init && is_constant_tree(var->init) && !ir_holds_pointer(var->type) && is_read_only) {
        IrExpr *spelled = facts ? spelled_constant(im, facts->initialiser) : NULL;
        if (is_narrow_string(im, object))
            spelled = import_expr(im, object);
        var->init = spelled ? spelled : var->init;
        return ir_var(im->arena, var);
    }
    enum CXCursorKind scope = clang_getCursorSemanticParent(object).kind;
    var->has_host_copy = !var->init;
    if (!var->init &&
        (!facts || (scope != CXCursor_TranslationUnit && scope != CXCursor_Namespace) ||
         is_library_code(object) || unit_of(im, object) != im->unit || ir_holds_pointer(var->type)))
        refuse_first_value(im, var);
    var->storage = is_read_only ? IR_STORAGE_CONSTANT : IR_STORAGE_DEVICE;
    var->space = is_read_only ? IR_SPACE_CONSTANT : IR_SPACE_GLOBAL;
    list_variable(im, var, object);
    return ir_var(im->arena, var);
}

static bool is_const(CXType type) {
    return clang_isConstQualifiedType(clang_getCanonicalType(innermost_element(type)));
}

// The value of a constant pointer, or what a constant reference is bound to. NULL for others.
static IrExpr *constant_address(Importer *im, CXCursor variable) {
    CXType type = query_type(variable);
    IrExpr *address = import_evaluated(im, query_first_value(im->arena, variable), type);
    return address ? referent(im, type, address) : NULL;
}

IrExpr *import_static(Importer *im, CXCursor variable, bool wants_value) {
    CXCursor cursor = definition_or_itself(im, variable);
    const VariableFacts *facts = query_variable(im->arena, cursor);
    CXType type = query_type(cursor);
    IrExpr *value = builtin_variable(im, variable, NULL);
    if (!value && wants_value)
        value = named_constant(im, cursor);
    if (!value &&
        (is_reference(type) || (wants_value && type.kind == CXType_Pointer && is_const(type))))
        value = constant_address(im, cursor);
    if (value)
        return value;
    IrVar *var = known_variable(im, cursor);
    if (!var && is_shared_variable(im->arena, cursor))
        var = new_variable(im, cursor,
                           facts->is_extern ? IR_STORAGE_DYNAMIC_SHARED : IR_STORAGE_SHARED);
    if (var)
        return referent(im, type, ir_var(im->arena, var));
    bool is_on_device = is_device_variable(im, cursor);
    if (is_const(type) && exists(facts->initialiser) && (facts->is_local || !is_on_device))
        return constant_object(im, cursor);
    if (!facts->is_local && !is_on_device)
        refuse(im, DIAG_UNDEFINED_DEVICE_CODE,
               "'%s' is a host variable; declare it __device__ or __constant__",
               qualified_name(im, cursor));
    return referent(im, type, ir_var(im->arena, import_device_variable(im, variable)));
}

IrExpr *static_object(Importer *im, CXCursor target) {
    const VariableFacts *facts = query_variable(im->arena, target);
    if (facts)
        return facts->is_static ? place_of(im, import_static(im, target, false)) : NULL;
    // A literal becomes a variable too, so that all constants that point into it agree on its
    // address.
    if (!clang_isDeclaration(target.kind))
        target = bare_node(im, target)->cursor;
    return query_first_value(im->arena, target) ? constant_object(im, target) : NULL;
}

IrExpr *import_named(Importer *im, const Node *name, bool wants_value) {
    CXCursor declaration = name->declaration, holder;
    const IrExpr *place =
        im->now.function ? map_get_address(&im->now.function->locals, identity(declaration)) : NULL;
    if (place)
        return copy_expr(im, place);
    if (is_function(declaration))
        return function_address(im, declaration);
    if (declaration.kind == CXCursor_EnumConstantDecl) {
        IrExpr *value = named_constant(im, declaration);
        return value ? ir_convert(im->arena, value_type(im, name->type), value)
                     : import_constant(im, name);
    }
    CXCursor bound = query_binding(declaration, &holder);
    if (exists(bound))
        return import_expr(im, bound);
    const VariableFacts *facts = query_variable(im->arena, declaration);
    if (!facts)
        return constant_object(im, declaration);
    // A lambda need not capture a constant.
    if (facts->is_static || is_shared_variable(im->arena, declaration) || name->is_constant_use)
        return import_static(im, declaration, wants_value);
    import_type(im, query_type(declaration));
    // Its declaration was refused, and that has been reported.
    if (im->unit->diagnostics->error_count)
        abandon(im);
    refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "cannot find where '%s' is declared or captured",
           cursor_name(im->arena, declaration));
}
