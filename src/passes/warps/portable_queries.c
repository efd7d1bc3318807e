// Small questions about the tree, and constructors, for the steps of add_portable_forms.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

Routine *routine_of(const Portability *portability, const IrFunction *original) {
    return map_get_address(&portability->by_original, original);
}

const Rule *rule_of(const IrExpr *expr) {
    static const Rule none = {.offered = NO_OPERAND, .mask = NO_OPERAND};
    return expr->kind == IR_BUILTIN && expr->rule ? expr->rule : &none;
}

bool is_collective(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->is_collective;
    return ir_effect_of(expr) == EFFECT_BARRIER || ir_effect_of(expr) == EFFECT_WARP;
}

bool has_collective(Portability *portability, const IrStmt *stmt) {
    return ir_stmt_contains(stmt, is_collective, portability);
}

static void add_expr_shape(IrExpr *expr, void *text) {
    text_printf(text, "%d,%d,%zu,%" PRId64 ",%a,%d,%s,%s,%p,%p ", expr->kind, expr->op,
                expr->operands.count, expr->integer, expr->real, expr->type->kind,
                expr->var ? expr->var->name : "", expr->text ? expr->text : "",
                (void *)expr->function, (void *)expr->field);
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
    IrExpr *call = new_primitive(portability->pass, "__syncthreads", type);
    call->text = text;
    FOR_EACH (IrExpr, operand, operands)
        PUSH(arena, call->operands, operand);
    bind_placeholder(arena, call, "$active", active);
    bind_placeholder(arena, call, "$scratch", ir_decay(arena, ir_var(arena, portability->scratch)));
    bind_placeholder(arena, call, "$tally", ir_decay(arena, ir_var(arena, portability->tally)));
    return call;
}

const char *portable_text(Arena *arena, const IrExpr *builtin, const char *offer) {
    const char *text = builtin->rule->portable;
    return replaced(arena, text ? text : builtin->text, "$offer", offer);
}

size_t operand_at(const IrExpr *builtin, int position) {
    return position >= 0 && (size_t)position < builtin->operands.count ? (size_t)position
                                                                       : SIZE_MAX;
}

IrExpr *bits_of(Arena *arena, IrExpr *value) {
    const IrType *bits = ir_scalar(ir_size_of(value->type) == 8 ? IR_ULONG : IR_UINT);
    if (!ir_is_real(value->type))
        return ir_convert(arena, bits, value);
    const char *text = arena_printf(arena, "as_%s($0)", ir_scalar_name(bits->kind));
    return ir_builtin(arena, text, bits, value, NULL);
}
