// Small questions about single nodes.
#include "ir/walk.h"

bool ir_is_place(const IrExpr *expr) {
    if (expr->kind == IR_MEMBER)
        return ir_is_place(expr->operands.items[0]);
    if (expr->kind == IR_VAR)
        return expr->var->storage != IR_STORAGE_MACRO;
    return expr->kind == IR_DEREF || expr->kind == IR_INDEX || expr->kind == IR_STRING;
}

IrSpace ir_space_of(const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_DEREF || place->kind == IR_INDEX)
        return place->operands.items[0]->type->space;
    return place->kind == IR_VAR ? place->var->space : IR_SPACE_PRIVATE;
}

IrVar *ir_root_var(const IrExpr *place) {
    if (place->kind == IR_MEMBER)
        return ir_root_var(place->operands.items[0]);
    if (place->kind == IR_INDEX || place->kind == IR_DEREF) {
        const IrExpr *pointer = place->operands.items[0];
        bool is_decay =
            pointer->kind == IR_CAST && pointer->operands.items[0]->type->kind == IR_ARRAY;
        return is_decay ? ir_root_var(pointer->operands.items[0]) : NULL;
    }
    return place->kind == IR_VAR ? place->var : NULL;
}

IrExpr *ir_copied_value(const IrExpr *expr) {
    if (expr->kind != IR_STATEMENTS || !expr->var || expr->operands.count != 1 ||
        expr->operands.items[0]->kind != IR_VAR || expr->body->statements.count != 1)
        return NULL;
    const IrStmt *only = expr->body->statements.items[0];
    const IrExpr *target = only->kind == IR_EXPR && only->value->kind == IR_ASSIGN
                               ? only->value->operands.items[0]
                               : NULL;
    return target && target->kind == IR_VAR && target->var == expr->var
               ? only->value->operands.items[1]
               : NULL;
}

bool ir_is_update(const IrExpr *expr) {
    return expr->kind == IR_ASSIGN || (expr->kind == IR_UNARY && expr->op >= IR_OP_PRE_INC);
}

bool ir_is_decay(const IrExpr *expr) {
    return expr->kind == IR_CAST && expr->operands.items[0]->type->kind == IR_ARRAY;
}

bool ir_is_loop(const IrStmt *stmt) {
    return stmt->kind == IR_WHILE || stmt->kind == IR_DO || stmt->kind == IR_FOR;
}

bool ir_has_statement(const IrStmt *stmt, IrStmtKind kind) {
    if (!stmt)
        return false;
    FOR_EACH (IrStmt, child, stmt->statements)
        if (ir_has_statement(child, kind))
            return true;
    return stmt->kind == kind || ir_has_statement(stmt->body, kind) ||
           ir_has_statement(stmt->otherwise, kind);
}

static bool names_var(const IrExpr *expr, void *var) { return expr->var == var; }

bool ir_mentions(const IrStmt *stmt, const IrVar *var) {
    return ir_stmt_contains(stmt, names_var, (IrVar *)var);
}

bool ir_expr_mentions(const IrExpr *expr, const IrVar *var) {
    return ir_expr_contains(expr, names_var, (IrVar *)var);
}

bool ir_takes_address(const IrExpr *expr) { return expr->kind == IR_ADDRESS || ir_is_decay(expr); }

RuleEffect ir_effect_of(const IrExpr *expr) {
    return expr->kind == IR_BUILTIN && expr->rule ? expr->rule->effect : EFFECT_NONE;
}
