// Functions and variables that have no definition: those that the rule table translates, those that
// Clang builds in, and the string functions of the C library.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/classes.h"
#include "frontend/import/cxx/lists.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

#include <stdlib.h>
#include <string.h>

#define BUILTIN_PREFIX "__builtin_"

static void refuse_if_told(Importer *im, const Rule *rule) {
    if (!rule->refusal)
        return;
    rule_refuse(rule, im->unit->diagnostics, locate(im, im->now.at), rule->name);
    abandon(im);
}

static IrExpr *rule_expr(Importer *im, const Rule *rule, const IrType *type, IrExprList operands) {
    refuse_if_told(im, rule);
    const char *text = im->unit->request.fast_math && rule->fast ? rule->fast : rule->replacement;
    IrExpr *expr = ir_builtin(im->arena, text, type, NULL, NULL);
    expr->rule = rule;
    expr->location = locate(im, im->now.at);
    FOR_EACH (IrExpr, operand, operands)
        PUSH(im->arena, expr->operands,
             operand->type->kind == IR_POINTER && rule->is_tagged
                 ? ir_convert(im->arena, ir_scalar(IR_ULONG), operand)
                 : operand);
    if (rule->state != STATE_NONE)
        PUSH(im->arena, expr->operands,
             ir_decay(im->arena, ir_var(im->arena, ir_state(im->module, rule->state))));
    return expr;
}

IrExpr *call_rule(Importer *im, const char *name, const IrType *result, IrExpr *argument) {
    IrExprList operands = {0};
    if (argument)
        PUSH(im->arena, operands, argument);
    return rule_expr(im, rules_find(im->unit->rules, RULE_DEVICE, name), result, operands);
}

// A variable argument as 64 bits. A float gets a double's bits without fp64, for printf's sake.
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

static IrExpr *argument_array(Importer *im, IrExprList arguments, size_t named) {
    int64_t count = (int64_t)(arguments.count - named);
    IrExpr *list = ir_zero(im->arena, ir_array(im->arena, ir_scalar(IR_ULONG), count ? count : 1));
    for (size_t i = named; i < arguments.count; i++)
        PUSH(im->arena, list->operands, argument_bits(im, arguments.items[i]));
    return ir_decay(im->arena, list);
}

// Unlike printf, a function of the program turns the bits of a pointer back into one, so the cast
// is one that the passes must follow.
IrExpr *packed_arguments(Importer *im, IrExprList arguments, size_t named) {
    for (size_t i = named; i < arguments.count; i++) {
        IrExpr **argument = &arguments.items[i];
        if ((*argument)->type->kind == IR_POINTER)
            *argument = ir_cast(im->arena, ir_scalar(IR_ULONG), *argument);
        else if ((*argument)->type->kind == IR_RECORD) // which va_arg refuses to read
            *argument =
                preceded_by(im, ir_cast(im->arena, ir_scalar(IR_VOID), *argument), ulong_of(im, 0));
    }
    return argument_array(im, arguments, named);
}

// A va_list points to the next of the packed arguments.
IrExpr *import_next_argument(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    const IrType *type = value_type(im, node->type), *bits = ir_scalar(IR_ULONG);
    if (type->kind == IR_RECORD)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "va_arg can give only numbers and pointers; pass the object's address");
    IrStmt *body = ir_block(arena, NULL);
    IrExpr *list = pinned_place(im, body, import_expr(im, node->operand));
    IrExpr *value = append_temporary(
        im, body, "argument", ir_deref(arena, offset_pointer(im, copy_expr(im, list), 0, bits)));
    append_expr(im, body,
                ir_assign(arena, copy_expr(im, list),
                          offset_pointer(im, list, ir_size_of(bits), list->type->element)));
    return new_sequence(im, body,
                        ir_is_real(type) ? ir_builtin(arena, "as_double($0)", type, value, NULL)
                                         : ir_cast(arena, type, value));
}

