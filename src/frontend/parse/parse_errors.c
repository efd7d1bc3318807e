// Turns clang's errors into our diagnostics. A header or a name that the rules refuse is found
// where clang misses it, so a user's own `cublasCheck` is never mistaken for the library's.
#include "frontend/clang/cursors.h"
#include "frontend/parse/headers.h"
#include "frontend/parse/library_calls.h"
#include "frontend/parse/unit.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Unit *unit;
    CXTranslationUnit tree;
    bool is_host;
    bool lacks_declarations; // a header or a name is missing, so other errors may only follow from
                             // it
    bool lacks_header;
    bool has_own_library; // such as NVIDIA's CCCL, of whose names the rules know nothing
} Report;

const Rule *find_refusal(const Rules *rules, const char *name) {
    static const RuleKind kinds[] = {RULE_FUNCTION, RULE_TYPE, RULE_CONSTANT, RULE_DEVICE,
                                     RULE_QUALIFIER};
    // A library's class that has a row exists, although the pattern for its namespace matches too.
    const Rule *type = strchr(name, ':') ? rules_find(rules, RULE_TYPE, name) : NULL;
    if (type)
        return type->refusal ? type : NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Rule *rule = rules_find(rules, kinds[i], name);
        if (rule && rule->refusal)
            return rule;
    }
    return NULL;
}

bool looks_like_cuda(const char *name) {
    return starts_with(name, "cuda") && isupper((unsigned char)name[strlen("cuda")]);
}

// That folder may hold other headers too, so the notice at the top of the file decides.
bool is_toolkit_header(Arena *arena, CXTranslationUnit tree, CXFile file) {
    enum { NOTICE_SIZE = 1024 };
    size_t size = 0;
    const char *text = file_contents(tree, file, &size);
    if (!text || !memmem(text, size < NOTICE_SIZE ? size : NOTICE_SIZE, "NVIDIA", strlen("NVIDIA")))
        return false;
    const char *path = path_absolute(arena, take_string(arena, clang_getFileName(file)));
    // No compiler searches the toolkit's CCCL by itself, so a program that reads it asked for it.
    for (; !equals(path, "/") && !equals(path_name(path), "cccl"); path = path_folder(arena, path))
        if (is_toolkit_directory(arena, path))
            return true;
    return false;
}

bool is_users_file(const Unit *unit, CXTranslationUnit tree, CXFile file) {
    if (!clang_Location_isInSystemHeader(file_start(tree, file)))
        return true;
    const char *path =
        path_absolute(unit->arena, take_string(unit->arena, clang_getFileName(file)));
    StringList flags = unit->request.arguments;
    for (size_t i = 0; i + 1 < flags.count; i++)
        if (equals(flags.items[i], "-I") &&
            path_within(path_absolute(unit->arena, flags.items[i + 1]), path) &&
            !is_toolkit_header(unit->arena, tree, file))
            return true;
    return false;
}

static void replace_file(Unit *unit, const char *path, const char *text) {
    PUSH(unit->arena, unit->repaired, ((struct CXUnsavedFile){path, text, strlen(text)}));
}

// The header of a library that we lack has a row and no file, so that __has_include and a build's
// own search still say that it is missing. Where code includes it, a stand-in is made in memory.
static enum CXChildVisitResult hide_include(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Unit *unit = data;
    Arena *arena = unit->arena;
    if (cursor.kind != CXCursor_InclusionDirective ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    CXFile file = clang_getIncludedFile(cursor);
    const char *path = file ? take_string(arena, clang_getFileName(file)) : NULL;
    if (file && (path_within(unit->headers, path) || is_users_file(unit, unit->device, file)))
        return CXChildVisit_Continue;
    const char *name = cursor_name(arena, cursor);
    const Rule *rule = rules_find(unit->rules, RULE_HEADER, name);
    if (rule && !rule->refusal && *rule->replacement)
        replace_file(unit, path_join(arena, unit->headers, name),
                     arena_printf(arena, "#include <%s>\n", rule->replacement));
    else if (file && is_toolkit_header(arena, unit->device, file))
        replace_file(unit, path, "// is_toolkit_header() still finds NVIDIA here.\n");
    return CXChildVisit_Continue;
}

bool hide_toolkit_headers(Unit *unit) {
    size_t count = unit->repaired.count;
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), hide_include, unit);
    return unit->repaired.count > count;
}

static void check_include(Report *report, CXCursor directive) {
    Unit *unit = report->unit;
    Arena *arena = unit->arena;
    CXFile file = clang_getIncludedFile(directive);
    const char *name = cursor_name(arena, directive);
    const char *path = file ? take_string(arena, clang_getFileName(file)) : "";
    if (file && path_within(unit->headers, path))
        return;
    const Rule *rule = rules_find(unit->rules, RULE_HEADER, name);
    if (file && is_users_file(unit, report->tree, file)) {
        report->has_own_library |= rule && rule->refusal;
        return;
    }
    if (report->lacks_header && clang_Location_isInSystemHeader(clang_getCursorLocation(directive)))
        return;
    Location location = cursor_location(arena, directive);
    if (rule && rule->refusal)
        rule_refuse(rule, unit->diagnostics, location, name);
    else if (!file)
        diagnose_error(unit->diagnostics, DIAG_MISSING_HEADER, location, "cannot find '%s'", name);
    else if (is_toolkit_header(arena, report->tree, file))
        diagnose_error(unit->diagnostics, DIAG_UNKNOWN_CUDA_NAME, location,
                       "no rule translates the CUDA header '%s'", name);
    else
        return;
    report->lacks_declarations = report->lacks_header = unit->has_errors = true;
}

