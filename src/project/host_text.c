#include "project/host_text.h"

#include "support/files.h"
#include "support/map.h"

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

// Adds the files that have edits, or include such a file. Returns whether there were any more.
static bool add_edited(Arena *arena, const HostCode *host, Map *edited) {
    bool has_grown = false;
    FOR_EACH (HostFile, file, host->files) {
        bool is_edited = file->edits.count > 0;
        for (size_t i = 0; i < file->includes.count; i++)
            is_edited |= map_get(edited, file->includes.items[i].target) != NULL;
        if (is_edited && !map_get(edited, file->path)) {
            map_put(arena, edited, file->path, file);
            has_grown = true;
        }
    }
    return has_grown;
}

void check_varying_includes(Arena *arena, const HostCode *host, bool only_in_libraries,
                            Diagnostics *diagnostics) {
    Map edited = {0};
    while (add_edited(arena, host, &edited))
        continue;
    FOR_EACH (HostFile, file, host->files) {
        for (size_t i = 0; (file->is_system || !only_in_libraries) && i < file->includes.count;
             i++) {
            HostInclude include = file->includes.items[i];
            if (include.varies && map_get(&edited, include.target))
                diagnose_error(diagnostics, DIAG_CONFLICTING_EDITS, (Location){file->path, 1, 1},
                               "one #include of this file names several files through a macro, and "
                               "'%s' needs translating",
                               include.target);
        }
    }
}
