// Calls and variables that the rule table translates, and the few that clang builds in without a
// body.
#include "frontend/import/importer.h"

#include <stdlib.h>
#include <string.h>

static IrExpr *runtime_buffer(Importer *im, bool is_heap) {
    IrVar **buffer = is_heap ? &im->heap : &im->log;
    if (!*buffer)
        *buffer = ir_new_var(im->arena, is_heap ? "heap_buffer" : "log_buffer",
                             ir_array(im->arena, ir_scalar(is_heap ? IR_ULONG : IR_UINT), 0),
                             is_heap ? IR_STORAGE_HEAP : IR_STORAGE_LOG);
    return ir_decay(im->arena, ir_var(im->arena, *buffer));
}

static IrExpr *tagged(Importer *im, IrExpr *pointer) {
    return ir_convert(im->arena, ir_scalar(IR_ULONG), pointer);
}

IrExpr *rule_expr(Importer *im, const Rule *rule, const IrType *type, IrExprList operands) {
    if (rule->refusal) {
        rule_refuse(rule, im->unit->diagnostics, locate(im, im->at), rule->name);
        longjmp(*im->recovery, 1);
    }
    const char *fast = im->unit->request.fast_math ? rule_attribute(rule, "fast") : NULL,
               *state = rule_attribute(rule, "state");
    IrExpr *expr = ir_builtin(im->arena, fast ? fast : rule->replacement, type, NULL, NULL);
    expr->rule = rule;
    expr->location = locate(im, im->at);
    FOR_EACH (IrExpr, operand, operands)
        PUSH(im->arena, expr->operands,
             operand->type->kind == IR_POINTER && rule_attribute(rule, "tagged")
                 ? tagged(im, operand)
                 : operand);
    if (state)
        PUSH(im->arena, expr->operands, runtime_buffer(im, equals(state, "heap")));
    return expr;
}

// A variable argument as 64 bits. A float stays one, so that printing it needs no fp64.
static IrExpr *argument_bits(Importer *im, IrExpr *value) {
    const IrType *bits = ir_scalar(IR_ULONG);
    if (value->kind == IR_CAST && value->is_implicit && value->type->kind == IR_DOUBLE &&
        value->operands.items[0]->type->kind == IR_FLOAT)
        value = value->operands.items[0];
    if (ir_is_real(value->type))
        return ir_builtin(im->arena,
                          value->type->kind == IR_FLOAT ? "c2cl_float_bits($0)" : "as_ulong($0)",
                          bits, value, NULL);
    if (value->type->kind == IR_RECORD)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "an object cannot be passed to printf");
    return ir_convert(im->arena, bits, value);
}

// The arguments past the named ones become a count and an array.
static IrExprList pack_variable_arguments(Importer *im, IrExprList arguments, size_t named) {
    Arena *arena = im->arena;
    const IrType *bits = ir_scalar(IR_ULONG);
    IrExprList packed = {0};
    int64_t count = (int64_t)(arguments.count - named);
    IrExpr *list = ir_zero(arena, ir_array(arena, bits, count ? count : 1));
    FOR_EACH (IrExpr, argument, arguments)
        if (argument_index < named)
            PUSH(arena, packed, argument_bits(im, argument));
        else
            PUSH(arena, list->operands, argument_bits(im, argument));
    PUSH(arena, packed, ir_integer(arena, ir_scalar(IR_INT), count));
    PUSH(arena, packed, ir_decay(arena, list));
    return packed;
}

static IrExpr *call_rule(Importer *im, CXCursor call, CXCursor callee, const Rule *rule) {
    CXType type = canonical_type_of(callee);
    IrExprList arguments =
        rule->refusal ? (IrExprList){0} : import_arguments(im, call, callee, type, 0);
    if (strstr(rule->form, "...") && !rule->refusal)
        arguments = pack_variable_arguments(im, arguments, (size_t)clang_getNumArgTypes(type));
    return rule_expr(
        im, rule, ir_unqualified(im->arena, import_type(im, clang_getCursorType(call))), arguments);
}

// Of the rows with this name, the one whose first parameter is the first argument's type.
static const Rule *overload_for(Importer *im, const char *name, CXCursor call) {
    const Rule *first = rules_find(im->unit->rules, RULE_DEVICE, name);
    if (!first || !first->next_overload)
        return first;
    CXType argument = clang_getUnqualifiedType(
        canonical_type_of(as_expression(clang_Cursor_getArgument(call, 0))));
    const char *type = argument.kind == CXType_LongDouble
                           ? "double"
                           : take_string(im->arena, clang_getTypeSpelling(argument));
    for (const Rule *rule = first; rule; rule = rule->next_overload) {
        const char *parameters = strchr(rule->form, '(');
        if (parameters && starts_with(parameters + 1, type) &&
            strchr(",)", parameters[1 + strlen(type)]))
            return rule;
    }
    return NULL;
}

