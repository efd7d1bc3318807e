// Decides which sources make a program, from the folders alone. A source without `main` belongs to
// the nearest folder at or above it that has one. The rest are shared by all.
#include "project/tree/tree.h"

#include "support/files.h"

static const char *folder_of(const Tree *tree, const Member *member) {
    return path_folder(tree->arena, path_join(tree->arena, tree->root, member->source.path));
}

static Group *new_group(Tree *tree, const char *folder) {
    Group *group = NEW(tree->arena, Group);
    group->folder = folder;
    PUSH(tree->arena, tree->groups, group);
    return group;
}

static Group *owner_of(Arena *arena, const Map *by_folder, const char *folder) {
    for (; !equals(folder, "/"); folder = path_folder(arena, folder))
        if (map_get(by_folder, folder))
            break;
    return map_get(by_folder, folder);
}

static void add_need(Arena *arena, Group *group, Group *needed) {
    if (!needed || needed == group || !needed->others.count)
        return;
    FOR_EACH (Group, known, group->needs)
        if (known == needed)
            return;
    PUSH(arena, group->needs, needed);
    needed->is_needed = true;
}

void tree_form_groups(Tree *tree) {
    Arena *arena = tree->arena;
    Map by_folder = {0};
    FOR_EACH (Member, member, tree->members) {
        const char *folder = folder_of(tree, member);
        if (member->translation->host.has_main && !map_get(&by_folder, folder))
            map_put(arena, &by_folder, folder, new_group(tree, folder));
    }
    Group *shared = tree->groups.count == 1 ? tree->groups.items[0] : new_group(tree, tree->root);
    FOR_EACH (Member, member, tree->members) {
        Group *owner = owner_of(arena, &by_folder, folder_of(tree, member));
        member->group = owner ? owner : shared;
        MemberList *list =
            member->translation->host.has_main ? &member->group->programs : &member->group->others;
        PUSH(arena, *list, member);
    }
    // A group needs those whose headers it includes, the one above it and the shared one.
    FOR_EACH (Member, member, tree->members)
        FOR_EACH (HostFile, file, member->translation->host.files)
            add_need(arena, member->group,
                     owner_of(arena, &by_folder, path_folder(arena, file->path)));
    FOR_EACH (Group, group, tree->groups) {
        add_need(arena, group, owner_of(arena, &by_folder, path_folder(arena, group->folder)));
        add_need(arena, group, shared);
    }
}

static void add_cuda_sources(Arena *arena, SourceList *sources, MemberList members) {
    FOR_EACH (Member, member, members)
        if (member->source.language == LANGUAGE_CUDA)
            PUSH(arena, *sources, &member->source);
}

SourceList linked_sources(const Tree *tree, const Member *member) {
    const Group *group = member->group;
    SourceList sources = {0};
    add_cuda_sources(tree->arena, &sources, group->others);
    if (group->programs.count == 1)
        add_cuda_sources(tree->arena, &sources, group->programs);
    FOR_EACH (Group, needed, group->needs)
        add_cuda_sources(tree->arena, &sources, needed->others);
    return sources;
}
