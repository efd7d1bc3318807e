// The bytes of a variable's constant initialiser.
#ifndef CUDA2CL_IR_IMAGE_H
#define CUDA2CL_IR_IMAGE_H

#include "ir/ir.h"

// The pointer at `offset` points `addend` bytes into `target`.
typedef struct {
    int64_t offset;
    const IrVar *target;
    int64_t addend;
} IrRelocation;

typedef struct {
    char *bytes;
    size_t size;
    LIST(IrRelocation) relocations;
} IrImage;

// Returns false where the value is not constant.
bool ir_image_of(Arena *arena, const IrVar *var, IrImage *image);

#endif
