// `check` on a header. Its templates and device functions mean something only where a kernel uses
// them, and it may lean on what is included before it. So it is checked through sources of its
// project that include it, and by itself only if there are none.
#include "project/tree/tree.h"

#include "project/tree/discovery.h"
#include "support/files.h"

enum { MAX_INCLUDERS = 8 };

static const char *project_folder(const Tree *tree) {
    const char *repository = path_find_above(tree->arena, tree->root, ".git");
    if (tree->settings->project_folder)
        return tree->settings->project_folder;
    return repository ? path_folder(tree->arena, repository) : tree->root;
}

// Those nearest to the header come first.
static void add_includers(const Tree *tree, StringList project, const char *header, Map *taken,
                          MemberList *members) {
    Arena *arena = tree->arena;
    StringList includers = likely_includers(arena, project, header);
    size_t count = 0;
    for (const char *folder = header; !count && !equals(folder, "/");) {
        folder = path_folder(arena, folder);
        FOR_EACH (const char, path, includers) {
            if (!path_within(folder, path) || count++ >= MAX_INCLUDERS || map_get(taken, path))
                continue;
            map_put(arena, taken, path, path);
            PUSH(arena, *members, tree_new_member(tree, path, LANGUAGE_CUDA));
        }
    }
}

// The includer was not asked about, so what lies outside the headers is dropped.
static void keep_within(Arena *arena, Translation *translation, const Map *headers) {
    Diagnostics kept = {.arena = arena};
    FOR_EACH (Diagnostic, diagnostic, translation->diagnostics.list) {
        if (diagnostic->location.file && map_get(headers, diagnostic->location.file)) {
            PUSH(arena, kept.list, diagnostic);
            kept.error_count += diagnostic->severity == SEVERITY_ERROR;
        }
    }
    translation->diagnostics = kept;
    translation->is_deferred = false;
    KernelStatusList kernels = {0};
    FOR_EACH (KernelStatus, kernel, translation->kernels)
        if (kernel->location.file && map_get(headers, kernel->location.file))
            PUSH(arena, kernels, kernel);
    translation->kernels = kernels;
}

void tree_check_headers(Tree *tree, StringList headers) {
    if (!headers.count)
        return;
    Arena *arena = tree->arena;
    StringList project = {0};
    discover_files(arena, tree->settings, project_folder(tree), &(Map){0}, &project);
    MemberList includers = {0}, alone = {0};
    Map asked = {0}, taken = {0}, covered = {0};
    FOR_EACH (const char, header, headers) {
        map_put(arena, &asked, path_absolute(arena, header), header);
        add_includers(tree, project, header, &taken, &includers);
    }
    tree_run(tree, includers);
    FOR_EACH (Member, includer, includers) {
        if (!includer->translation->is_parsed)
            continue;
        keep_within(arena, includer->translation, &asked);
        PUSH(arena, tree->members, includer);
        FOR_EACH (HostFile, file, includer->translation->host.files)
            map_put(arena, &covered, file->path, file);
    }
    FOR_EACH (const char, header, headers)
        if (!map_get(&covered, path_absolute(arena, header)))
            PUSH(arena, alone, tree_new_member(tree, header, LANGUAGE_CUDA));
    tree_run(tree, alone);
    FOR_EACH (Member, member, alone)
        PUSH(arena, tree->members, member);
}
