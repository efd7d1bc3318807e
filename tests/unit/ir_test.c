// The validator finds broken trees, and the call graph finds cycles.
#include "ir/build.h"
#include "ir/call_graph.h"
#include "ir/validate.h"
#include "support/text.h"

#include <setjmp.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// Each test starts from `kernel void k(int n, global float *v) {}`.
static Arena *arena;
static IrModule module;
static IrFunction *kernel;
static IrVar *n, *v;

static void start_again(void) {
    kernel = ir_new_function(arena, "k", ir_scalar(IR_VOID));
    kernel->is_kernel = true;
    n = ir_add_parameter(arena, kernel, "n", ir_scalar(IR_INT));
    v = ir_add_parameter(arena, kernel, "v",
                         ir_pointer(arena, ir_scalar(IR_FLOAT), IR_SPACE_GLOBAL));
    module = (IrModule){.arena = arena};
    PUSH(arena, module.kernels, kernel);
}

static IrStmt *add(IrStmt *stmt) {
    ir_append(arena, kernel->body, stmt);
    return stmt;
}

static IrStmt *statement(IrExpr *expr) { return ir_new_stmt(arena, IR_EXPR, expr); }

static IrExpr *use(IrVar *var) { return ir_var(arena, var); }

static IrExpr *one(void) { return ir_integer(arena, ir_scalar(IR_INT), 1); }

// With `guarantee`, the tree must be sound without it.
static void expect_fault(IrGuarantees guarantee, const char *words) {
    if (guarantee)
        assert_null(ir_validate(&module, 0).message);
    const char *message = ir_validate(&module, guarantee).message;
    if (!message || !strstr(message, words))
        fail_msg("wanted '%s', but got '%s'", words, message ? message : "no fault");
    start_again();
}

static void a_sound_tree_passes(void **state) {
    (void)state;
    start_again();
    add(statement(ir_assign(arena, ir_index(arena, use(v), use(n)),
                            ir_convert(arena, ir_scalar(IR_FLOAT), use(n)))));
    assert_null(ir_validate(&module, IR_NO_RECURSION | IR_NO_STATEMENTS | IR_HAS_SPACES |
                                         IR_LEGAL_KERNELS | IR_HAS_NAMES)
                    .message);
}

static void nodes_have_one_parent(void **state) {
    (void)state;
    start_again();
    IrExpr *shared = use(n);
    add(statement(ir_binary(arena, IR_OP_ADD, shared, shared)));
    expect_fault(0, "an expression has two parents");
    add(add(ir_new_stmt(arena, IR_RETURN, NULL)));
    expect_fault(0, "a statement has two parents");
    add(ir_decl(arena, n, NULL));
    expect_fault(0, "declared twice");
}

static void conversions_are_explicit(void **state) {
    (void)state;
    start_again();
    add(statement(ir_assign(arena, ir_deref(arena, use(v)), use(n))));
    expect_fault(0, "an assignment");
    add(statement(ir_binary(arena, IR_OP_MUL, ir_deref(arena, use(v)), use(n))));
    expect_fault(0, "a binary operator");
    add(statement(ir_conditional(arena, use(n), one(), use(v))));
    expect_fault(0, "a conditional");
    add(ir_decl(arena, ir_new_temporary(arena, "wide", ir_scalar(IR_LONG)), one()));
    expect_fault(0, "an initialiser");
    add(ir_new_stmt(arena, IR_RETURN, one()));
    expect_fault(0, "returns another type");
    IrFunction *callee = ir_new_function(arena, "f", ir_scalar(IR_VOID));
    ir_add_parameter(arena, callee, "x", ir_scalar(IR_FLOAT));
    add(statement(ir_call(arena, callee, one(), NULL)));
    expect_fault(0, "a call does not fit");
    add(statement(ir_call(arena, callee, NULL, NULL)));
    expect_fault(0, "number of operands");
}

static void operands_are_of_the_right_sort(void **state) {
    (void)state;
    start_again();
    add(statement(ir_assign(arena, one(), use(n))));
    expect_fault(0, "no place");
    add(statement(ir_address(arena, one())));
    expect_fault(0, "an address");
    add(statement(ir_index(arena, use(v), ir_deref(arena, use(v)))));
    expect_fault(0, "an access");
    add(statement(ir_cast(arena, ir_pointer(arena, ir_scalar(IR_FLOAT), IR_SPACE_LOCAL), use(v))));
    expect_fault(0, "no such cast");
    add(ir_new_stmt(arena, IR_IF, use(n)))->body = statement(one());
    expect_fault(0, "a body is no block");
}

