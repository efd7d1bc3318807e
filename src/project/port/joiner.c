// The files are our own and formatted, so a directive starts its line. A header with a guard is
// written out once, or once more after the end of the #if branch in which that happened.
#include "project/port/joiner.h"

#include "support/embedded.h"
#include "support/files.h"
#include "support/strings.h"

#include <assert.h>
#include <string.h>

typedef struct {
    Joiner *joiner;
    Arena *arena;
    Text *out;
    const char *folder, *home;
} Join;

static const char *find_in(const Joiner *joiner, const char *folder, const char *name) {
    for (; starts_with(name, "../"); name += strlen("../"))
        folder = path_folder(joiner->arena, folder);
    const char *path = path_join(joiner->arena, folder, name);
    return map_get(&joiner->texts, path) ? path : NULL;
}

const char *joiner_find(const Joiner *joiner, const char *name) {
    const char *path = find_in(joiner, PUBLIC_FOLDER, name);
    path = path ? path : find_in(joiner, STAND_IN_FOLDER, name);
    return path && starts_with(path, PUBLIC_FOLDER) ? path : NULL;
}

// The file of ours that a line includes, or NULL.
static const char *included_by(const Join *join, const char *path, const char *line) {
    if (!starts_with(line, "#include "))
        return NULL;
    const char *opening = line + strlen("#include "), *found = NULL;
    const char *name = arena_strndup(join->arena, opening + 1, strcspn(opening + 1, "\">"));
    if (*opening == '"')
        found = find_in(join->joiner, path_folder(join->arena, path), name);
    found = found ? found : find_in(join->joiner, "src", name);
    return found ? found : joiner_find(join->joiner, name);
}

// The index of the line that opens the guard, or the count of lines.
static size_t guard_of(StringList lines) {
    size_t first = 0;
    while (first < lines.count && *lines.items[first] != '#')
        first++;
    bool is_guard = first + 1 < lines.count && starts_with(lines.items[first], "#ifndef ") &&
                    starts_with(lines.items[first + 1], "#define ") &&
                    equals(lines.items[first] + strlen("#ifndef "),
                           lines.items[first + 1] + strlen("#define "));
    return is_guard ? first : lines.count;
}

static void add_line(const Join *join, const char *line) {
    const char *so_far =
        text_string(join->out) + (join->out->length > 2 ? join->out->length - 2 : 0);
    if (*line || !equals(so_far, "\n\n"))
        text_printf(join->out, "%s\n", line);
}

static void add_file(const Join *join, const char *path, StringList *present);

// The runtime shares these with the translator, and a port needs no file for them.
static bool is_format(const char *header) {
    return ends_with(header, "/runtime/error_texts.h") || ends_with(header, "/runtime/images.h") ||
           ends_with(header, "/runtime/launch_records.h");
}

// `present` has the headers that the preprocessor is sure to have read at this point.
static void add_include(const Join *join, const char *header, const char *line,
                        StringList *present) {
    Joiner *joiner = join->joiner;
    const char *home = map_get(&joiner->homes, header);
    if (join->folder && starts_with(header, join->folder) && (!home || equals(home, join->home))) {
        map_put(join->arena, &joiner->homes, header, join->home);
        if (strings_contain(*present, header))
            return;
        add_line(join, "");
        text_printf(join->out, "/* ---- %s ---- */\n", header);
        add_file(join, header, present);
        add_line(join, "");
    } else if (!join->home && is_format(header)) {
        add_file(join, header, present);
    } else if (starts_with(header, PUBLIC_FOLDER)) {
        strings_add_once(join->arena, &joiner->included, home ? home : header);
        if (!home)
            add_line(join, line);
        else if (!strings_contain(*present, home))
            text_printf(join->out, "#include <%s>\n", home + strlen(PUBLIC_FOLDER));
        STRINGS_ADD(join->arena, present, home);
    } else {
        assert(home); // a private header, and the caller has included its home
    }
}

static void add_file(const Join *join, const char *path, StringList *present) {
    StringList lines = split_lines(join->arena, map_get(&join->joiner->texts, path));
    size_t guard = guard_of(lines);
    if (guard < lines.count)
        PUSH(join->arena, *present, path);
    LIST(size_t) branches = {0}; // how many headers were present at the start of each
    size_t translator_depth = 0; // of the open branch that only the translator reads, or 0
    FOR_EACH (const char, line, lines) {
        const char *header = included_by(join, path, line);
        if (header && !translator_depth)
            add_include(join, header, line, present);
        else if (!header &&
                 !equals(line, "#define _GNU_SOURCE")) // it has to come first in the whole
            add_line(join, line);
        bool is_end = starts_with(line, "#endif");
        if (starts_with(line, "#if") && line_index != guard) {
            PUSH(join->arena, branches, present->count);
            if (!translator_depth && equals(line, "#ifdef C2CL_FRONTEND"))
                translator_depth = branches.count;
        } else if (branches.count && (is_end || starts_with(line, "#el"))) {
            present->count = branches.items[branches.count - 1];
            translator_depth = translator_depth == branches.count ? 0 : translator_depth;
            branches.count -= is_end;
        }
    }
}

void joiner_add(Joiner *joiner, Text *out, const char *path, const char *folder, const char *home) {
    if (folder)
        map_put(joiner->arena, &joiner->homes, path, home);
    add_file(&(Join){joiner, joiner->arena, out, folder, home}, path, &(StringList){0});
}