static IrExpr *apply_rule(Importer *im, const Rule *rule, CXCursor callee, const IrType *result,
                          IrExprList arguments) {
    const FunctionFacts *facts = query_function(im->arena, callee);
    if (!facts->is_variadic || rule->is_builtin)
        return rule_expr(im, rule, result, arguments);
    IrExprList packed = {0};
    size_t named = facts->parameters.count;
    for (size_t i = 0; i < named; i++)
        PUSH(im->arena, packed, argument_bits(im, arguments.items[i]));
    PUSH(im->arena, packed,
         ir_integer(im->arena, ir_scalar(IR_INT), (int64_t)(arguments.count - named)));
    PUSH(im->arena, packed, argument_array(im, arguments, named));
    return rule_expr(im, rule, result, packed);
}

static const char *spelling_of(Importer *im, CXCursor argument) {
    CXType type = clang_getUnqualifiedType(clang_getCanonicalType(query_type(argument)));
    return type.kind == CXType_LongDouble ? "double" : type_name(im, type);
}

static bool is_parameter(const char *text, const char *spelling) {
    text += strspn(text, " ");
    return starts_with(text, spelling) && strchr(",)", text[strlen(spelling)]);
}

// A row that Clang does not declare has only its text. Of those with this name, this is the one
// whose first parameter has the type of the first argument. Among several, the last one decides.
static const Rule *row_for(Importer *im, const char *name, CursorList arguments) {
    const Rule *first = rules_find(im->unit->rules, RULE_DEVICE, name), *found = NULL;
    if (!first || !first->next_overload || !arguments.count)
        return first;
    for (const Rule *rule = first; rule; rule = rule->next_overload) {
        const char *opening = strchr(rule->form, '('), *comma = strrchr(rule->form, ',');
        if (!opening || !is_parameter(opening + 1, spelling_of(im, arguments.items[0])))
            continue;
        if (comma && is_parameter(comma + 1, spelling_of(im, arguments.items[arguments.count - 1])))
            return rule;
        found = found ? found : rule;
    }
    return found;
}

static const char *plain_name(Importer *im, CXCursor callee) {
    const char *name = qualified_name(im, callee);
    return starts_with(name, BUILTIN_PREFIX) ? name + strlen(BUILTIN_PREFIX) : name;
}

static const Rule *rule_of(Importer *im, CXCursor callee, CursorList arguments) {
    const char *index = find_annotation(im->arena, callee, RULE_ANNOTATION);
    if (index)
        return im->unit->rules->all.items[strtoul(index, NULL, 10)];
    if (exists(find_definition(im, callee)))
        return NULL;
    const Rule *rule = row_for(im, qualified_name(im, callee), arguments);
    return rule ? rule : row_for(im, plain_name(im, callee), arguments);
}

static Function *libc_function(Importer *im, CXCursor callee) {
    CursorList found = query_function(im->arena, callee)->builtin || is_library_code(callee)
                           ? query_lookup(im->arena, callee, LIBC_NAMESPACE, plain_name(im, callee))
                           : (CursorList){0};
    return found.count ? import_function(im, found.items[0]) : NULL;
}

IrExpr *call_stand_in(Importer *im, CXCursor callee, IrExprList arguments) {
    const FunctionFacts *facts = query_function(im->arena, callee);
    const Rule *rule = rule_of(im, callee, facts->parameters);
    if (rule)
        return apply_rule(im, rule, callee, value_type(im, facts->result), arguments);
    Function *function = libc_function(im, callee);
    return function ? ir_cast(im->arena, value_type(im, facts->result),
                              call_function(im, function, NULL, arguments))
                    : NULL;
}

static IrExpr *first_argument(Importer *im, const Node *call) {
    return import_expr(im, call->operands.items[0]);
}

static IrExpr *address_of_argument(Importer *im, const Node *call) {
    IrExpr *argument = first_argument(im, call);
    return is_function_type(query_inner_type(call->type)) ? argument : address_of(im, argument);
}

static IrExpr *converted_argument(Importer *im, const Node *call) {
    return ir_cast(im->arena, value_type(im, call->type), first_argument(im, call));
}

