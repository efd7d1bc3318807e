// Parses CUDA with libclang, and gives device code as IR.
#ifndef CUDA2CL_FRONTEND_FRONTEND_H
#define CUDA2CL_FRONTEND_FRONTEND_H

#include "ir/ir.h"
#include "rules/rules.h"

typedef struct Unit Unit;
typedef LIST(Unit *) UnitList;

typedef enum { LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;

typedef struct {
    const char *path;
    const char *id; // tells this unit from the others of one program; no machine's path in a port
    Language language;
    StringList arguments; // -I, -isystem, -D, -U, -include and -std, as clang takes them
    int architecture;     // for __CUDA_ARCH__, such as 900; 0 gives the default
    bool fast_math;
    bool is_relocatable;  // -rdc=true
    bool keeps_api_names; // cuda2cl/names.h maps them, so macros print them as they are written
} ParseRequest;

// Reports clang's errors, and returns NULL where there is no tree at all.
Unit *frontend_parse(Arena *arena, const Rules *rules, Diagnostics *diagnostics,
                     const ParseRequest *request);
void frontend_close(Unit *unit);
// Errors that were kept back, by the parse and by imports, since they follow from a reported one.
const Diagnostics *frontend_holes(const Unit *unit);

// Imports the unit's kernels and all that they reach, taking missing definitions from `others`.
// With `may_defer`, one that is still missing sets IrModule.has_unresolved and is no error.
IrModule *frontend_import(Unit *unit, UnitList others, bool may_defer);

#endif
