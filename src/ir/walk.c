#include "ir/walk.h"

void ir_walk_expr(IrExpr *expr, const IrVisitor *visitor) {
    if (!expr)
        return;
    ir_walk_stmt(expr->body, visitor);
    FOR_EACH (IrExpr, operand, expr->operands)
        ir_walk_expr(operand, visitor);
    if (visitor->expr)
        visitor->expr(expr, visitor->context);
}

void ir_walk_stmt(IrStmt *stmt, const IrVisitor *visitor) {
    if (!stmt)
        return;
    FOR_EACH (IrStmt, child, stmt->statements)
        ir_walk_stmt(child, visitor);
    ir_walk_expr(stmt->value, visitor);
    ir_walk_stmt(stmt->body, visitor);
    ir_walk_stmt(stmt->otherwise, visitor);
    ir_walk_expr(stmt->step, visitor);
    if (stmt->assembly)
        FOR_EACH (IrExpr, operand, stmt->assembly->operands)
            ir_walk_expr(operand, visitor);
    if (visitor->stmt)
        visitor->stmt(stmt, visitor->context);
}

typedef struct {
    IrExprTest *test;
    void *context;
    bool found;
} Search;

static void search_expr(IrExpr *expr, void *context) {
    Search *search = context;
    search->found = search->found || search->test(expr, search->context);
}

bool ir_expr_contains(const IrExpr *expr, IrExprTest *test, void *context) {
    Search search = {test, context, false};
    ir_walk_expr((IrExpr *)expr, &(IrVisitor){search_expr, NULL, &search});
    return search.found;
}

bool ir_stmt_contains(const IrStmt *stmt, IrExprTest *test, void *context) {
    Search search = {test, context, false};
    ir_walk_stmt((IrStmt *)stmt, &(IrVisitor){search_expr, NULL, &search});
    return search.found;
}
