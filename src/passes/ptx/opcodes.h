// An opcode such as `ld.volatile.global.v2.f32`, taken apart.
#ifndef CUDA2CL_PASSES_PTX_OPCODES_H
#define CUDA2CL_PASSES_PTX_OPCODES_H

#include "ir/ir.h"

typedef struct {
    const char *name; // without its types and its vector length
    StringList words; // of the name
    PtxType last_type;
    const IrType *result, *type; // its first and last types, or NULL
    bool is_vector;
} Opcode;

Opcode ptx_read_opcode(Arena *arena, const char *text);
bool ptx_has_word(const Opcode *opcode, const char *word);
const IrType *ptx_scalar(PtxType type); // NULL for what is no type of PTX's own

#endif
