// Turns one PTX instruction into the expression of its `ptx` row.
#include "passes/ptx/lowering.h"

#include "support/strings.h"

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

// The rows are those of `atom` without an order, a scope or a space. `red` has no destination.
static void lower_atomic(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode) {
    static const char *const qualifiers[] = {
        "atom", "red", "relaxed", "acquire", "release",     "acq_rel", "cta",
        "gpu",  "sys", "global",  "shared",  "shared::cta", "noftz"};
    Text text = {.arena = l->arena};
    text_add(&text, "atom");
    for (char *rest = arena_strdup(l->arena, instruction->opcode), *word;
         (word = strsep(&rest, "."));)
        if (!is_one_of(word, qualifiers, COUNT_OF(qualifiers)))
            text_printf(&text, ".%s", word);
    PtxInstruction plain = {.opcode = text_string(&text)};
    if (ptx_has_word(opcode, "red"))
        PUSH(
            l->arena, plain.operands,
            arena_copy(l->arena, &(PtxOperand){.kind = PTX_NAME, .text = "_"}, sizeof(PtxOperand)));
    FOR_EACH (PtxOperand, operand, instruction->operands)
        PUSH(l->arena, plain.operands, operand);
    Opcode plain_opcode = ptx_read_opcode(l->arena, plain.opcode);
    const Rule *rule = find_row(l->pass->rules, plain.opcode, &plain_opcode);
    l->failed |= !rule || rule->refusal;
    if (l->failed)
        return;
    bool is_both = ptx_has_word(opcode, "acq_rel");
    if (is_both || ptx_has_word(opcode, "release"))
        ptx_emit_fence(l);
    lower_operation(l, &plain, &plain_opcode, rule);
    if (is_both || ptx_has_word(opcode, "acquire"))
        ptx_emit_fence(l);
}

typedef void Lowerer(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode);

// What no expression of a row could do.
static Lowerer *lowerer_of(const char *opcode) {
    static const struct {
        const char *start;
        Lowerer *lower;
    } lowerers[] = {{"atom", lower_atomic},
                    {"red", lower_atomic},
                    {"bra", ptx_lower_branch},
                    {"exit", ptx_lower_exit},
                    {"cp.async.ca", ptx_lower_async_copy},
                    {"cp.async.cg", ptx_lower_async_copy},
                    {"mma.sync", ptx_lower_product},
                    {"ldmatrix", ptx_lower_matrix_load}};
    for (size_t i = 0; i < COUNT_OF(lowerers); i++)
        if (starts_with(opcode, lowerers[i].start) &&
            strchr(".", opcode[strlen(lowerers[i].start)]))
            return lowerers[i].lower;
    return NULL;
}

// Halves are held as their bits.
static const IrType *register_type(const Opcode *opcode) {
    if (equals(opcode->name, "reg.f16") || equals(opcode->name, "reg.f16x2"))
        return ir_scalar(ends_with(opcode->name, "x2") ? IR_UINT : IR_USHORT);
    return equals(opcode->name, "reg") ? opcode->type : NULL;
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
    l->is_shared = ptx_has_word(&opcode, "shared") || ptx_has_word(&opcode, "shared::cta");
    if (instruction->is_label)
        ptx_lower_label(l, instruction);
    else if (equals(opcode.name, "{"))
        ptx_bind(l, "{", NULL);
    else if (equals(opcode.name, "}"))
        close_scope(l);
    else if (register_type(&opcode) && !opcode.is_vector)
        declare_registers(l, instruction, register_type(&opcode));
    else if (!rule && lowerer_of(instruction->opcode))
        lowerer_of(instruction->opcode)(l, instruction, &opcode);
    else if (!rule || rule->refusal || rule->ptx.register_type)
        l->failed = true;
    else if (opcode.type && (rule->ptx.is_load || rule->ptx.is_store))
        ptx_lower_access(l, instruction, &opcode, rule->ptx.is_load);
    else
        lower_operation(l, instruction, &opcode, rule);
    l->out = out;
}
