// Reads the part of PTX that occurs in asm statements.
#ifndef CUDA2CL_PASSES_PTX_SYNTAX_H
#define CUDA2CL_PASSES_PTX_SYNTAX_H

#include "support/arena.h"

#include <stdint.h>

typedef enum {
    PTX_NAME,    // `text`: "%0", a register, or a special register such as "%laneid"
    PTX_NUMBER,  // `text`
    PTX_NOT,     // !parts[0]
    PTX_ADDRESS, // [parts[0] + offset]
    PTX_VECTOR,  // {parts...}
    PTX_PAIR     // parts[0]|parts[1]
} PtxOperandKind;

typedef struct PtxOperand PtxOperand;
typedef LIST(PtxOperand *) PtxOperandList;

struct PtxOperand {
    PtxOperandKind kind;
    const char *text;
    PtxOperandList parts;
    int64_t offset;
};

// `.reg .u32 a, b;` has the opcode "reg.u32". Each brace of a scope is an opcode of its own.
typedef struct {
    PtxOperand *guard; // or NULL
    const char *opcode;
    PtxOperandList operands;
    bool is_label;  // `opcode` is its name
    bool is_unread; // its operands are beyond this reader
} PtxInstruction;

typedef struct {
    LIST(PtxInstruction *) instructions;
    const char *unread; // the first opcode at which reading failed, or NULL
} PtxCode;

PtxCode ptx_parse(Arena *arena, const char *text);

#endif
