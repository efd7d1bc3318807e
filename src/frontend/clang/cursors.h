// libclang's cursors, with lists and arena strings in place of visitors and CXString.
#ifndef CUDA2CL_FRONTEND_CLANG_CURSORS_H
#define CUDA2CL_FRONTEND_CLANG_CURSORS_H

#include "support/diagnostics.h"

#include <clang-c/Index.h>

typedef LIST(CXCursor) CursorList;

// False for the null cursor, and for one that is all zeros.
static inline bool exists(CXCursor cursor) { return cursor.data[2] != NULL; }

const char *take_string(Arena *arena, CXString string);
const char *cursor_name(Arena *arena, CXCursor cursor);
CursorList cursor_children(Arena *arena, CXCursor cursor);
CursorList record_fields(Arena *arena, CXType record);
bool is_function(CXCursor cursor); // of any kind, or a template of one
bool has_attribute(CXCursor cursor, enum CXCursorKind kind);
// Unlike has_attribute, this also finds a template's attributes, which follow its parameters.
bool has_child(Arena *arena, CXCursor cursor, enum CXCursorKind kind);
// What follows `prefix` in the cursor's annotation that starts with it, or NULL.
const char *find_annotation(Arena *arena, CXCursor cursor, const char *prefix);
Location source_location(Arena *arena, CXSourceLocation location); // where macros were expanded
Location cursor_location(Arena *arena, CXCursor cursor);

// file_index.c: quick forms of libclang's calls. Every tree must end with the last.
CXSourceLocation file_start(CXTranslationUnit tree, CXFile file);
const char *file_contents(CXTranslationUnit tree, CXFile file, size_t *size); // or NULL
void dispose_tree(CXTranslationUnit tree);

#endif
