// Literals, named constants, and the values that Clang computes.
#ifndef CUDA2CL_FRONTEND_IMPORT_CONSTANTS_H
#define CUDA2CL_FRONTEND_IMPORT_CONSTANTS_H

#include "frontend/import/importer.h"

// spellings.c
IrExpr *import_literal(Importer *im, const Node *node);
IrExpr *import_sizeof(Importer *im, const Node *node);
bool is_constant_tree(const IrExpr *expr); // C can work it out, and it holds no address
bool is_plain_arithmetic(Importer *im, CXCursor expression); // on literals and named constants
// A constant expression as it is written, or NULL where C would not take that form as a constant.
IrExpr *spelled_constant(Importer *im, CXCursor expression);
IrExpr *spelled_integer(Importer *im, CXCursor expression); // and with integers alone
IrExpr *named_constant(Importer *im, CXCursor declaration); // NULL unless it names a number
IrExpr *named_after_macros(Importer *im, const Node *node, IrExpr *value);

// constants.c
IrExpr *zero_of(Importer *im, CXType type);
// NULL for no value, and for one that device code cannot hold. A reference gives an address.
IrExpr *import_evaluated(Importer *im, const Evaluated *value, CXType type);
IrExpr *folded_number(Importer *im, CXCursor expression); // NULL unless it is one, with no effects
IrExpr *import_constant(Importer *im, const Node *node);  // refuses what is none
IrExpr *import_string(Importer *im, const Node *node);

#endif
