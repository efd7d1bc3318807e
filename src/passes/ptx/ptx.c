// Inline PTX. NVIDIA gets it as written. For other devices each instruction becomes the expression
// of its `ptx` row, and registers become variables; rules/ptx.rules describes the rows. A statement
// with an instruction that has no row keeps its kernels to NVIDIA.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "passes/ptx/ptx_syntax.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    IrTypeKind kind;
} ptx_types[] = {
    {"pred", IR_BOOL}, {"s8", IR_CHAR},    {"u8", IR_UCHAR},   {"b8", IR_UCHAR},
    {"s16", IR_SHORT}, {"u16", IR_USHORT}, {"b16", IR_USHORT}, {"s32", IR_INT},
    {"u32", IR_UINT},  {"b32", IR_UINT},   {"s64", IR_LONG},   {"u64", IR_ULONG},
    {"b64", IR_ULONG}, {"f32", IR_FLOAT},  {"f64", IR_DOUBLE},
};

// An opcode taken apart.
typedef struct {
    const char *name; // without its types and vector length
    const char *type_name;
    const IrType *result, *type; // its first and last types
} Opcode;

typedef struct Register {
    const struct Register *outer;
    const char *name; // "{" marks the start of a scope
    IrExpr *value;
} Register;

typedef struct {
    Portability *portability;
    Arena *arena;
    Routine *routine;
    IrVar *carry; // a pointer to the carry flag, which outlives statements and even calls
    const Register *registers;
    IrStmt *out;
    bool failed;
} Lowering;

static const IrType *type_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(ptx_types); i++)
        if (equals(ptx_types[i].name, name))
            return ir_scalar(ptx_types[i].kind);
    return NULL;
}

static StringList split(Arena *arena, const char *text, const char *separator) {
    StringList parts = {0};
    for (char *rest = text ? arena_strdup(arena, text) : NULL; rest;)
        PUSH(arena, parts, strsep(&rest, separator));
    return parts;
}

static Opcode read_opcode(Arena *arena, const char *text) {
    Opcode opcode = {0};
    Text name = {.arena = arena};
    StringList parts = split(arena, text, ".");
    FOR_EACH (const char, part, parts) {
        const IrType *type = type_named(part);
        if (type) {
            opcode.type = type;
            opcode.type_name = part;
            opcode.result = opcode.result ? opcode.result : type;
        } else if (part[0] != 'v' || !isdigit((unsigned char)part[1])) {
            text_printf(&name, "%s%s", part_index ? "." : "", part);
        }
    }
    opcode.name = text_string(&name);
    return opcode;
}

static const Rule *find_row(const Lowering *l, const char *text, const Opcode *opcode) {
    const Rules *rules = l->portability->pass->rules;
    const Rule *rule = map_get(&rules->by_name[RULE_PTX], text);
    if (rule)
        return rule;
    rule = rules_find(rules, RULE_PTX, opcode->name);
    // What a pattern lets through may be a type that has no place here, such as f16.
    StringList types = split(l->arena, rule ? rule_attribute(rule, "types") : NULL, ",");
    FOR_EACH (const char, type, types)
        if (opcode->type && equals(type, opcode->type_name))
            return rule;
    return types.count ? NULL : rule;
}

// Values

static const IrType *unsigned_of_size(int64_t size) {
    return ir_scalar(size == 8 ? IR_ULONG : size == 4 ? IR_UINT : size == 2 ? IR_USHORT : IR_UCHAR);
}

// Registers have no type of their own: moving between an integer and a real keeps the bits.
static IrExpr *as_type(Lowering *l, const IrType *type, IrExpr *value) {
    if (type->kind == IR_POINTER || value->type->kind == IR_POINTER)
        return ir_cast(l->arena, type, value);
    if (type->kind > IR_DOUBLE || value->type->kind > IR_DOUBLE) {
        l->failed = true;
        return value;
    }
    if (ir_is_real(type) == ir_is_real(value->type))
        return ir_convert(l->arena, type, value);
    const IrType *real = ir_is_real(type) ? type : value->type;
    const IrType *bits = unsigned_of_size(ir_size_of(real)), *to = real == type ? type : bits;
    if (real == type)
        value = ir_convert(l->arena, bits, value);
    const char *text = arena_printf(l->arena, "as_%s($0)", ir_scalar_name(to->kind));
    return ir_convert(l->arena, type, ir_builtin(l->arena, text, to, value, NULL));
}

