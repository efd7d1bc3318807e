// Expressions. objects.h says in which forms they come.
#ifndef CUDA2CL_FRONTEND_IMPORT_EXPR_H
#define CUDA2CL_FRONTEND_IMPORT_EXPR_H

#include "frontend/import/functions.h"

#define LIBC_NAMESPACE "c2cl_libc" // of device_libc.h and device_runtime.h

// expr.c
IrExpr *import_expr(Importer *im, CXCursor cursor);
IrExpr *import_read(Importer *im, CXCursor glvalue); // only its value is wanted
// What a variable or member of this type is given: for a reference, an address.
IrExpr *import_initialiser(Importer *im, CXCursor cursor, CXType type);
IrExpr *import_escaping(Importer *im, CXCursor cursor, CXType type); // and it outlives the call
IrExpr *import_object(Importer *im, CXCursor cursor); // the left side of `.` or of `->`
IrExpr *after_effects_of(Importer *im, CXCursor discarded, IrExpr *value);
const Node *bare_node(Importer *im, CXCursor cursor);    // without wrappers and parentheses
const Node *written_node(Importer *im, CXCursor cursor); // and without implicit conversions

// operators.c
// Refuses an object that a pointer or reference leads to but that cannot be used, as a `long
// double`.
IrExpr *checked_place(Importer *im, const Node *node, IrExpr *place);
IrExpr *import_unary(Importer *im, const Node *node);
IrExpr *import_binary(Importer *im, const Node *node);
IrExpr *import_three_way(Importer *im, const Node *node);
IrExpr *import_conditional(Importer *im, const Node *node);
IrExpr *read_conditional(Importer *im, const Node *node);
IrExpr *import_elvis(Importer *im, const Node *node);
IrExpr *import_subscript(Importer *im, const Node *node);

// casts.c
IrExpr *import_cast(Importer *im, const Node *node);
IrExpr *convert_scalar(Importer *im, IrExpr *value, CXType from, CXType to);

// calls.c
IrExpr *import_call(Importer *im, const Node *node);
IrExpr *import_launch(Importer *im, const Node *node); // launches.c
IrExpr *import_pointer_call(Importer *im, const Node *node);
IrExprList import_arguments(Importer *im, CursorList arguments);
// `object` is a glvalue or NULL. The result is a place, a value or a construction.
IrExpr *call_function(Importer *im, Function *callee, IrExpr *object, IrExprList arguments);

// builtins.c
// What stands in for a function that has no body of its own; NULL if nothing does.
IrExpr *import_builtin_call(Importer *im, const Node *call);
IrExpr *call_stand_in(Importer *im, CXCursor callee, IrExprList arguments);
IrExpr *call_rule(Importer *im, const char *name, const IrType *result, IrExpr *argument);
IrExpr *builtin_variable(Importer *im, CXCursor variable, const char *member); // or NULL
IrExpr *packed_arguments(Importer *im, IrExprList arguments, size_t named);    // those for a `...`
IrExpr *import_next_argument(Importer *im, const Node *node);

#endif
