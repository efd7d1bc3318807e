// Code that nvcc takes and clang does not. After a first parse, libclang is given copies of
// the files with such code patched. Lines stay, and original_offset leads back from a copy.
#include "frontend/clang/cursors.h"
#include "frontend/clang/tokens.h"
#include "frontend/parse/unit.h"

#include <ctype.h>
#include <string.h>

#define SHARED_ANNOTATION "c2cl_shared"

typedef struct {
    CXFile file;
    const char *text;
    size_t size;
    Tokens tokens;
    EditList edits;
} Copy;

typedef struct {
    Arena *arena;
    CXTranslationUnit tree;
    LIST(Copy *) copies;
    Map device_declarations; // of free functions, by USR
    CursorList unqualified;  // definitions that belong to one of those
} Repairs;

// The declarations of one function, as far as a tree with errors tells.
typedef struct {
    Arena *arena;
    const char *name;
    CXCursor known; // the one with the error, or no function at all for an explicit instantiation
    CursorList found;
} Declarations;

typedef struct {
    Repairs *repairs;
    Copy *copy;
    const Token *token;
    CXSourceLocation location;
} Spot;

typedef void Resolve(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Spot spot_in(Repairs *repairs, CXSourceLocation location, Resolve *resolve) {
    CXFile file = NULL;
    unsigned offset = 0;
    resolve(location, &file, NULL, NULL, &offset);
    FOR_EACH (Copy, copy, repairs->copies)
        if (clang_File_isEqual(copy->file, file))
            return (Spot){repairs, copy, token_at(copy->tokens, offset), location};
    return (Spot){0};
}

static Spot spot_at(Repairs *repairs, CXSourceLocation location) {
    return spot_in(repairs, location, clang_getFileLocation);
}

static void insert_before(Spot spot, const Token *token, const char *text) {
    PUSH(spot.repairs->arena, spot.copy->edits, ((Edit){token->offset, 0, text}));
}

static void drop(Spot spot, const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++)
        PUSH(spot.repairs->arena, spot.copy->edits,
             ((Edit){token->offset, token->end - token->offset, " "}));
}

static void close_up(Arena *arena, Copy *copy, const Token *first, const char *mark) {
    size_t length = first[2].end - first->offset;
    if (length > strlen(mark) && strspn(copy->text + first->offset, " \t<>") >= length)
        PUSH(arena, copy->edits, ((Edit){first->offset, length, mark}));
}

// nvcc takes a list in braces for the grid or the block.
static void name_dimensions(Arena *arena, Copy *copy, const Token *first, const Token *closing) {
    for (const Token *token = first; token && token < closing; token = token_next(token)) {
        if (token_is(token, "{") && (token == first || token_is(token_previous(token), ",")))
            PUSH(arena, copy->edits, ((Edit){token->offset, 0, "dim3"}));
        if (strchr("([{", *token->text))
            token = token_partner(token);
    }
}

// Editors that do not know CUDA write `k << <grid, block >> >()`.
static void repair_launches(Arena *arena, Copy *copy) {
    for (const Token *token = copy->tokens.first; token < copy->tokens.end; token++) {
        const Token *opening_last = launch_opening_last(token);
        const Token *closing = opening_last ? launch_closing(opening_last) : NULL;
        if (!closing)
            continue;
        close_up(arena, copy, token, "<<<");
        name_dimensions(arena, copy, token_next(opening_last), closing);
        close_up(arena, copy, closing, ">>>");
    }
}

static void drop_from_shared(Spot spot, const char *word) {
    const Token *found = find_in_statement(spot.token, word);
    if (found && find_in_statement(spot.token, "__shared__"))
        drop(spot, found, found);
}

// nvcc takes `extern __shared__` with a size as a plain definition.
static void drop_extern(Spot spot) { drop_from_shared(spot, "extern"); }

static void drop_device(Spot spot) { drop_from_shared(spot, "__device__"); }

// nvcc runs no constructor for a __shared__ object. clang gets a plain variable with a mark.
static void mark_shared(Spot spot) {
    const Token *shared = find_in_statement(spot.token, "__shared__"), *after = spot.token + 1;
    while (token_is(after, "["))
        after = token_next(token_partner(after));
    if (!shared || !(token_is(after, ";") || token_is(after, ",")))
        return;
    drop_from_shared(spot, "static");
    drop(spot, shared, shared);
    insert_before(spot, shared, "__attribute__((annotate(\"" SHARED_ANNOTATION "\")))");
}

