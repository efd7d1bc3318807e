// NVIDIA's compiler seeds the C library's generator, so a program that fills its inputs from rand()
// would get other numbers after a build. Saving the state is not enough, since builds also run in
// the background. In glibc, rand() is random(); these stand in front of it.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/own_random.h"

#include <stdlib.h>

static _Thread_local bool uses_own;

void c2cl_use_own_random(bool is_own) { uses_own = is_own; }

#ifdef __GLIBC__
static _Atomic unsigned own_state = 1;

__attribute__((weak, visibility("default"))) int rand(void) {
    if (!uses_own)
        return (int)random();
    unsigned state = own_state++;
    return rand_r(&state);
}

__attribute__((weak, visibility("default"))) void srand(unsigned seed) {
    if (uses_own)
        own_state = seed;
    else
        srandom(seed);
}
#endif
