// The macros that OpenCL C defines with the values that they have in C++.
#ifndef CUDA2CL_IR_STANDARD_CONSTANTS_H
#define CUDA2CL_IR_STANDARD_CONSTANTS_H

#include "ir/ir.h"

// The macro with the type and value of a constant expression, or NULL.
const char *ir_standard_name(const IrExpr *value);
bool ir_is_standard_constant(const IrVar *macro);

#endif
