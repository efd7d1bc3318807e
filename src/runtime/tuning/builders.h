// Counts the threads that build kernels in the background, so that others can wait for them.
#ifndef CUDA2CL_RUNTIME_BUILDERS_H
#define CUDA2CL_RUNTIME_BUILDERS_H

#include "runtime/modules/modules.h"

#include <time.h>

#pragma GCC visibility push(hidden)

enum { MAX_BUILDERS = 4 };

// Runs `build` on a thread of its own, and keeps the library loaded. False if all are busy.
bool c2cl_start_builder(void (*build)(void *), void *argument, const Library *library);
// Returns false if the deadline, which may be NULL, has passed.
bool c2cl_await_builders(int at_most, const struct timespec *deadline);

#pragma GCC visibility pop

#endif
