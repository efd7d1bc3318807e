// How objects begin and end.
#ifndef CUDA2CL_FRONTEND_IMPORT_CXX_LIFETIMES_H
#define CUDA2CL_FRONTEND_IMPORT_CXX_LIFETIMES_H

#include "frontend/import/cxx/bases.h"

// constructors.c
IrExpr *import_construction(Importer *im, const Node *node);
// The same constructor call for a part of the array that `node` builds, of this type.
IrExpr *construction_of(Importer *im, const Node *node, CXType type);
bool initialises_nothing(Importer *im, CXCursor initialiser);
void import_member_initialisers(Importer *im, Function *constructor);

// destructors.c
IrExpr *destruction(Importer *im, CXType type, IrExpr *place); // NULL where nothing is to be done
IrExpr *array_destruction(Importer *im, Class *class, IrExpr *first, IrExpr *count);
// Has a prvalue destroyed at the end of its full-expression, unless it comes to initialise
// something.
IrExpr *with_destructor(Importer *im, IrExpr *value, CXType type);

// temporaries.c
// The temporaries that a local variable keeps alive.
typedef struct Extension {
    IrStmt *block;       // gets their declarations
    IrExprList cleanups; // in the order of their construction
    int branches;        // how many conditions decide whether the code at hand runs
} Extension;

void enter_branch(Importer *im, int change);
const Node *temporary_behind(Importer *im, CXCursor glvalue); // NULL unless it is a whole one
IrExpr *import_temporary(Importer *im, const Node *node);

// heap.c
IrExpr *import_new(Importer *im, const Node *node);
IrExpr *import_delete(Importer *im, const Node *node);
IrExpr *deallocation(Importer *im, CXCursor deallocator, IrExpr *pointer, IrExpr *size,
                     int64_t alignment);

#endif