static IrExpr *number(Lowering *l, const char *text, const IrType *type) {
    bool is_real_bits = text[0] == '0' && text[1] && strchr("fFdD", text[1]);
    if (!is_real_bits && ir_is_real(type)) {
        IrExpr *real = ir_zero(l->arena, type);
        real->real = strtod(text, NULL);
        return real;
    }
    char *end = NULL;
    uint64_t bits = is_real_bits ? strtoull(text + 2, &end, 16) : strtoull(text, &end, 0);
    l->failed |= *end && !equals(end, "U");
    const IrType *wide = ir_scalar(IR_ULONG);
    if (is_real_bits) {
        bool is_double = tolower((unsigned char)text[1]) == 'd';
        IrExpr *pattern = ir_integer(l->arena, unsigned_of_size(is_double ? 8 : 4), (int64_t)bits);
        return as_type(l, type, as_type(l, ir_scalar(is_double ? IR_DOUBLE : IR_FLOAT), pattern));
    }
    int64_t value = 0;
    ir_constant_integer(ir_cast(l->arena, type, ir_integer(l->arena, wide, (int64_t)bits)), &value);
    return ir_integer(l->arena, type, value);
}

static void bind(Lowering *l, const char *name, IrExpr *value) {
    l->registers = arena_copy(l->arena, &(Register){l->registers, name, value}, sizeof(Register));
}

static IrExpr *new_variable(Lowering *l, const char *name, const IrType *type, IrExpr *value) {
    IrVar *var = ir_new_temporary(l->arena, name, type);
    ir_append(l->arena, l->out, ir_decl(l->arena, var, value));
    return ir_var(l->arena, var);
}

// The row that does the work: `device=` hands it to a device function.
static const Rule *resolved(const Lowering *l, const Rule *rule) {
    const char *function = rule_attribute(rule, "device");
    const Rule *target =
        function ? rules_find(l->portability->pass->rules, RULE_DEVICE, function) : NULL;
    return target ? target : rule;
}

static IrExpr *new_operation(Lowering *l, const Rule *rule, const IrType *type) {
    IrExpr *expr = ir_builtin(l->arena, resolved(l, rule)->replacement, type, NULL, NULL);
    expr->rule = resolved(l, rule);
    return expr;
}

static IrExpr *named(Lowering *l, const PtxOperand *operand) {
    const char *name = operand->kind == PTX_NAME ? operand->text : "";
    for (const Register *known = l->registers; known; known = known->outer)
        if (equals(known->name, name))
            return ir_copy_expr(l->arena, known->value, NULL);
    const Rule *special = map_get(&l->portability->pass->rules->by_name[RULE_PTX], name);
    if (special && rule_attribute(special, "register"))
        return new_operation(l, special, type_named(rule_attribute(special, "register")));
    l->failed = true;
    return ir_zero(l->arena, ir_scalar(IR_UINT));
}

static IrExpr *read_value(Lowering *l, const PtxOperand *operand, const IrType *type);

static IrExpr *shifted(Lowering *l, IrOp op, IrExpr *value, size_t bits) {
    IrExpr *count = ir_integer(l->arena, ir_scalar(IR_INT), (int64_t)bits);
    return bits ? ir_binary(l->arena, op, value, count) : value;
}

// The type of each part where `{a, b}` stands for one value of `type`.
static const IrType *part_type(Lowering *l, const PtxOperand *vector, const IrType *type) {
    l->failed |= !ir_is_integer(type) || ir_size_of(type) < 4;
    return unsigned_of_size(ir_size_of(type) / (int64_t)vector->parts.count);
}

static IrExpr *packed(Lowering *l, const PtxOperand *vector, const IrType *type) {
    const IrType *part = part_type(l, vector, type);
    IrExpr *whole = NULL;
    FOR_EACH (PtxOperand, operand, vector->parts) {
        IrExpr *bits = shifted(l, IR_OP_SHL, ir_cast(l->arena, type, read_value(l, operand, part)),
                               operand_index * 8 * (size_t)ir_size_of(part));
        whole = whole ? ir_binary(l->arena, IR_OP_OR, whole, bits) : bits;
    }
    return whole;
}

// An address in a 32-bit register is an offset into NVIDIA's shared memory, and means nothing here.
static IrExpr *address_of(Lowering *l, const PtxOperand *address, const IrType *type) {
    Arena *arena = l->arena;
    if (address->kind != PTX_ADDRESS) {
        l->failed = true;
        return ir_zero(arena, ir_pointer(arena, type, IR_SPACE_UNKNOWN));
    }
    IrExpr *base = named(l, address->parts.items[0]);
    l->failed |= ir_size_of(base->type) != 8 || ir_is_real(base->type);
    if (address->offset || address->parts.count > 1) {
        const IrType *bytes = ir_pointer(arena, ir_scalar(IR_CHAR), IR_SPACE_UNKNOWN);
        IrExpr *offset = address->parts.count > 1
                             ? read_value(l, address->parts.items[1], ir_scalar(IR_INT))
                             : ir_integer(arena, ir_scalar(IR_LONG), address->offset);
        base = ir_binary(arena, IR_OP_ADD, ir_cast(arena, bytes, base), offset);
    }
    return ir_new_expr(arena, IR_CAST, ir_pointer(arena, type, IR_SPACE_UNKNOWN), base, NULL);
}

