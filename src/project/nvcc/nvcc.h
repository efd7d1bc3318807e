// Does what an nvcc command line asks for, with the translator and the host's compiler.
#ifndef CUDA2CL_PROJECT_NVCC_NVCC_H
#define CUDA2CL_PROJECT_NVCC_NVCC_H

#include "project/nvcc_options.h"

// Returns an exit status; with NVCC_RUN, the program's.
int driver_run(Arena *arena, const NvccOptions *options);

// prebuild.c: fills the folder FILE.kernels for a linked program or shared library.
typedef enum {
    PREBUILD_ANY, // the file need not have kernels
    PREBUILD_USUAL,
    PREBUILD_TUNED // with the variants that its latest run has used
} PrebuildRequest;
int prebuild_kernels(Arena *arena, const char *name, PrebuildRequest request);

#endif
