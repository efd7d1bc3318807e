// The tree as text, for people who debug a pass and for the tests of passes.
#ifndef CUDA2CL_IR_DUMP_H
#define CUDA2CL_IR_DUMP_H

#include "ir/ir.h"
#include "support/text.h"

// Adds the records, variables and functions that the kernels reach. The module stays as it is.
void ir_dump(Text *out, const IrModule *module);

#endif
