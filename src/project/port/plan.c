// A port mirrors its tree. Headers from outside the tree go to external/, and all that is ours to
// cuda2cl/, so that it can be moved.
#include "project/port/plan.h"

#include "project/host_text.h"
#include "project/port/runtime_files.h"
#include "project/tree/discovery.h"
#include "support/files.h"
#include "support/strings.h"

#include <cuda2cl/module.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

bool is_translated(const Member *member) { return !member->translation->diagnostics.error_count; }

void port_complain(Port *port, const char *problem, const char *path) {
    if (!port->problem)
        port->problem = arena_printf(port->tree->arena, "'%s' %s", path, problem);
}

static void add_file(Port *port, const char *path, const char *text, const char *origin) {
    Arena *arena = port->tree->arena;
    if (map_get(&port->by_path, path) || is_runtime_path(path) || equals(path, MANIFEST_PATH))
        port_complain(port, "of the input has the name of a generated file; --exclude it", path);
    PortFile *file = NEW(arena, PortFile);
    *file = (PortFile){path, text, origin};
    PUSH(arena, port->files, file);
    map_put(arena, &port->by_path, path, file);
    while (!equals(path, ".")) {
        path = path_folder(arena, path);
        map_put(arena, &port->folders, path, file);
    }
}

// NULL where a real path has no place in the port.
static const char *place_of(const Port *port, const char *path) {
    const Tree *tree = port->tree;
    const char *found_as = map_get(&tree->places, path);
    const char *rest = path_within(tree->root, found_as ? found_as : path);
    if (rest)
        return *rest ? rest : ".";
    rest = port->external ? path_within(port->external, path) : NULL;
    return rest ? path_join(tree->arena, "external", rest) : NULL;
}

const char *port_host_path(const Port *port, const Member *member) {
    bool is_cuda = member->source.language == LANGUAGE_CUDA;
    return arena_printf(port->tree->arena, "%s%s", member->source.path, is_cuda ? ".cpp" : "");
}

static const char *flag_origin(const Tree *tree, PreprocessorFlag flag) {
    return path_absolute(tree->arena, path_join(tree->arena, tree->root, flag.value));
}

const char *port_flag_path(const Port *port, PreprocessorFlag flag) {
    const char *place = place_of(port, flag_origin(port->tree, flag));
    const Map *known = flag_names_folder(flag) ? &port->folders : &port->by_path;
    return place && map_get(known, place) ? place : NULL;
}

// It reaches up to the -I folders, so that `#include <library/header.h>` can stay as it is.
static const char *external_folder(const Port *port) {
    const Tree *tree = port->tree;
    const char *common = NULL;
    FOR_EACH (Member, member, tree->members) {
        FOR_EACH (HostFile, file, member->translation->host.files) {
            if (!is_translated(member) || place_of(port, file->path))
                continue;
            common = path_common_folder(tree->arena, common, path_folder(tree->arena, file->path));
            for (size_t i = 0; i < member->source.flags.preprocessor.count; i++) {
                PreprocessorFlag flag = member->source.flags.preprocessor.items[i];
                const char *folder = flag_names_folder(flag) ? flag_origin(tree, flag) : NULL;
                if (folder && path_within(folder, file->path))
                    common = path_common_folder(tree->arena, common, folder);
            }
        }
    }
    return common;
}

static const char *in_port(const Port *port, const char *folder, const char *name) {
    Arena *arena = port->tree->arena;
    return path_absolute(arena, path_join(arena, path_join(arena, port->folder, folder), name));
}

static const PortFile *find_in(const Port *port, const char *folder, const char *name) {
    const char *path = folder ? path_within(port->folder, in_port(port, folder, name)) : NULL;
    return path ? map_get(&port->by_path, path) : NULL;
}

// The file that `#include SPELLING` in `folder` finds in the port, or NULL.
static const PortFile *look_up(const Port *port, const Member *member, const char *folder,
                               const char *spelling) {
    bool is_quoted = *spelling == '"';
    if (!is_quoted && *spelling != '<')
        return NULL;
    const char *name = arena_strndup(port->tree->arena, spelling + 1, strcspn(spelling + 1, "\">"));
    const PortFile *found = is_quoted ? find_in(port, folder, name) : NULL;
    const char *options[] = {is_quoted ? "-iquote" : "", "-I"};
    for (size_t option = 0; option < COUNT_OF(options); option++) {
        for (size_t i = 0; i < member->source.flags.preprocessor.count && !found; i++) {
            PreprocessorFlag flag = member->source.flags.preprocessor.items[i];
            if (equals(flag.option, options[option]))
                found = find_in(port, port_flag_path(port, flag), name);
        }
    }
    return found;
}