static IrExpr *read_value(Lowering *l, const PtxOperand *operand, const IrType *type) {
    switch (operand->kind) {
    case PTX_NUMBER:
        return number(l, operand->text, type);
    case PTX_NOT:
        return ir_unary(l->arena, IR_OP_NOT,
                        read_value(l, operand->parts.items[0], ir_scalar(IR_BOOL)));
    case PTX_VECTOR:
        return packed(l, operand, type);
    case PTX_ADDRESS:
        return address_of(l, operand, type);
    default:
        return as_type(l, type, named(l, operand));
    }
}

static void emit(Lowering *l, IrExpr *expr) {
    ir_append(l->arena, l->out, ir_new_stmt(l->arena, IR_EXPR, expr));
}

static void write_value(Lowering *l, const PtxOperand *operand, IrExpr *value) {
    if (operand->kind == PTX_VECTOR) {
        const IrType *part = part_type(l, operand, value->type);
        IrVar *whole = new_variable(l, "whole", value->type, value)->var;
        FOR_EACH (PtxOperand, target, operand->parts) {
            IrExpr *bits = shifted(l, IR_OP_SHR, ir_var(l->arena, whole),
                                   target_index * 8 * (size_t)ir_size_of(part));
            write_value(l, target, ir_cast(l->arena, part, bits));
        }
    } else if (operand->kind == PTX_NAME && equals(operand->text, "_")) {
        emit(l, ir_cast(l->arena, ir_scalar(IR_VOID), value));
    } else {
        IrExpr *target = named(l, operand);
        l->failed |= !ir_is_place(target);
        emit(l, ir_assign(l->arena, target, as_type(l, target->type, value)));
    }
}

// Instructions

static void emit_fence(Lowering *l) {
    emit(l, new_primitive(l->portability, "__threadfence", ir_scalar(IR_VOID)));
}

static void lower_access(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode,
                         bool is_load) {
    Arena *arena = l->arena;
    if (instruction->operands.count != 2) {
        l->failed = true;
        return;
    }
    bool acquires = strstr(opcode->name, ".acquire"), releases = strstr(opcode->name, ".release");
    bool is_volatile = acquires || releases || strstr(opcode->name, ".volatile") ||
                       strstr(opcode->name, ".relaxed") || strstr(opcode->name, ".cv") ||
                       strstr(opcode->name, ".cg");
    const IrType *type = ir_qualified(arena, opcode->type, is_load, is_volatile);
    IrExpr *pointer = address_of(l, instruction->operands.items[is_load], type);
    const PtxOperand *data = instruction->operands.items[!is_load];
    size_t count = data->kind == PTX_VECTOR ? data->parts.count : 1;
    if (count > 1)
        pointer = new_variable(l, "address", pointer->type, pointer);
    if (releases)
        emit_fence(l);
    for (size_t i = 0; i < count; i++) {
        const PtxOperand *part = data->kind == PTX_VECTOR ? data->parts.items[i] : data;
        IrExpr *place = count == 1 ? ir_deref(arena, pointer)
                                   : ir_index(arena, ir_copy_expr(arena, pointer, NULL),
                                              ir_integer(arena, ir_scalar(IR_INT), (int64_t)i));
        if (is_load)
            write_value(l, part, place);
        else
            emit(l, ir_assign(arena, place, read_value(l, part, opcode->type)));
    }
    if (acquires)
        emit_fence(l);
}

// A type in a row's `result=` or `operands=`.
static const IrType *row_type(const Opcode *opcode, const char *name) {
    if (equals(name, "none"))
        return ir_scalar(IR_VOID);
    if (equals(name, "wide"))
        return ir_scalar(opcode->type->kind + (IR_INT - IR_SHORT));
    return equals(name, "T") ? opcode->type : type_named(name);
}

static IrExpr *carry_pointer(Lowering *l) {
    if (!l->carry) {
        const IrType *type = ir_pointer(l->arena, ir_scalar(IR_UINT), IR_SPACE_UNKNOWN);
        l->carry = ir_new_temporary(l->arena, "carry", type);
    }
    return ir_var(l->arena, l->carry);
}