static enum CXChildVisitResult visit_include(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    if (cursor.kind == CXCursor_InclusionDirective)
        check_include(data, cursor);
    return CXChildVisit_Continue;
}

// An error within a library's template is the fault of the user's line that instantiates it.
static Location error_location(Arena *arena, CXDiagnostic error) {
    CXSourceLocation location = clang_getDiagnosticLocation(error);
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        CXSourceLocation other = clang_getDiagnosticLocation(note);
        if (clang_Location_isInSystemHeader(location) && !clang_Location_isInSystemHeader(other) &&
            !starts_with(take_string(arena, clang_getDiagnosticSpelling(note)),
                         "in file included") &&
            source_location(arena, other).file)
            location = other;
    }
    return source_location(arena, location);
}

static void report_cuda_name(Report *report, const char *message, Location location) {
    Unit *unit = report->unit;
    const char *name = missing_name(unit->arena, message);

    const Rule *rule = name && !(strchr(name, ':') && report->has_own_library)
                           ? find_refusal(unit->rules, name)
                           : NULL;
    if (rule)
        rule_refuse(rule, unit->diagnostics, location, name);
    else if (name && looks_like_cuda(name) && !report->lacks_header &&
             !starts_with(message, "no member"))
        diagnose_error(unit->diagnostics, DIAG_UNKNOWN_CUDA_NAME, location,
                       "'%s' is not declared, and no rule translates it", name);
    else
        return;
    report->lacks_declarations = unit->has_errors = true;
}

static void report_other(Report *report, const char *message, Location location) {
    Unit *unit = report->unit;
    if (report->is_host)
        return;
    unit->has_errors = true;
    if (!location.file)
        location = (Location){unit->request.path, 1, 1};
    diagnose_error(unit->diagnostics, DIAG_PARSE_ERROR, location, "%s", message);
}

// Two kinds of error leave the tree whole, and are none to nvcc. clang checks each __host__
// __device__ function as if a kernel called it, while the importer refuses what one does reach and
// cannot have. And device code may jump past an initialiser, as C may.
bool is_parse_error(Arena *arena, CXDiagnostic diagnostic) {
    const char *message = take_string(arena, clang_getDiagnosticSpelling(diagnostic));
    return clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
           !ends_with(message, " in __host__ __device__ function") &&
           !starts_with(message, "cannot jump from ");
}

static void note_hole(Report *report, const char *message, Location location) {
    if (!report->is_host)
        diagnose_error(&report->unit->holes, DIAG_PARSE_ERROR, location, "%s", message);
}

// The reported error that lies in a declaration; 0 if there is none.
static DiagnosticId error_within(const Unit *unit, CXCursor declaration) {
    CXSourceRange extent = clang_getCursorExtent(declaration);
    Location first = source_location(unit->arena, clang_getRangeStart(extent));
    unsigned last = source_location(unit->arena, clang_getRangeEnd(extent)).line;
    FOR_EACH (Diagnostic, error, unit->diagnostics->list) {
        Location at = error->location;
        if (error->severity == SEVERITY_ERROR && at.file && first.file &&
            equals(at.file, first.file) && first.line <= at.line && at.line <= last)
            return error->id;
    }
    return 0;
}

// clang says nothing where code uses a declaration that had an error. Such a hole is a note, under
// the ID of that error.
static enum CXChildVisitResult find_holes(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Unit *unit = data;
    if (clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if (clang_isInvalidDeclaration(declaration))
        diagnose_note(&unit->holes, error_within(unit, declaration),
                      cursor_location(unit->arena, cursor), "an invalid declaration");
    return CXChildVisit_Recurse;
}

static void for_each_error(Report *report, void (*handle)(Report *, const char *, Location)) {
    Arena *arena = report->unit->arena;
    CXDiagnosticSet errors = clang_getDiagnosticSetFromTU(report->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(errors); i++) {
        CXDiagnostic error = clang_getDiagnosticInSet(errors, i);
        if (is_parse_error(arena, error))
            handle(report, take_string(arena, clang_getDiagnosticSpelling(error)),
                   error_location(arena, error));
    }
}

bool has_parse_errors(Arena *arena, CXTranslationUnit tree) {
    CXDiagnosticSet set = clang_getDiagnosticSetFromTU(tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(set); i++)
        if (is_parse_error(arena, clang_getDiagnosticInSet(set, i)))
            return true;
    return false;
}

bool has_device_launch(Arena *arena, CXTranslationUnit tree) {
    CXDiagnosticSet set = clang_getDiagnosticSetFromTU(tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(set); i++) {
        CXString message = clang_getDiagnosticSpelling(clang_getDiagnosticInSet(set, i));
        if (starts_with(take_string(arena, message), "kernel launch from __device__"))
            return true;
    }
    return false;
}

void report_parse_errors(Unit *unit, CXTranslationUnit tree, bool is_host) {
    Report report = {.unit = unit, .tree = tree, .is_host = is_host};
    clang_visitChildren(clang_getTranslationUnitCursor(tree), visit_include, &report);
    for_each_error(&report, report_cuda_name);
    for_each_error(&report, report.lacks_declarations ? note_hole : report_other);
    if (report.lacks_declarations && !is_host)
        clang_visitChildren(clang_getTranslationUnitCursor(tree), find_holes, unit);
}

const Diagnostics *frontend_holes(const Unit *unit) { return &unit->holes; }
