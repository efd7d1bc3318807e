// Checks a module against what ir.h says of the tree.
#ifndef CUDA2CL_IR_VALIDATE_H
#define CUDA2CL_IR_VALIDATE_H

#include "ir/ir.h"

// What holds only from some pass on.
enum {
    IR_NO_RECURSION = 1,
    IR_NO_STATEMENTS = 2, // in expressions
    IR_NO_CLEANUPS = 4,
    IR_NO_BIT_FIELDS = 8,
    IR_HAS_FORMS = 16,      // and each function's `needs` cover the PTX that it reaches
    IR_HAS_SPACES = 32,     // every pointer has one of the four real ones
    IR_IS_THREADED = 64,    // no function names a variable at file scope but tables and macros
    IR_LEGAL_KERNELS = 128, // their parameters have types that OpenCL allows
    IR_HAS_NAMES = 256      // they are identifiers, and the functions' are distinct
};
typedef unsigned IrGuarantees;

typedef struct {
    const char *message;        // NULL if the module is sound
    const IrFunction *function; // or NULL
    Location location;
} IrFault;

// Gives the first fault.
IrFault ir_validate(const IrModule *module, IrGuarantees guarantees);

#endif
