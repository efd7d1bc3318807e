// Aggregates: initialiser lists, closures and copies of arrays.
#ifndef CUDA2CL_FRONTEND_IMPORT_CXX_LISTS_H
#define CUDA2CL_FRONTEND_IMPORT_CXX_LISTS_H

#include "frontend/import/cxx/classes.h"

bool is_zero_filler(const IrExpr *value); // a list can leave it out
IrExpr *array_list(Importer *im, const IrType *type, IrExprList elements);
// `values` has an entry for each member, which is NULL for one that gets zeros. The result is NULL
// where no list can hold them.
IrExpr *record_list(Importer *im, const Class *class, IrExprList values, IrExpr *class_id);
IrExpr *aggregate_of(Importer *im, CXType type, IrExprList values); // a list or a construction
// An array with `elements` first, and then `rest`, if that is given, in each further place.
IrExpr *array_of(Importer *im, CXType type, IrExprList elements, IrExpr *rest);

IrExpr *import_list(Importer *im, const Node *node);
IrExpr *import_initializer_list(Importer *im, const Node *node);
IrExpr *import_array_copy(Importer *im, const Node *node);
IrExpr *import_lambda(Importer *im, const Node *node);

#endif
