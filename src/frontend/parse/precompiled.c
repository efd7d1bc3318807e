// Precompiles the prelude together with the large standard headers that a file starts with. They
// are most of the time that a parse takes, and most files start with the same few.
#include "frontend/clang/cursors.h"
#include "frontend/clang/tokens.h"
#include "frontend/parse/headers.h"
#include "frontend/parse/unit.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/strings.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const large_headers[] = {"algorithm", "chrono",   "complex",
                                            "fstream",   "iostream", "random",
                                            "sstream",   "string",   "vector"};

// The standard library reads no other macro of the user's.
static bool configures_library(const char *macro) {
    return *macro == '_' || starts_with(macro, "NDEBUG");
}

// Only what the file itself includes, so that it sees no name that it would not see otherwise.
static StringList leading_headers(Arena *arena, const char *path) {
    StringList headers = {0};
    size_t size = 0;
    const char *text = file_read(arena, path, &size);
    if (!text)
        return headers;
    int depth = 0;
    for (const Token *hash = tokenize(arena, text, size).first; hash->directive;
         hash = directive_last(hash) + 1) {
        depth += starts_with(hash[1].text, "if") - is_directive(hash, "endif");
        if (is_directive(hash, "define") && configures_library(hash[2].text))
            break;
        if (!depth && is_directive(hash, "include") && token_is(hash + 2, "<") &&
            is_one_of(hash[3].text, large_headers, COUNT_OF(large_headers)) &&
            token_is(hash + 4, ">"))
            strings_add_once(arena, &headers, hash[3].text);
    }
    strings_sort(headers);
    return headers;
}

// Without the user's paths and macros, which would make a new file for every project.
static StringList shared_flags(Arena *arena, StringList flags) {
    static const char *const path_flags[] = {"-I",         "-iquote",  "-isystem",
                                             "-idirafter", "-include", "-ivfsoverlay"};
    StringList shared = {0};
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (is_one_of(flag, path_flags, COUNT_OF(path_flags))) {
            i++;
        } else if (starts_with(flag, "-D") || starts_with(flag, "-U")) {
            const char *macro = flag[2] || i + 1 == flags.count ? flag + 2 : flags.items[++i];
            if (configures_library(macro))
                PUSH(arena, shared, arena_printf(arena, "%.2s%s", flag, macro));
        } else if (!starts_with(flag, "-I")) {
            PUSH(arena, shared, flag);
        }
    }
    return shared;
}

// clang checks the header's time stamp, so a second writer must not replace the first one's.
static bool write_once(Arena *arena, const char *path, const char *text) {
    const char *present = file_read(arena, path, NULL);
    if (present && !equals(present, text))
        return file_write_text(path, text);
    const char *draft = arena_printf(arena, "%s.%d", path, (int)gettid());
    bool is_there = file_exists(path) ||
                    (file_write_text(draft, text) && (link(draft, path) == 0 || file_exists(path)));
    unlink(draft);
    return is_there;
}

// libclang ends the process if the disk fills up, so `path` must be one with room.
static bool precompile(Unit *unit, const char *header, StringList flags, const char *path) {
    CXTranslationUnit tree = NULL;
    // Otherwise each file would instantiate the templates that these headers use.
    PUSH(unit->arena, flags, "-fpch-instantiate-templates");
    clang_parseTranslationUnit2(unit->index, header, flags.items, (int)flags.count, NULL, 0,
                                CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization,
                                &tree);
    bool is_saved = tree && !has_parse_errors(unit->arena, tree) &&
                    clang_saveTranslationUnit(tree, path, CXSaveTranslationUnit_None) == 0;
    dispose_tree(tree);
    return is_saved;
}

const char *precompiled_prelude(Unit *unit, StringList own_flags, StringList user_flags) {
    Arena *arena = unit->arena;
    StringList flags = {0}, headers = leading_headers(arena, unit->request.path);
    strings_append(arena, &flags, own_flags);
    strings_append(arena, &flags, shared_flags(arena, user_flags));
    Text text = {.arena = arena}, key = {.arena = arena};
    text_add(&text, "#include <" FRONTEND_PRELUDE ">\n");
    FOR_EACH (const char, header, headers)
        text_printf(&text, "#include <%s>\n", header);
    text_printf(&key, "%s%s", text_string(&text), take_string(arena, clang_getClangVersion()));
    FOR_EACH (const char, flag, flags)
        text_printf(&key, "\n%s", flag);

    const char *name = text_digest(arena, key.bytes, key.length), *path = cache_find(arena, name);
    if (path)
        return path;
    const char *header = arena_printf(arena, "%s/precompiled/%s.h", unit->headers,
                                      text_digest(arena, text.bytes, text.length));
    const char *draft = cache_draft(arena, name);
    if (!draft || !write_once(arena, header, text_string(&text)))
        return NULL;
    return precompile(unit, header, flags, draft) ? cache_store(arena, name, draft) : NULL;
}