static void add_operands(Lowering *l, IrExpr *operation, const Rule *rule, const Opcode *opcode,
                         const PtxInstruction *instruction) {
    StringList types = split(l->arena, rule_attribute(rule, "operands"), ",");
    size_t first = operation->type->kind != IR_VOID;
    l->failed |= instruction->operands.count != first + types.count;
    for (size_t i = 0; i < types.count && !l->failed; i++) {
        const PtxOperand *operand = instruction->operands.items[first + i];
        const IrType *type = row_type(opcode, types.items[i]);
        if (type)
            PUSH(l->arena, operation->operands, read_value(l, operand, type));
        else // the row wants this very text
            l->failed |= !operand->text || !equals(operand->text, types.items[i]);
    }
    if (strstr(operation->text, "$carry")) {
        const char *position = arena_printf(l->arena, "$%zu", operation->operands.count);
        operation->text = replaced(l->arena, operation->text, "$carry", position);
        PUSH(l->arena, operation->operands, carry_pointer(l));
    }
}

// `d|p`: the row's `predicate=` gives the second result, from the same operands.
static void write_results(Lowering *l, const PtxOperand *target, const Rule *rule,
                          IrExpr *operation) {
    if (target->kind != PTX_PAIR) {
        write_value(l, target, operation);
        return;
    }
    IrExpr *second = ir_copy_expr(l->arena, operation, NULL);
    second->rule = NULL;
    second->type = ir_scalar(IR_BOOL);
    second->text = rule_attribute(rule, "predicate");
    l->failed |= !second->text;
    IrExpr *first = new_variable(l, "value", operation->type, operation);
    write_value(l, target->parts.items[1], second);
    write_value(l, target->parts.items[0], first);
}

static void lower_operation(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode,
                            const Rule *rule) {
    const char *result = rule_attribute(rule, "result");
    const IrType *type = result ? row_type(opcode, result) : opcode->result;
    IrExpr *operation = new_operation(l, rule, type ? type : ir_scalar(IR_VOID));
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
        emit(l, operation);
    else
        write_results(l, instruction->operands.items[0], rule, operation);
}

static void declare_registers(Lowering *l, const PtxInstruction *instruction, const IrType *type) {
    FOR_EACH (PtxOperand, operand, instruction->operands) {
        l->failed |= operand->kind != PTX_NAME;
        const char *name = l->failed ? "" : operand->text;
        bind(l, name, new_variable(l, name + (*name == '%'), type, ir_zero(l->arena, type)));
    }
}

static void close_scope(Lowering *l) {
    while (l->registers && !equals(l->registers->name, "{"))
        l->registers = l->registers->outer;
    l->failed |= !l->registers;
    l->registers = l->registers ? l->registers->outer : NULL;
}

static void lower_instruction(Lowering *l, const PtxInstruction *instruction) {
    Opcode opcode = read_opcode(l->arena, instruction->opcode);
    const Rule *rule = find_row(l, instruction->opcode, &opcode);
    IrStmt *out = l->out;
    if (instruction->guard) {
        IrExpr *guard = read_value(l, instruction->guard, ir_scalar(IR_BOOL));
        l->out = ir_block(l->arena, NULL);
        ir_append(l->arena, out, ir_if(l->arena, guard, l->out, NULL));
    }
    if (equals(opcode.name, "{"))
        bind(l, "{", NULL);
    else if (equals(opcode.name, "}"))
        close_scope(l);
    else if (equals(opcode.name, "reg") && opcode.type && !strstr(instruction->opcode, ".v"))
        declare_registers(l, instruction, opcode.type);
    else if (!rule || rule->refusal || rule_attribute(rule, "register"))
        l->failed = true;
    else if (opcode.type && (rule_attribute(rule, "load") || rule_attribute(rule, "store")))
        lower_access(l, instruction, &opcode, rule_attribute(rule, "load"));
    else
        lower_operation(l, instruction, &opcode, rule);
    l->out = out;
}

