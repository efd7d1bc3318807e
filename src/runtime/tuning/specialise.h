// Variants with a launch's sizes and integers as constants, used where they measure faster.
#ifndef CUDA2CL_RUNTIME_SPECIALISE_H
#define CUDA2CL_RUNTIME_SPECIALISE_H

#include "runtime/modules/variants.h"

typedef struct {
    cl_kernel variant;         // NULL: run the general one
    const Geometry *geometry;  // of that variant
    cl_event *timing;          // if not NULL, time the launch and leave its event here
    bool is_final;             // like launches get the same, while the guess holds
    const struct Guess *guess; // may be NULL
} Choice;

// Call it under the kernel's lock, and hold that until the event is in place.
Choice c2cl_choose(DeviceKernel *kernel, const Shape *shape, const Launch *launch);
// Whether the launch has the integers that were guessed.
bool c2cl_guess_holds(const struct Guess *guess, const Launch *launch);
// The chosen variant could not be launched: it is not offered again.
void c2cl_reject_choice(DeviceKernel *kernel, const Choice *choice);

#endif
