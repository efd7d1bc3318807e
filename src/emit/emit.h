// Turns a module that went through the passes into text.
#ifndef CUDA2CL_EMIT_EMIT_H
#define CUDA2CL_EMIT_EMIT_H

#include "emit/describe.h"

// A whole .cl file, with the helpers from src/device that it uses.
const char *emit_opencl(const IrModule *module);
// The same with `#line` directives, so that debuggers and Oclgrind name lines of the CUDA source.
const char *emit_opencl_with_lines(const IrModule *module);
// The functions that have a form for NVIDIA and a portable one, for port.cmake to notice an edit of
// only one. Each follows a line `@@ NAME`, or `@ NAME` if it belongs with the one before.
const char *emit_twins(const IrModule *module, bool marks_lines);
// A whole file for a module that soften_doubles has rewritten.
const char *emit_soft_opencl(const IrModule *module);
const char *emit_folded_opencl(const IrModule *module);

// C that is also C++. It defines `const C2clModule SYMBOL`, and expects the text of its source to
// be defined elsewhere as `const char SYMBOL_source[]`. Both have C linkage.
const char *emit_descriptor(Arena *arena, C2clModule about, const char *symbol);
// The same tables with the text of `opencl`, for cuModuleLoad.
const char *emit_image(const IrModule *module, C2clModule about);

#endif
