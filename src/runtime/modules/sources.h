// The text that the driver compiles for a variant. The caller frees each result.
#ifndef CUDA2CL_RUNTIME_SOURCES_H
#define CUDA2CL_RUNTIME_SOURCES_H

#include "runtime/compile/splice.h"
#include "runtime/modules/variants.h"

#pragma GCC visibility push(hidden)

// NULL without memory.
ParameterEdit *c2cl_edit_parameters(const DeviceKernel *kernel, const Shape *shape);
// `known` may be NULL.
c2clError_t c2cl_write_source(const DeviceKernel *kernel, const char *name, const Shape *shape,
                              const Knowledge *known, char **source);

#pragma GCC visibility pop

#endif
