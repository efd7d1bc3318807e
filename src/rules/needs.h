// What code may ask of a device beyond OpenCL C 1.2. A rule names its needs with `requires=`, and
// each form of a kernel has the sum of the needs of what it reaches.
#ifndef CUDA2CL_RULES_NEEDS_H
#define CUDA2CL_RULES_NEEDS_H

enum {
    NEEDS_PTX = 1, // inline PTX, and barriers that only some threads of a block reach
    NEEDS_FP64 = 2,
    NEEDS_INT64_ATOMICS = 4,          // add, exchange and compare-and-swap
    NEEDS_INT64_EXTENDED_ATOMICS = 8, // minimum, maximum and the bitwise operations
    NEEDS_SUB_GROUPS = 16,            // of 32 work-items
    NEEDS_TENSOR_CORES = 32
};
typedef unsigned Needs;

// The word for each bit in a rule file, lowest first. NULL ends the list.
extern const char *const need_names[];

#endif
