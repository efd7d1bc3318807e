// A library among the system's headers gets edited copies where it has device code. This finds
// those of its other headers that have to be copied along.
#include "frontend/host/editor.h"
#include "support/files.h"
#include "support/strings.h"

#include <string.h>

typedef struct {
    HostEditor *editor;
    StringList macros; // the library's own for `__device__` and `__global__`
} Qualifiers;

// The C library's folder is searched anyway, and its headers cannot be moved.
static bool is_found_beside(Arena *arena, const Source *includer, CXCursor directive) {
    const char *folder = path_folder(arena, includer->name);
    const char *found = take_string(arena, clang_getFileName(clang_getIncludedFile(directive)));
    const char *beside = path_join(arena, folder, cursor_name(arena, directive));
    return !file_exists(path_join(arena, folder, "stdlib.h")) &&
           equals(path_absolute(arena, beside), path_absolute(arena, found));
}

// A copy needs the neighbours that it includes. And `#pragma once` takes a copy and its original
// for two files, so even an #include that it skips must name the copy.
static enum CXChildVisitResult follow_include(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    HostEditor *editor = data;
    if (cursor.kind != CXCursor_InclusionDirective)
        return CXChildVisit_Continue;
    CXFile includer = file_at(clang_getCursorLocation(cursor));
    CXFile target = clang_getIncludedFile(cursor);
    const Source *from = source_of(editor, includer), *to = source_of(editor, target);
    if (from && target && !to && from->result->is_system &&
        is_found_beside(editor->arena, from, cursor))
        add_source(editor, target, true);
    else if (to && includer && !from)
        add_source(editor, includer, true);
    return CXChildVisit_Continue;
}

static void add_if_qualified(CXFile file, CXSourceLocation *stack, unsigned depth,
                             CXClientData data) {
    (void)stack, (void)depth;
    const Qualifiers *qualifiers = data;
    HostEditor *editor = qualifiers->editor;
    size_t size = 0;
    const char *text = file_contents(editor->tree, file, &size);
    FOR_EACH (const char, macro, qualifiers->macros)
        if (text && !source_of(editor, file) && memmem(text, size, macro, strlen(macro)))
            add_source(editor, file, true);
}

// The survey is made apart, since it has yet to see all files.
static Qualifiers find_qualifiers(HostEditor *editor) {
    HostEditor survey = {.arena = editor->arena,
                         .unit = editor->unit,
                         .tree = editor->tree,
                         .sources = editor->sources,
                         .by_file = editor->by_file};
    survey_macros(&survey);
    Qualifiers qualifiers = {.editor = editor};
    FOR_EACH (Source, source, editor->sources) {
        for (const Token *token = source->tokens.first;
             source->result->is_system && token < source->tokens.end; token++) {
            if (token != token->directive || !is_directive(token, "define") ||
                token[2].directive != token)
                continue;
            const char *name = token[2].text;
            if (!starts_with(name, "__") &&
                (map_get(&survey.for_device, name) || map_get(&survey.for_kernel, name)))
                strings_add_once(editor->arena, &qualifiers.macros, name);
        }
    }
    return qualifiers;
}

bool add_library_headers(HostEditor *editor) {
    size_t count = editor->sources.count;
    bool has_library = false;
    FOR_EACH (Source, source, editor->sources)
        has_library |= source->result->is_system;
    if (!has_library)
        return false;
    Qualifiers qualifiers = find_qualifiers(editor);
    clang_getInclusions(editor->tree, add_if_qualified, &qualifiers);
    for (size_t before = 0; before < editor->sources.count;) {
        before = editor->sources.count;
        clang_visitChildren(clang_getTranslationUnitCursor(editor->tree), follow_include, editor);
    }
    return editor->sources.count > count;
}
