#include "frontend/parse/inputs.h"

#include "frontend/clang/cursors.h"
#include "frontend/parse/unit.h"
#include "support/files.h"
#include "support/strings.h"

typedef struct {
    const Unit *unit;
    ParseInputs inputs;
    Map seen;
    Text facts;
} Search;

static void add_facts(Search *search, const char *name, CXFile file) {
    CXTranslationUnit tree = search->unit->device;
    size_t size = 0;
    const char *text = file_contents(tree, file, &size);
    text_printf(&search->facts, "\n%s %s", name,
                text_digest(search->unit->arena, text ? text : "", text ? size : 0));
    CXSourceRangeList *skipped = clang_getSkippedRanges(tree, file);
    for (unsigned i = 0; i < skipped->count; i++) {
        unsigned offset = 0;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &offset);
        text_printf(&search->facts, " %u", offset);
    }
    clang_disposeSourceRangeList(skipped);
}

static bool is_installed(const Unit *unit, const char *name, CXFile file) {
    const char *path = path_absolute(unit->arena, name); // Clang reaches GCC's headers through `..`
    return path_within(CUDA2CL_CLANG_RESOURCE_DIR, name) ||
           ((path_within("/usr", path) || path_within("/lib", path)) &&
            clang_Location_isInSystemHeader(file_start(unit->device, file)));
}

static void add_file(Search *search, const char *name, CXFile file) {
    Arena *arena = search->unit->arena;
    if (!file || map_get(&search->seen, name) || is_installed(search->unit, name, file))
        return;
    map_put(arena, &search->seen, name, name);
    PUSH(arena, search->inputs.files, name);
    add_facts(search, name, file);
}

static bool is_in_own_header(const Unit *unit, CXCursor directive) {
    CXFile file = NULL;
    clang_getFileLocation(clang_getCursorLocation(directive), &file, NULL, NULL, NULL);
    return !file || path_within(unit->headers, take_string(unit->arena, clang_getFileName(file)));
}

// Unlike clang_getInclusions, the directives also show a second name for a file that was read.
static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    const Unit *unit = search->unit;
    CXFile file = cursor.kind == CXCursor_InclusionDirective ? clang_getIncludedFile(cursor) : NULL;
    if (!file)
        return CXChildVisit_Continue;
    const char *name = take_string(unit->arena, clang_getFileName(file));
    const char *own = path_within(unit->headers, name);
    if (!own)
        add_file(search, name, file);
    else if (!is_in_own_header(unit, cursor))
        strings_add_once(unit->arena, &search->inputs.own_headers, own);
    return CXChildVisit_Continue;
}

ParseInputs frontend_inputs(const Unit *unit) {
    Search search = {.unit = unit, .facts = {.arena = unit->arena}};
    add_file(&search, unit->request.path, clang_getFile(unit->device, unit->request.path));
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), visit, &search);
    search.inputs.fingerprint =
        text_digest(unit->arena, text_string(&search.facts), search.facts.length);
    return search.inputs;
}
