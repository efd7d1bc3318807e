// The number types that OpenCL C lacks: `_Complex`, which std::complex is made of, and `__int128`.
// Each is a record of two parts, with a function for each operator.
#ifndef CUDA2CL_FRONTEND_IMPORT_NUMBERS_NUMBERS_H
#define CUDA2CL_FRONTEND_IMPORT_NUMBERS_NUMBERS_H

#include "frontend/import/importer.h"

// An operand with its type in C++, which tells what the IR's does not.
typedef struct {
    IrExpr *value;
    CXType type;
} Number;

// numbers.c
bool is_emulated(CXType type);
const IrType *emulated_type(Importer *im, CXType type); // NULL for other types
IrExpr *emulated_conversion(Importer *im, Number from, CXType to);
IrExpr *emulated_unary(Importer *im, IrOp op, Number operand);
IrExpr *emulated_binary(Importer *im, IrOp op, Number left, Number right);

// complex.c
const IrType *complex_type(Importer *im, IrTypeKind part);
IrExpr *convert_complex(Importer *im, IrExpr *value, const IrType *type);
IrExpr *complex_operation(Importer *im, IrOp op, IrExpr *left, IrExpr *right);

// wide.c
const IrType *wide_type(Importer *im);
bool is_wide(CXType type);
IrExpr *low_half(Importer *im, Number number); // or all of a narrower one
IrExpr *convert_wide(Importer *im, Number from, CXType to);
IrExpr *wide_operation(Importer *im, IrOp op, Number left, Number right);

#endif
