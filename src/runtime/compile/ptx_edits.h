// What OpenCL C cannot ask of NVIDIA's compiler is changed in the PTX that it writes.
#ifndef CUDA2CL_RUNTIME_PTX_EDITS_H
#define CUDA2CL_RUNTIME_PTX_EDITS_H

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

// `reveals` brings out the hidden instructions, under a target such as sm_90a. `flushes` adds .ftz
// where the compiler leaves it out. `registers`, unless it is 0, limits a kernel whose work-group
// has a fixed size. The caller frees the result, which is NULL without memory.
char *c2cl_edit_ptx(const char *ptx, bool reveals, bool flushes, unsigned registers);

// Puts all parameters of the file's kernel into a first one, but for that of its shared memory.
// NULL if the signature cannot be read.
char *c2cl_pack_parameters(const char *ptx, const char *kernel);

enum { PACK_ALIGNMENT = 16 };

// Where a parameter lies in that pack, if those before it end at `end`.
static inline size_t c2cl_place_in_pack(size_t end, size_t size) {
    size_t alignment = size % PACK_ALIGNMENT ? size & -size : PACK_ALIGNMENT;
    return end + -end % alignment;
}

#pragma GCC visibility pop

#endif
