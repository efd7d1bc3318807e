// What the two halves of the validator share.
#ifndef CUDA2CL_IR_VALIDATOR_H
#define CUDA2CL_IR_VALIDATOR_H

#include "ir/validate.h"

// validate_types.c: each gives what is wrong with one node, or NULL. The node's operands are sound.
const char *ir_type_fault(const IrType *type, IrGuarantees guarantees);
const char *ir_expr_fault(const IrExpr *expr, IrGuarantees guarantees);
const char *ir_record_fault(const IrRecord *record, IrGuarantees guarantees);
bool ir_is_condition(const IrExpr *expr);
// Whether `value` may initialise an object of `type`, or be assigned to one, as it is.
bool ir_fits(const IrType *type, const IrExpr *value);

#endif
