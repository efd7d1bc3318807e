// Keeps a driver's use of rand() away from the program's sequence.
#ifndef CUDA2CL_RUNTIME_OWN_RANDOM_H
#define CUDA2CL_RUNTIME_OWN_RANDOM_H

#include <stdbool.h>

// While set, rand() and srand() on the calling thread use a state of their own.
void c2cl_use_own_random(bool is_own);

#endif
