// The calls of functions that the rules refuse, such as those of a library that cuda2cl lacks.
#ifndef CUDA2CL_FRONTEND_PARSE_LIBRARY_CALLS_H
#define CUDA2CL_FRONTEND_PARSE_LIBRARY_CALLS_H

#include "frontend/parse/parse.h"

typedef struct {
    DiagnosticId refusal; // which tells the library
    const char *name;
} MissingFunction;

typedef LIST(MissingFunction) MissingFunctionList;

// Lists each function once, and reports the calls that the parse passed over in silence.
MissingFunctionList frontend_refuse_calls(Unit *unit);

// What one of clang's errors misses, with its namespace or class; NULL for other errors.
const char *missing_name(Arena *arena, const char *message);

#endif
