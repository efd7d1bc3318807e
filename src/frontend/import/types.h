// Clang's types, and what they become in the IR.
#ifndef CUDA2CL_FRONTEND_IMPORT_TYPES_H
#define CUDA2CL_FRONTEND_IMPORT_TYPES_H

#include "frontend/import/importer.h"

bool is_array(CXType type);
bool is_function_type(CXType type);
bool is_reference(CXType type);
bool is_object_reference(CXType type); // a reference to a function is just that function's ID
bool is_member_pointer(CXType type);   // to a data member
bool is_method_pointer(CXType type);
CXType without_reference(CXType type);
CXType innermost_element(CXType type); // the type itself if it is no array

const IrType *try_import_type(Importer *im, CXType type); // NULL where OpenCL C has no such type
const IrType *import_type(Importer *im, CXType type);
const IrType *value_type(Importer *im, CXType type); // without qualifiers
const IrType *pointer_to(Importer *im, const IrType *type);
// A record of two scalars that stands for a type that OpenCL C lacks. There is one for each name.
const IrType *pair_type(Importer *im, const char *name, const char *first, const char *second,
                        IrTypeKind part);
IrExpr *pair_part(Importer *im, IrExpr *pair, size_t index);

#endif
