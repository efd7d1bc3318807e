// Small questions about the tree, and constructors, for the steps of add_portable_forms.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

Routine *routine_of(const Portability *portability, const IrFunction *original) {
    return map_get_address(&portability->by_original, original);
}

const Rule *rule_of(const IrExpr *expr) {
    static const Rule none = {.name = "", .offered = NO_OPERAND, .mask = NO_OPERAND};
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

static void add_text_shape(XXH3_state_t *state, const char *text) {
    XXH3_128bits_update(state, text ? text : "", text ? strlen(text) + 1 : 1);
}

static void add_expr_shape(IrExpr *expr, void *state) {
    const uint64_t facts[] = {expr->kind,
                              expr->op,
                              expr->operands.count,
                              (uint64_t)expr->integer,
                              expr->type->kind,
                              (uintptr_t)expr->function,
                              (uintptr_t)expr->field};
    XXH3_128bits_update(state, facts, sizeof facts);
    XXH3_128bits_update(state, &expr->real, sizeof expr->real);
    add_text_shape(state, expr->var ? expr->var->name : NULL);
    add_text_shape(state, expr->text);
}

static void add_stmt_shape(IrStmt *stmt, void *state) {
    const uint64_t facts[] = {UINT64_MAX, stmt->kind, stmt->statements.count};
    XXH3_128bits_update(state, facts, sizeof facts);
}

static const char *shape_of(Arena *arena, const IrExpr *expr, const IrStmt *stmt) {
    XXH3_state_t state;
    XXH3_128bits_reset(&state);
    IrVisitor visitor = {add_expr_shape, add_stmt_shape, &state};
    ir_walk_expr((IrExpr *)expr, &visitor);
    ir_walk_stmt((IrStmt *)stmt, &visitor);
    XXH128_hash_t digest = XXH3_128bits_digest(&state);
    return arena_printf(arena, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
}

const char *shape_of_expr(Arena *arena, const IrExpr *expr) { return shape_of(arena, expr, NULL); }

const char *shape_of_stmt(Arena *arena, const IrStmt *stmt) { return shape_of(arena, NULL, stmt); }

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
