// The user's files in a unit, and the way from libclang's locations to their tokens.
#include "frontend/host/editor.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[40];
} FileKey;

// libclang has a CXFile for each name by which a file is reached.
static FileKey file_key(CXFile file) {
    FileKey key;
    CXFileUniqueID id = {0};
    clang_getFileUniqueID(file, &id);
    snprintf(key.text, sizeof key.text, "%llx:%llx", id.data[0], id.data[1]);
    return key;
}

// A macro for both sides, such as Boost has, makes no edit necessary.
static bool has_device_code(Arena *arena, const char *text, size_t size) {
    if (!memmem(text, size, "__global__", strlen("__global__")) &&
        !memmem(text, size, "__device__", strlen("__device__")))
        return false;
    Tokens tokens = tokenize(arena, text, size);
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        bool is_for_both = token->directive &&
                           (token_is(token - 1, "__host__") || token_is(token + 1, "__host__"));
        if (token_is(token, "__global__") || (token_is(token, "__device__") && !is_for_both))
            return true;
    }
    return false;
}

// A library that is found through -isystem needs edits too, if it has device code.
static bool is_users(const HostEditor *editor, CXFile file, const char *text, size_t size) {
    if (is_users_file(editor->unit, editor->tree, file))
        return true;
    if (starts_with(take_string(editor->arena, clang_getFileName(file)),
                    CUDA2CL_CLANG_RESOURCE_DIR))
        return false;
    return has_device_code(editor->arena, text, size) &&
           !is_toolkit_header(editor->arena, editor->tree, file);
}

static Source *new_source(HostEditor *editor, const char *name, const char *path) {
    Arena *arena = editor->arena;
    HostFile *result = NEW(arena, HostFile);
    // Not clang's copy, which may have been repaired.
    result->original = file_read(arena, path, &result->size);
    if (!result->original)
        return NULL;
    result->path = path;
    Source *source = NEW(arena, Source);
    *source = (Source){result, name, tokenize(arena, result->original, result->size), {0}};
    PUSH(arena, editor->code->files, result);
    PUSH(arena, editor->sources, source);
    map_put(arena, &editor->by_path, path, source);
    return source;
}

void add_source(HostEditor *editor, CXFile file, bool is_needed) {
    Arena *arena = editor->arena;
    const char *name = take_string(arena, clang_getFileName(file));
    if (path_within(editor->unit->headers, name)) {
        editor->code->uses_cuda = true;
        return;
    }
    size_t size = 0;
    const char *text = file_contents(editor->tree, file, &size);
    if (!text || !(is_needed || is_users(editor, file, text, size)))
        return;
    const char *path = path_absolute(arena, name);
    Source *source = map_get(&editor->by_path, path);
    if (!source && (source = new_source(editor, name, path)))
        source->result->is_system = !is_users_file(editor->unit, editor->tree, file);
    map_put(arena, &editor->by_file, file_key(file).text, source);
}

CXFile file_at(CXSourceLocation location) {
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    return file;
}

static void add_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    if (!source_of(data, file))
        add_source(data, file, false);
    // The files on the way to an edited one must include its copy.
    for (unsigned i = 0; i < depth && source_of(data, file); i++) {
        CXFile includer = file_at(stack[i]);
        if (includer && !source_of(data, includer))
            add_source(data, includer, true);
    }
}

// A library's header may write its qualifiers through macros.
static void add_kernel_files(HostEditor *editor) {
    for (size_t i = 0; editor->module && i < editor->module->kernels.count; i++) {
        CXCursor kernel = *(const CXCursor *)editor->module->kernels.items[i]->origin;
        CXFile file = file_at(clang_getCursorLocation(function_pattern(kernel)));
        if (file && !source_of(editor, file))
            add_source(editor, file, true);
    }
}

void add_sources(HostEditor *editor) {
    add_source(editor, clang_getFile(editor->tree, editor->unit->request.path), true);
    if (editor->tree == editor->unit->device)
        add_kernel_files(editor);
    do
        clang_getInclusions(editor->tree, add_inclusion, editor);
    while (add_library_headers(editor));
}

Source *source_of(const HostEditor *editor, CXFile file) {
    return file ? map_get(&editor->by_file, file_key(file).text) : NULL;
}

static Place place_in(const HostEditor *editor, CXFile file, unsigned offset,
                      CXSourceLocation location) {
    Source *source = source_of(editor, file);
    if (!source)
        return (Place){.location = location};
    size_t original = original_offset(editor->unit, source->result->path, offset);
    return (Place){source, token_at(source->tokens, original), location};
}

Place spelled_at(const HostEditor *editor, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    return place_in(editor, file, offset, location);
}

Place expanded_at(const HostEditor *editor, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return place_in(editor, file, offset, location);
}

CXSourceLocation cursor_start(CXCursor cursor) {
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

Location offset_location(const Source *source, size_t offset) {
    Location location = {source->name, 1, 1};
    for (size_t i = 0; i < offset; i++) {
        bool ends_line = is_line_end(source->result->original + i);
        location.line += ends_line;
        location.column = ends_line ? 1 : location.column + 1;
    }
    return location;
}

void replace_span(HostEditor *editor, Source *source, Span span, const char *text) {
    PUSH(editor->arena, source->result->edits, ((Edit){span.start, span.end - span.start, text}));
    source->result->needs_rewrite = true;
}

const char *line_ends(Arena *arena, const Source *source, Span span, bool is_in_directive) {
    const char *original = source->result->original;
    Text text = {.arena = arena};
    for (size_t i = span.start; i < span.end; i++) {
        if (!is_line_end(original + i))
            continue;
        text_add(&text, is_in_directive ? " \\" : "");
        text_add(&text, original[i] == '\r'                         ? "\r"
                        : i > span.start && original[i - 1] == '\r' ? "\r\n"
                                                                    : "\n");
    }
    return text_string(&text);
}

void cannot_edit(HostEditor *editor, Location location, const char *what) {
    diagnose_error(editor->unit->diagnostics, DIAG_HOST_REWRITE, location,
                   "cannot rewrite %s for the host compiler", what);
}
