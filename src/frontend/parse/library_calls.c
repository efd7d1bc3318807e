// clang does not look a function up once an argument has an error, and most calls of a library take
// a handle whose type is missing too. So where a unit is refused anyway, its calls are found in the
// tokens: a name that the rules refuse and nothing declares, with a bracket after it.
#include "frontend/parse/library_calls.h"

#include "frontend/clang/cursors.h"
#include "frontend/clang/tokens.h"
#include "frontend/parse/unit.h"
#include "support/strings.h"

#include <string.h>

typedef struct {
    Unit *unit;
    Map declared, expanded_macros, reported, listed;
    MissingFunctionList functions;
} Search;

static const char *const missing_name_messages[] = {"use of undeclared identifier '",
                                                    "unknown type name '",
                                                    "no template named '",
                                                    "no member named '",
                                                    "no type named '",
                                                    "call to undeclared function '",
                                                    "variable has incomplete type '"};

const char *missing_name(Arena *arena, const char *message) {
    for (size_t i = 0; i < COUNT_OF(missing_name_messages); i++) {
        if (!starts_with(message, missing_name_messages[i]))
            continue;
        const char *name = message + strlen(missing_name_messages[i]);
        name += starts_with(name, "struct ") ? strlen("struct ") : 0;
        int length = (int)strcspn(name, "'");
        const char *rest = name + length;
        if (!starts_with(rest, "' in '") && !starts_with(rest, "' in namespace '"))
            return arena_strndup(arena, name, (size_t)length);
        const char *scope = strchr(rest + 1, '\'') + 1;
        return arena_printf(arena, "%.*s::%.*s", (int)strcspn(scope, "'<"), scope, length, name);
    }
    return NULL;
}

static void list_function(Search *search, const Rule *rule, const char *name) {
    if (map_get(&search->listed, name))
        return;
    map_put(search->unit->arena, &search->listed, name, name);
    PUSH(search->unit->arena, search->functions, ((MissingFunction){rule->refusal, name}));
}

// The template libraries' names have a scope, and only clang knows which of them exist.
static void read_errors(Search *search) {
    Arena *arena = search->unit->arena;
    CXDiagnosticSet errors = clang_getDiagnosticSetFromTU(search->unit->device);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(errors); i++) {
        CXString message = clang_getDiagnosticSpelling(clang_getDiagnosticInSet(errors, i));
        const char *name = missing_name(arena, take_string(arena, message));
        const Rule *rule = name ? find_refusal(search->unit->rules, name) : NULL;
        if (rule)
            map_put(arena, &search->reported, name, name);
        if (rule && strchr(name, ':'))
            list_function(search, rule, name);
    }
}

static enum CXChildVisitResult note_name(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    Arena *arena = search->unit->arena;
    bool is_expansion = cursor.kind == CXCursor_MacroExpansion;
    if (is_expansion || cursor.kind == CXCursor_MacroDefinition || clang_isDeclaration(cursor.kind))
        map_put(arena, is_expansion ? &search->expanded_macros : &search->declared,
                cursor_name(arena, cursor), search);
    return is_function(cursor) && clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))
               ? CXChildVisit_Continue
               : CXChildVisit_Recurse;
}

static bool is_skipped(const CXSourceRangeList *skipped, size_t offset) {
    for (unsigned i = 0; i < skipped->count; i++) {
        unsigned start = 0, end = 0;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &start);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
        if (start <= offset && offset < end)
            return true;
    }
    return false;
}

static bool is_undeclared_call(const Search *search, const Token *token) {
    const Token *before = token_previous(token);
    return token->is_word && token_is(token_next(token), "(") && !token_is(before, ".") &&
           !token_is(before, "->") && !token_is(before, "##") &&
           !map_get(&search->declared, token->text);
}

static void search_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    (void)depth;
    Search *search = data;
    Unit *unit = search->unit;
    size_t size = 0;
    const char *text = file_contents(unit->device, file, &size);
    if (!text || clang_Location_isInSystemHeader(file_start(unit->device, file)))
        return;
    CXSourceRangeList *skipped = clang_getSkippedRanges(unit->device, file);
    Tokens tokens = tokenize(unit->arena, text, size);
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        const Rule *rule = is_undeclared_call(search, token)
                               ? rules_find(unit->rules, RULE_FUNCTION, token->text)
                               : NULL;
        if (!rule || !rule->refusal || is_skipped(skipped, token->offset))
            continue;
        // Within a macro, clang reports the place where that is used.
        bool is_reported = token->directive && map_get(&search->reported, token->text);
        if (token->directive && !is_reported &&
            !(is_directive(token, "define") &&
              map_get(&search->expanded_macros, token->directive[2].text)))
            continue;
        list_function(search, rule, token->text);
        CXSourceLocation place =
            clang_getLocationForOffset(unit->device, file, (unsigned)token->offset);
        if (!is_reported)
            rule_refuse(rule, unit->diagnostics, source_location(unit->arena, place), token->text);
    }
    clang_disposeSourceRangeList(skipped);
}

MissingFunctionList frontend_refuse_calls(Unit *unit) {
    Search search = {.unit = unit};
    if (unit->has_errors)
        read_errors(&search);
    if (search.reported.entries) {
        clang_visitChildren(clang_getTranslationUnitCursor(unit->device), note_name, &search);
        clang_getInclusions(unit->device, search_file, &search);
    }
    return search.functions;
}
