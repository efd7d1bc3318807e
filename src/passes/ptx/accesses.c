// Loads, stores and copies.
#include "passes/ptx/lowering.h"

void ptx_emit_fence(Lowering *l) {
    ptx_emit(l, new_primitive(l->pass, "__threadfence", ir_scalar(IR_VOID)));
}

void ptx_lower_access(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode,
                      bool is_load) {
    Arena *arena = l->arena;
    if (instruction->operands.count != 2) {
        l->failed = true;
        return;
    }
    // An integer has a meaning only as a global or shared address.
    const PtxOperand *address = instruction->operands.items[is_load];
    if (ptx_has_word(opcode, "local") || ptx_has_word(opcode, "const") ||
        ptx_has_word(opcode, "param") || ptx_has_word(opcode, "shared::cluster"))
        l->failed |= address->kind != PTX_ADDRESS ||
                     ptx_named(l, address->parts.items[0])->type->kind != IR_POINTER;
    bool acquires = ptx_has_word(opcode, "acquire"), releases = ptx_has_word(opcode, "release");
    bool is_volatile = acquires || releases || ptx_has_word(opcode, "volatile") ||
                       ptx_has_word(opcode, "relaxed") || ptx_has_word(opcode, "cv") ||
                       ptx_has_word(opcode, "cg");
    // A volatile statement runs each time, so its load can wait for another thread's store.
    is_volatile |= l->is_volatile && is_load && !l->is_shared && !ptx_has_word(opcode, "nc");
    const IrType *type = ir_qualified(arena, opcode->type, is_load, is_volatile);
    IrExpr *pointer = ptx_address(l, address, type);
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
        place->location = l->location;
        place->is_global = ptx_has_word(opcode, "global");
        if (is_load)
            ptx_write(l, part, place);
        else
            ptx_emit(l, ir_assign(arena, place, ptx_read(l, part, opcode->type)));
    }
    if (acquires)
        ptx_emit_fence(l);
}

// The copy is made at once, so the instructions that wait for it have nothing left to do. A fourth
// operand is the number of bytes to read, or a predicate that says to read none; zeros follow them.
void ptx_lower_async_copy(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode) {
    PtxOperandList operands = instruction->operands;
    size_t count = operands.count - ptx_has_word(opcode, "L2::cache_hint");
    if (count != 3 && count != 4) {
        l->failed = true;
        return;
    }
    const IrType *byte = ir_scalar(IR_UCHAR), *word = ir_scalar(IR_UINT);
    IrExpr *to = ptx_address(l, operands.items[0], byte);
    l->is_shared = false;
    IrExpr *from = ptx_address(l, operands.items[1], byte);
    const PtxOperand *last = operands.items[count - 1];
    IrExpr *read = ptx_read(l, last, word);
    if (last->kind == PTX_NOT ||
        (last->kind == PTX_NAME && ptx_named(l, last)->type->kind == IR_BOOL))
        read = ir_conditional(l->arena, ptx_read(l, last, ir_scalar(IR_BOOL)),
                              ir_zero(l->arena, word), ptx_read(l, operands.items[2], word));
    ptx_emit(l, PTX_PRIMITIVE(l, "__c2cl_copy_to_shared", IR_VOID, to, from,
                              ptx_read(l, operands.items[2], word), read));
}
