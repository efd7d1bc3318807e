// Uses of tagged pointers. Each becomes a call of a small function that tests the tag and does the
// same thing in each space that the pointer may have.
#include "passes/memory/spaces.h"

#include "support/text.h"

IrSpace space_for(Spaces spaces) {
    spaces &= ~(Spaces)MAY_BE_NULL;
    for (IrSpace space = IR_SPACE_GLOBAL; space <= IR_SPACE_CONSTANT; space++)
        if (!(spaces & ~SPACE_BIT(space)))
            return space;
    return IR_SPACE_GENERIC;
}

IrExpr *tagged_pointer(Arena *arena, IrExpr *pointer, Spaces spaces) {
    const IrType *address = ir_scalar(IR_ULONG);
    if (pointer->type->kind != IR_POINTER || pointer->type->space == IR_SPACE_GLOBAL)
        return ir_cast(arena, address, pointer);
    // On some devices the first local variable has the address 0, and still is not null.
    IrExpr *tagged = ir_builtin(
        arena, spaces & MAY_BE_NULL ? "c2cl_tag_or_null_$space0($0)" : "c2cl_tag_$space0($0)",
        address, pointer, NULL);
    tagged->tags_pointer = true;
    return tagged;
}

IrExpr *untagged_pointer(Arena *arena, IrExpr *address, const IrType *type, Spaces spaces) {
    if (type->space == IR_SPACE_GLOBAL)
        return ir_cast(arena, type, address);
    address = ir_convert(arena, ir_scalar(IR_ULONG), address);
    if (!(spaces & MAY_BE_NULL))
        return ir_cast(arena, type,
                       ir_builtin(arena, "c2cl_untag($0)", address->type, address, NULL));
    const char *text = arena_printf(arena, "c2cl_untag_or_null_%s($0)", ir_space_name(type->space));
    return ir_cast(
        arena, type,
        ir_builtin(arena, text, ir_pointer(arena, ir_scalar(IR_VOID), type->space), address, NULL));
}

static const char *type_key(Arena *arena, const IrType *type) {
    return arena_printf(arena, "%d,%d,%d,%d,%d,%ld,%p(%s)", ir_is_unaligned(type), type->kind,
                        type->space, type->is_const, type->is_volatile, type->length,
                        (void *)type->record, type->element ? type_key(arena, type->element) : "");
}

static const char *type_word(const IrType *type) {
    return type->record    ? type->record->name
           : type->element ? "pointer"
                           : ir_scalar_name(type->kind);
}

static IrExpr *in_space(Arena *arena, IrVar *address, const IrType *target, IrSpace space) {
    IrExpr *own = ir_var(arena, address);
    if (space == IR_SPACE_GLOBAL)
        own = ir_builtin(arena, "c2cl_own_address($0)", own->type, own, NULL);
    return untagged_pointer(arena, own, ir_pointer(arena, target, space), SPACE_BIT(space));
}

// The last of `spaces` needs no test.
static void add_case(Arena *arena, IrFunction *function, IrVar *address, Spaces spaces,
                     IrSpace space, IrExpr *value) {
    IrStmt *body = ir_block(arena, NULL);
    bool is_void = function->result->kind == IR_VOID, is_last = spaces < SPACE_BIT(space + 1);
    if (value->type->kind == IR_POINTER && function->result->kind == IR_ULONG)
        value = tagged_pointer(arena, value, MAY_BE_NULL);
    ir_append(arena, body, ir_new_stmt(arena, is_void ? IR_EXPR : IR_RETURN, value));
    if (is_last) {
        ir_append(arena, function->body, body->statements.items[0]);
        return;
    }
    if (is_void)
        ir_append(arena, body, ir_new_stmt(arena, IR_RETURN, NULL));
    body->is_unbraced = body->statements.items[0]->shares_line = !is_void;
    const char *test = arena_printf(arena, "c2cl_is_%s($0)", ir_space_name(space));
    ir_append(arena, function->body,
              ir_if(arena,
                    ir_builtin(arena, test, ir_scalar(IR_BOOL), ir_var(arena, address), NULL), body,
                    NULL));
}

// Gives a call of the function for `key`, which has no body yet if this is its first.
static IrExpr *call_dispatcher(Inference *inference, const char *key, const char *name,
                               const IrType *result) {
    Arena *arena = inference->arena;
    IrFunction *function = map_get(&inference->dispatchers, key);
    if (!function) {
        function = ir_new_function(arena, name, ir_unqualified(arena, result));
        map_put(arena, &inference->dispatchers, key, function);
    }
    return ir_call(arena, function, NULL, NULL);
}

