// A pointer expression has the marks of whatever it is computed from, and an assignment, a call or
// a return adds them to the holder that receives the pointer. Marks are never taken away, so
// walking all functions until nothing changes comes to an end.
#include "passes/analysis/pointer_flow.h"

static void add_marks(PointerFlow *flow, Marks *slot, Marks marks) {
    flow->has_changed |= (marks & ~*slot) != 0;
    *slot |= marks;
}

void flow_mark(PointerFlow *flow, const void *holder, Marks marks) {
    if (!marks)
        return;
    Marks *slot = holder ? map_get_address(&flow->slots, holder) : &flow->in_memory;
    if (!slot) {
        slot = NEW(flow->arena, Marks);
        map_put_address(flow->arena, &flow->slots, holder, slot);
    }
    add_marks(flow, slot, marks);
}

Marks flow_of_holder(const PointerFlow *flow, const void *holder) {
    const Marks *slot = holder ? map_get_address(&flow->slots, holder) : &flow->in_memory;
    return slot ? *slot : 0;
}

const void *flow_holder_of(const IrExpr *place) {
    if (place->kind == IR_MEMBER)
        return place->operands.items[0]->type->record->is_union ? NULL : place->field;
    return place->kind == IR_VAR ? place->var : NULL;
}

Marks flow_of_address(const PointerFlow *flow, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    bool is_indirect = place->kind == IR_DEREF || place->kind == IR_INDEX;
    return is_indirect ? flow_of_pointer(flow, place->operands.items[0]) : 0;
}

static Marks inherited(const PointerFlow *flow, const IrExpr *pointer) {
    IrExpr *const *operands = pointer->operands.items;
    switch (pointer->kind) {
    case IR_MEMBER:
        return flow_of_holder(flow, flow_holder_of(pointer)) | flow->on_every_field;
    case IR_VAR:
    case IR_DEREF:
    case IR_INDEX:
        return flow_of_holder(flow, flow_holder_of(pointer));
    case IR_CALL:
        return flow_of_holder(flow, pointer->function);
    case IR_ADDRESS:
        return flow_of_address(flow, operands[0]);
    case IR_CAST:
        return operands[0]->type->kind == IR_ARRAY ? flow_of_address(flow, operands[0])
                                                   : flow_of_pointer(flow, operands[0]);
    default: {
        Marks marks = 0;
        FOR_EACH (IrExpr, operand, pointer->operands)
            marks |= flow_of_pointer(flow, operand);
        return marks;
    }
    }
}

Marks flow_of_pointer(const PointerFlow *flow, const IrExpr *pointer) {
    return pointer->type->kind == IR_POINTER ? inherited(flow, pointer) | flow->source(pointer) : 0;
}

static void flow_into(PointerFlow *flow, const void *holder, const IrExpr *value) {
    flow_mark(flow, holder, flow_of_pointer(flow, value));
}

static void flow_through_expr(IrExpr *expr, void *context) {
    PointerFlow *flow = context;
    IrExpr *const *operands = expr->operands.items;
    const IrRecord *record = expr->type->record;
    if (expr->kind == IR_ASSIGN) {
        flow_into(flow, flow_holder_of(operands[0]), operands[1]);
    } else if (expr->kind == IR_CALL) {
        FOR_EACH (IrExpr, argument, expr->operands)
            flow_into(flow, expr->function->parameters.items[argument_index], argument);
    } else if (expr->kind == IR_LIST) {
        FOR_EACH (IrExpr, element, expr->operands)
            flow_into(flow,
                      record && !record->is_union ? record->fields.items[element_index] : NULL,
                      element);
    } else if (expr->kind == IR_ADDRESS && operands[0]->type->kind == IR_POINTER) {
        flow_into(flow, NULL, operands[0]);
        flow_mark(flow, flow_holder_of(operands[0]), flow->in_memory);
    }
}

static void flow_through_stmt(IrStmt *stmt, void *context) {
    PointerFlow *flow = context;
    if (stmt->kind == IR_DECL && stmt->value)
        flow_into(flow, stmt->var, stmt->value);
    else if (stmt->kind == IR_RETURN && stmt->value)
        flow_into(flow, flow->function, stmt->value);
}

void flow_solve(PointerFlow *flow, IrFunctionList functions) {
    do {
        flow->has_changed = false;
        // Callers first, which is the way that most pointers travel.
        for (size_t i = functions.count; i--;) {
            flow->function = functions.items[i];
            ir_walk_stmt(flow->function->body,
                         &(IrVisitor){flow_through_expr, flow_through_stmt, flow});
        }
    } while (flow->has_changed);
}
