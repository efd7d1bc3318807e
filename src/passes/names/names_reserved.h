// Names that OpenCL C, or some driver's headers, have taken.
#ifndef CUDA2CL_PASSES_NAMES_NAMES_RESERVED_H
#define CUDA2CL_PASSES_NAMES_NAMES_RESERVED_H

#include <stdbool.h>

// Keywords, types and macros: nothing can have such a name.
bool is_reserved_word(const char *name);
// Built-in functions: a field or a local variable may have such a name, but nothing at file scope.
bool is_builtin_function(const char *name);

#endif