IrExpr *access_tagged(Inference *inference, IrExpr *address, Spaces spaces, const IrType *type,
                      const IrExpr *update) {
    Arena *arena = inference->arena;
    IrExpr *value = update && update->kind == IR_ASSIGN ? update->operands.items[1] : NULL;
    spaces &= ~(MAY_BE_NULL | (update ? SPACE_BIT(IR_SPACE_CONSTANT) : 0));
    type = ir_qualified(arena, type, false, type->is_volatile);
    const char *verb = !update ? "load" : update->op ? "update" : "store";
    const IrType *value_type =
        !value ? NULL : ir_unqualified(arena, update->op ? value->type : type);
    IrExpr *call = call_dispatcher(
        inference,
        arena_printf(arena, "%s %d %u %s %s", verb, update ? update->op : 0, spaces,
                     type_key(arena, type), value ? type_key(arena, value_type) : ""),
        arena_printf(arena, "%s_%s", verb, type_word(type)), type);
    call->location = address->location;
    PUSH(arena, call->operands, address);
    if (value)
        PUSH(arena, call->operands, value);
    IrFunction *function = call->function;
    if (function->parameters.count)
        return call;
    IrVar *pointer = ir_add_parameter(arena, function, "address", ir_scalar(IR_ULONG));
    IrVar *operand = value ? ir_add_parameter(arena, function, "value", value_type) : NULL;
    for (IrSpace space = IR_SPACE_GLOBAL; space <= IR_SPACE_CONSTANT; space++) {
        if (!(spaces & SPACE_BIT(space)))
            continue;
        IrExpr *access = ir_deref(arena, in_space(arena, pointer, type, space));
        if (update) {
            access = ir_new_expr(arena, update->kind, type, access,
                                 operand ? ir_var(arena, operand) : NULL);
            access->op = update->op;
        }
        add_case(arena, function, pointer, spaces, space, access);
    }
    return call;
}

// Settles the first tagged operand, and leaves any others to further functions.
static void define_builtin_dispatcher(Inference *inference, IrFunction *function,
                                      const IrExpr *builtin, const TaggedOperand *tagged,
                                      size_t first) {
    Arena *arena = inference->arena;
    FOR_EACH (IrExpr, operand, builtin->operands)
        ir_add_parameter(arena, function, tagged[operand_index].target ? "address" : "operand",
                         ir_unqualified(arena, operand->type));
    TaggedOperand *rest = arena_copy(arena, tagged, builtin->operands.count * sizeof *tagged);
    rest[first].target = NULL;
    IrVar *address = function->parameters.items[first];
    for (IrSpace space = IR_SPACE_GLOBAL; space <= IR_SPACE_CONSTANT; space++) {
        if (!(tagged[first].spaces & SPACE_BIT(space)))
            continue;
        IrExpr *call = arena_copy(arena, builtin, sizeof *builtin);
        call->operands = (IrExprList){0};
        FOR_EACH (IrVar, parameter, function->parameters)
            PUSH(arena, call->operands,
                 parameter == address ? in_space(arena, address, tagged[first].target, space)
                                      : ir_var(arena, parameter));
        if (tagged[first].is_result)
            call->type = call->operands.items[first]->type;
        add_case(arena, function, address, tagged[first].spaces, space,
                 call_with_tagged(inference, call, rest));
    }
}

IrExpr *call_with_tagged(Inference *inference, IrExpr *builtin, const TaggedOperand *tagged) {
    Arena *arena = inference->arena;
    size_t count = builtin->operands.count, first = 0;
    while (first < count && !tagged[first].target)
        first++;
    if (first == count)
        return builtin;
    Text key = {.arena = arena};
    text_printf(&key, "%p %s", (const void *)builtin->rule, builtin->text);
    FOR_EACH (IrExpr, operand, builtin->operands) {
        const TaggedOperand *entry = &tagged[operand_index];
        text_printf(&key, " %u %s", entry->target ? entry->spaces : 0,
                    type_key(arena, entry->target ? entry->target : operand->type));
    }
    IrExpr *call = call_dispatcher(
        inference, text_string(&key),
        arena_printf(arena, "%s_generic", builtin->rule ? builtin->rule->name : "apply"),
        builtin->type);
    call->operands = builtin->operands;
    call->location = builtin->location;
    if (!call->function->parameters.count)
        define_builtin_dispatcher(inference, call->function, builtin, tagged, first);
    return call;
}
