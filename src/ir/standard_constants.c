#include "ir/standard_constants.h"

#include "ir/walk.h"
#include "support/text.h"

#include <float.h>
#include <limits.h>
#include <math.h>

#define INTEGER(kind, name)                                                                        \
    { #name, kind, (int64_t)(name), 0 }
#define REAL(kind, name)                                                                           \
    { #name, kind, 0, name }

static const struct {
    const char *name;
    IrTypeKind kind;
    int64_t integer;
    double real;
} constants[] = {
    INTEGER(IR_INT, INT_MAX),   INTEGER(IR_INT, INT_MIN),    INTEGER(IR_UINT, UINT_MAX),
    INTEGER(IR_INT, UCHAR_MAX), INTEGER(IR_INT, USHRT_MAX),  INTEGER(IR_INT, SHRT_MIN),
    INTEGER(IR_LONG, LONG_MAX), INTEGER(IR_LONG, LONG_MIN),  INTEGER(IR_ULONG, ULONG_MAX),
    REAL(IR_FLOAT, FLT_MAX),    REAL(IR_FLOAT, FLT_MIN),     REAL(IR_FLOAT, FLT_EPSILON),
    REAL(IR_DOUBLE, DBL_MAX),   REAL(IR_DOUBLE, DBL_MIN),    REAL(IR_DOUBLE, DBL_EPSILON),
    REAL(IR_DOUBLE, M_E),       REAL(IR_DOUBLE, M_LOG2E),    REAL(IR_DOUBLE, M_LOG10E),
    REAL(IR_DOUBLE, M_LN2),     REAL(IR_DOUBLE, M_LN10),     REAL(IR_DOUBLE, M_PI),
    REAL(IR_DOUBLE, M_PI_2),    REAL(IR_DOUBLE, M_PI_4),     REAL(IR_DOUBLE, M_1_PI),
    REAL(IR_DOUBLE, M_2_PI),    REAL(IR_DOUBLE, M_2_SQRTPI), REAL(IR_DOUBLE, M_SQRT2),
    REAL(IR_DOUBLE, M_SQRT1_2),
};

const char *ir_standard_name(const IrExpr *value) {
    int64_t integer = 0;
    if (value->kind != IR_REAL && !ir_constant_integer(value, &integer))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].kind == value->type->kind &&
            (value->kind == IR_REAL ? constants[i].real == value->real
                                    : constants[i].integer == integer))
            return constants[i].name;
    return NULL;
}

bool ir_is_standard_constant(const IrVar *macro) {
    const char *name = ir_standard_name(macro->init);
    return name && equals(name, macro->name) && macro->type->kind == macro->init->type->kind;
}
