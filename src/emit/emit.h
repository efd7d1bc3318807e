// Turns a module that went through the passes into text.
#ifndef CUDA2CL_EMIT_EMIT_H
#define CUDA2CL_EMIT_EMIT_H

#include "ir/ir.h"

// A whole .cl file, with the helpers from src/device that it uses.
const char *emit_opencl(const IrModule *module);
// The same with `#line` directives, so that debuggers and Oclgrind name lines of the CUDA source.
const char *emit_opencl_with_lines(const IrModule *module);

// C that is also C++. It defines `const C2clModule SYMBOL`, and expects the text of `opencl` to be
// defined elsewhere as `const char SYMBOL_source[]`. Both have C linkage.
const char *emit_descriptor(const IrModule *module, const char *symbol, const char *opencl);
// The same tables with the text of `opencl`, for cuModuleLoad.
const char *emit_image(const IrModule *module, const char *opencl);

#endif
