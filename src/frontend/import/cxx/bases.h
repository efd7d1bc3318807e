// The bases within an object, and conversions between a class and its bases.
#ifndef CUDA2CL_FRONTEND_IMPORT_CXX_BASES_H
#define CUDA2CL_FRONTEND_IMPORT_CXX_BASES_H

#include "frontend/import/cxx/classes.h"
#include "frontend/import/functions.h"

View complete_view(Class *class);
View view_of_base(View derived, const Member *base, bool is_virtual);
const char *view_key(Importer *im, View view); // "" for a complete object
const char *name_in_view(Importer *im, const char *name, View view);
// Where a virtual base lies, in bytes from the view's part.
int64_t virtual_base_offset(View view, const Class *base);
IrExpr *virtual_base_place(Importer *im, IrExpr *object, View view, const Class *base);
const Member *direct_base(const Class *derived, const Class *base);

int64_t path_offset(Importer *im, const Class *derived, BaseClassList path); // none is virtual
IrExpr *base_object(Importer *im, IrExpr *object, Class *derived, BaseClassList path);
IrExpr *base_pointer(Importer *im, IrExpr *pointer, Class *derived, BaseClassList path);
IrExpr *import_class_cast(Importer *im, const Node *node, IrExpr *operand);

#endif