bool is_shared_variable(Arena *arena, CXCursor variable) {
    return has_attribute(variable, CXCursor_CUDASharedAttr) ||
           find_annotation(arena, variable, SHARED_ANNOTATION);
}

// Only host code has such arrays, and the host compiler still gets the initialiser.
static void drop_initializer(Spot spot) {
    const Token *first = spot.token;
    while (first && !token_is(first, "{") && !token_is(first, ";"))
        first = token_next(first);
    if (token_partner(first))
        drop(spot, token_is(first - 1, "=") ? first - 1 : first, token_partner(first));
}

// A hint that clang rejects, and that nvcc ignores.
static void drop_pragma(Spot spot) {
    const Token *token = spot.token->directive ? spot.token : spot.token - 1;
    if (is_directive(token, "pragma"))
        drop(spot, token->directive, directive_last(token));
}

// nvcc takes `%laneid` for `%%laneid`. The text may be in a macro, and in several pieces.
static void escape_registers(Spot spot) {
    spot = spot_in(spot.repairs, spot.location, clang_getSpellingLocation);
    for (const Token *token = spot.token; token && *token->text == '"'; token = token_next(token))
        for (const char *at = token->text; (at = strchr(at, '%')); at += 2)
            if (isalpha((unsigned char)at[1]) && !isdigit((unsigned char)at[2]))
                PUSH(spot.repairs->arena, spot.copy->edits,
                     ((Edit){token->offset + (size_t)(at - token->text), 0, "%"}));
}

// nvcc takes `Outer<T>::f<2>(x)` and `object.f<2>(x)` without the keyword `template`.
static void mark_member_templates(Spot spot) {
    for (const Token *token = spot.token; token && !strchr("(;", *token->text);
         token = token_next(token)) {
        const Token *before = token_previous(token);
        if ((token_is(before, "::") || token_is(before, ".") || token_is(before, "->")) &&
            token_is(token_next(token), "<"))
            insert_before(spot, token, "template ");
    }
}

static bool may_redeclare(Arena *arena, CXCursor function, CXCursor known) {
    if (!is_function(known))
        return function.kind == CXCursor_FunctionTemplate;
    return equals(cursor_name(arena, clang_getCursorSemanticParent(function)),
                  cursor_name(arena, clang_getCursorSemanticParent(known))) &&
           clang_getNumArgTypes(clang_getCursorType(function)) ==
               clang_getNumArgTypes(clang_getCursorType(known));
}

