#include "ir/walk.h"

#include "ir/build.h"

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

typedef struct {
    Arena *arena;
    Map seen;
    IrFunctionList order;
} Reach;

static void reach_function(Reach *reach, IrFunction *function);

static void reach_callee(IrExpr *expr, void *context) {
    if (expr->kind == IR_CALL)
        reach_function(context, expr->function);
}

static void reach_function(Reach *reach, IrFunction *function) {
    if (!function || map_get_address(&reach->seen, function))
        return;
    map_put_address(reach->arena, &reach->seen, function, function);
    ir_walk_stmt(function->body, &(IrVisitor){reach_callee, NULL, reach});
    PUSH(reach->arena, reach->order, function);
}

IrFunctionList ir_reachable_functions(const IrModule *module) {
    Reach reach = {.arena = module->arena};
    FOR_EACH (IrFunction, kernel, module->kernels) {
        reach_function(&reach, kernel);
        reach_function(&reach, kernel->portable);
    }
    return reach.order;
}

IrFunctionList ir_functions_reached_from(Arena *arena, IrFunction *root) {
    Reach reach = {.arena = arena};
    reach_function(&reach, root);
    return reach.order;
}

static IrExprList copy_exprs(Arena *arena, IrExprList exprs, Map *renamed) {
    IrExprList copies = {0};
    FOR_EACH (IrExpr, expr, exprs)
        PUSH(arena, copies, ir_copy_expr(arena, expr, renamed));
    return copies;
}

IrExpr *ir_copy_expr(Arena *arena, const IrExpr *expr, Map *renamed) {
    if (!expr)
        return NULL;
    Map own = {0};
    renamed = renamed ? renamed : &own;
    IrExpr *copy = arena_copy(arena, expr, sizeof *expr);
    copy->body = ir_copy_stmt(arena, expr->body, renamed);
    copy->operands = copy_exprs(arena, expr->operands, renamed);
    IrVar *var = expr->var ? map_get_address(renamed, expr->var) : NULL;
    if (var)
        copy->var = var;
    return copy;
}

static IrVar *copy_var(Arena *arena, const IrVar *var, Map *renamed) {
    IrVar *copy = arena_copy(arena, var, sizeof *var);
    map_put_address(arena, renamed, var, copy);
    return copy;
}

IrStmt *ir_copy_stmt(Arena *arena, const IrStmt *stmt, Map *renamed) {
    if (!stmt)
        return NULL;
    Map own = {0};
    renamed = renamed ? renamed : &own;
    IrStmt *copy = arena_copy(arena, stmt, sizeof *stmt);
    if (stmt->var && stmt->var->storage == IR_STORAGE_AUTO)
        copy->var = copy_var(arena, stmt->var, renamed);
    copy->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, child, stmt->statements)
        ir_append(arena, copy, ir_copy_stmt(arena, child, renamed));
    copy->value = ir_copy_expr(arena, stmt->value, renamed);
    copy->body = ir_copy_stmt(arena, stmt->body, renamed);
    copy->otherwise = ir_copy_stmt(arena, stmt->otherwise, renamed);
    copy->step = ir_copy_expr(arena, stmt->step, renamed);
    if (stmt->assembly) {
        copy->assembly = arena_copy(arena, stmt->assembly, sizeof(IrAssembly));
        copy->assembly->operands = copy_exprs(arena, stmt->assembly->operands, renamed);
    }
    return copy;
}

IrFunction *ir_copy_function(Arena *arena, const IrFunction *function) {
    IrFunction *copy = arena_copy(arena, function, sizeof *function);
    Map renamed = {0};
    copy->parameters = (IrVarList){0};
    FOR_EACH (IrVar, parameter, function->parameters)
        PUSH(arena, copy->parameters, copy_var(arena, parameter, &renamed));
    copy->body = ir_copy_stmt(arena, function->body, &renamed);
    return copy;
}

