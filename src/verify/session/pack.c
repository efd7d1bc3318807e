// A packed comparison is a folder with the port already built, the CUDA sources, the inputs,
// cuda2cl-compare and a script. Files keep their whole paths below tree/, so that relative paths
// between them still lead where they did.
#include "verify/session/session.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <errno.h>
#include <string.h>

typedef struct {
    Session *session;
    Arena *arena;
    const char *folder;
    Text command;
} Pack;

static bool add_file(const Pack *pack, const char *from, const char *name) {
    return copy_path(pack->arena, from, path_join(pack->arena, pack->folder, name));
}

// The path is kept as written, since the program will ask for a link by the link's name.
static bool add_to_tree(const Pack *pack, const char *path) {
    if (!stays_below_root(pack->arena, path))
        return !report_failure("cannot pack %s, which leads above the root folder", path);
    const char *whole = path_join(pack->arena, path_absolute(pack->arena, "."), path);
    return add_file(pack, path, arena_printf(pack->arena, "tree%s", whole));
}

static bool add_sources(const Pack *pack) {
    StringList paths = {0};
    if (!list_sources(pack->arena, pack->session->options, &paths))
        return false;
    const char *cache = folder_cache(pack->arena);
    FOR_EACH (const char, path, paths) {
        bool is_ours = cache && path_within(path_absolute(pack->arena, cache),
                                            path_absolute(pack->arena, path));
        if (!is_ours && !add_to_tree(pack, path))
            return false;
    }
    return true;
}

static const char *quoted(Arena *arena, const char *word) {
    return shell_join(arena, (StringList){.items = &word, .count = 1});
}

static void add_words(Pack *pack, StringList words) {
    FOR_EACH (const char, word, words)
        text_printf(&pack->command, " %s", quoted(pack->arena, word));
}

// A whole path, alone or after a flag such as -I, is led into the tree if the pack has it.
static void add_compiler_word(Pack *pack, const char *word) {
    const char *path = strchr(word, '/');
    bool is_whole =
        path && (path == word || (*word == '-' && (path == word + 2 || path[-1] == '=')));
    const char *packed = arena_printf(pack->arena, "%s/tree%s", pack->folder, is_whole ? path : "");
    if (is_whole && !starts_with(word, "-D") && (file_exists(packed) || folder_exists(packed)))
        text_printf(&pack->command, " %s\"$pack/tree\"%s",
                    quoted(pack->arena, arena_strndup(pack->arena, word, path - word)),
                    quoted(pack->arena, path));
    else
        text_printf(&pack->command, " %s", quoted(pack->arena, word));
}

static bool write_script(Pack *pack) {
    const Options *options = pack->session->options;
    const char *here = path_absolute(pack->arena, ".");
    text_printf(
        &pack->command,
        "#!/bin/sh\n"
        "# Compares a CUDA program with its port. It takes more options of `cuda2cl verify`.\n"
        "pack=$(cd \"$(dirname \"$0\")\" && pwd) || exit 2\n"
        "export LD_LIBRARY_PATH=\"${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$pack/lib\"\n"
        "exec \"$pack/cuda2cl-compare\" verify --directory \"$pack/tree\"%s --name %s \\\n"
        "    --port-exe \"$pack/port\" --stdin \"$pack/stdin\"%s \\\n   ",
        quoted(pack->arena, here), quoted(pack->arena, pack->session->name),
        options->cuda_exe ? " --cuda-exe \"$pack/cuda\"" : "");
    FOR_EACH (const char, word, options->compile)
        add_compiler_word(pack, word);
    add_words(pack, options->comparing);
    text_add(&pack->command, " \"$@\" --");
    add_words(pack, options->arguments);
    text_add(&pack->command, "\n");
    const char *path = path_join(pack->arena, pack->folder, "compare");
    return (folder_make(arena_printf(pack->arena, "%s/tree%s", pack->folder, here)) &&
            file_replace(path, pack->command.bytes, pack->command.length, 0755)) ||
           !report_failure("cannot write %s: %s", path, strerror(errno));
}

bool pack_comparison(Session *s) {
    const Options *options = s->options;
    Pack pack = {s, s->arena, path_absolute(s->arena, options->pack), {.arena = s->arena}};
    StringList present = {0};
    if (folder_list(s->arena, pack.folder, &present) && present.count)
        return !report_failure("--pack %s: the folder is not empty", options->pack);
    if (!options->translator)
        return !report_failure("only cuda2cl itself can pack a comparison");
    const char *runner =
        path_join(s->arena, path_folder(s->arena, options->translator), "cuda2cl-compare");
    if (!build_port(s) || !add_file(&pack, runner, "cuda2cl-compare") ||
        !add_file(&pack, s->executables[SIDE_PORT], "port") ||
        !add_file(&pack, s->input, "stdin") ||
        !add_file(&pack, CUDA2CL_OPENCL_LOADER, "lib/libOpenCL.so.1"))
        return false;
    FOR_EACH (const char, path, s->inputs)
        if (!add_to_tree(&pack, path))
            return false;
    return (options->cuda_exe ? add_file(&pack, options->cuda_exe, "cuda") : add_sources(&pack)) &&
           write_script(&pack);
}
