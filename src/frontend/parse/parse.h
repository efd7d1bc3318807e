// Parses a source file with libclang as nvcc would read it, with our headers in place of the
// toolkit's. This is what the folder offers to the commands. unit.h opens a Unit to the rest of the
// front end, and inputs.h lists the files that a parse read.
#ifndef CUDA2CL_FRONTEND_PARSE_PARSE_H
#define CUDA2CL_FRONTEND_PARSE_PARSE_H

#include "rules/rules.h"

typedef struct Unit Unit;
typedef LIST(Unit *) UnitList;

typedef enum { LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;

typedef struct {
    const char *path;
    const char *id; // tells this unit from the others of one program; no machine's path in a port
    Language language;
    // -I, -isystem, -D, -U, -include and -std, as clang takes them. Device code sees the macros
    // that
    // `-ccbin=COMPILER` defines under each `-Xcompiler=FLAG`. That program is run, so its name must
    // not come from a file in the user's tree. The default is $CXX, or else c++.
    StringList arguments;
    int architecture; // for __CUDA_ARCH__, such as 900; 0 gives the default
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

#endif
