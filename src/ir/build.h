// Constructors for IR nodes, and questions about types.
#ifndef CUDA2CL_IR_BUILD_H
#define CUDA2CL_IR_BUILD_H

#include "ir/ir.h"

const IrType *ir_scalar(IrTypeKind kind); // IR_VOID to IR_DOUBLE
const IrType *ir_pointer(Arena *arena, const IrType *element, IrSpace space);
const IrType *ir_array(Arena *arena, const IrType *element, int64_t length);
const IrType *ir_record_type(Arena *arena, IrRecord *record);
IrType *ir_copy_type(Arena *arena, const IrType *type);
const IrType *ir_qualified(Arena *arena, const IrType *type, bool is_const, bool is_volatile);
const IrType *ir_unqualified(Arena *arena, const IrType *type);
// The type with which a pointer may reach a place. In a packed record that is an alias with no
// alignment: a GPU faults on a misaligned access, and a pointer forgets where it came from.
const IrType *ir_access_type(Arena *arena, const IrType *type, const IrExpr *place);
const IrType *ir_unaligned(Arena *arena, const IrType *type);
bool ir_is_unaligned(const IrType *type);
const IrType *ir_innermost(const IrType *type); // without its array levels
bool ir_is_integer(const IrType *type);         // bool included
bool ir_is_signed(const IrType *type);
bool ir_is_real(const IrType *type);
bool ir_is_vector(const IrType *type);
bool ir_same_type(const IrType *a, const IrType *b); // whatever their qualifiers and aliases
bool ir_holds_pointer(const IrType *type);
int64_t ir_size_of(const IrType *type);
int64_t ir_align_of(const IrType *type);
const char *ir_scalar_name(IrTypeKind kind); // OpenCL's
const char *ir_space_name(IrSpace space);

IrVar *ir_new_var(Arena *arena, const char *name, const IrType *type, IrStorage storage);
IrVar *ir_new_temporary(Arena *arena, const char *name, const IrType *type);
IrVar *ir_state(IrModule *module, RuleState state); // the array that a rule's `state` names
IrFunction *ir_new_function(Arena *arena, const char *name, const IrType *result);
IrVar *ir_add_parameter(Arena *arena, IrFunction *function, const char *name, const IrType *type);

// An expression takes the location of its first operand.
IrExpr *ir_new_expr(Arena *arena, IrExprKind kind, const IrType *type, IrExpr *first,
                    IrExpr *second);
IrExpr *ir_integer(Arena *arena, const IrType *type, int64_t value);
IrExpr *ir_zero(Arena *arena, const IrType *type); // of any type
IrExpr *ir_string(Arena *arena, const char *text);
IrExpr *ir_var(Arena *arena, IrVar *var);
IrExpr *ir_unary(Arena *arena, IrOp op, IrExpr *operand);
// Converts nothing. Comparisons give bool, a comma its right type, the others their left type.
IrExpr *ir_binary(Arena *arena, IrOp op, IrExpr *left, IrExpr *right);
IrExpr *ir_assign(Arena *arena, IrExpr *target, IrExpr *value);
IrExpr *ir_conditional(Arena *arena, IrExpr *condition, IrExpr *yes, IrExpr *no);
IrExpr *ir_cast(Arena *arena, const IrType *type, IrExpr *operand);    // none if the types agree
IrExpr *ir_convert(Arena *arena, const IrType *type, IrExpr *operand); // the same, but implicit
IrExpr *ir_address(Arena *arena, IrExpr *place);                       // &*p is p
IrExpr *ir_deref(Arena *arena, IrExpr *pointer);                       // *&x is x
IrExpr *ir_decay(Arena *arena, IrExpr *expr);                          // others than arrays stay
IrExpr *ir_index(Arena *arena, IrExpr *array_or_pointer, IrExpr *index);
IrExpr *ir_member(Arena *arena, IrExpr *object, IrField *field);
IrExpr *ir_call(Arena *arena, IrFunction *function, IrExpr *first, IrExpr *second);
IrExpr *ir_builtin(Arena *arena, const char *text, const IrType *type, IrExpr *first,
                   IrExpr *second);

IrStmt *ir_new_stmt(Arena *arena, IrStmtKind kind, IrExpr *value);
IrStmt *ir_block(Arena *arena, IrStmt *first); // `first` may be NULL
IrStmt *ir_decl(Arena *arena, IrVar *var, IrExpr *value);
IrStmt *ir_if(Arena *arena, IrExpr *condition, IrStmt *body, IrStmt *otherwise); // wraps in blocks
IrStmt *ir_store(Arena *arena, IrVar *var, IrExpr *value);
IrStmt *ir_jump(Arena *arena, IrStmtKind goto_or_label, const char *label);
void ir_append(Arena *arena, IrStmt *block, IrStmt *stmt);
void ir_insert(Arena *arena, IrStmt *block, size_t position, IrStmt *stmt);

#endif
