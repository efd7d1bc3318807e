// Lets a kernel's arguments reach the same bytes as different types, as they can under nvcc.
#ifndef CUDA2CL_RUNTIME_PUNNING_H
#define CUDA2CL_RUNTIME_PUNNING_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

// Returns `source` with `may_alias` twins for its scalar types, or NULL if out of memory. Lines
// keep their numbers. The caller frees it.
char *c2cl_let_types_alias(const char *source, bool has_soft_doubles);

#pragma GCC visibility pop

#endif
