// The values that Clang works out at compile time.
#ifndef CUDA2CL_FRONTEND_CLANG_VALUES_H
#define CUDA2CL_FRONTEND_CLANG_VALUES_H

#include "frontend/clang/cursors.h"

#include <stdint.h>

typedef enum {
    VALUE_UNKNOWN, // of a kind that device code cannot have
    VALUE_UNSET,   // left without a value
    VALUE_INTEGER, // `integer`, and above it `high`
    VALUE_REAL,    // `real`
    VALUE_ADDRESS, // `integer` bytes into `target`, a declaration or an expression, or from null
    VALUE_MEMBER,  // a pointer to the member `target` of a base at offset `integer`, or null
    VALUE_PARTS,   // a class's bases and all its fields; elements, then `rest`; a complex number
    VALUE_UNION    // the member `target` is `rest`, unless none is active
} ValueKind;

typedef struct Evaluated {
    ValueKind kind;
    int64_t integer, high;
    double real;
    CXCursor target;
    LIST(const struct Evaluated *) parts;
    const struct Evaluated *rest;
} Evaluated;

// Each gives NULL where there is no such value, or where computing it has side effects.
const Evaluated *query_folded(Arena *arena, CXCursor expression); // as it would be at run time
// As in a context that needs a constant. For a glvalue it is the address.
const Evaluated *query_constant(Arena *arena, CXCursor expression);
// `user` is the outermost default argument or default member initialiser around it, if any.
const Evaluated *query_source_place(Arena *arena, CXCursor expression, CXCursor user);
// Of a variable, an enumerator, a string literal, or any other `target` of an address.
const Evaluated *query_first_value(Arena *arena, CXCursor object);

#endif
