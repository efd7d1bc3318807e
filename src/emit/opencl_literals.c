// Literals: as the source spells them, else in the shortest form that gives the same value.
#include "emit/opencl.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static Code number(const char *text) {
    return (Code){text, strchr("-(", *text) ? PRECEDENCE_UNARY : PRECEDENCE_POSTFIX};
}

// A device without fp64 lacks M_PI and its like.
bool has_standard_names(const Printer *printer, const IrType *type) {
    return type->kind != IR_DOUBLE || printer->uses_doubles;
}

Code print_integer(Printer *printer, const IrExpr *literal) {
    Arena *arena = printer->arena;
    int64_t value = literal->integer;
    if (literal->type->kind == IR_POINTER)
        return number(arena_printf(arena, "(%s)%ld", print_type(printer, literal->type), value));
    if (literal->text)
        return number(literal->text);
    switch (literal->type->kind) {
    case IR_BOOL:
        return number(value ? "true" : "false");
    case IR_UCHAR:
        return number(arena_printf(arena, "%d", (uint8_t)value));
    case IR_USHORT:
        return number(arena_printf(arena, "%d", (uint16_t)value));
    case IR_UINT:
        return number(arena_printf(arena, (uint32_t)value >> 24 ? "%#xu" : "%uu", (uint32_t)value));
    case IR_ULONG:
        return number(arena_printf(arena, (uint64_t)value >> 24 ? "%#lxUL" : "%luUL", value));
    case IR_LONG:
        return number(value == INT64_MIN ? "LONG_MIN" : arena_printf(arena, "%ldL", value));
    default:
        return number(value == INT32_MIN   ? "INT_MIN"
                      : value == INT32_MAX ? "INT_MAX"
                                           : arena_printf(arena, "%ld", value));
    }
}

static const char *shortest_digits(Arena *arena, double value, bool is_float) {
    if (value == trunc(value) && fabs(value) < 1e9)
        return arena_printf(arena, "%.1f", value);
    for (int digits = 1;; digits++) {
        const char *text = arena_printf(arena, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG ||
            (is_float ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value))
            return strpbrk(text, ".e") ? text : arena_printf(arena, "%s.0", text);
    }
}

// OpenCL's NAN has other bits than C++'s, and is no constant expression on some drivers.
static Code print_nan(Printer *printer, double value, bool is_float) {
    if (printer->in_table)
        return (Code){is_float ? "0.0f / 0.0f" : "0.0 / 0.0", PRECEDENCE_PRODUCT};
    union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    union {
        double value;
        uint64_t bits;
    } wide = {value};
    return number(is_float ? arena_printf(printer->arena, "as_float(%#xu)", narrow.bits)
                           : arena_printf(printer->arena, "as_double(%#lxUL)", wide.bits));
}

Code print_real(Printer *printer, const IrExpr *literal) {
    if (literal->text)
        return number(literal->text);
    if (ir_standard_name(literal) && has_standard_names(printer, literal->type))
        return number(ir_standard_name(literal));
    bool is_float = literal->type->kind == IR_FLOAT;
    double value = is_float ? (float)literal->real : literal->real;
    if (isnan(value))
        return print_nan(printer, value, is_float);
    if (isinf(value))
        return number(arena_printf(printer->arena, "%s%sINFINITY", value < 0 ? "-" : "",
                                   is_float ? "" : "(double)"));
    return number(arena_printf(printer->arena, "%s%s",
                               shortest_digits(printer->arena, value, is_float),
                               is_float ? "f" : ""));
}

const char *print_string(Printer *printer, const char *bytes, size_t length) {
    Text text = {.arena = printer->arena};
    text_add_c_string(&text, bytes, length);
    return text_string(&text);
}
