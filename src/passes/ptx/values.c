// The operands of PTX instructions. A register becomes a variable, and since PTX gives registers a
// size but no type, each use reads or writes its bits as the type that the opcode names.
#include "passes/ptx/lowering.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

void ptx_bind(Lowering *l, const char *name, IrExpr *value) {
    l->registers = arena_copy(l->arena, &(Register){l->registers, name, value}, sizeof(Register));
}

IrExpr *ptx_new_variable(Lowering *l, const char *name, const IrType *type, IrExpr *value) {
    IrVar *var = ir_new_temporary(l->arena, name, type);
    ir_append(l->arena, l->out, ir_decl(l->arena, var, value));
    return ir_var(l->arena, var);
}

// The row that does the work: `device=` hands it to a device function.
static const Rule *resolved(const Lowering *l, const Rule *rule) {
    const char *function = rule->ptx.device;
    const Rule *target = function ? rules_find(l->pass->rules, RULE_DEVICE, function) : NULL;
    return target ? target : rule;
}

IrExpr *ptx_new_operation(Lowering *l, const Rule *rule, const IrType *type) {
    IrExpr *expr = ir_builtin(l->arena, resolved(l, rule)->replacement, type, NULL, NULL);
    expr->rule = resolved(l, rule);
    return expr;
}

IrExpr *ptx_named(Lowering *l, const PtxOperand *operand) {
    const char *name = operand->kind == PTX_NAME ? operand->text : "";
    for (const Register *known = l->registers; known; known = known->outer)
        if (equals(known->name, name))
            return ir_copy_expr(l->arena, known->value, NULL);
    const Rule *special = map_get(&l->pass->rules->by_name[RULE_PTX], name);
    if (special && special->ptx.register_type)
        return ptx_new_operation(l, special, ptx_scalar(special->ptx.register_type));
    l->failed = true;
    return ir_zero(l->arena, ir_scalar(IR_UINT));
}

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
        IrExpr *bits = shifted(l, IR_OP_SHL, ir_cast(l->arena, type, ptx_read(l, operand, part)),
                               operand_index * 8 * (size_t)ir_size_of(part));
        whole = whole ? ir_binary(l->arena, IR_OP_OR, whole, bits) : bits;
    }
    return whole;
}

IrExpr *ptx_primitive(Lowering *l, const char *name, IrTypeKind type, IrExpr *const *operands) {
    IrExpr *call = new_primitive(l->pass, name, ir_scalar(type));
    for (; *operands; operands++)
        PUSH(l->arena, call->operands, *operands);
    return call;
}

static IrExpr *shared_pointer(Lowering *l, IrExpr *address) {
    Arena *arena = l->arena;
    if (ir_size_of(address->type) == 4)
        address = PTX_PRIMITIVE(l, "__c2cl_whole_shared_address", IR_ULONG,
                                ir_convert(arena, ir_scalar(IR_UINT), address),
                                ir_decay(arena, ir_var(arena, l->anchor)));
    return ir_cast(arena, ir_pointer(arena, ir_scalar(IR_CHAR), IR_SPACE_LOCAL), address);
}

// An integer for shared memory is what __cvta_generic_to_shared gave, whole or cut to 32 bits.
IrExpr *ptx_address(Lowering *l, const PtxOperand *address, const IrType *type) {
    Arena *arena = l->arena;
    if (address->kind != PTX_ADDRESS) {
        l->failed = true;
        return ir_zero(arena, ir_pointer(arena, type, IR_SPACE_UNKNOWN));
    }
    IrExpr *base = ptx_named(l, address->parts.items[0]);
    if (l->is_shared && ir_is_integer(base->type))
        base = shared_pointer(l, base);
    l->failed |= ir_size_of(base->type) != 8 || ir_is_real(base->type);
    if (address->offset || address->parts.count > 1) {
        const IrType *bytes = ir_pointer(arena, ir_scalar(IR_CHAR), IR_SPACE_UNKNOWN);
        IrExpr *offset = address->parts.count > 1
                             ? ptx_read(l, address->parts.items[1], ir_scalar(IR_INT))
                             : ir_integer(arena, ir_scalar(IR_LONG), address->offset);
        base = ir_binary(arena, IR_OP_ADD, ir_cast(arena, bytes, base), offset);
    }
    return ir_new_expr(arena, IR_CAST, ir_pointer(arena, type, IR_SPACE_UNKNOWN), base, NULL);
}

IrExpr *ptx_read(Lowering *l, const PtxOperand *operand, const IrType *type) {
    switch (operand->kind) {
    case PTX_NUMBER:
        return number(l, operand->text, type);
    case PTX_NOT:
        return ir_unary(l->arena, IR_OP_NOT,
                        ptx_read(l, operand->parts.items[0], ir_scalar(IR_BOOL)));
    case PTX_VECTOR:
        return packed(l, operand, type);
    case PTX_ADDRESS:
        return ptx_address(l, operand, type);
    default:
        return as_type(l, type, ptx_named(l, operand));
    }
}

void ptx_emit(Lowering *l, IrExpr *expr) {
    ir_append(l->arena, l->out, ir_new_stmt(l->arena, IR_EXPR, expr));
}

void ptx_write(Lowering *l, const PtxOperand *operand, IrExpr *value) {
    if (operand->kind == PTX_VECTOR) {
        const IrType *part = part_type(l, operand, value->type);
        IrVar *whole = ptx_new_variable(l, "whole", value->type, value)->var;
        FOR_EACH (PtxOperand, target, operand->parts) {
            IrExpr *bits = shifted(l, IR_OP_SHR, ir_var(l->arena, whole),
                                   target_index * 8 * (size_t)ir_size_of(part));
            ptx_write(l, target, ir_cast(l->arena, part, bits));
        }
    } else if (operand->kind == PTX_NAME && equals(operand->text, "_")) {
        ptx_emit(l, ir_cast(l->arena, ir_scalar(IR_VOID), value));
    } else {
        IrExpr *target = ptx_named(l, operand);
        l->failed |= !ir_is_place(target);
        ptx_emit(l, ir_assign(l->arena, target, as_type(l, target->type, value)));
    }
}
