// Variants with a launch's sizes and integers as constants. They are built in the background, timed
// on the program's own launches (trial.h), and used where they measure faster.
#ifndef CUDA2CL_RUNTIME_TUNING_H
#define CUDA2CL_RUNTIME_TUNING_H

#include "runtime/modules/variants.h"

#pragma GCC visibility push(hidden)

typedef struct {
    cl_kernel variant;        // NULL: run the general one
    const Geometry *geometry; // of that variant
    cl_event *timing;         // if not NULL, time the launch and leave its event here
    bool is_final;            // like launches get the same, while the guess holds
    bool is_packed;           // that variant takes its arguments as one
    bool is_put_off;          // its trial is, until the kernel has worked long
    struct Guess *guess;      // may be NULL
} Choice;

// Call it under the kernel's lock, and hold that until the event is in place.
Choice c2cl_choose(DeviceKernel *kernel, const Shape *shape, const Launch *launch);
// Whether a final choice is still the one for this launch, which has the same shape and sizes.
bool c2cl_choice_holds(struct Guess *guess, bool is_put_off, const Launch *launch);
// The chosen variant could not be launched: it is not offered again.
void c2cl_reject_choice(DeviceKernel *kernel, const Choice *choice);

// Has the next run look for the kernel's guesses as it starts, and not at the first launch.
void c2cl_list_guesses(const DeviceKernel *kernel);

// head_start.c: a launch has come, so it ends after the build that is under way.
void c2cl_cut_head_start_short(C2clDevice *device);

// For a kernel of an unloaded library. What has been learnt about it is stored first.
void c2cl_free_tuner(DeviceKernel *kernel);

#pragma GCC visibility pop

#endif
