// Writes out the calls that a C programmer would not make: a constructor that only stores its
// arguments becomes a list, and a library's wrapper becomes the built-in function behind it.
#include "ir/build.h"
#include "passes/lower/lower.h"

// Members are initialised in the order of their declaration, so a list means the same only if the
// constructor stores each argument in the field of the same position.
static bool stores_its_arguments(const IrFunction *function) {
    const IrVarList *parameters = &function->parameters;
    const IrType *object = parameters->count > 1 ? parameters->items[0]->type->element : NULL;
    const IrRecord *record = object ? object->record : NULL;
    if (!record || record->is_union || function->result->kind != IR_VOID ||
        record->fields.count + 1 != parameters->count ||
        record->fields.count != function->body->statements.count)
        return false;
    FOR_EACH (IrStmt, stmt, function->body->statements) {
        if (stmt->kind != IR_EXPR || stmt->value->kind != IR_ASSIGN || stmt->value->op)
            return false;
        const IrExpr *target = stmt->value->operands.items[0],
                     *value = stmt->value->operands.items[1];
        if (target->field != record->fields.items[stmt_index] || target->kind != IR_MEMBER ||
            target->operands.items[0]->kind != IR_DEREF ||
            target->operands.items[0]->operands.items[0]->var != parameters->items[0] ||
            value->var != parameters->items[stmt_index + 1])
            return false;
    }
    return true;
}

// The list that a statement has a constructor store in `var`, or NULL.
static IrExpr *constructed_list(Arena *arena, const IrStmt *stmt, const IrVar *var) {
    const IrExpr *call = stmt->kind == IR_EXPR ? stmt->value : NULL;
    if (!call || call->kind != IR_CALL || !stores_its_arguments(call->function) ||
        call->operands.items[0]->kind != IR_ADDRESS ||
        call->operands.items[0]->operands.items[0]->kind != IR_VAR ||
        call->operands.items[0]->operands.items[0]->var != var)
        return NULL;
    IrExpr *list = ir_zero(arena, ir_unqualified(arena, var->type));
    for (size_t i = 1; i < call->operands.count; i++)
        PUSH(arena, list->operands, call->operands.items[i]);
    return list;
}

static IrStmt *only_statement(const IrStmt *block) {
    return block->statements.count == 1 ? block->statements.items[0] : NULL;
}

static void initialise_variables(IrStmt *block, void *context) {
    size_t kept = 0;
    FOR_EACH (IrStmt, stmt, block->statements) {
        IrStmt *previous = kept ? block->statements.items[kept - 1] : NULL;
        bool may_construct = previous && previous->kind == IR_DECL && !previous->value &&
                             previous->var->storage == IR_STORAGE_AUTO && stmt->kind == IR_EXPR &&
                             stmt->value->kind == IR_STATEMENTS && !stmt->value->operands.count &&
                             !stmt->value->has_parentheses && only_statement(stmt->value->body);
        IrExpr *list = may_construct ? constructed_list(context, only_statement(stmt->value->body),
                                                        previous->var)
                                     : NULL;
        if (list) {
            previous->value = list;
            previous->comments.after = stmt->comments.after;
        } else {
            block->statements.items[kept++] = stmt;
        }
    }
    block->statements.count = kept;
}

// What a function of a library returns, if it does nothing else.
static IrExpr *library_result(const IrFunction *function) {
    IrExpr *result = NULL;
    FOR_EACH (IrStmt, stmt, function->body->statements) {
        if (stmt->kind != IR_RETURN || !function->is_library)
            return NULL;
        result = result ? result : stmt->value;
    }
    return result;
}

// `b < a ? b : a` on integers is OpenCL's min. On floats, that is undefined for NaN.
static void name_comparison(Arena *arena, IrFunction *function) {
    IrExpr *choice = library_result(function);
    if (!choice || choice->kind != IR_CONDITIONAL || function->parameters.count != 2 ||
        !ir_is_integer(choice->type))
        return;
    IrVar *a = function->parameters.items[0], *b = function->parameters.items[1];
    IrExpr *const *parts = choice->operands.items;
    if (parts[0]->op != IR_OP_LT || parts[1]->var != b || parts[2]->var != a)
        return;
    const IrVar *left = parts[0]->operands.items[0]->var, *right = parts[0]->operands.items[1]->var;
    if ((left == a && right == b) || (left == b && right == a))
        *choice = *ir_builtin(arena, left == a ? "max($0, $1)" : "min($0, $1)", choice->type,
                              parts[2], parts[1]);
}

// Whether only casts and pure built-ins are applied to the parameters, each once and in order.
static bool only_wraps(const IrExpr *expr, const IrFunction *function, size_t *next) {
    if (expr->kind == IR_VAR)
        return *next < function->parameters.count &&
               expr->var == function->parameters.items[(*next)++];
    if (expr->kind != IR_CAST && expr->kind != IR_BUILTIN)
        return false;
    FOR_EACH (IrExpr, operand, expr->operands)
        if (!only_wraps(operand, function, next))
            return false;
    return !ir_effect_of(expr);
}

static IrExpr *with_arguments(Arena *arena, const IrExpr *form, const IrExpr *call, size_t *next) {
    if (form->kind == IR_VAR)
        return call->operands.items[(*next)++];
    IrExpr *expr = arena_copy(arena, form, sizeof *form);
    expr->location = call->location;
    expr->operands = (IrExprList){0};
    FOR_EACH (IrExpr, operand, form->operands) {
        IrExpr *filled = with_arguments(arena, operand, call, next);
        PUSH(arena, expr->operands, filled);
    }
    return expr;
}

static void expand(IrExpr *expr, void *context) {
    Arena *arena = context;
    IrStmt *construction =
        expr->kind == IR_STATEMENTS && expr->var ? only_statement(expr->body) : NULL;
    IrExpr *list = construction ? constructed_list(arena, construction, expr->var) : NULL;
    if (list)
        construction->value = ir_assign(arena, ir_var(arena, expr->var), list);

    const IrExpr *form = expr->kind == IR_CALL ? library_result(expr->function) : NULL;
    size_t used = 0, filled = 0;
    if (form && form->kind == IR_BUILTIN && only_wraps(form, expr->function, &used) &&
        used == expr->operands.count)
        *expr = *with_arguments(arena, form, expr, &filled);
}

void expand_trivial_calls(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        ir_walk_stmt(function->body, &(IrVisitor){expand, initialise_variables, pass->arena});
        name_comparison(pass->arena, function);
    }
}
