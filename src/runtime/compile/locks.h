// Gives 64-bit atomics to a device that has only those of 32 bits.
#ifndef CUDA2CL_RUNTIME_LOCKS_H
#define CUDA2CL_RUNTIME_LOCKS_H

#pragma GCC visibility push(hidden)

enum { LOCK_COUNT = 4096 };

// Returns a new text with the same line numbers, which the caller frees, or NULL without memory.
// The kernel gets a last parameter: a buffer of LOCK_COUNT words, each of which is 0 while it is
// free.
char *c2cl_lock_wide_atomics(const char *source, const char *kernel);

#pragma GCC visibility pop

#endif
