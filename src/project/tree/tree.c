// Translates a tree in two rounds. The first takes each source by itself, and shows which have a
// `main` and which are only included by others. That decides what is linked together, so the second
// round can finish the sources that need device code from their neighbours. Last, the edits that
// several sources ask of one header are merged, since a port has one copy of it.
#include "project/tree/tree.h"

#include "project/host_text.h"
#include "project/report.h"
#include "project/tree/discovery.h"
#include "project/workers.h"
#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <unistd.h>

static const CompileCommand *command_for(const Tree *tree, const char *path) {
    return tree->database ? map_get(&tree->database->by_path, path_absolute(tree->arena, path))
                          : NULL;
}

// A port is optimised in its own way, and device code has to see the macros of that.
static StringList port_host_flags(Arena *arena, StringList given) {
    StringList flags = {0};
    PUSH(arena, flags, "-O2");
    FOR_EACH (const char, flag, given)
        if (!starts_with(flag, "-O"))
            PUSH(arena, flags, flag);
    return flags;
}

Member *tree_new_member(const Tree *tree, const char *path, Language language) {
    Arena *arena = tree->arena;
    const CompileCommand *command = command_for(tree, path);
    CompileFlags flags = flags_join(arena, command ? &command->source.flags : &(CompileFlags){0},
                                    &tree->settings->nvcc.flags);
    flags.has_line_directives = false; // a port's kernels are sources in their own right
    flags.host = port_host_flags(arena, flags.host);
    const char *usual_folder = path_join(arena, tree->root, "include");
    if (!command && folder_exists(usual_folder))
        PUSH(arena, flags.preprocessor, ((PreprocessorFlag){"-I", usual_folder}));
    Member *member = NEW(arena, Member);
    path = path_relative(arena, tree->root, path);
    member->source = (Source){tree->root, path, path, command ? command->source.language : language,
                              .flags = flags_rebase(arena, &flags, ".", tree->root)};
    return member;
}

// Without links in its folder, so that it compares with the root. Its own name may be a link.
static const char *input_path(Arena *arena, const char *path) {
    if (folder_exists(path))
        return path_absolute(arena, path);
    return path_join(arena, path_absolute(arena, path_folder(arena, path)), path_name(path));
}

static void add_found_file(Tree *tree, const char *path) {
    Language language = LANGUAGE_CUDA;
    bool is_source = source_language(path, &language);
    if (is_source)
        nvcc_input_language(&tree->settings->nvcc, path, &language);
    if (tree->database ? command_for(tree, path) != NULL : is_source)
        PUSH(tree->arena, tree->members, tree_new_member(tree, path, language));
    else if (!is_source)
        PUSH(tree->arena, tree->other_files, path);
}

static int add_input(Tree *tree, const char *path) {
    Arena *arena = tree->arena;
    const char *real = path_absolute(arena, path);
    Language language;
    if (map_get(&tree->places, real) || settings_exclude(tree->settings, path))
        return STATUS_OK;
    map_put(arena, &tree->places, real, path);
    if (folder_exists(path)) {
        StringList files = {0};
        int status = discover_files(arena, tree->settings, path, &tree->places, &files);
        FOR_EACH (const char, file, files)
            add_found_file(tree, file);
        return status;
    }
    if (is_header_name(path)) {
        PUSH(arena, tree->other_files, path);
        PUSH(arena, tree->headers, path);
    } else if (nvcc_input_language(&tree->settings->nvcc, path, &language)) {
        PUSH(arena, tree->members, tree_new_member(tree, path, language));
    } else {
        return report_failure("'%s' is not a source file; -x cu reads it as CUDA",
                              path_for_display(arena, path));
    }
    return STATUS_OK;
}

static int find_members(Tree *tree) {
    Arena *arena = tree->arena;
    StringList inputs = {0};
    FOR_EACH (const char, path, tree->settings->nvcc.inputs) {
        if (access(path, R_OK) != 0)
            return report_file_failure("read", path);
        PUSH(arena, inputs, input_path(arena, path));
    }
    if (!inputs.count && tree->database)
        FOR_EACH (CompileCommand, command, tree->database->commands)
            PUSH(arena, inputs, command->source.path);
    if (!inputs.count)
        return report_failure("no input; name files or folders, or a compile database with -p");
    strings_sort(inputs);
    FOR_EACH (const char, path, inputs)
        tree->root = path_common_folder(arena, tree->root,
                                        folder_exists(path) ? path : path_folder(arena, path));
    int status = STATUS_OK;
    FOR_EACH (const char, path, inputs)
        status = worse_status(status, add_input(tree, path));
    return status;
}