// Statements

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
            IrVar *place = value->kind == IR_VAR
                               ? NULL
                               : new_variable(l, "target", ir_address(arena, value)->type,
                                              ir_address(arena, value))
                                     ->var;
            IrExpr *target = place ? ir_deref(arena, ir_var(arena, place)) : value;
            bool is_read = strchr(assembly->constraints.items[operand_index], '+');
            value = new_variable(l, "output", target->type,
                                 is_read ? ir_copy_expr(arena, target, NULL)
                                         : ir_zero(arena, target->type));
            IrExpr *store = ir_assign(arena, target, ir_var(arena, value->var));
            ir_append(arena, stores, ir_new_stmt(arena, IR_EXPR, store));
        } else if (!is_direct && value->kind != IR_VAR && !ir_constant_integer(value, &constant)) {
            value = new_variable(l, "input", value->type, value);
        }
        // A constraint such as "0" puts an input into the register of an output.
        const char *constraint = assembly->constraints.items[operand_index];
        if (isdigit((unsigned char)*constraint)) {
            PtxOperand tied = {.text = arena_printf(arena, "%%%s", constraint)};
            write_value(l, &tied, value);
            value = named(l, &tied);
        }
        bind(l, arena_printf(arena, "%%%zu", operand_index), value);
    }
}

static bool has_tied_operand(const IrAssembly *assembly) {
    FOR_EACH (const char, constraint, assembly->constraints)
        if (isdigit((unsigned char)*constraint))
            return true;
    return false;
}

static void keep_to_nvidia(Lowering *l, const IrStmt *stmt, const char *opcode) {
    diagnose_warning(l->portability->pass->diagnostics, DIAG_PTX_NOT_PORTABLE, stmt->location,
                     "this use of the PTX instruction '%s' has no portable form, so only NVIDIA "
                     "devices can run the kernels that reach it",
                     opcode);
    if (!l->routine->obstacle)
        l->routine->obstacle = arena_printf(l->arena, "it uses the PTX instruction '%s' (C2CL%04d)",
                                            opcode, DIAG_PTX_NOT_PORTABLE);
}

static void lower_statement(IrStmt *stmt, void *context) {
    Lowering *l = context;
    if (stmt->kind != IR_ASM)
        return;
    PtxCode code = ptx_parse(l->arena, stmt->assembly->text);
    IrStmt *stores = ir_block(l->arena, NULL);
    l->out = ir_block(l->arena, NULL);
    l->registers = NULL;
    l->failed = false;
    bind_operands(l, stmt->assembly,
                  code.instructions.count == 1 && !has_tied_operand(stmt->assembly), stores);
    const char *culprit = code.unread;
    for (size_t i = 0; i < code.instructions.count && !culprit; i++) {
        lower_instruction(l, code.instructions.items[i]);
        culprit = l->failed ? code.instructions.items[i]->opcode : NULL;
    }
    if (culprit) {
        keep_to_nvidia(l, stmt, culprit);
        return;
    }
    if (!code.instructions.count && stmt->assembly->clobbers.count)
        emit_fence(l);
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
    const Routine *callee =
        expr->kind == IR_CALL ? routine_of(l->portability, expr->function) : NULL;
    if (callee && callee->uses_carry)
        PUSH(l->arena, expr->operands, carry_pointer(l));
    if (callee && !l->routine->obstacle)
        l->routine->obstacle = callee->obstacle;
}

static void provide_carry(Lowering *l) {
    Arena *arena = l->arena;
    IrFunction *function = l->routine->prepared;
    if (!function->is_kernel) {
        l->routine->uses_carry = true;
        PUSH(arena, function->parameters, l->carry);
        return;
    }
    IrVar *flag = ir_new_temporary(arena, "carry_flag", ir_scalar(IR_UINT));
    ir_insert(arena, function->body, 0, ir_decl(arena, flag, ir_zero(arena, flag->type)));
    ir_insert(arena, function->body, 1,
              ir_decl(arena, l->carry, ir_address(arena, ir_var(arena, flag))));
}

// PTX from CUDA expects generic addresses, but a `local` pointer is an offset into shared memory.
static void make_addresses_generic(IrStmt *stmt, void *context) {
    Lowering *l = context;
    if (stmt->kind != IR_ASM)
        return;
    IrExprList operands = stmt->assembly->operands;
    for (size_t i = stmt->assembly->output_count; i < operands.count; i++) {
        IrExpr *pointer = without_address_cast(operands.items[i]);
        if (pointer->type->kind != IR_POINTER)
            continue;
        operands.items[i] =
            new_primitive(l->portability, "__c2cl_generic_address", ir_scalar(IR_ULONG));
        PUSH(l->arena, operands.items[i]->operands, pointer);
    }
}

void lower_inline_ptx(Portability *portability, Routine *routine) {
    Lowering lowering = {
        .portability = portability, .arena = portability->arena, .routine = routine};
    ir_walk_stmt(routine->prepared->body,
                 &(IrVisitor){inherit_from_callee, lower_statement, &lowering});
    if (lowering.carry)
        provide_carry(&lowering);
    ir_walk_stmt(routine->original->body, &(IrVisitor){NULL, make_addresses_generic, &lowering});
}
