// Follows the addresses within one object through arithmetic, casts, calls and the variables that
// they initialise. An address that is stored in any other way has escaped.
#include "passes/analysis/escapes.h"

typedef struct {
    Escapes *escapes;
    const IrVar *object; // or NULL, if only pointers to it are known
    Map pointers;        // the variables and expressions that may point into it
    Fate fate;
} Trace;

static void note_pointer(Trace *trace, const void *pointer) {
    map_put_address(trace->escapes->arena, &trace->pointers, pointer, pointer);
}

static bool points_inside(const Trace *trace, const IrExpr *expr) {
    return expr && map_get_address(&trace->pointers, expr);
}

static bool lies_inside(const Trace *trace, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_DEREF || place->kind == IR_INDEX)
        return points_inside(trace, place->operands.items[0]);
    return place->kind == IR_VAR && place->var == trace->object;
}

// What `user` does with the pointer that is its operand. FATE_RETURNED: it is its value too.
static Fate fate_in(Trace *trace, const IrExpr *user, size_t position) {
    bool gives_pointer = user->type->kind == IR_POINTER;
    switch (user->kind) {
    case IR_DEREF:
    case IR_INDEX:
        return 0;
    case IR_CAST:
        return gives_pointer ? FATE_RETURNED : user->type->kind > IR_BOOL ? FATE_ESCAPED : 0;
    case IR_ASSIGN:
        return position ? FATE_ESCAPED : FATE_RETURNED;
    case IR_UNARY:
    case IR_BINARY:
    case IR_CONDITIONAL:
    case IR_STATEMENTS:
        return gives_pointer ? FATE_RETURNED : 0;
    case IR_CALL:
        return fate_of_argument(trace->escapes, user->function, position);
    case IR_BUILTIN:
        if (!ir_effect_of(user))
            return FATE_ESCAPED;
        return (gives_pointer ? FATE_RETURNED : 0) |
               (ir_effect_of(user) == EFFECT_READ ? 0 : FATE_WRITTEN);
    default:
        return FATE_ESCAPED;
    }
}

static void trace_expr(IrExpr *expr, void *context) {
    Trace *trace = context;
    if ((expr->kind == IR_VAR && map_get_address(&trace->pointers, expr->var)) ||
        (ir_takes_address(expr) && lies_inside(trace, expr->operands.items[0])))
        note_pointer(trace, expr);
    if (ir_is_update(expr) && lies_inside(trace, expr->operands.items[0]))
        trace->fate |= FATE_WRITTEN;
    FOR_EACH (IrExpr, operand, expr->operands) {
        Fate fate = points_inside(trace, operand) ? fate_in(trace, expr, operand_index) : 0;
        trace->fate |= fate & ~(Fate)FATE_RETURNED;
        if (fate & FATE_RETURNED)
            note_pointer(trace, expr);
    }
}

static void trace_stmt(IrStmt *stmt, void *context) {
    Trace *trace = context;
    if (stmt->kind == IR_DECL && points_inside(trace, stmt->value))
        note_pointer(trace, stmt->var);
    if (stmt->kind == IR_RETURN && points_inside(trace, stmt->value))
        trace->fate |= FATE_RETURNED;
    if (!stmt->assembly)
        return;
    FOR_EACH (IrExpr, operand, stmt->assembly->operands) {
        if (points_inside(trace, operand))
            trace->fate |= FATE_ESCAPED;
        if (operand_index < stmt->assembly->output_count && lies_inside(trace, operand))
            trace->fate |= FATE_WRITTEN;
    }
}

Fate fate_of_variable(Escapes *escapes, const IrStmt *code, const IrVar *var) {
    Trace trace = {.escapes = escapes, .object = var};
    ir_walk_stmt((IrStmt *)code, &(IrVisitor){trace_expr, trace_stmt, &trace});
    return trace.fate;
}

Fate fate_of_argument(Escapes *escapes, const IrFunction *function, size_t position) {
    const IrVar *parameter = function->parameters.items[position];
    Fate *fate = map_get_address(&escapes->by_parameter, parameter);
    if (fate)
        return *fate;
    fate = NEW(escapes->arena, Fate);
    *fate = FATE_ESCAPED; // for a call that leads back here
    map_put_address(escapes->arena, &escapes->by_parameter, parameter, fate);
    Trace trace = {.escapes = escapes};
    note_pointer(&trace, parameter);
    ir_walk_stmt(function->body, &(IrVisitor){trace_expr, trace_stmt, &trace});
    *fate = trace.fate;
    return *fate;
}