static void run_jobs(const Tree *tree, MemberList members, JobList jobs) {
    for (size_t i = 0; i < jobs.count; i++) {
        jobs.items[i].dump_after = tree->settings->dump_after;
        jobs.items[i].device = tree->settings->device;
        jobs.items[i].wants_twins = !tree->is_lint;
    }
    Translation **results =
        translate_all(tree->arena, tree->rules, jobs, tree->settings->worker_count);
    FOR_EACH (Member, member, members)
        member->translation = results[member_index];
}

void tree_run(const Tree *tree, MemberList members) {
    JobList jobs = {0};
    FOR_EACH (Member, member, members)
        PUSH(tree->arena, jobs,
             ((Job){.source = &member->source, .may_defer = true, .is_lint = tree->is_lint}));
    run_jobs(tree, members, jobs);
}

// Builds give such a file to `nvcc -x cu`, which only a compile database would tell.
static void retry_as_cuda(const Tree *tree) {
    MemberList members = {0};
    FOR_EACH (Member, member, tree->members) {
        const char *path = source_absolute_path(tree->arena, &member->source);
        if (member->source.language == LANGUAGE_CUDA || member->translation->is_parsed ||
            tree->settings->nvcc.language || command_for(tree, path) || !holds_device_code(path))
            continue;
        member->source.language = LANGUAGE_CUDA;
        PUSH(tree->arena, members, member);
    }
    tree_run(tree, members);
}

bool member_includes(const Member *member, const char *real_path) {
    FOR_EACH (HostFile, file, member->translation->host.files)
        if (file_index && equals(file->path, real_path))
            return true;
    return false;
}

// A source file that another includes is a header in all but its name, unless a build says so.
static void drop_included_members(Tree *tree) {
    Map includers = {0};
    FOR_EACH (Member, member, tree->members)
        FOR_EACH (HostFile, file, member->translation->host.files)
            if (file_index)
                map_put(tree->arena, &includers, file->path, member);
    MemberList kept = {0};
    FOR_EACH (Member, member, tree->members) {
        const char *path = source_absolute_path(tree->arena, &member->source);
        const Member *includer = map_get(&includers, path);
        if (!includer || command_for(tree, path) ||
            member_includes(member, source_absolute_path(tree->arena, &includer->source)))
            PUSH(tree->arena, kept, member);
    }
    tree->members = kept;
}

// A hook checks single files, and relocatable code then finds its definitions beside them.
static void add_neighbours(const Tree *tree, const Member *member, SourceList *others) {
    Arena *arena = tree->arena;
    const char *folder = path_folder(arena, path_join(arena, tree->root, member->source.path));
    StringList names = {0};
    folder_list(arena, folder, &names);
    FOR_EACH (const char, name, names) {
        const char *path = path_join(arena, folder, name);
        Language language;
        if (source_language(path, &language) && language == LANGUAGE_CUDA &&
            !map_get(&tree->places, path_absolute(arena, path)))
            PUSH(arena, *others, &tree_new_member(tree, path, language)->source);
    }
}

static void finish_deferred(Tree *tree) {
    MemberList deferred = {0};
    JobList jobs = {0};
    FOR_EACH (Member, member, tree->members) {
        if (!member->translation->is_deferred)
            continue;
        Job job = {&member->source, linked_sources(tree, member), .is_lint = tree->is_lint};
        if (tree->is_lint && member->source.flags.is_relocatable)
            add_neighbours(tree, member, &job.others);
        PUSH(tree->arena, deferred, member);
        PUSH(tree->arena, jobs, job);
    }
    run_jobs(tree, deferred, jobs);
}

