// Counts the threads that build kernels in the background, so that others can wait for them.
#ifndef CUDA2CL_RUNTIME_BUILDERS_H
#define CUDA2CL_RUNTIME_BUILDERS_H

#include "runtime/modules/modules.h"

#pragma GCC visibility push(hidden)

enum { MAX_BUILDERS = 4 };

// Runs `build` on a thread of its own, and keeps the library loaded. False if all are busy.
bool c2cl_start_builder(void (*build)(void *), void *argument, const Library *library);
// Returns when no variant is being built.
void c2cl_wait_for_builders(void);
// Waits until no more than so many are at work. False once the exit has run out of patience.
bool c2cl_await_builders_at_exit(int at_most);

#pragma GCC visibility pop

#endif