static IrExpr *no_effect(Importer *im, const Node *call) {
    return call->type.kind == CXType_Void ? no_value(im) : zero_of(im, call->type);
}

static IrExpr *start_arguments(Importer *im, const Node *call) {
    IrExpr *list = place_of(im, first_argument(im, call));
    return ir_assign(
        im->arena, list,
        ir_cast(im->arena, list->type, ir_var(im->arena, im->now.function->more_arguments)));
}

static IrExpr *copy_arguments(Importer *im, const Node *call) {
    IrExpr *list = place_of(im, first_argument(im, call));
    return ir_assign(im->arena, list, import_expr(im, call->operands.items[1]));
}

// By the names under which Clang knows them. The first few are those of namespace std.
static const struct {
    const char *name;
    IrExpr *(*import)(Importer *, const Node *);
} language_builtins[] = {
    {"move", first_argument},
    {"forward", first_argument},
    {"move_if_noexcept", first_argument},
    {"as_const", first_argument},
    {"addressof", address_of_argument},
    {"__addressof", address_of_argument},
    {"__builtin_addressof", address_of_argument},
    {"__builtin_launder", first_argument},
    {"__builtin_expect", first_argument},
    {"__builtin_expect_with_probability", first_argument},
    {"__builtin_assume_aligned", converted_argument},
    {"__builtin_assume", no_effect},
    {"__builtin_unreachable", no_effect},
    {"__builtin_is_constant_evaluated", no_effect},
    {"__builtin_constant_p", no_effect},
    {"__builtin_va_start", start_arguments},
    {"__builtin_va_copy", copy_arguments},
    {"__builtin_va_end", no_effect},
};

IrExpr *import_builtin_call(Importer *im, const Node *call) {
    CXCursor callee = call->declaration;
    const char *builtin = query_function(im->arena, callee)->builtin;
    for (size_t i = 0; builtin && i < COUNT_OF(language_builtins); i++)
        if (equals(builtin, language_builtins[i].name))
            return language_builtins[i].import(im, call);
    if (is_library_code(callee) && starts_with(cursor_name(im->arena, callee), "__throw_"))
        return call_rule(im, "__trap", ir_scalar(IR_VOID), NULL);
    if (find_annotation(im->arena, callee, "c2cl_aggregate"))
        return aggregate_of(im, call->type, import_arguments(im, call->operands));
    // NAN has other bits than the function nanf gives.
    IrExpr *nan = builtin && starts_with(builtin, BUILTIN_PREFIX "nan")
                      ? folded_number(im, call->cursor)
                      : NULL;
    if (nan)
        return nan;
    const Rule *rule = rule_of(im, callee, call->operands);
    if (rule) {
        refuse_if_told(im, rule);
        return apply_rule(im, rule, callee, value_type(im, call->type),
                          import_arguments(im, call->operands));
    }
    if (exists(find_definition(im, callee)))
        return NULL;
    IrExpr *folded = builtin ? folded_number(im, call->cursor) : NULL;
    if (folded || libc_function(im, callee))
        return folded ? folded : call_stand_in(im, callee, import_arguments(im, call->operands));
    if (builtin && starts_with(builtin, BUILTIN_PREFIX))
        refuse(im, DIAG_UNDEFINED_DEVICE_CODE, "'%s' has no translation", builtin);
    return NULL;
}

IrExpr *builtin_variable(Importer *im, CXCursor variable, const char *member) {
    if (variable.kind != CXCursor_VarDecl ||
        clang_getCursorSemanticParent(variable).kind != CXCursor_TranslationUnit)
        return NULL;
    const char *name = cursor_name(im->arena, variable);
    const Rule *rule = rules_find(im->unit->rules, RULE_VARIABLE,
                                  member ? arena_printf(im->arena, "%s.%s", name, member) : name);
    if (rule)
        return rule_expr(im, rule,
                         member ? ir_scalar(IR_UINT) : value_type(im, query_type(variable)),
                         (IrExprList){0});
    const Class *class = member ? NULL : find_class(im, query_type(variable));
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
