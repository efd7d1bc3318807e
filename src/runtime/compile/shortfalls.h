// Edits a spliced kernel for a device that has less than CUDA promises. Each function returns a new
// text with the same line numbers, which the caller frees, or NULL without memory.
#ifndef CUDA2CL_RUNTIME_SHORTFALLS_H
#define CUDA2CL_RUNTIME_SHORTFALLS_H

#include <stdint.h>

#pragma GCC visibility push(hidden)

char *c2cl_add_preamble(const char *source, const char *preamble);

// Lets a kernel that computes no double have types with doubles in them.
char *c2cl_hide_doubles(const char *source);

// Gives the indices of CUDA's blocks to a kernel that runs in work-groups that divide those.
char *c2cl_split_blocks(const char *source, const uint16_t block[3]);
// Gives the indices of a block that is one thread wide to a kernel that runs it as one row.
char *c2cl_flatten_blocks(const char *source, const uint16_t block[3]);
// Tells a folded form that work-groups of `group` run a block in so many parts.
char *c2cl_fold_blocks(const char *source, const uint16_t block[3], unsigned group, unsigned parts);

// Moves the kernel's local memory to global memory. It gets a last parameter, a buffer with a word
// for each slot, and from SPILL_SLOT_SIZE on the slots. A running block holds one, and its word
// is 1.
enum { SPILL_SLOT_SIZE = 256 << 10 };
char *c2cl_spill_local_memory(const char *source, const char *kernel, unsigned slots);

#pragma GCC visibility pop

#endif
