// Labels, branches and `exit`. OpenCL cannot end a thread from within a function, so the function
// returns with a mark in the carry flag, and each caller then returns in turn.
#include "passes/ptx/lowering.h"

#include "passes/lower/lower.h"

enum { PTX_EXITED = 2 }; // a carry is 0 or 1

static void add_jump(Lowering *l, IrStmtKind kind, const char *label) {
    size_t definitions = 0;
    FOR_EACH (PtxInstruction, instruction, l->code->instructions)
        definitions += instruction->is_label && equals(instruction->opcode, label);
    l->failed |= definitions != 1;
    IrStmt *stmt = ir_new_stmt(l->arena, kind, NULL);
    stmt->text = arena_printf(l->arena, "ptx%zu_%s", l->statement_count, label);
    ir_append(l->arena, l->out, stmt);
}

void ptx_lower_label(Lowering *l, const PtxInstruction *instruction) {
    add_jump(l, IR_LABEL, instruction->opcode);
}

void ptx_lower_branch(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode) {
    (void)opcode;
    PtxOperandList operands = instruction->operands;
    if (operands.count == 1 && operands.items[0]->kind == PTX_NAME)
        add_jump(l, IR_GOTO, operands.items[0]->text);
    else
        l->failed = true;
}

static IrStmt *new_return(const Lowering *l) {
    const IrType *type = l->function->result;
    return ir_new_stmt(l->arena, IR_RETURN, type->kind == IR_VOID ? NULL : ir_zero(l->arena, type));
}

static IrExpr *exit_mark(const Lowering *l) {
    return ir_integer(l->arena, ir_scalar(IR_UINT), PTX_EXITED);
}

void ptx_lower_exit(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode) {
    (void)instruction, (void)opcode;
    l->outcome.may_exit = true;
    if (!l->function->is_kernel)
        ptx_emit(l, ir_assign(l->arena, ir_deref(l->arena, ptx_carry(l)), exit_mark(l)));
    ir_append(l->arena, l->out, new_return(l));
}

static bool may_exit(const IrExpr *expr, void *context) {
    const Lowering *l = context;
    const PtxOutcome *callee =
        expr->kind == IR_CALL ? map_get_address(l->callees, expr->function) : NULL;
    return callee && callee->may_exit;
}

// Only a call that is a whole statement or first value has nothing more to do after it.
static void follow_call(IrStmt *block, void *context) {
    Lowering *l = context;
    Arena *arena = l->arena;
    for (size_t i = 0; block->kind == IR_BLOCK && i < block->statements.count; i++) {
        const IrStmt *stmt = block->statements.items[i];
        bool is_alone = (stmt->kind == IR_EXPR || stmt->kind == IR_DECL) && stmt->value &&
                        may_exit(stmt->value, l);
        bool is_within = !is_alone && ir_expr_contains(stmt->value, may_exit, l);
        is_within |= ir_expr_contains(stmt->step, may_exit, l);
        for (size_t k = 0; is_alone && k < stmt->value->operands.count; k++)
            is_within |= ir_expr_contains(stmt->value->operands.items[k], may_exit, l);
        if (is_within && !l->outcome.obstacle)
            l->outcome.obstacle = "the PTX instruction 'exit' ends a call within an expression";
        if (!is_alone)
            continue;
        l->outcome.may_exit = true;
        IrExpr *has_exited =
            ir_binary(arena, IR_OP_EQ, ir_deref(arena, ptx_carry(l)), exit_mark(l));
        ir_insert(arena, block, ++i, ir_if(arena, has_exited, new_return(l), NULL));
    }
}

void ptx_follow_exits(Lowering *l) {
    if (!ir_stmt_contains(l->function->body, may_exit, l))
        return;
    hoist_expressions(l->arena, l->function, may_exit, l);
    ir_walk_stmt(l->function->body, &(IrVisitor){NULL, follow_call, l});
}
