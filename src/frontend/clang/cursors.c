#include "frontend/clang/cursors.h"

#include "frontend/clang/macro_queries.h"
#include "support/text.h"

#include <string.h>

typedef struct {
    Arena *arena;
    CursorList list;
} Collector;

const char *take_string(Arena *arena, CXString string) {
    const char *text = clang_getCString(string);
    const char *copy = arena_strdup(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

const char *cursor_name(Arena *arena, CXCursor cursor) {
    return take_string(arena, clang_getCursorSpelling(cursor));
}

static enum CXVisitorResult collect_member(CXCursor cursor, CXClientData data) {
    Collector *collector = data;
    PUSH(collector->arena, collector->list, cursor);
    return CXVisit_Continue;
}

static enum CXChildVisitResult collect_child(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    collect_member(cursor, data);
    return CXChildVisit_Continue;
}

CursorList cursor_children(Arena *arena, CXCursor cursor) {
    Collector collector = {.arena = arena};
    clang_visitChildren(cursor, collect_child, &collector);
    return collector.list;
}

CursorList record_fields(Arena *arena, CXType record) {
    Collector collector = {.arena = arena};
    clang_Type_visitFields(clang_getCanonicalType(record), collect_member, &collector);
    return collector.list;
}

bool is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

bool has_child(Arena *arena, CXCursor cursor, enum CXCursorKind kind) {
    CursorList children = cursor_children(arena, cursor);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].kind == kind)
            return true;
    return false;
}

// Attributes come before a declaration's other children, so these searches stop early.
static enum CXChildVisitResult stop_at_kind(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    enum CXCursorKind *wanted = data;
    if (cursor.kind == *wanted)
        *wanted = CXCursor_NoDeclFound;
    return clang_isAttribute(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

bool has_attribute(CXCursor cursor, enum CXCursorKind kind) {
    if (clang_Cursor_hasAttrs(cursor))
        clang_visitChildren(cursor, stop_at_kind, &kind);
    return kind == CXCursor_NoDeclFound;
}

const char *find_annotation(Arena *arena, CXCursor cursor, const char *prefix) {
    if (!has_attribute(cursor, CXCursor_AnnotateAttr))
        return NULL;
    CursorList children = cursor_children(arena, cursor);
    for (size_t i = 0; i < children.count; i++) {
        if (children.items[i].kind != CXCursor_AnnotateAttr)
            continue;
        const char *text = cursor_name(arena, children.items[i]);
        if (starts_with(text, prefix))
            return text + strlen(prefix);
    }
    return NULL;
}

Location source_location(Arena *arena, CXSourceLocation location) {
    CXFile file = NULL;
    Location result = {0};
    clang_getFileLocation(location, &file, NULL, &result.column, NULL);
    result.line = query_original_line(location);
    result.file = file ? take_string(arena, clang_getFileName(file)) : NULL;
    return result;
}

Location cursor_location(Arena *arena, CXCursor cursor) {
    return source_location(arena, clang_getCursorLocation(cursor));
}
