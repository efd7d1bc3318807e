// Walks the functions that the kernels reach, and notes each record, alias and variable the first
// time that a type or an expression leads to it.
#include "ir/inventory.h"

#include "ir/build.h"
#include "ir/walk.h"

IrAlias *ir_usable_alias(const IrType *type) {
    IrAlias *alias = type->alias;
    if (!alias || !ir_same_type(alias->type, type) || alias->type->is_const ||
        alias->type->is_volatile)
        return NULL;
    return alias->may_alias || !type->element ? alias : NULL;
}

IrExpr *ir_usable_length(const IrType *array) {
    int64_t length;
    IrExpr *spelling = array->length_spelling;
    return spelling && ir_constant_integer(spelling, &length) && length == array->length ? spelling
                                                                                         : NULL;
}

bool ir_can_spell_sizeof(const IrExpr *expr) {
    const IrType *type = expr->operand_type;
    return type && type->kind != IR_VOID && !ir_holds_pointer(type) &&
           ir_size_of(type) == expr->integer;
}

size_t ir_string_length(const IrExpr *string) {
    return string->type->length ? (size_t)string->type->length - 1 : 0;
}

typedef struct {
    Arena *arena;
    Map seen;
    IrInventory found;
} Survey;

static void survey_expr(IrExpr *expr, void *context);

static bool is_new(Survey *survey, const void *item) {
    if (!item || map_get_address(&survey->seen, item))
        return false;
    map_put_address(survey->arena, &survey->seen, item, item);
    return true;
}

static void survey_type(Survey *survey, const IrType *type) {
    if (!is_new(survey, type))
        return;
    survey_type(survey, type->element);
    if (type->kind == IR_ARRAY)
        ir_walk_expr(ir_usable_length(type), &(IrVisitor){survey_expr, NULL, survey});
    if (is_new(survey, type->record)) {
        PUSH(survey->arena, survey->found.records, type->record);
        FOR_EACH (IrField, field, type->record->fields)
            survey_type(survey, field->type);
    }
    if (is_new(survey, ir_usable_alias(type))) {
        PUSH(survey->arena, survey->found.aliases, type->alias);
        survey_type(survey, type->alias->type);
    }
}

static void survey_var(Survey *survey, IrVar *var) {
    if (!is_new(survey, var))
        return;
    survey_type(survey, var->type);
    if (var->storage == IR_STORAGE_AUTO)
        return;
    ir_walk_expr(var->init, &(IrVisitor){survey_expr, NULL, survey});
    PUSH(survey->arena, survey->found.variables, var);
}

static void survey_expr(IrExpr *expr, void *context) {
    survey_type(context, expr->type);
    survey_var(context, expr->var);
    if (expr->kind == IR_SIZEOF && ir_can_spell_sizeof(expr))
        survey_type(context, expr->operand_type);
}

static void survey_stmt(IrStmt *stmt, void *context) {
    if (stmt->var && (stmt->var->storage == IR_STORAGE_AUTO || stmt->var->space == IR_SPACE_LOCAL))
        survey_var(context, stmt->var);
}

IrInventory ir_inventory(const IrModule *module) {
    Survey survey = {.arena = module->arena, .found.functions = ir_reachable_functions(module)};
    FOR_EACH (IrFunction, function, survey.found.functions) {
        survey_type(&survey, function->result);
        FOR_EACH (IrVar, parameter, function->parameters)
            survey_var(&survey, parameter);
        ir_walk_stmt(function->body, &(IrVisitor){survey_expr, survey_stmt, &survey});
    }
    FOR_EACH (IrVar, var, module->variables)
        survey_var(&survey, var);
    return survey.found;
}

// The literal behind signs and names, or NULL.
static const IrExpr *literal_of(const IrExpr *expr) {
    if (expr->kind == IR_UNARY && expr->op == IR_OP_NEGATE)
        return literal_of(expr->operands.items[0]);
    if (expr->kind == IR_VAR && expr->var->storage == IR_STORAGE_MACRO)
        return literal_of(expr->var->init);
    return expr->kind == IR_REAL ? expr : NULL;
}

static bool holds_double(const IrType *type) {
    if (type->kind == IR_RECORD)
        FOR_EACH (IrField, field, type->record->fields)
            if (holds_double(field->type))
                return true;
    return type->kind == IR_DOUBLE || (type->kind == IR_ARRAY && holds_double(type->element));
}

// A device without doubles reads each literal as a float.
static bool computes_double(const IrExpr *expr, void *context) {
    if (expr->kind == IR_VAR &&
        (expr->var->storage == IR_STORAGE_MACRO || expr->var->storage == IR_STORAGE_TABLE) &&
        expr->var->init && ir_expr_contains(expr->var->init, computes_double, context))
        return true;
    if (expr->kind == IR_CAST && ir_is_integer(expr->type) &&
        expr->operands.items[0]->type->kind == IR_DOUBLE) {
        const IrExpr *literal = literal_of(expr->operands.items[0]);
        return !literal || (float)literal->real != literal->real;
    }
    if (expr->kind == IR_LIST && holds_double(expr->type))
        return true;
    if (expr->kind == IR_BUILTIN)
        FOR_EACH (IrExpr, operand, expr->operands)
            if (operand->type->kind == IR_DOUBLE)
                return true;
    return expr->type->kind == IR_DOUBLE && !literal_of(expr);
}

bool ir_uses_doubles(Arena *arena, IrFunction *kernel) {
    IrFunctionList functions = ir_functions_reached_from(arena, kernel);
    FOR_EACH (IrFunction, function, functions)
        if (ir_stmt_contains(function->body, computes_double, NULL))
            return true;
    return false;
}