static void variables_and_jumps_stay_in_scope(void **state) {
    (void)state;
    start_again();
    IrVar *inner = ir_new_temporary(arena, "inner", ir_scalar(IR_INT));
    add(ir_block(arena, ir_decl(arena, inner, NULL)));
    add(statement(use(inner)));
    expect_fault(0, "outside its scope");
    add(ir_new_stmt(arena, IR_BREAK, NULL));
    expect_fault(0, "no target");
    add(ir_new_stmt(arena, IR_GOTO, NULL))->text = "nowhere";
    expect_fault(0, "no target");
}

static void what_a_pass_removes_stays_away(void **state) {
    (void)state;
    start_again();
    add(statement(ir_new_expr(arena, IR_STATEMENTS, ir_scalar(IR_VOID), NULL, NULL)))->value->body =
        ir_block(arena, NULL);
    expect_fault(IR_NO_STATEMENTS, "statements are left");
    add(ir_new_stmt(arena, IR_CLEANUP, one()));
    expect_fault(IR_NO_CLEANUPS, "a cleanup is left");
    add(statement(ir_address(arena, use(n))));
    expect_fault(IR_HAS_SPACES, "no address space");
    add(statement(use(ir_new_var(arena, "total", ir_scalar(IR_INT), IR_STORAGE_DEVICE))));
    expect_fault(IR_IS_THREADED, "outside its scope");
    expect_fault(IR_HAS_FORMS, "first form");
    PUSH(arena, kernel->forms, kernel);
    n->type = ir_scalar(IR_BOOL);
    expect_fault(IR_LEGAL_KERNELS, "does not allow");
    n->name = "operator()";
    expect_fault(IR_HAS_NAMES, "no identifier");
}

static IrExpr *add_call(IrFunction *caller, IrFunction *callee) {
    IrExpr *call = ir_call(arena, callee, NULL, NULL);
    ir_append(arena, caller->body, statement(call));
    return call;
}

static void only_calls_within_a_cycle_recurse(void **state) {
    (void)state;
    start_again();
    IrFunction *f[4];
    for (size_t i = 0; i < COUNT_OF(f); i++)
        f[i] = ir_new_function(arena, arena_printf(arena, "f%zu", i), ir_scalar(IR_VOID));
    // f2 joins the cycle of f0 and f1 only through f1, which the search has left by then.
    IrExpr *enters = add_call(kernel, f[0]), *opens = add_call(f[0], f[1]);
    IrExpr *closes = add_call(f[1], f[0]), *leaves = add_call(f[1], f[3]);
    add_call(f[0], f[2]);
    IrExpr *crosses = add_call(f[2], f[1]), *repeats = add_call(f[3], f[3]);
    IrCallGraph graph = ir_call_graph(arena, module.kernels);
    assert_false(ir_call_recurses(&graph, kernel, enters));
    assert_true(ir_call_recurses(&graph, f[0], opens));
    assert_true(ir_call_recurses(&graph, f[1], closes));
    assert_true(ir_call_recurses(&graph, f[2], crosses));
    assert_false(ir_call_recurses(&graph, f[1], leaves));
    assert_true(ir_call_recurses(&graph, f[3], repeats));
    assert_int_equal(ir_call_node(&graph, f[1])->callers.count, 2);
    assert_ptr_equal(graph.order.items[0], f[3]);
    assert_ptr_equal(graph.order.items[4], kernel);
    expect_fault(IR_NO_RECURSION, "recursive");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sound_tree_passes),
                                       cmocka_unit_test(nodes_have_one_parent),
                                       cmocka_unit_test(conversions_are_explicit),
                                       cmocka_unit_test(operands_are_of_the_right_sort),
                                       cmocka_unit_test(variables_and_jumps_stay_in_scope),
                                       cmocka_unit_test(what_a_pass_removes_stays_away),
                                       cmocka_unit_test(only_calls_within_a_cycle_recurse)};
    arena = arena_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
