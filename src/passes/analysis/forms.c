// Sums up what each form of a kernel reaches, so that the runtime can choose a form and work around
// a driver's faults without reading the kernel's text.
#include "ir/build.h"
#include "ir/inventory.h"
#include "passes/analysis/analysis.h"

typedef struct {
    IrFunction *form;
    bool is_in_callee;
} Summary;

static void note_expr(IrExpr *expr, void *context) {
    const Summary *summary = context;
    IrFunction *form = summary->form;
    if (expr->tags_pointer && expr->operands.items[0]->type->space != IR_SPACE_GLOBAL)
        form->tags_pointers = true;
    bool is_ordering = expr->kind == IR_BINARY && expr->op >= IR_OP_LT && expr->op <= IR_OP_GE;
    if (is_ordering || expr->op == IR_OP_REM)
        form->orders_longs |= expr->operands.items[0]->type->kind == IR_LONG ||
                              expr->operands.items[1]->type->kind == IR_LONG;
    const Rule *rule = expr->kind == IR_BUILTIN ? expr->rule : NULL;
    if (!rule)
        return;
    // Whether it needs PTX is settled: a portable form keeps the row, but has its other text.
    form->needs |= rule->needs & ~(Needs)(NEEDS_PTX | NEEDS_TENSOR_CORES);
    if (!rule->portable || !(form->only_without & NEEDS_PTX))
        form->needs |= rule->needs & NEEDS_TENSOR_CORES;
    form->samples_textures |= rule->samples;
    form->has_system_atomics |= rule->is_atomic_with_host;
    // A function's replacement may ask for the index from within a helper.
    if (rule->reads_block_index && (summary->is_in_callee || rule->kind == RULE_DEVICE))
        form->callees_read_block_index = true;
}

// A bit for each address space.
typedef struct {
    unsigned with_atomics, with_stores;
} WideSpaces;

static void note_wide_access(IrExpr *expr, void *context) {
    WideSpaces *spaces = context;
    if (expr->kind == IR_BUILTIN && expr->rule &&
        expr->rule->needs & (NEEDS_INT64_ATOMICS | NEEDS_INT64_EXTENDED_ATOMICS)) {
        FOR_EACH (IrExpr, operand, expr->operands)
            if (operand->type->kind == IR_POINTER)
                spaces->with_atomics |= 1U << operand->type->space;
    } else if (ir_is_update(expr)) {
        const IrExpr *place = expr->operands.items[0];
        if (place->type->is_volatile && ir_size_of(place->type) == 8)
            spaces->with_stores |= 1U << ir_space_of(place);
    }
}

typedef struct {
    bool takes_aligned_address, makes_number, is_misaligned;
} PrivateAddresses;

static void note_private_address(IrExpr *expr, void *context) {
    PrivateAddresses *addresses = context;
    const IrVar *var = ir_takes_address(expr) ? ir_root_var(expr->operands.items[0]) : NULL;
    addresses->takes_aligned_address |=
        var && var->space == IR_SPACE_PRIVATE && var->alignment > 16;
    addresses->is_misaligned |= expr->kind == IR_MEMBER && ir_is_place(expr) &&
                                ir_space_of(expr) == IR_SPACE_PRIVATE && !expr->type->record &&
                                expr->field->bit_offset / 8 % ir_align_of(expr->type) != 0;
    if ((expr->kind == IR_CAST || expr->tags_pointer) && ir_is_integer(expr->type) &&
        expr->type->kind != IR_BOOL) {
        const IrType *from = expr->operands.items[0]->type;
        addresses->makes_number |= from->kind == IR_POINTER && from->space == IR_SPACE_PRIVATE;
    }
}

static void note_stmt(IrStmt *stmt, void *context) {
    const Summary *summary = context;
    if (!stmt->assembly)
        return;
    summary->form->has_system_atomics |= stmt->assembly->has_system_atomics;
    summary->form->has_hidden_ptx |= stmt->assembly->is_for_one_architecture;
}

static void describe(Arena *arena, IrFunction *form) {
    IrFunctionList functions = ir_functions_reached_from(arena, form);
    WideSpaces wide = {0};
    PrivateAddresses addresses = {0};
    FOR_EACH (IrFunction, function, functions) {
        form->has_stack |= function->has_stack;
        ir_walk_stmt(function->body, &(IrVisitor){note_wide_access, NULL, &wide});
        ir_walk_stmt(function->body, &(IrVisitor){note_private_address, NULL, &addresses});
        ir_walk_stmt(function->body,
                     &(IrVisitor){note_expr, note_stmt, &(Summary){form, function != form}});
    }
    form->stores_beside_atomics = wide.with_atomics & wide.with_stores;
    form->aligns_variables =
        addresses.is_misaligned || (addresses.takes_aligned_address && addresses.makes_number);
    if (ir_uses_doubles(arena, form))
        form->needs |= NEEDS_FP64;
}

void describe_forms(Pass *pass) {
    FOR_EACH (IrFunction, kernel, pass->module->kernels)
        FOR_EACH (IrFunction, form, kernel->forms)
            describe(pass->arena, form);
}
