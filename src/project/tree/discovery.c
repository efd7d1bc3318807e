#include "project/tree/discovery.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Settings *settings;
    const char *top, *output;
    Map *seen;
    StringList *files;
} Walk;

static bool is_generated_folder(const Walk *walk, const char *path) {
    return equals(path_name(path), "CMakeFiles") || (walk->output && equals(path, walk->output)) ||
           file_exists(path_join(walk->arena, path, MANIFEST_PATH));
}

// What a link within the tree leads to is found under its own name, and a link to a folder above
// would bring in the world.
static bool is_redundant_link(const Walk *walk, const char *path, const char *real) {
    return !equals(path, real) && (path_within(walk->top, real) || path_within(real, walk->top));
}

static int walk_folder(Walk *walk, const char *folder) {
    Arena *arena = walk->arena;
    StringList names = {0};
    if (!folder_list(arena, folder, &names))
        return report_file_failure("read the folder", folder);
    if (!equals(folder, walk->top) && strings_contain(names, "CMakeCache.txt"))
        return STATUS_OK;
    int status = STATUS_OK;
    FOR_EACH (const char, name, names) {
        const char *path = path_join(arena, folder, name), *real = path_absolute(arena, path);
        if (*name == '.' || map_get(walk->seen, real) || is_redundant_link(walk, path, real) ||
            settings_exclude(walk->settings, path))
            continue;
        map_put(arena, walk->seen, real, path);
        if (!folder_exists(path))
            PUSH(arena, *walk->files, path);
        else if (!is_generated_folder(walk, real))
            status = worse_status(status, walk_folder(walk, path));
    }
    return status;
}

int discover_files(Arena *arena, const Settings *settings, const char *folder, Map *seen,
                   StringList *files) {
    const char *output = settings->nvcc.output;
    Walk walk = {arena, settings, folder, output ? path_absolute(arena, output) : NULL,
                 seen,  files};
    return walk_folder(&walk, folder);
}

static bool mentions_any(const char *path, StringList words) {
    Arena *arena = arena_new();
    const char *text = file_exists(path) ? file_read(arena, path, NULL) : NULL;
    bool found = false;
    FOR_EACH (const char, word, words)
        found = found || (text && strstr(text, word));
    arena_free(arena);
    return found;
}

bool holds_device_code(const char *path) {
    const char *marks[] = {"__global__", "__device__", "<<<"};
    return mentions_any(path, (StringList){marks, COUNT_OF(marks), 0});
}

static void add_spellings(Arena *arena, StringList *words, const char *header) {
    STRINGS_ADD(arena, words, arena_printf(arena, "%s\"", path_name(header)),
                arena_printf(arena, "%s>", path_name(header)));
}

StringList likely_includers(Arena *arena, StringList files, const char *header) {
    StringList sources = {0}, words = {0};
    Map reached = {0};
    add_spellings(arena, &words, header);
    while (words.count && !sources.count) {
        StringList next = {0};
        FOR_EACH (const char, path, files) {
            Language language;
            bool is_cuda = source_language(path, &language) && language == LANGUAGE_CUDA;
            if (!(is_cuda || is_header_name(path)) || map_get(&reached, path) ||
                !mentions_any(path, words))
                continue;
            map_put(arena, &reached, path, path);
            if (is_cuda)
                PUSH(arena, sources, path);
            else
                add_spellings(arena, &next, path);
        }
        words = next;
    }
    return sources;
}
