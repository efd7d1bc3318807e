// Small questions about the tree, and constructors, for the steps of add_portable_variants.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Routine *routine_of(const Portability *portability, const IrFunction *original) {
    return map_get_address(&portability->by_original, original);
}

const char *builtin_attribute(const IrExpr *expr, const char *key) {
    return expr->kind == IR_BUILTIN && expr->rule ? rule_attribute(expr->rule, key) : NULL;
}

bool has_effect(const IrExpr *expr, const char *effect) {
    const char *actual = builtin_attribute(expr, "effect");
    return actual && equals(actual, effect);
}

bool is_collective(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->is_collective;
    return has_effect(expr, "barrier") || has_effect(expr, "warp");
}

bool has_collective(Portability *portability, const IrStmt *stmt) {
    return ir_stmt_contains(stmt, is_collective, portability);
}

bool is_update(const IrExpr *expr) {
    return expr->kind == IR_ASSIGN || (expr->kind == IR_UNARY && expr->op >= IR_OP_PRE_INC);
}

bool is_decay(const IrExpr *expr) {
    return expr->kind == IR_CAST && expr->operands.items[0]->type->kind == IR_ARRAY;
}

bool is_loop(const IrStmt *stmt) {
    return stmt->kind == IR_WHILE || stmt->kind == IR_DO || stmt->kind == IR_FOR;
}

bool has_statement(const IrStmt *stmt, IrStmtKind kind) {
    if (!stmt)
        return false;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (has_statement(child, kind))
            return true;
    return stmt->kind == kind || has_statement(stmt->body, kind) ||
           has_statement(stmt->otherwise, kind);
}

static bool names_var(const IrExpr *expr, void *var) { return expr->var == var; }

bool mentions(const IrStmt *stmt, const IrVar *var) {
    return ir_stmt_contains(stmt, names_var, (IrVar *)var);
}

static bool has_harmless_operands(const IrExpr *expr) {
    FOR_EACH (IrExpr, operand, expr->operands)
        if (!is_harmless(operand))
            return false;
    return true;
}

static bool has_harmless_address(const IrExpr *place) {
    if (place->kind == IR_MEMBER)
        return has_harmless_address(place->operands.items[0]);
    return ir_is_place(place) && has_harmless_operands(place);
}

static bool is_safe_divisor(const IrExpr *divisor) {
    int64_t value = 0;
    if (ir_is_real(divisor->type) || ir_constant_integer(divisor, &value))
        return ir_is_real(divisor->type) || value > 0;
    if (divisor->kind == IR_CAST && ir_size_of(divisor->type) >= 4)
        return ir_is_integer(divisor->operands.items[0]->type) &&
               is_safe_divisor(divisor->operands.items[0]);
    // warpSize, whose rule is a number.
    return divisor->kind == IR_BUILTIN && !divisor->operands.count &&
           isdigit((unsigned char)divisor->text[0]) && divisor->text[0] != '0';
}

static bool is_harmless_function(const IrFunction *function) {
    IrStmtList body = function->body->statements;
    return body.count == 1 && body.items[0]->kind == IR_RETURN && body.items[0]->value &&
           is_harmless(body.items[0]->value);
}

bool is_harmless(const IrExpr *expr) {
    if (expr->kind == IR_ADDRESS || is_decay(expr))
        return has_harmless_address(expr->operands.items[0]);
    switch (expr->kind) {
    case IR_VAR:
        return expr->var->storage == IR_STORAGE_AUTO || expr->var->storage == IR_STORAGE_MACRO;
    case IR_DEREF:
    case IR_INDEX:
        return false;
    case IR_CALL:
        return is_harmless_function(expr->function) && has_harmless_operands(expr);
    case IR_BUILTIN:
        return !builtin_attribute(expr, "effect") && has_harmless_operands(expr);
    default:
        if ((expr->op == IR_OP_DIV || expr->op == IR_OP_REM) &&
            !is_safe_divisor(expr->operands.items[1]))
            return false;
        return !is_update(expr) && has_harmless_operands(expr);
    }
}

