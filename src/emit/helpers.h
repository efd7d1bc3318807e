// The OpenCL C helpers of src/device.
#ifndef CUDA2CL_EMIT_HELPERS_H
#define CUDA2CL_EMIT_HELPERS_H

#include "support/arena.h"

// The chunks that `code` names and those that they name, each after the ones it uses.
const char *helpers_used_by(Arena *arena, const char *code);

// The next identifier at or after `*at`, outside comments and literals, or NULL. Moves `*at` on.
const char *next_identifier(Arena *arena, const char **at);

#endif