bool ir_is_place(const IrExpr *expr) {
    if (expr->kind == IR_MEMBER)
        return ir_is_place(expr->operands.items[0]);
    if (expr->kind == IR_VAR)
        return expr->var->storage != IR_STORAGE_MACRO;
    return expr->kind == IR_DEREF || expr->kind == IR_INDEX || expr->kind == IR_STRING;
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

static int64_t wrapped(const IrType *type, uint64_t bits) {
    if (type->kind == IR_BOOL)
        return bits != 0;
    int unused = 64 - 8 * (int)ir_size_of(type);
    bits <<= unused;
    return ir_is_signed(type) ? (int64_t)bits >> unused : (int64_t)(bits >> unused);
}

static bool fold(IrOp op, bool is_signed, uint64_t a, uint64_t b, uint64_t *result) {
    int64_t x = (int64_t)a, y = (int64_t)b;
    bool less = is_signed ? x < y : a < b;
    if ((op == IR_OP_DIV || op == IR_OP_REM) && (!b || (is_signed && x == INT64_MIN && y == -1)))
        return false;
    if ((op == IR_OP_SHL || op == IR_OP_SHR) && b > 63)
        return false;
    switch (op) {
    case IR_OP_NONE:
    case IR_OP_PLUS:
        *result = a;
        return true;
    case IR_OP_NEGATE:
        *result = -a;
        return true;
    case IR_OP_NOT:
        *result = !a;
        return true;
    case IR_OP_COMPLEMENT:
        *result = ~a;
        return true;
    case IR_OP_ADD:
        *result = a + b;
        return true;
    case IR_OP_SUB:
        *result = a - b;
        return true;
    case IR_OP_MUL:
        *result = a * b;
        return true;
    case IR_OP_DIV:
        *result = is_signed ? (uint64_t)(x / y) : a / b;
        return true;
    case IR_OP_REM:
        *result = is_signed ? (uint64_t)(x % y) : a % b;
        return true;
    case IR_OP_SHL:
        *result = a << b;
        return true;
    case IR_OP_SHR:
        *result = is_signed ? (uint64_t)(x >> b) : a >> b;
        return true;
    case IR_OP_AND:
        *result = a & b;
        return true;
    case IR_OP_OR:
        *result = a | b;
        return true;
    case IR_OP_XOR:
        *result = a ^ b;
        return true;
    case IR_OP_LT:
        *result = less;
        return true;
    case IR_OP_GT:
        *result = !less && a != b;
        return true;
    case IR_OP_LE:
        *result = less || a == b;
        return true;
    case IR_OP_GE:
        *result = !less;
        return true;
    case IR_OP_EQ:
        *result = a == b;
        return true;
    case IR_OP_NE:
        *result = a != b;
        return true;
    case IR_OP_LOGICAL_AND:
        *result = a && b;
        return true;
    case IR_OP_LOGICAL_OR:
        *result = a || b;
        return true;
    default:
        return false;
    }
}

bool ir_constant_integer(const IrExpr *expr, int64_t *value) {
    if (!ir_is_integer(expr->type))
        return false;
    IrExpr *const *operands = expr->operands.items;
    int64_t a = 0, b = 0;
    uint64_t result = 0;
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_SIZEOF:
        *value = expr->integer;
        return true;
    case IR_VAR:
        return expr->var->storage == IR_STORAGE_MACRO &&
               ir_constant_integer(expr->var->init, value);
    case IR_CONDITIONAL:
        return ir_constant_integer(operands[0], &a) &&
               ir_constant_integer(operands[a ? 1 : 2], value);
    case IR_CAST:
    case IR_UNARY:
    case IR_BINARY:
        if (!ir_constant_integer(operands[0], &a) ||
            (expr->kind == IR_BINARY && !ir_constant_integer(operands[1], &b)) ||
            !fold(expr->op, ir_is_signed(operands[0]->type), (uint64_t)a, (uint64_t)b, &result))
            return false;
        *value = wrapped(expr->type, result);
        return true;
    default:
        return false;
    }
}