static enum CXChildVisitResult find_declaration(CXCursor cursor, CXCursor parent,
                                                CXClientData data) {
    (void)parent;
    Declarations *search = data;
    if (!clang_isDeclaration(cursor.kind) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (!is_function(cursor))
        return CXChildVisit_Recurse;
    if (equals(cursor_name(search->arena, cursor), search->name) &&
        may_redeclare(search->arena, cursor, search->known) &&
        !has_child(search->arena, cursor, CXCursor_CUDAGlobalAttr))
        PUSH(search->arena, search->found, cursor);
    return CXChildVisit_Continue;
}

static void qualify(Spot spot, const char *qualifiers) {
    if (!spot.token)
        return;
    const Token *first =
        token_is(spot.token - 1, "::") ? postfix_first(spot.token - 2) : spot.token;
    if (first)
        insert_before(spot, first, qualifiers);
}

// nvcc merges the qualifiers of a function's declarations, where clang sees overloads.
static void merge_qualifiers(Spot spot) {
    Arena *arena = spot.repairs->arena;
    Declarations search = {
        arena, spot.token->text, clang_getCursor(spot.repairs->tree, spot.location), {0}};
    if (is_function(search.known))
        search.name = cursor_name(arena, search.known);
    clang_visitChildren(clang_getTranslationUnitCursor(spot.repairs->tree), find_declaration,
                        &search);
    bool is_host = false, is_device = false;
    for (size_t i = 0; i < search.found.count; i++) {
        is_host |= has_child(arena, search.found.items[i], CXCursor_CUDAHostAttr);
        is_device |= has_child(arena, search.found.items[i], CXCursor_CUDADeviceAttr);
    }
    if (!is_device)
        return;
    const char *qualifiers = is_host ? " __host__ __device__ " : " __device__ ";
    qualify(spot, qualifiers);
    for (size_t i = 0; i < search.found.count; i++)
        qualify(spot_at(spot.repairs, clang_getCursorLocation(search.found.items[i])), qualifiers);
}

// clang finds no fault with `__device__ int f(); int f() {...}`, but sees two functions.
static enum CXChildVisitResult find_unqualified(CXCursor cursor, CXCursor parent,
                                                CXClientData data) {
    (void)parent;
    Repairs *repairs = data;
    Arena *arena = repairs->arena;
    if (!clang_isDeclaration(cursor.kind) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    if (!is_function(cursor) || has_child(arena, cursor, CXCursor_CUDAHostAttr))
        return CXChildVisit_Continue;
    const char *usr = take_string(arena, clang_getCursorUSR(cursor));
    bool is_device = has_child(arena, cursor, CXCursor_CUDADeviceAttr);
    if (is_device && !clang_isCursorDefinition(cursor))
        map_put(arena, &repairs->device_declarations, usr, repairs);
    if (!is_device && clang_isCursorDefinition(cursor) &&
        map_get(&repairs->device_declarations, usr))
        PUSH(arena, repairs->unqualified, cursor);
    return CXChildVisit_Continue;
}

static const struct {
    const char *message; // a part of clang's
    void (*repair)(Spot spot);
} remedies[] = {
    {"cannot be 'extern'", drop_extern},
    {"are not allowed on non-static local variables", drop_device},
    {"initialization is not supported for __shared__", mark_shared},
    {"variable-sized object may not be initialized", drop_initializer},
    {"loop to follow '#pragma", drop_pragma},
    {"; must be positive", drop_pragma},
    {"invalid % escape in inline assembly", escape_registers},
    {"dependent template name", mark_member_templates},
    {"reference to overloaded function could not be resolved", mark_member_templates},
    {"cannot overload __", merge_qualifiers},
    {"does not match any declaration in", merge_qualifiers},
    {"matches function template specialization", merge_qualifiers},
    {"does not refer to a function template", merge_qualifiers},
};

static void copy_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    (void)depth;
    Repairs *repairs = data;
    CXSourceLocation start = clang_getLocationForOffset(repairs->tree, file, 0);
    if (clang_Location_isInSystemHeader(start) || spot_at(repairs, start).copy)
        return;
    Copy *copy = NEW(repairs->arena, Copy);
    copy->file = file;
    copy->text = clang_getFileContents(repairs->tree, file, &copy->size);
    if (!copy->text)
        return;
    copy->tokens = tokenize(repairs->arena, copy->text, copy->size);
    PUSH(repairs->arena, repairs->copies, copy);
}

static void repair_error(Repairs *repairs, CXDiagnostic error) {
    const char *message = take_string(repairs->arena, clang_getDiagnosticSpelling(error));
    Spot spot = spot_at(repairs, clang_getDiagnosticLocation(error));
    for (size_t i = 0; spot.token && i < COUNT_OF(remedies); i++)
        if (strstr(message, remedies[i].message))
            remedies[i].repair(spot);
}

bool repair_files(Unit *unit) {
    size_t count_before = unit->repaired.count;
    Arena *arena = unit->arena;
    Repairs repairs = {.arena = arena, .tree = unit->device};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), find_unqualified, &repairs);
    if (!repairs.unqualified.count && !has_parse_errors(arena, unit->device))
        return false;
    clang_getInclusions(unit->device, copy_file, &repairs);
    for (size_t i = 0; i < repairs.unqualified.count; i++)
        qualify(spot_at(&repairs, clang_getCursorLocation(repairs.unqualified.items[i])),
                " __device__ ");
    CXDiagnosticSet errors = clang_getDiagnosticSetFromTU(unit->device);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(errors); i++)
        repair_error(&repairs, clang_getDiagnosticInSet(errors, i));
    FOR_EACH (Copy, copy, repairs.copies) {
        Text text = {.arena = arena};
        size_t conflict = 0;
        repair_launches(arena, copy);
        if (!copy->edits.count ||
            !edits_apply(&text, copy->text, copy->size, copy->edits, &conflict))
            continue;
        const char *name = take_string(arena, clang_getFileName(copy->file));
        EditList *edits = NEW(arena, EditList);
        edits_in_order(arena, copy->edits, edits, &conflict);
        map_put(arena, &unit->repairs, name, edits);
        PUSH(arena, unit->repaired, ((struct CXUnsavedFile){name, text.bytes, text.length}));
    }
    return unit->repaired.count > count_before;
}

size_t original_offset(const Unit *unit, const char *file_name, size_t offset) {
    const EditList *edits = unit->repaired.count ? map_get(&unit->repairs, file_name) : NULL;
    for (size_t i = 0; edits && i < edits->count && edits->items[i].offset < offset; i++) {
        const Edit *edit = &edits->items[i];
        if (offset < edit->offset + strlen(edit->text))
            return edit->offset;
        offset = offset + edit->length - strlen(edit->text);
    }
    return offset;
}
