// libclang finds a file in a tree by walking all files and macro expansions before it. With the
// thousands of headers and millions of expansions of a library such as Boost, that takes longer
// than the parse. So the starts of a tree's files are listed once.
#include "frontend/clang/macro_queries.h"
#include "support/map.h"

static Arena *index_arena;
static Map listed_trees, starts; // the second is by CXFile, which belongs to one tree

static const CXSourceLocation *keep_start(CXFile file, CXSourceLocation start) {
    if (!map_get_address(&starts, file))
        map_put_address(index_arena, &starts, file, arena_copy(index_arena, &start, sizeof start));
    return map_get_address(&starts, file);
}

static void list_starts(CXTranslationUnit tree) {
    index_arena = index_arena ? index_arena : arena_new();
    map_put_address(index_arena, &listed_trees, tree, tree);
    FileStarts all = query_file_starts(index_arena, tree);
    for (size_t i = 0; i < all.count; i++) {
        CXFile file = NULL;
        clang_getFileLocation(all.items[i], &file, NULL, NULL, NULL);
        if (file)
            keep_start(file, all.items[i]);
    }
}

CXSourceLocation file_start(CXTranslationUnit tree, CXFile file) {
    if (!map_get_address(&listed_trees, tree))
        list_starts(tree);
    const CXSourceLocation *start = map_get_address(&starts, file);
    return *(start ? start : keep_start(file, clang_getLocationForOffset(tree, file, 0)));
}

const char *file_contents(CXTranslationUnit tree, CXFile file, size_t *size) {
    size_t unasked;
    return query_file_text(file_start(tree, file), size ? size : &unasked);
}

// Another tree may take its addresses.
void dispose_tree(CXTranslationUnit tree) {
    clang_disposeTranslationUnit(tree);
    arena_free(index_arena);
    index_arena = NULL;
    listed_trees = starts = (Map){0};
}
