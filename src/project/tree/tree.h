// A source tree and its translation, as `translate` and `check` share it.
#ifndef CUDA2CL_PROJECT_TREE_TREE_H
#define CUDA2CL_PROJECT_TREE_TREE_H

#include "project/pipeline.h"
#include "project/tree/compile_database.h"
#include "project/tree/settings.h"

typedef struct Group Group;

typedef struct {
    Source source; // relative to the root
    Translation *translation;
    Group *group;
} Member;

typedef LIST(Member *) MemberList;
typedef LIST(Group *) GroupList;

// The sources in and below a folder that has a `main`, or those that have none above them.
struct Group {
    const char *folder; // absolute
    MemberList programs, others;
    GroupList needs; // the groups whose `others` it may call
    bool is_needed;
};

typedef struct {
    Arena *arena;
    const Rules *rules;
    const Settings *settings;
    const CompileDatabase *database; // or NULL
    bool is_lint;
    const char *root; // absolute
    MemberList members;
    GroupList groups;
    StringList other_files; // absolute: all that was found but sources
    StringList headers;     // those of them that were named one by one
    Map places;             // where each file was found, by its real path
    LIST(HostFile *) files; // those that members include, each with the edits of all of them
    Map files_by_path;
    Diagnostics diagnostics; // sorted
} Tree;

// Finds the sources and translates them. Only a wrong call makes the status other than STATUS_OK.
int tree_translate(Arena *arena, const Settings *settings, bool is_lint, Tree *tree);

// The sources, all that they include, and the files that told how to translate them.
StringList tree_inputs(const Tree *tree);

// For the files of this folder. The member has no translation yet.
Member *tree_new_member(const Tree *tree, const char *path, Language language);
void tree_run(const Tree *tree, MemberList members);
bool member_includes(const Member *member, const char *real_path);

// groups.c
void tree_form_groups(Tree *tree);
// The CUDA sources that are linked with a member, nearest first.
SourceList linked_sources(const Tree *tree, const Member *member);

// lone_headers.c. Adds members that show what is wrong in headers that none includes yet.
void tree_check_headers(Tree *tree, StringList headers);

#endif