static const Rule *rule_of(Importer *im, CXCursor call, CXCursor callee, const char *name) {
    const char *index = find_annotation(im->arena, callee, RULE_ANNOTATION);
    if (index)
        return im->unit->rules->all.items[strtoul(index, NULL, 10)];
    if (!clang_Cursor_isNull(find_definition(im, callee)))
        return NULL;
    const Rule *rule = overload_for(im, qualified_name(im, callee), call);
    return !rule && starts_with(name, "__builtin_")
               ? overload_for(im, name + strlen("__builtin_"), call)
               : rule;
}

static IrExpr *first_argument(Importer *im, CXCursor call) {
    return import_expr(im, clang_Cursor_getArgument(call, 0));
}

static IrExpr *address_of_argument(Importer *im, CXCursor call) {
    return address_of(im, first_argument(im, call));
}

static IrExpr *converted_argument(Importer *im, CXCursor call) {
    return convert_value(im, first_argument(im, call),
                         clang_getCursorType(clang_Cursor_getArgument(call, 0)),
                         clang_getCursorType(call));
}

static IrExpr *no_effect(Importer *im, CXCursor call) {
    return ir_cast(im->arena, import_type(im, clang_getCursorType(call)),
                   ir_zero(im->arena, ir_scalar(IR_INT)));
}

static const struct {
    const char *name;
    IrExpr *(*import)(Importer *, CXCursor);
} language_builtins[] = {
    {"std::move", first_argument},
    {"std::forward", first_argument},
    {"std::move_if_noexcept", first_argument},
    {"std::as_const", first_argument},
    {"std::addressof", address_of_argument},
    {"std::__addressof", address_of_argument},
    {"__builtin_addressof", address_of_argument},
    {"__builtin_launder", first_argument},
    {"__builtin_expect", first_argument},
    {"__builtin_assume_aligned", converted_argument},
    {"__builtin_assume", no_effect},
    {"__builtin_unreachable", no_effect},
    {"__builtin_is_constant_evaluated", no_effect},
    {"__builtin_constant_p", no_effect},
};

IrExpr *import_builtin_call(Importer *im, CXCursor call, CXCursor callee) {
    const char *name = cursor_name(im->arena, callee);
    CXCursor scope = clang_getCursorSemanticParent(callee);
    bool is_std = scope.kind == CXCursor_Namespace &&
                  equals(cursor_name(im->arena, scope), "std") &&
                  clang_Cursor_getNumArguments(call) == 1;
    const char *full_name = is_std ? arena_printf(im->arena, "std::%s", name) : name;
    for (size_t i = 0; i < COUNT_OF(language_builtins); i++)
        if (equals(full_name, language_builtins[i].name))
            return language_builtins[i].import(im, call);
    // Device code has no exceptions.
    if (starts_with(name, "__throw_") && is_library_code(callee))
        return rule_expr(im, rules_find(im->unit->rules, RULE_DEVICE, "__trap"), ir_scalar(IR_VOID),
                         (IrExprList){0});
    if (find_annotation(im->arena, callee, "c2cl_aggregate"))
        return aggregate_of(im, clang_getCursorType(call),
                            import_arguments(im, call, callee, canonical_type_of(callee), 0));
    const Rule *rule = rule_of(im, call, callee, name);
    if (rule)
        return call_rule(im, call, callee, rule);
    if (!starts_with(name, "__builtin_") || !clang_Cursor_isNull(find_definition(im, callee)))
        return NULL;
    // What is left, such as __builtin_huge_val(), has to be a constant.
    IrExpr *value = evaluate(im, call, import_type(im, clang_getCursorType(call)));
    if (!value)
        refuse(im, DIAG_UNDEFINED_DEVICE_CODE, "'%s' has no translation", name);
    return value;
}

IrExpr *builtin_variable(Importer *im, CXCursor variable, const char *member) {
    if (variable.kind != CXCursor_VarDecl ||
        clang_getCursorSemanticParent(variable).kind != CXCursor_TranslationUnit)
        return NULL;
    const char *name = cursor_name(im->arena, variable);
    const Rule *rule = rules_find(im->unit->rules, RULE_VARIABLE,
                                  member ? arena_printf(im->arena, "%s.%s", name, member) : name);
    if (rule)
        return rule_expr(
            im, rule,
            member ? ir_scalar(IR_UINT)
                   : ir_unqualified(im->arena, import_type(im, clang_getCursorType(variable))),
            (IrExprList){0});
    const Class *class = member ? NULL : find_class(im, clang_getCursorType(variable));
    IrExprList parts = {0};
    if (class)
        FOR_EACH (Member, field, class->members) {
            IrExpr *part = builtin_variable(im, variable, field->name);
            if (!part)
                return NULL;
            PUSH(im->arena, parts, part);
        }
    return parts.count ? aggregate_of(im, class->type, parts) : NULL;
}
