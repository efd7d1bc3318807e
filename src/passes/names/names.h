// The last pass: names that are legal in OpenCL C, distinct, and close to the source's.
#ifndef CUDA2CL_PASSES_NAMES_NAMES_H
#define CUDA2CL_PASSES_NAMES_NAMES_H

#include "passes/pass.h"

void assign_names(Pass *pass);

#endif
