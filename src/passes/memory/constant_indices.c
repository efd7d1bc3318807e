// A private array stays in registers if unrolling makes all its indices constant. Under a test such
// as `threadIdx.x == i`, NVIDIA's OpenCL compiler replaces the counter by the other side before it
// unrolls, and the array ends up in memory. So it does not get to see such a test.
#include "ir/build.h"
#include "passes/memory/memory.h"

typedef struct {
    Arena *arena;
    const IrVar *counter;
} Loop;

static bool indexes_private_array(const IrExpr *expr, void *context) {
    const Loop *loop = context;
    return expr->kind == IR_INDEX && ir_space_of(expr) == IR_SPACE_PRIVATE &&
           ir_expr_mentions(expr->operands.items[1], loop->counter);
}

static bool is_counter(const Loop *loop, const IrExpr *expr) {
    expr = expr->kind == IR_CAST ? expr->operands.items[0] : expr;
    return expr->kind == IR_VAR && expr->var == loop->counter;
}

static void hide_test(IrExpr *test, void *context) {
    const Loop *loop = context;
    if (test->kind != IR_BINARY || test->op != IR_OP_EQ)
        return;
    IrExpr *left = test->operands.items[0], *right = test->operands.items[1];
    int64_t number;
    if (ir_is_integer(left->type) && ir_size_of(left->type) == 4 &&
        is_counter(loop, left) != is_counter(loop, right) && !ir_constant_integer(left, &number) &&
        !ir_constant_integer(right, &number))
        *test = *ir_builtin(loop->arena, "c2cl_equal($0, $1)", test->type, left, right);
}

static void hide_in_branch(IrStmt *stmt, void *loop) {
    if (stmt->kind == IR_IF && ir_stmt_contains(stmt->body, indexes_private_array, loop))
        ir_walk_expr(stmt->value, &(IrVisitor){hide_test, NULL, loop});
}

static void visit_loop(IrStmt *stmt, void *arena) {
    int64_t bound;
    if (stmt->kind != IR_FOR || stmt->statements.count != 1 || !stmt->statements.items[0]->var ||
        !stmt->value)
        return;
    if (stmt->unroll == IR_UNROLL_FULLY ||
        (stmt->value->kind == IR_BINARY &&
         ir_constant_integer(stmt->value->operands.items[1], &bound)))
        ir_walk_stmt(stmt->body, &(IrVisitor){NULL, hide_in_branch,
                                              &(Loop){arena, stmt->statements.items[0]->var}});
}

void keep_indices_constant(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){NULL, visit_loop, pass->arena});
}
