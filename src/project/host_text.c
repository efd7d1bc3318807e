#include "project/host_text.h"

#include "support/files.h"

static Location location_at(const char *path, const char *text, size_t offset) {
    Location location = {path, 1, 1};
    for (size_t i = 0; i < offset && text[i]; i++) {
        location.line += text[i] == '\n';
        location.column = text[i] == '\n' ? 1 : location.column + 1;
    }
    return location;
}

const char *host_text(Arena *arena, const HostFile *file, Diagnostics *diagnostics) {
    size_t size = 0, conflict = 0;
    const char *original = file_read(arena, file->path, &size);
    Text text = {.arena = arena};
    if (!original || size != file->size)
        diagnose_error(diagnostics, DIAG_UNREADABLE_FILE, (Location){file->path, 1, 1},
                       "this file changed while it was being translated");
    else if (!edits_apply(&text, original, size, file->edits, &conflict))
        diagnose_error(diagnostics, DIAG_CONFLICTING_EDITS,
                       location_at(file->path, original, conflict),
                       "this code needs different translations in the places that include it");
    else
        return text_string(&text);
    return NULL;
}

void redirect_include(Arena *arena, HostFile *file, HostInclude include, const char *path) {
    Edit edit = {include.offset, include.length, arena_printf(arena, "\"%s\"", path)};
    PUSH(arena, file->edits, edit);
}
