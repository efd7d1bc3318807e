// Comments and spellings, which only the source text has.
#ifndef CUDA2CL_FRONTEND_IMPORT_SOURCE_H
#define CUDA2CL_FRONTEND_IMPORT_SOURCE_H

#include "frontend/import/functions.h"

// The text from where a node is spelled to the end of its file, or "".
const char *spelled_start(const Importer *im, CXCursor cursor);
bool is_from_macro(const Importer *im, CXCursor cursor);
IrComments declaration_comments(Importer *im, CXCursor cursor);
const char *header_comment(Importer *im);
// Of the comments between two places, one that ends the first line goes to `after`, if that is
// given and free, and the others to `next`.
void import_gap(Importer *im, CXSourceLocation from, CXSourceLocation to, const char **after,
                IrStmt *next);
void import_parameter_comments(Importer *im, const Function *function, CXCursor body);

#endif
