// Lets a kernel's arguments reach the same bytes as different types, as they can under nvcc.
#ifndef CUDA2CL_RUNTIME_PUNNING_H
#define CUDA2CL_RUNTIME_PUNNING_H

#pragma GCC visibility push(hidden)

// Returns `source` with `may_alias` twins for its scalar types, or NULL if out of memory. Lines
// keep their numbers. The caller frees it.
char *c2cl_let_types_alias(const char *source);

#pragma GCC visibility pop

#endif
