// A pointer changes its type without a cast in two ways.
//
// The host may give one address under two types. Among a kernel's own arguments the runtime sees
// that at the launch, but not for pointers inside structs or in device memory. So these count as
// punned in each kernel where it could matter: one that writes global memory as one type and also
// reaches it as another. That costs nothing against nvcc, which never relies on types here.
//
// And the pointer's own bytes may be read as another pointer: through a union, through a cast of
// its address, or by memcpy.
#include "passes/memory/hidden_puns.h"

#include "ir/build.h"
#include "ir/call_graph.h"

typedef LIST(const IrType *) TypeList;

typedef struct {
    PointerFlow *flow;
    Marks mark;
    TypeList accessed, written; // in global memory, by the kernel at hand
} Puns;

// Types that differ only in sign may alias, and so may a vector and its components.
bool types_may_alias(const IrType *from, const IrType *to) {
    from = ir_innermost(from);
    to = ir_innermost(to);
    if (ir_is_vector(from) && from->record->fields.count && !to->record)
        from = from->record->fields.items[0]->type;
    return ir_same_type(from, to) ||
           (ir_is_integer(from) && ir_is_integer(to) && ir_size_of(from) == ir_size_of(to));
}

static bool is_device_space(IrSpace space) {
    return space == IR_SPACE_GLOBAL || space == IR_SPACE_CONSTANT;
}

// An access to a member, or to an element of an array within an object, has that object's type.
static void note_access(Puns *puns, TypeList *types, const IrExpr *place) {
    while (place->kind == IR_MEMBER ||
           (place->kind == IR_INDEX && ir_is_decay(place->operands.items[0])) || ir_is_decay(place))
        place = place->operands.items[0];
    if ((place->kind != IR_DEREF && place->kind != IR_INDEX) ||
        !is_device_space(place->operands.items[0]->type->space))
        return;
    const IrType *type = ir_innermost(place->type);
    if (type->kind == IR_CHAR || type->kind == IR_UCHAR || ir_is_vector(type))
        return; // compilers let these alias anything
    FOR_EACH (const IrType, known, *types)
        if (ir_same_type(known, type))
            return;
    PUSH(puns->flow->arena, *types, type);
}

static void note_types(IrExpr *expr, void *context) {
    Puns *puns = context;
    note_access(puns, &puns->accessed, expr);
    if (ir_is_update(expr))
        note_access(puns, &puns->written, expr->operands.items[0]);
    // Functions such as frexp store with the type of their operand.
    FOR_EACH (IrExpr, operand, expr->operands) {
        bool writes = ir_effect_of(expr) == EFFECT_WRITE;
        if (!(writes || ir_effect_of(expr) == EFFECT_READ) || expr->rule->state ||
            operand->type->kind != IR_POINTER || operand->type->element->kind == IR_VOID)
            continue;
        const IrExpr *place = ir_deref(puns->flow->arena, operand);
        note_access(puns, &puns->accessed, place);
        if (writes)
            note_access(puns, &puns->written, place);
    }
}

static bool mixes_types(Puns *puns, IrFunctionList functions) {
    puns->accessed.count = puns->written.count = 0;
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){note_types, NULL, puns});
    FOR_EACH (const IrType, written, puns->written)
        FOR_EACH (const IrType, accessed, puns->accessed)
            if (!types_may_alias(written, accessed))
                return true;
    return false;
}

static void mark_loaded_pointer(IrExpr *expr, void *context) {
    const Puns *puns = context;
    if (expr->type->kind == IR_POINTER && expr->type->space == IR_SPACE_GLOBAL &&
        (expr->kind == IR_MEMBER || expr->kind == IR_DEREF || expr->kind == IR_INDEX))
        flow_mark(puns->flow, flow_holder_of(expr), puns->mark);
}

static void mark_pointers_in(const Puns *puns, const IrType *type, const void *holder) {
    if (ir_innermost(type)->kind == IR_POINTER)
        flow_mark(puns->flow, type->kind == IR_ARRAY ? NULL : holder, puns->mark);
    const IrRecord *record = ir_innermost(type)->record;
    if (record)
        FOR_EACH (IrField, field, record->fields)
            mark_pointers_in(puns, field->type, record->is_union ? NULL : field);
}

// Whether one is a base class or the first member of the other, so that they share their pointers.
static bool starts_with_type(const IrType *whole, const IrType *part) {
    whole = ir_innermost(whole);
    return ir_same_type(whole, ir_innermost(part)) ||
           (whole->record && part->record && !whole->record->is_union &&
            whole->record->fields.count &&
            starts_with_type(whole->record->fields.items[0]->type, part));
}

static void mark_reinterpreted(IrExpr *expr, void *context) {
    const Puns *puns = context;
    const IrExpr *source = expr->operands.count ? expr->operands.items[0] : NULL;
    if (expr->kind == IR_MEMBER && source->type->record->is_union)
        mark_pointers_in(puns, source->type, NULL);
    if (expr->kind != IR_CAST || !expr->type->element || !source->type->element)
        return;
    const IrType *from = source->type->element, *to = expr->type->element;
    // A kernel's parameter gets its bytes from the host, under the type that it has here.
    bool is_stand_in = expr->is_implicit && source->kind != IR_CAST && to->kind != IR_VOID &&
                       (from->kind == IR_VOID || (from->record && from->record->may_alias) ||
                        (to->record && to->record->may_alias));
    if (is_stand_in || starts_with_type(from, to) || starts_with_type(to, from))
        return;
    mark_pointers_in(puns, from, NULL);
    mark_pointers_in(puns, to, NULL);
}

void mark_hidden_puns(PointerFlow *flow, const IrModule *module, Marks mark) {
    Puns puns = {.flow = flow, .mark = mark};
    FOR_EACH (IrFunction, kernel, module->kernels) {
        IrFunctionList functions =
            ir_call_graph(flow->arena, (IrFunctionList){&kernel, 1, 1}).order;
        bool may_be_given_puns = kernel->follows_pointers && mixes_types(&puns, functions);
        FOR_EACH (IrFunction, function, functions) {
            ir_walk_stmt(function->body, &(IrVisitor){mark_reinterpreted, NULL, &puns});
            if (may_be_given_puns)
                ir_walk_stmt(function->body, &(IrVisitor){mark_loaded_pointer, NULL, &puns});
        }
    }
}
