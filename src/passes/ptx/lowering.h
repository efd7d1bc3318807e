// What the files that turn PTX into OpenCL C share. Whatever has no portable form sets `failed`,
// and gives some expression so that the callers need not test.
#ifndef CUDA2CL_PASSES_PTX_LOWERING_H
#define CUDA2CL_PASSES_PTX_LOWERING_H

#include "ir/build.h"
#include "passes/ptx/opcodes.h"
#include "passes/ptx/ptx.h"
#include "passes/ptx/syntax.h"

typedef struct Register {
    const struct Register *outer;
    const char *name; // "{" marks the start of a scope
    IrExpr *value;
} Register;

typedef struct {
    const Pass *pass;
    Arena *arena;
    IrFunction *function;
    const Map *callees;
    PtxOutcome outcome;
    IrVar *carry; // a pointer to the carry flag, which outlives statements and even calls
    IrVar *anchor;
    size_t statement_count; // which keeps the labels of different statements apart
    const PtxCode *code;
    const Register *registers;
    IrStmt *out;
    bool is_volatile; // the statement at hand
    Location location;
    bool is_shared; // the instruction at hand names that space
    bool failed;
} Lowering;

// values.c
void ptx_bind(Lowering *l, const char *name, IrExpr *value);
IrExpr *ptx_new_variable(Lowering *l, const char *name, const IrType *type, IrExpr *value);
IrExpr *ptx_new_operation(Lowering *l, const Rule *rule, const IrType *type);
IrExpr *ptx_named(Lowering *l, const PtxOperand *operand);
IrExpr *ptx_address(Lowering *l, const PtxOperand *address, const IrType *type);
// A call of a `device` row. NULL ends the operands.
IrExpr *ptx_primitive(Lowering *l, const char *name, IrTypeKind type, IrExpr *const *operands);
#define PTX_PRIMITIVE(l, name, type, ...)                                                          \
    ptx_primitive(l, name, type, (IrExpr *[]){__VA_ARGS__, NULL})
IrExpr *ptx_read(Lowering *l, const PtxOperand *operand, const IrType *type);
void ptx_emit(Lowering *l, IrExpr *expr);
void ptx_write(Lowering *l, const PtxOperand *operand, IrExpr *value);

// accesses.c
void ptx_emit_fence(Lowering *l);
void ptx_lower_access(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode,
                      bool is_load);
void ptx_lower_async_copy(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode);

// jumps.c
void ptx_lower_label(Lowering *l, const PtxInstruction *instruction);
void ptx_lower_branch(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode);
void ptx_lower_exit(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode);
// Makes the function return after each call that has ended the thread.
void ptx_follow_exits(Lowering *l);

// matrices.c
void ptx_lower_product(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode);
void ptx_lower_matrix_load(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode);

// instructions.c
IrExpr *ptx_carry(Lowering *l);
void ptx_lower_instruction(Lowering *l, const PtxInstruction *instruction);

#endif