static void add_expr_shape(IrExpr *expr, void *text) {
    text_printf(text, "%d,%d,%zu,%" PRId64 ",%s,%s,%p,%p ", expr->kind, expr->op,
                expr->operands.count, expr->integer, expr->var ? expr->var->name : "",
                expr->text ? expr->text : "", (void *)expr->function, (void *)expr->field);
}

static void add_stmt_shape(IrStmt *stmt, void *text) {
    text_printf(text, "%d,%zu;", stmt->kind, stmt->statements.count);
}

const char *shape_of_expr(Arena *arena, const IrExpr *expr) {
    Text text = {.arena = arena};
    ir_walk_expr((IrExpr *)expr, &(IrVisitor){add_expr_shape, NULL, &text});
    return text_string(&text);
}

const char *shape_of_stmt(Arena *arena, const IrStmt *stmt) {
    Text text = {.arena = arena};
    ir_walk_stmt((IrStmt *)stmt, &(IrVisitor){add_expr_shape, add_stmt_shape, &text});
    return text_string(&text);
}

IrExpr *new_primitive(Portability *portability, const char *name, const IrType *type) {
    const Rule *rule = rules_find(portability->pass->rules, RULE_DEVICE, name);
    IrExpr *expr = ir_builtin(portability->arena, rule->replacement, type, NULL, NULL);
    expr->rule = rule;
    return expr;
}

static void bind_placeholder(Arena *arena, IrExpr *call, const char *name, IrExpr *operand) {
    const char *at = strstr(call->text, name);
    if (!at)
        return;
    call->text = arena_printf(arena, "%.*s$%zu%s", (int)(at - call->text), call->text,
                              call->operands.count, at + strlen(name));
    PUSH(arena, call->operands, operand);
}

IrExpr *new_group_call(Portability *portability, const char *text, const IrType *type,
                       IrExprList operands, IrExpr *active) {
    Arena *arena = portability->arena;
    // Later passes learn from the row that the call is a barrier, and how to pass the scratch.
    IrExpr *call = new_primitive(portability, "__syncthreads", type);
    call->text = text;
    FOR_EACH (IrExpr, operand, operands)
        PUSH(arena, call->operands, operand);
    bind_placeholder(arena, call, "$active", active);
    bind_placeholder(arena, call, "$scratch", ir_decay(arena, ir_var(arena, portability->scratch)));
    bind_placeholder(arena, call, "$tally", ir_decay(arena, ir_var(arena, portability->tally)));
    return call;
}

const char *portable_text(Arena *arena, const IrExpr *builtin, const char *offer) {
    const char *text = builtin_attribute(builtin, "portable");
    return replaced(arena, text ? text : builtin->text, "$offer", offer);
}

size_t operand_named_by(const IrExpr *builtin, const char *key) {
    const char *digits = builtin_attribute(builtin, key);
    size_t position = digits ? strtoul(digits, NULL, 10) : SIZE_MAX;
    return position < builtin->operands.count ? position : SIZE_MAX;
}

IrExpr *bits_of(Arena *arena, IrExpr *value) {
    const IrType *bits = ir_scalar(ir_size_of(value->type) == 8 ? IR_ULONG : IR_UINT);
    if (!ir_is_real(value->type))
        return ir_convert(arena, bits, value);
    const char *text = arena_printf(arena, "as_%s($0)", ir_scalar_name(bits->kind));
    return ir_builtin(arena, text, bits, value, NULL);
}

IrStmt *new_assignment(Arena *arena, IrVar *var, IrExpr *value) {
    return ir_new_stmt(arena, IR_EXPR, ir_assign(arena, ir_var(arena, var), value));
}

IrStmt *new_jump(Arena *arena, IrStmtKind goto_or_label, const char *label) {
    IrStmt *stmt = ir_new_stmt(arena, goto_or_label, NULL);
    stmt->text = label;
    return stmt;
}
