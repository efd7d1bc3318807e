// Objects and their addresses, in the forms that the importer hands around.
//
// A glvalue is imported as something of which address_of gives the true address: a place, or an
// assignment, comma or conditional that C++ counts as one. A prvalue of class type is a plain value
// or a *construction*: an IR_STATEMENTS whose body builds its `var`. Storing a construction puts
// the target in the place of `var`, which is the guaranteed copy elision of C++17.
#ifndef CUDA2CL_FRONTEND_IMPORT_OBJECTS_H
#define CUDA2CL_FRONTEND_IMPORT_OBJECTS_H

#include "frontend/import/importer.h"

IrExpr *copy_expr(Importer *im, const IrExpr *expr);
IrExpr *no_value(Importer *im); // (void)0
IrExpr *ulong_of(Importer *im, int64_t value);
IrExpr *new_sequence(Importer *im, IrStmt *body, IrExpr *value);
IrExpr *preceded_by(Importer *im, IrExpr *effect, IrExpr *value); // the comma operator

IrExpr *new_construction(Importer *im, const IrType *type);
bool is_construction(const IrExpr *expr);
IrExpr *as_construction(Importer *im, IrExpr *value);
IrExpr *plain_value(IrExpr *value);   // undoes as_construction
bool fits_initialiser(IrExpr *value); // C can give it to a variable in its declaration

IrExpr *address_of(Importer *im, IrExpr *glvalue);
IrExpr *place_of(Importer *im, IrExpr *glvalue);
// What a value of this C++ type stands for: the object, if the type is a reference.
IrExpr *referent(Importer *im, CXType type, IrExpr *value);
IrExpr *offset_pointer(Importer *im, IrExpr *pointer, int64_t bytes, const IrType *target);
IrExpr *moved_pointer(Importer *im, IrExpr *pointer, IrExpr *bytes, const IrType *target);

void append_expr(Importer *im, IrStmt *block, IrExpr *expr);    // `expr` may be NULL
void append_cleanup(Importer *im, IrStmt *block, IrExpr *expr); // likewise
IrExpr *append_temporary(Importer *im, IrStmt *block, const char *name, IrExpr *value);
// The same object, as a place that can be evaluated any number of times.
IrExpr *pinned_place(Importer *im, IrStmt *block, IrExpr *glvalue);
// Counts from `first`, or 0, and returns the empty body.
IrStmt *append_loop(Importer *im, IrStmt *block, IrExpr *first, IrExpr *end, IrExpr **index);

// Initialises `place`, which may be evaluated any number of times.
void store(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value);
// The same, but it leaves alone the padding from `data_size` on, where other members may live.
void store_data(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value, int64_t data_size);

#endif
