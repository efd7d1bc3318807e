// Does what an nvcc command line asks for, with the translator and the host's compiler.
#ifndef CUDA2CL_PROJECT_NVCC_NVCC_H
#define CUDA2CL_PROJECT_NVCC_NVCC_H

#include "project/nvcc_options.h"

// Returns an exit status; with NVCC_RUN, the program's.
int driver_run(Arena *arena, const NvccOptions *options);

// prebuild.c: fills the folder FILE.kernels for a linked program or shared library.
int prebuild_kernels(Arena *arena, const char *name, bool needs_kernels);

#endif
