// Virtual calls and pointers to functions.
#ifndef CUDA2CL_FRONTEND_IMPORT_CXX_DISPATCH_H
#define CUDA2CL_FRONTEND_IMPORT_CXX_DISPATCH_H

#include "frontend/import/cxx/bases.h"

struct Dispatch *new_dispatch(Importer *im);
// Gives each dispatcher a case for all that is known by now. Returns whether there are any.
bool rebuild_dispatchers(Importer *im);

IrExpr *class_id(Importer *im, View view,
                 int64_t offset); // for the base at this offset in the part
void set_class_ids(Importer *im, IrStmt *block, const Function *constructor_or_destructor);
Function *virtual_dispatcher(Importer *im, CXCursor method);
// Destroys a whole object through this base, and frees it. `deallocator` is given for `::delete`.
Function *deleting_dispatcher(Importer *im, Class *base, CXCursor deallocator);
Function *offset_dispatcher(Importer *im, Class *derived, Class *virtual_base);

IrExpr *function_address(Importer *im, CXCursor function); // of a method too
Function *method_behind_pointer(Importer *im, CXCursor method);
// Takes a function's ID first, or else a pointer of the type `self` and a pointer to a method.
Function *pointer_dispatcher(Importer *im, CXType function_type, const IrType *self);

#endif
