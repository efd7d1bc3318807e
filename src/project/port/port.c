// A port is written in two halves. The user's files are planned first, because the runtime has to
// serve what will be in the folder afterwards: the new translations, the files whose hand edits
// stay, and those that were added by hand.
#include "project/port/port.h"

#include "project/port/libraries.h"
#include "project/port/runtime_files.h"
#include "project/port/update.h"
#include "project/tree/discovery.h"
#include "support/files.h"
#include "support/status.h"

static bool is_users_path(const char *path) { return !is_runtime_path(path); }

static bool is_code(const char *path) {
    Language language;
    return source_language(path, &language) || is_header_name(path);
}

// With `update` NULL, all of the user's files in the folder count.
static void use_folder(RuntimeUse *use, Arena *arena, const char *folder, const Update *update) {
    StringList paths = {0};
    if (folder_exists(folder))
        discover_files(arena, &(Settings){0}, folder, &(Map){0}, &paths);
    FOR_EACH (const char, path, paths) {
        const char *within = path_within(folder, path);
        if (!is_code(path) || is_runtime_path(within) ||
            (update && !update_leaves_alone(update, within)))
            continue;
        if (starts_with(within, MODULE_FOLDER))
            runtime_use_descriptor(use, path);
        else
            runtime_use_file(use, path);
    }
}

// A library's header that stays outside the port may call the runtime too, and so may a macro from
// the command line, which stands in CMakeLists.txt.
static void use_tree(RuntimeUse *use, const Port *port) {
    Tree *tree = port->tree;
    Map scanned = {0};
    FOR_EACH (PortFile, file, port->files) {
        if (file->text)
            runtime_use_text(use, file->text);
        else if (is_code(file->path) || map_get(&tree->files_by_path, file->origin))
            runtime_use_file(use, file->origin);
        if (file->origin)
            map_put(tree->arena, &scanned, path_absolute(tree->arena, file->origin), file);
    }
    FOR_EACH (Member, member, tree->members) {
        if (!is_translated(member))
            continue;
        FOR_EACH (const char, name, member->translation->inputs.own_headers)
            runtime_use_header(use, name);
        FOR_EACH (const char, name, member->translation->inputs.files) {
            const char *path = path_absolute(tree->arena, path_join(tree->arena, tree->root, name));
            if (!map_get(&scanned, path))
                runtime_use_file(use, path);
            map_put(tree->arena, &scanned, path, path);
        }
    }
}

static int read_old(Update *update) {
    if (manifest_read(update->arena, update->folder, &update->old) ||
        update->policy == EDITS_OVERWRITE)
        return STATUS_OK;
    return report_failure("nothing was written; --force writes the files anew");
}

static int finish(Update *update, RuntimeUse *use, PortResult *result) {
    if (!runtime_use_libraries(use))
        return report_failure("the port needs a library that is missing from "
                              "lib/cuda2cl/libraries; install cuda2cl again");
    update->next.has_whole_runtime |= update->old.has_whole_runtime;
    if (update->next.has_whole_runtime)
        runtime_use_all(use);
    result->programs = update->next.programs;
    int status = update_plan(update, runtime_files(use), is_runtime_path);
    return status == STATUS_OK ? update_apply(update, &result->written_count) : status;
}

int port_write(Port *port, EditPolicy policy, PortResult *result) {
    if (port->problem)
        return report_failure("%s", port->problem);
    Arena *arena = port->tree->arena;
    Update update = {arena, port->name, policy, .next.programs = port->programs};
    StringList inputs = tree_inputs(port->tree);
    FOR_EACH (const char, path, inputs)
        map_put(arena, &update.inputs, path_absolute(arena, path), path);
    FOR_EACH (const char, path, port->tree->other_files)
        map_put(arena, &update.inputs, path_absolute(arena, path), path);
    if (read_old(&update) != STATUS_OK ||
        update_plan(&update, port->files, is_users_path) != STATUS_OK)
        return STATUS_FAILURE;
    RuntimeUse *use = runtime_use_new(arena, port->tree->rules);
    use_tree(use, port);
    if (equals(port->folder, installed_libraries(arena)))
        runtime_ignore_libraries(use); // these are the libraries themselves, being built
    if (update.old.files.paths.count)
        use_folder(use, arena, port->folder, &update);
    return finish(&update, use, result);
}

static void carry_over(Arena *arena, const Digests *from, Digests *to) {
    FOR_EACH (const char, path, from->paths)
        if (is_users_path(path))
            digests_put(arena, to, path, digests_get(from, path));
}

int port_write_runtime(Arena *arena, const char *folder, bool wants_all, EditPolicy policy,
                       PortResult *result) {
    if (!file_exists(path_join(arena, folder, MANIFEST_PATH)))
        return report_failure("'%s' is not a port: it has no " MANIFEST_PATH, folder);
    Update update = {arena, folder, policy, .next.has_whole_runtime = wants_all};
    const Rules *rules = load_rules(arena, (StringList){0});
    if (!rules || read_old(&update) != STATUS_OK)
        return STATUS_FAILURE;
    update.next.programs = update.old.programs;
    carry_over(arena, &update.old.files, &update.next.files);
    carry_over(arena, &update.old.declined, &update.next.declined);
    RuntimeUse *use = runtime_use_new(arena, rules);
    use_folder(use, arena, path_absolute(arena, folder), NULL);
    // Some parts are there for headers outside the port. A port that had them all loses the rest.
    if (!digests_get(&update.old.files, OWN_FOLDER "include/cuda2cl/names.h"))
        FOR_EACH (const char, path, update.old.files.paths)
            runtime_use_again(use, path);
    return finish(&update, use, result);
}
