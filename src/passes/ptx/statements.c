// Replaces whole asm statements: their operands are bound to registers, the instructions run, and
// the outputs are stored. A statement with an instruction that has no row keeps its kernels to
// devices that run PTX.
#include "passes/ptx/lowering.h"

#include "passes/analysis/harmless.h"

#include <ctype.h>
#include <string.h>

// A pointer that was cast to fit an "l" operand.
static IrExpr *without_address_cast(IrExpr *operand) {
    IrExpr *inner = operand;
    while (inner->kind == IR_CAST && ir_is_integer(inner->type) && ir_size_of(inner->type) == 8)
        inner = inner->operands.items[0];
    return inner->type->kind == IR_POINTER ? inner : operand;
}

// Operands get registers of their own, unless a lone instruction can use them in place.
static void bind_operands(Lowering *l, const IrAssembly *assembly, bool is_lone, IrStmt *stores) {
    Arena *arena = l->arena;
    FOR_EACH (IrExpr, operand, assembly->operands) {
        IrExpr *value = without_address_cast(operand);
        int64_t constant = 0;
        bool is_output = operand_index < assembly->output_count;
        bool is_direct = is_lone && assembly->output_count <= 1 && is_harmless(value);
        if (is_output && !is_direct) {
            IrVar *place =
                value->kind == IR_VAR
                    ? NULL
                    : ptx_new_variable(l, "target",
                                       ir_pointer(arena, ir_access_type(arena, value->type, value),
                                                  IR_SPACE_UNKNOWN),
                                       ir_address(arena, value))
                          ->var;
            IrExpr *target = place ? ir_deref(arena, ir_var(arena, place)) : value;
            bool is_read = strchr(assembly->constraints.items[operand_index], '+');
            value = ptx_new_variable(l, "output", target->type,
                                     is_read ? ir_copy_expr(arena, target, NULL)
                                             : ir_zero(arena, target->type));
            IrExpr *store = ir_assign(arena, target, ir_var(arena, value->var));
            ir_append(arena, stores, ir_new_stmt(arena, IR_EXPR, store));
        } else if (!is_direct && value->kind != IR_VAR && !ir_constant_integer(value, &constant)) {
            value = ptx_new_variable(l, "input", value->type, value);
        }
        // A constraint such as "0" puts an input into the register of an output.
        const char *constraint = assembly->constraints.items[operand_index];
        if (isdigit((unsigned char)*constraint)) {
            PtxOperand tied = {.text = arena_printf(arena, "%%%s", constraint)};
            ptx_write(l, &tied, value);
            value = ptx_named(l, &tied);
        }
        ptx_bind(l, arena_printf(arena, "%%%zu", operand_index), value);
    }
}

static bool has_tied_operand(const IrAssembly *assembly) {
    FOR_EACH (const char, constraint, assembly->constraints)
        if (isdigit((unsigned char)*constraint))
            return true;
    return false;
}

static void keep_to_nvidia(Lowering *l, const IrStmt *stmt, const char *opcode) {
    diagnose_warning(l->pass->diagnostics, DIAG_PTX_NOT_PORTABLE, stmt->location,
                     "this use of the PTX instruction '%s' has no portable form, so only NVIDIA "
                     "devices can run the kernels that reach it",
                     opcode);
    if (!l->outcome.obstacle)
        l->outcome.obstacle = arena_printf(l->arena, "it uses the PTX instruction '%s' (C2CL%04d)",
                                           opcode, DIAG_PTX_NOT_PORTABLE);
}

static void lower_statement(IrStmt *stmt, void *context) {
    Lowering *l = context;
    if (stmt->kind != IR_ASM)
        return;
    PtxCode code = ptx_parse(l->arena, stmt->assembly->text);
    IrStmt *stores = ir_block(l->arena, NULL);
    l->out = ir_block(l->arena, NULL);
    l->code = &code;
    l->statement_count++;
    l->registers = NULL;
    l->failed = false;
    l->location = stmt->location;
    l->is_volatile = stmt->assembly->is_volatile;
    bind_operands(l, stmt->assembly,
                  code.instructions.count == 1 && !has_tied_operand(stmt->assembly), stores);
    const char *culprit =
        stmt->assembly->is_for_one_architecture ? "wgmma or setmaxnreg" : code.unread;
    for (size_t i = 0; i < code.instructions.count && !culprit; i++) {
        ptx_lower_instruction(l, code.instructions.items[i]);
        culprit = l->failed ? code.instructions.items[i]->opcode : NULL;
    }
    if (culprit) {
        keep_to_nvidia(l, stmt, culprit);
        return;
    }
    if (!code.instructions.count && stmt->assembly->clobbers.count)
        ptx_emit_fence(l);
    FOR_EACH (IrStmt, store, stores->statements)
        ir_append(l->arena, l->out, store);
    bool is_one = l->out->statements.count == 1 && l->out->statements.items[0]->kind == IR_EXPR;
    IrStmt *lowered = is_one ? l->out->statements.items[0] : l->out;
    lowered->comments = stmt->comments;
    lowered->location = stmt->location;
    *stmt = *lowered;
}

static void inherit_from_callee(IrExpr *expr, void *context) {
    Lowering *l = context;
    const PtxOutcome *callee =
        expr->kind == IR_CALL ? map_get_address(l->callees, expr->function) : NULL;
    if (callee && callee->uses_carry)
        PUSH(l->arena, expr->operands, ptx_carry(l));
    if (callee && !l->outcome.obstacle)
        l->outcome.obstacle = callee->obstacle;
}

static void provide_carry(Lowering *l) {
    Arena *arena = l->arena;
    IrFunction *function = l->function;
    if (!function->is_kernel) {
        l->outcome.uses_carry = true;
        PUSH(arena, function->parameters, l->carry);
        return;
    }
    IrVar *flag = ir_new_temporary(arena, "carry_flag", ir_scalar(IR_UINT));
    ir_insert(arena, function->body, 0, ir_decl(arena, flag, ir_zero(arena, flag->type)));
    ir_insert(arena, function->body, 1,
              ir_decl(arena, l->carry, ir_address(arena, ir_var(arena, flag))));
}

static void widen_addresses(IrStmt *stmt, void *context) {
    const Pass *pass = context;
    if (stmt->kind != IR_ASM)
        return;
    IrExprList operands = stmt->assembly->operands;
    for (size_t i = stmt->assembly->output_count; i < operands.count; i++) {
        IrExpr *pointer = without_address_cast(operands.items[i]);
        if (pointer->type->kind != IR_POINTER)
            continue;
        operands.items[i] = new_primitive(pass, "__c2cl_generic_address", ir_scalar(IR_ULONG));
        PUSH(pass->arena, operands.items[i]->operands, pointer);
    }
}

PtxOutcome lower_inline_ptx(const Pass *pass, IrFunction *function, const Map *callees,
                            IrVar *anchor) {
    Lowering lowering = {.pass = pass,
                         .arena = pass->arena,
                         .function = function,
                         .callees = callees,
                         .anchor = anchor};
    ptx_follow_exits(&lowering);
    ir_walk_stmt(function->body, &(IrVisitor){inherit_from_callee, lower_statement, &lowering});
    if (lowering.carry)
        provide_carry(&lowering);
    return lowering.outcome;
}

void make_addresses_generic(const Pass *pass, IrFunction *function) {
    ir_walk_stmt(function->body, &(IrVisitor){NULL, widen_addresses, (Pass *)pass});
}
