// What Clang's record of source locations tells about the macros that it has built in.
#ifndef CUDA2CL_FRONTEND_CLANG_MACRO_QUERIES_H
#define CUDA2CL_FRONTEND_CLANG_MACRO_QUERIES_H

#include "frontend/clang/cursors.h"

typedef struct {
    unsigned result; // what query_spelling_id gives for each copy of the number
    // The built-in name, then the name of each macro that led to it. The last is in a file.
    LIST(CXSourceLocation) names;
    CXSourceLocation last; // the last token of that outermost use
} BuiltinUse;

typedef struct {
    const BuiltinUse *items;
    size_t count;
} BuiltinUses;

// Each expansion of `__LINE__` or `__COUNTER__`, but for those in a precompiled header.
BuiltinUses query_builtin_uses(Arena *arena, CXTranslationUnit tree, const char *name);
unsigned query_spelling_id(CXSourceLocation location);
// The line in the user's file. A repaired copy may have more lines, and says so with #line.
unsigned query_original_line(CXSourceLocation location);

typedef LIST(CXSourceLocation) FileStarts;
// One for each time that a file was read, but for those of a precompiled header.
FileStarts query_file_starts(Arena *arena, CXTranslationUnit tree);
const char *query_file_text(CXSourceLocation start, size_t *size); // or NULL

#endif