static void merge_file(Tree *tree, const HostFile *file) {
    HostFile *merged = map_get(&tree->files_by_path, file->path);
    if (!merged) {
        merged = NEW(tree->arena, HostFile);
        *merged = (HostFile){.path = file->path, .size = file->size};
        map_put(tree->arena, &tree->files_by_path, file->path, merged);
        PUSH(tree->arena, tree->files, merged);
    }
    for (size_t i = 0; i < file->edits.count; i++)
        PUSH(tree->arena, merged->edits, file->edits.items[i]);
}

// The main file of a CUDA source gets a new name, and so is apart from any included copy of it.
static void merge_files(Tree *tree) {
    FOR_EACH (Member, member, tree->members)
        FOR_EACH (HostFile, file, member->translation->host.files)
            if (!member->translation->diagnostics.error_count &&
                (file_index || member->source.language != LANGUAGE_CUDA))
                merge_file(tree, file);
    FOR_EACH (HostFile, file, tree->files) {
        Arena *scratch = arena_new();
        host_text(scratch, file, &tree->diagnostics);
        arena_free(scratch);
    }
}

static StringList unreached(const Tree *tree, StringList paths) {
    Map reached = {0};
    FOR_EACH (Member, member, tree->members)
        FOR_EACH (HostFile, file, member->translation->host.files)
            map_put(tree->arena, &reached, file->path, file);
    StringList headers = {0};
    FOR_EACH (const char, path, paths)
        if (is_header_name(path) && !map_get(&reached, path_absolute(tree->arena, path)))
            PUSH(tree->arena, headers, path);
    return headers;
}

static void gather_diagnostics(Tree *tree) {
    bool is_all_parsed = true;
    FOR_EACH (Member, member, tree->members) {
        diagnostics_append(&tree->diagnostics, &member->translation->diagnostics);
        is_all_parsed &= member->translation->is_parsed;
        const char *path = source_absolute_path(tree->arena, &member->source);
        const CompileCommand *command = command_for(tree, path);
        if (command && command->has_other_macros)
            diagnose_warning(&tree->diagnostics, DIAG_SEVERAL_COMMANDS, (Location){path, 1, 1},
                             "the build compiles this file with several sets of macros");
    }
    StringList unused = unreached(tree, tree->other_files);
    FOR_EACH (const char, path, unused)
        if (is_all_parsed && holds_device_code(path))
            diagnose_warning(&tree->diagnostics, DIAG_UNUSED_HEADER, (Location){path, 1, 1},
                             "no source file includes this header, so it is not translated");
    diagnostics_sort(&tree->diagnostics);
}

int tree_translate(Arena *arena, const Settings *settings, bool is_lint, Tree *tree) {
    *tree = (Tree){.arena = arena, .settings = settings, .is_lint = is_lint};
    tree->diagnostics.arena = arena;
    tree->rules = load_rules(arena, settings->nvcc.rule_files);
    if (settings->compile_database)
        tree->database = compile_database_read(arena, settings->compile_database);
    if (!tree->rules || (settings->compile_database && !tree->database))
        return STATUS_FAILURE;
    int status = find_members(tree);
    if (status != STATUS_OK)
        return status;
    tree_run(tree, tree->members);
    retry_as_cuda(tree);
    drop_included_members(tree);
    if (is_lint)
        tree_check_headers(
            tree, unreached(tree, tree->members.count ? tree->headers : tree->other_files));
    tree_form_groups(tree);
    finish_deferred(tree);
    merge_files(tree);
    gather_diagnostics(tree);
    return STATUS_OK;
}

StringList tree_inputs(const Tree *tree) {
    Arena *arena = tree->arena;
    const Settings *settings = tree->settings;
    StringList inputs = {0};
    STRINGS_ADD(arena, &inputs, settings->configuration);
    strings_append(arena, &inputs, settings->nvcc.rule_files);
    strings_append(arena, &inputs, settings->nvcc.options_files);
    strings_append(arena, &inputs, tree->headers);
    if (tree->database)
        strings_append(arena, &inputs, tree->database->files);
    FOR_EACH (Member, member, tree->members) {
        PUSH(arena, inputs, source_absolute_path(arena, &member->source));
        FOR_EACH (HostFile, file, member->translation->host.files)
            PUSH(arena, inputs, file->path);
        FOR_EACH (const char, name, member->translation->inputs.files)
            PUSH(arena, inputs, path_join(arena, tree->root, name));
    }
    return inputs;
}
