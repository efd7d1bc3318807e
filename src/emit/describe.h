// A module as the runtime will see it. descriptor.c writes that as C, and module_image.c as data.
#ifndef CUDA2CL_EMIT_DESCRIBE_H
#define CUDA2CL_EMIT_DESCRIBE_H

#include "ir/ir.h"

#include <cuda2cl/module.h>

C2clModule describe_module(const IrModule *module, const char *opencl);

#endif
