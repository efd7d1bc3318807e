// Walking, copying and questioning the tree.
#ifndef CUDA2CL_IR_WALK_H
#define CUDA2CL_IR_WALK_H

#include "ir/ir.h"

// Either callback may be NULL. Each runs after the node's children, and may overwrite the node.
typedef struct {
    void (*expr)(IrExpr *expr, void *context);
    void (*stmt)(IrStmt *stmt, void *context);
    void *context;
} IrVisitor;

void ir_walk_expr(IrExpr *expr, const IrVisitor *visitor); // NULL nodes are skipped
void ir_walk_stmt(IrStmt *stmt, const IrVisitor *visitor);

typedef bool IrExprTest(const IrExpr *expr, void *context);
bool ir_expr_contains(const IrExpr *expr, IrExprTest *test, void *context);
bool ir_stmt_contains(const IrStmt *stmt, IrExprTest *test, void *context);

// What the kernels and their forms reach, themselves included, callees first.
IrFunctionList ir_reachable_functions(const IrModule *module);
IrFunctionList ir_functions_reached_from(Arena *arena, IrFunction *root);

// Deep copies. Automatic variables declared in the copy are new; `renamed` maps old to new ones.
IrExpr *ir_copy_expr(Arena *arena, const IrExpr *expr, Map *renamed); // `renamed` may be NULL
IrStmt *ir_copy_stmt(Arena *arena, const IrStmt *stmt, Map *renamed);
IrFunction *ir_copy_function(Arena *arena, const IrFunction *function);

bool ir_is_update(const IrExpr *expr); // an assignment, an increment or a decrement
bool ir_is_decay(const IrExpr *expr);
bool ir_takes_address(const IrExpr *expr);   // of operands[0], with `&` or by decay
RuleEffect ir_effect_of(const IrExpr *expr); // EFFECT_NONE for all but built-ins
bool ir_is_loop(const IrStmt *stmt);
bool ir_has_statement(const IrStmt *stmt, IrStmtKind kind);
bool ir_mentions(const IrStmt *stmt, const IrVar *var);
bool ir_expr_mentions(const IrExpr *expr, const IrVar *var);

bool ir_is_place(const IrExpr *expr);
IrSpace ir_space_of(const IrExpr *place); // once pointers have spaces; private for a value
// The variable that a place is part of, or NULL where it is reached through a pointer.
IrVar *ir_root_var(const IrExpr *place);
// For an IR_STATEMENTS that only copies a value into its temporary and gives it: that value.
IrExpr *ir_copied_value(const IrExpr *expr);
// Folds integer arithmetic on literals and named constants.
bool ir_constant_integer(const IrExpr *expr, int64_t *value);

#endif
