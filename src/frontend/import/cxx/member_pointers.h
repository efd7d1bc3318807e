// Pointers to members, with the layout that they have on the host.
#ifndef CUDA2CL_FRONTEND_IMPORT_CXX_MEMBER_POINTERS_H
#define CUDA2CL_FRONTEND_IMPORT_CXX_MEMBER_POINTERS_H

#include "frontend/import/importer.h"

enum { METHOD_ID, METHOD_OFFSET }; // the parts of a pointer to a method

const IrType *method_pointer_type(Importer *im);
// `member` belongs to the base at `offset`. If it does not exist, the pointer is null.
IrExpr *member_pointer_to(Importer *im, CXCursor member, int64_t offset, CXType type);
IrExpr *convert_member_pointer(Importer *im, const Node *cast, IrExpr *operand);
IrExpr *compare_method_pointers(Importer *im, IrOp op, IrExpr *left, IrExpr *right);
IrExpr *import_member_access(Importer *im, const Node *node); // `.*` or `->*` on a data member

#endif
