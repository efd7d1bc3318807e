// Names for readers. Nothing depends on them being distinct: assign_names sees to that.
#ifndef CUDA2CL_FRONTEND_IMPORT_NAMES_H
#define CUDA2CL_FRONTEND_IMPORT_NAMES_H

#include "frontend/import/importer.h"

void note_typedef(Importer *im, CXCursor cursor); // it may come to name its class
const char *entity_name(Importer *im, CXCursor cursor);
const char *local_name(Importer *im, CXCursor declaration);
const char *overload_suffix(Importer *im, CXCursor function);
const char *variable_name_for(Importer *im, const IrType *type);
// As C++ spells them, for messages:
const char *qualified_name(Importer *im, CXCursor cursor);
const char *type_name(Importer *im, CXType type);

#endif
