// What OpenCL C cannot ask of NVIDIA's compiler is changed in the PTX that it writes.
#ifndef CUDA2CL_RUNTIME_PTX_EDITS_H
#define CUDA2CL_RUNTIME_PTX_EDITS_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

// `reveals` brings out the hidden instructions, under a target such as sm_90a. `flushes` adds .ftz
// where the compiler leaves it out. The caller frees the result, which is NULL without memory.
char *c2cl_edit_ptx(const char *ptx, bool reveals, bool flushes);

#pragma GCC visibility pop

#endif
