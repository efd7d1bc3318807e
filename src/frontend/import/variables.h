// Variables, and what a name stands for.
#ifndef CUDA2CL_FRONTEND_IMPORT_VARIABLES_H
#define CUDA2CL_FRONTEND_IMPORT_VARIABLES_H

#include "frontend/import/functions.h"

// locals.c
void bind_local(Importer *im, Function *function, CXCursor declaration, IrExpr *place);
const IrType *declared_type(Importer *im, CXCursor variable); // with its bounds as they are written
void import_declaration(Importer *im, IrStmt *block, CXCursor declaration);
// `name` is given for a variable that the source does not show.
void import_automatic(Importer *im, IrStmt *block, CXCursor cursor, const char *name);

// variables.c
IrExpr *import_named(Importer *im, const Node *name, bool wants_value);
IrExpr *import_static(Importer *im, CXCursor variable, bool wants_value);
bool is_device_variable(Importer *im, CXCursor declaration);
IrVar *import_device_variable(Importer *im, CXCursor declaration);
// What a constant address points into. NULL where that does not outlive every call.
IrExpr *static_object(Importer *im, CXCursor target);
// An object that no code has to initialise, for anything of which Clang knows the value.
IrExpr *constant_object(Importer *im, CXCursor object);

#endif
