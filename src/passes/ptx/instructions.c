// Turns one PTX instruction into the expression of its `ptx` row.
#include "passes/ptx/lowering.h"

#include <string.h>

// A row is found by the whole opcode, else by the opcode without its types.
static const Rule *find_row(const Rules *rules, const char *text, const Opcode *opcode) {
    const Rule *rule = map_get(&rules->by_name[RULE_PTX], text);
    if (rule)
        return rule;
    rule = rules_find(rules, RULE_PTX, opcode->name);
    if (!rule || !rule->ptx.types)
        return rule;
    // What a pattern lets through may be a type that has no place here, such as f16.
    return opcode->last_type && rule->ptx.types & 1u << (opcode->last_type - PTX_PRED) ? rule
                                                                                       : NULL;
}

void ptx_emit_fence(Lowering *l) {
    ptx_emit(l, new_primitive(l->pass, "__threadfence", ir_scalar(IR_VOID)));
}

static void lower_access(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode,
                         bool is_load) {
    Arena *arena = l->arena;
    if (instruction->operands.count != 2) {
        l->failed = true;
        return;
    }
    // For `shared`, an integer is what __cvta_generic_to_shared gave. Other spaces have no such
    // way.
    const PtxOperand *address = instruction->operands.items[is_load];
    bool is_shared = ptx_has_word(opcode, "shared") || ptx_has_word(opcode, "shared::cta");
    if (ptx_has_word(opcode, "local") || ptx_has_word(opcode, "const") ||
        ptx_has_word(opcode, "param") || ptx_has_word(opcode, "shared::cluster"))
        l->failed |= address->kind != PTX_ADDRESS ||
                     ptx_named(l, address->parts.items[0])->type->kind != IR_POINTER;
    bool acquires = ptx_has_word(opcode, "acquire"), releases = ptx_has_word(opcode, "release");
    bool is_volatile = acquires || releases || ptx_has_word(opcode, "volatile") ||
                       ptx_has_word(opcode, "relaxed") || ptx_has_word(opcode, "cv") ||
                       ptx_has_word(opcode, "cg");
    // A volatile statement runs each time, so its load can wait for another thread's store.
    is_volatile |= l->is_volatile && is_load && !is_shared && !ptx_has_word(opcode, "nc");
    const IrType *type = ir_qualified(arena, opcode->type, is_load, is_volatile);
    IrExpr *pointer = ptx_address(l, address, type, is_shared);
    const PtxOperand *data = instruction->operands.items[!is_load];
    size_t count = data->kind == PTX_VECTOR ? data->parts.count : 1;
    if (count > 1)
        pointer = ptx_new_variable(l, "address", pointer->type, pointer);
    if (releases)
        ptx_emit_fence(l);
    for (size_t i = 0; i < count; i++) {
        const PtxOperand *part = data->kind == PTX_VECTOR ? data->parts.items[i] : data;
        IrExpr *place = count == 1 ? ir_deref(arena, pointer)
                                   : ir_index(arena, ir_copy_expr(arena, pointer, NULL),
                                              ir_integer(arena, ir_scalar(IR_INT), (int64_t)i));
        if (is_load)
            ptx_write(l, part, place);
        else
            ptx_emit(l, ir_assign(arena, place, ptx_read(l, part, opcode->type)));
    }
    if (acquires)
        ptx_emit_fence(l);
}

// A type in a row's `result=` or `operands=`; NULL for a literal.
static const IrType *row_type(const Opcode *opcode, PtxType type) {
    if (type == PTX_NO_RESULT)
        return ir_scalar(IR_VOID);
    if (type == PTX_WIDE)
        return opcode->type && opcode->type->kind <= IR_UINT
                   ? ir_scalar(opcode->type->kind + (IR_INT - IR_SHORT))
                   : NULL;
    return type == PTX_LAST_TYPE ? opcode->type : ptx_scalar(type);
}

IrExpr *ptx_carry(Lowering *l) {
    if (!l->carry) {
        const IrType *type = ir_pointer(l->arena, ir_scalar(IR_UINT), IR_SPACE_UNKNOWN);
        l->carry = ir_new_temporary(l->arena, "carry", type);
    }
    return ir_var(l->arena, l->carry);
}

