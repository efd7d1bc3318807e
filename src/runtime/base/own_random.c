// NVIDIA's compiler seeds the C library's generator, so a program that fills its inputs from rand()
// would get other numbers after a build. Saving the state is not enough, since builds also run in
// the background. In glibc, rand() is random(); these stand in front of it.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/process.h"

#include <stdlib.h>

// Being here, it has this file linked even into a program that calls only random().
void c2cl_enter_driver(void) { c2cl_thread()->is_in_driver = true; }

#ifdef __GLIBC__
static _Atomic unsigned own_state = 1;

__attribute__((weak, visibility("default"))) int rand(void) {
    if (!c2cl_is_in_driver())
        return (int)random();
    unsigned state = own_state++;
    return rand_r(&state);
}

__attribute__((weak, visibility("default"))) void srand(unsigned seed) {
    if (c2cl_is_in_driver())
        own_state = seed;
    else
        srandom(seed);
}
#endif