// An #include keeps its spelling wherever that still finds the right file.
static void mend_includes(const Port *port, const Member *member, const HostFile *file,
                          HostFile *edited, const char *place) {
    const Tree *tree = port->tree;
    Arena *scratch = arena_new();
    size_t size = 0;
    const char *text = file->includes.count ? file_read(scratch, file->path, &size) : NULL;
    const char *folder = path_folder(tree->arena, place);
    for (size_t i = 0; i < file->includes.count && text && size == file->size; i++) {
        HostInclude include = file->includes.items[i];
        const char *target = place_of(port, include.target), *spelling = text + include.offset;
        const PortFile *found = look_up(port, member, folder, spelling);
        bool is_macro_within_tree = is_identifier_char(*spelling) &&
                                    path_within(tree->root, file->path) &&
                                    path_within(tree->root, include.target);
        if (target && !is_macro_within_tree && !(include.varies && file->is_system) &&
            !(found && equals(found->path, target)))
            redirect_include(
                tree->arena, edited, include,
                path_relative(tree->arena, in_port(port, folder, ""), in_port(port, "", target)));
    }
    arena_free(scratch);
}

static void mend_member(const Port *port, const Member *member) {
    check_varying_includes(port->tree->arena, &member->translation->host, true,
                           &port->tree->diagnostics);
    FOR_EACH (HostFile, file, member->translation->host.files) {
        if (file_index == 0 && member->source.language == LANGUAGE_CUDA)
            mend_includes(port, member, file, file, member->source.path);
        else
            mend_includes(port, member, file, map_get(&port->tree->files_by_path, file->path),
                          place_of(port, file->path));
    }
}

static const char *edited_text(Port *port, const HostFile *file) {
    const char *text = host_text(port->tree->arena, file, &port->tree->diagnostics);
    if (!text)
        port_complain(port, "cannot be rewritten", file->path);
    return text ? without_blank_runs(port->tree->arena, text) : "";
}

// The trailer takes the line ends of the file.
static const char *with_trailer(Arena *arena, const char *original, const char *trailer) {
    const char *line_end = strstr(original, "\r\n") ? "\r\n" : "\n";
    StringList lines = split_lines(arena, trailer ? trailer : "");
    Text text = {.arena = arena};
    text_add(&text, original);
    if (lines.count && !ends_with(original, "\n"))
        text_add(&text, line_end);
    FOR_EACH (const char, line, lines)
        text_printf(&text, "%s%s", line, line_end);
    return text_string(&text);
}

static void add_cuda_member(Port *port, const Member *member) {
    Arena *arena = port->tree->arena;
    const Translation *translation = member->translation;
    const char *path = member->source.path;
    const char *origin = path_join(arena, port->tree->root, path);
    const char *host = edited_text(port, translation->host.files.items[0]);
    add_file(port, port_host_path(port, member),
             with_trailer(arena, host, translation->host.trailer), origin);
    add_file(port, arena_printf(arena, "%s.cl", path), translation->opencl, origin);
    if (translation->twins && *translation->twins)
        add_file(port, arena_printf(arena, MODULE_FOLDER "%s.twins", path), translation->twins,
                 origin);
    add_file(port, arena_printf(arena, MODULE_FOLDER "%s.c", path),
             arena_printf(arena,
                          VERSION_LINE
                          " %d\n%s\n/* The build makes this file from the .cl file. */\n"
                          "const char %s_source[] = {\n#include \"opencl_source.inc\"\n};\n",
                          C2CL_MODULE_VERSION, translation->descriptor,
                          source_symbol(arena, &member->source)),
             origin);
}

// The original's build and what it made have no use in a port.
static bool is_build_file(const char *path) {
    static const char *const patterns[] = {
        "CMakeLists.txt", "CMakeCache.txt",        "*.cmake", "[Mm]akefile*", "GNUmakefile", "*.mk",
        "build.ninja",    "compile_commands.json", "*.o",     "*.a",          "*.d"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], path_name(path), 0) == 0)
            return true;
    char start[5] = "";
    FILE *file = fopen(path, "rbe");
    bool is_program = file && fread(start, 1, 4, file) == 4 && equals(start, "\177ELF");
    if (file)
        fclose(file);
    return is_program;
}

static void add_other_files(Port *port) {
    const Tree *tree = port->tree;
    FOR_EACH (const char, path, tree->other_files)
        if (file_exists(path) && !is_build_file(path) &&
            !map_get(&tree->files_by_path, path_absolute(tree->arena, path)))
            add_file(port, path_within(tree->root, path), NULL, path);
}

Port *port_plan(Tree *tree, const char *folder) {
    Port *port = NEW(tree->arena, Port);
    *port = (Port){.tree = tree, .name = folder, .folder = path_absolute(tree->arena, folder)};
    port->external = external_folder(port);
    // All that can be included has its place before any #include is looked at.
    FOR_EACH (HostFile, file, tree->files)
        add_file(port, place_of(port, file->path), NULL, file->path);
    add_other_files(port);
    FOR_EACH (Member, member, tree->members)
        if (is_translated(member))
            mend_member(port, member);
    FOR_EACH (HostFile, file, tree->files)
        if (file->edits.count)
            port->files.items[file_index]->text = edited_text(port, file);
    FOR_EACH (Member, member, tree->members)
        if (is_translated(member) && member->source.language == LANGUAGE_CUDA)
            add_cuda_member(port, member);
    add_file(port, "CMakeLists.txt", port_build_file(port), NULL);
    return port;
}