static void add_operands(Lowering *l, IrExpr *operation, const Rule *rule, const Opcode *opcode,
                         const PtxInstruction *instruction) {
    PtxSources sources = rule->ptx.sources;
    size_t first = operation->type->kind != IR_VOID;
    l->failed |= instruction->operands.count != first + sources.count;
    for (size_t i = 0; i < sources.count && !l->failed; i++) {
        const PtxOperand *operand = instruction->operands.items[first + i];
        const IrType *type = row_type(opcode, sources.items[i].type);
        if (type)
            PUSH(l->arena, operation->operands, ptx_read(l, operand, type));
        else // the row wants this very text
            l->failed |= !operand->text || !equals(operand->text, sources.items[i].literal);
    }
    if (strstr(operation->text, "$carry")) {
        const char *position = arena_printf(l->arena, "$%zu", operation->operands.count);
        operation->text = replaced(l->arena, operation->text, "$carry", position);
        PUSH(l->arena, operation->operands, ptx_carry(l));
    }
}

// `d|p`: the row's `predicate=` gives the second result, from the same operands.
static void write_results(Lowering *l, const PtxOperand *target, const Rule *rule,
                          IrExpr *operation) {
    if (target->kind != PTX_PAIR) {
        ptx_write(l, target, operation);
        return;
    }
    IrExpr *second = ir_copy_expr(l->arena, operation, NULL);
    second->rule = NULL;
    second->type = ir_scalar(IR_BOOL);
    second->text = rule->ptx.predicate;
    l->failed |= !second->text;
    IrExpr *first = ptx_new_variable(l, "value", operation->type, operation);
    ptx_write(l, target->parts.items[1], second);
    ptx_write(l, target->parts.items[0], first);
}

static void lower_operation(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode,
                            const Rule *rule) {
    const IrType *type = rule->ptx.result ? row_type(opcode, rule->ptx.result) : opcode->result;
    IrExpr *operation = ptx_new_operation(l, rule, type ? type : ir_scalar(IR_VOID));
    if (opcode->type) {
        operation->text =
            replaced(l->arena, operation->text, "TYPE", ir_scalar_name(opcode->type->kind));
        operation->text =
            replaced(l->arena, operation->text, "RESULT", ir_scalar_name(opcode->result->kind));
    }
    add_operands(l, operation, rule, opcode, instruction);
    if (l->failed || !*operation->text)
        return;
    if (operation->type->kind == IR_VOID)
        ptx_emit(l, operation);
    else
        write_results(l, instruction->operands.items[0], rule, operation);
}

static void declare_registers(Lowering *l, const PtxInstruction *instruction, const IrType *type) {
    FOR_EACH (PtxOperand, operand, instruction->operands) {
        l->failed |= operand->kind != PTX_NAME;
        const char *name = l->failed ? "" : operand->text;
        ptx_bind(l, name,
                 ptx_new_variable(l, name + (*name == '%'), type, ir_zero(l->arena, type)));
    }
}

static void close_scope(Lowering *l) {
    while (l->registers && !equals(l->registers->name, "{"))
        l->registers = l->registers->outer;
    l->failed |= !l->registers;
    l->registers = l->registers ? l->registers->outer : NULL;
}

void ptx_lower_instruction(Lowering *l, const PtxInstruction *instruction) {
    Opcode opcode = ptx_read_opcode(l->arena, instruction->opcode);
    const Rule *rule = find_row(l->pass->rules, instruction->opcode, &opcode);
    IrStmt *out = l->out;
    if (instruction->guard) {
        IrExpr *guard = ptx_read(l, instruction->guard, ir_scalar(IR_BOOL));
        l->out = ir_block(l->arena, NULL);
        ir_append(l->arena, out, ir_if(l->arena, guard, l->out, NULL));
    }
    if (equals(opcode.name, "{"))
        ptx_bind(l, "{", NULL);
    else if (equals(opcode.name, "}"))
        close_scope(l);
    else if (equals(opcode.name, "reg") && opcode.type && !opcode.is_vector)
        declare_registers(l, instruction, opcode.type);
    else if (!rule || rule->refusal || rule->ptx.register_type)
        l->failed = true;
    else if (opcode.type && (rule->ptx.is_load || rule->ptx.is_store))
        lower_access(l, instruction, &opcode, rule->ptx.is_load);
    else
        lower_operation(l, instruction, &opcode, rule);
    l->out = out;
}
