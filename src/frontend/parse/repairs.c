// Code that nvcc takes and clang does not. Each of clang's errors is looked up in a table of
// remedies, which patch copies of the user's files into standard C++ of the same meaning, and
// libclang parses those instead. One error may hide another, so there can be several rounds. Lines
// stay as they are, and original_offset leads back from a copy. The host compiler sees next to none
// of it.
#include "frontend/parse/repairs.h"

#include "support/files.h"

#include <string.h>

typedef LIST(EditList) Rounds;
typedef void Resolve(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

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
    {"expected statement", drop_pragma},
    {" directives '#pragma", drop_pragma},
    {"invalid % escape in inline assembly", escape_registers},
    {"expected ')'", separate_operands},
    {"ordered comparison between pointer and zero", compare_with_null},
    {"comparison between pointer and integer", compare_with_null},
    {"cast from pointer to smaller type", cast_through_long},

    {"cannot overload __", merge_qualifiers},
    {"does not match any declaration in", merge_qualifiers},
    {"matches function template specialization", merge_qualifiers},
    {"does not refer to a function template", merge_qualifiers},
    {"deduction guides may only be annotated", qualify_for_both_sides},
    {"no matching ", allow_other_side},
    {"invalid operands to binary expression", allow_other_side},

    {"dependent template name", mark_member_templates},
    {"reference to overloaded function could not be resolved", mark_member_templates},
    {"following the 'template' keyword does not refer", drop_template_keyword},
    {"constexpr if condition is not a constant", name_own_class},
    {"missing 'typename' prior", mark_typename},
    {"did you forget 'typename'", mark_typename},
    {"from dependent base class", name_this},
    {"member access into incomplete type", defer_member_access},
    {"subscript of pointer to incomplete type", defer_member_access},
    {"arithmetic on a pointer to an incomplete type", defer_member_access},
    {"neither visible in the template definition", expose_late_operator},
    {"default argument references parameter", name_class_member},
};

static Spot spot_in(Repairs *repairs, CXSourceLocation location, Resolve *resolve) {
    CXFile file = NULL;
    unsigned offset = 0;
    resolve(location, &file, NULL, NULL, &offset);
    FOR_EACH (Copy, copy, repairs->copies)
        if (clang_File_isEqual(copy->file, file))
            return (Spot){repairs, copy, token_at(copy->tokens, offset), location};
    return (Spot){0};
}

Spot spot_at(Repairs *repairs, CXSourceLocation location) {
    return spot_in(repairs, location, clang_getFileLocation);
}

Spot spot_spelled(Repairs *repairs, CXSourceLocation location) {
    return spot_in(repairs, location, clang_getSpellingLocation);
}

void insert_before(Spot spot, const Token *token, const char *text) {
    PUSH(spot.repairs->arena, spot.copy->edits, ((Edit){token->offset, 0, text}));
}

void insert_after(Spot spot, const Token *token, const char *text) {
    PUSH(spot.repairs->arena, spot.copy->edits, ((Edit){token->end, 0, text}));
}

void drop_tokens(Spot spot, const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++)
        PUSH(spot.repairs->arena, spot.copy->edits,
             ((Edit){token->offset, token->end - token->offset, " "}));
}

void copy_file(Repairs *repairs, CXFile file) {
    if (!file || spot_at(repairs, file_start(repairs->tree, file)).copy)
        return;
    Copy *copy = NEW(repairs->arena, Copy);
    copy->file = file;
    copy->text = file_contents(repairs->tree, file, &copy->size);
    if (!copy->text)
        return;
    copy->tokens = tokenize(repairs->arena, copy->text, copy->size);
    PUSH(repairs->arena, repairs->copies, copy);
}

static void copy_users_file(CXFile file, CXSourceLocation *stack, unsigned depth,
                            CXClientData data) {
    (void)stack;
    (void)depth;
    Repairs *repairs = data;
    if (!clang_Location_isInSystemHeader(file_start(repairs->tree, file)))
        copy_file(repairs, file);
}

bool is_compilers_file(const Unit *unit, CXFile file) {
    enum { NOTICE_SIZE = 1024 };
    static const char notice[] = "GNU C Library";
    if (!file)
        return true;
    const char *name = take_string(unit->arena, clang_getFileName(file));
    if (path_within(unit->headers, name) || path_within(CUDA2CL_CLANG_RESOURCE_DIR, name))
        return true;
    if (!clang_Location_isInSystemHeader(file_start(unit->device, file)))
        return false;
    if (strstr(name, "/c++/"))
        return true;
    size_t size = 0;
    const char *text = file_contents(unit->device, file, &size);
    return !text || memmem(text, size < NOTICE_SIZE ? size : NOTICE_SIZE, notice, strlen(notice));
}

// An installed library is written for nvcc too. The compilers' own headers and ours are not.
static void copy_faulty_libraries(const Unit *unit, Repairs *repairs) {
    CXDiagnosticSet errors = clang_getDiagnosticSetFromTU(repairs->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(errors); i++) {
        CXDiagnostic error = clang_getDiagnosticInSet(errors, i);
        CXFile file = NULL;
        clang_getFileLocation(clang_getDiagnosticLocation(error), &file, NULL, NULL, NULL);
        if (is_parse_error(repairs->arena, error) && !is_compilers_file(unit, file))
            copy_file(repairs, file);
    }
}

static enum CXChildVisitResult find_functions(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Repairs *repairs = data;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    if (!clang_isDeclaration(cursor.kind) ||
        (clang_Location_isInSystemHeader(location) && !spot_at(repairs, location).copy))
        return CXChildVisit_Continue;
    if (!is_function(cursor))
        return CXChildVisit_Recurse;
    PUSH(repairs->arena, repairs->functions, cursor);
    return CXChildVisit_Continue;
}

static void apply_remedy(Spot spot, const char *message) {
    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        if (strstr(message, remedies[i].message))
            remedies[i].repair(spot);
}

// nvcc looks names up in a template even if it is not used, and a refused name must be reported.
static void excuse_unused(Spot spot, const char *message) {
    if (strstr(message, " is ambiguous"))
        withdraw_host_function(spot);
    if (!starts_with(message, "use of undeclared") && !starts_with(message, "unknown type") &&
        !starts_with(message, "expected ") && !starts_with(message, "static assertion") &&
        !strstr(message, " in namespace '") && !strstr(message, "no template named"))
        empty_unused_template(spot);
}

static void for_each_error(Repairs *repairs, void (*handle)(Spot, const char *)) {
    CXDiagnosticSet errors = clang_getDiagnosticSetFromTU(repairs->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(errors); i++) {
        repairs->error = clang_getDiagnosticInSet(errors, i);
        Spot spot = spot_at(repairs, clang_getDiagnosticLocation(repairs->error));
        if (spot.token && is_parse_error(repairs->arena, repairs->error))
            handle(spot, take_string(repairs->arena, clang_getDiagnosticSpelling(repairs->error)));
    }
}

static bool keep_copy(Unit *unit, const Copy *copy) {
    Arena *arena = unit->arena;
    EditList edits = {0};
    Text text = {.arena = arena};
    size_t conflict = 0;
    if (!copy->edits.count || !edits_in_order(arena, copy->edits, &edits, &conflict) ||
        !edits_apply(&text, copy->text, copy->size, edits, &conflict))
        return false;
    const char *name = take_string(arena, clang_getFileName(copy->file));
    const char *path = path_absolute(arena, name);
    Rounds *rounds = map_get(&unit->repairs, path);
    if (!rounds)
        map_put(arena, &unit->repairs, path, rounds = NEW(arena, Rounds));
    PUSH(arena, *rounds, edits);
    size_t index = 0;
    while (index < unit->repaired.count &&
           !equals(path_absolute(arena, unit->repaired.items[index].Filename), path))
        index++;
    if (index == unit->repaired.count)
        PUSH(arena, unit->repaired, ((struct CXUnsavedFile){.Filename = name}));
    unit->repaired.items[index].Contents = text.bytes;
    unit->repaired.items[index].Length = text.length;
    return true;
}

bool keep_copies(Unit *unit, const Repairs *repairs) {
    bool has_changed = false;
    FOR_EACH (Copy, copy, repairs->copies)
        has_changed |= keep_copy(unit, copy);
    return has_changed;
}

bool repair_files(Unit *unit) {
    Arena *arena = unit->arena;
    Repairs repairs = {.arena = arena, .tree = unit->device};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), find_functions, &repairs);
    CursorList split = find_split_functions(&repairs);
    // What is still uneven afterwards lies in a discarded branch, and would only use up the rounds.
    UnevenCaptures uneven =
        unit->has_forced_captures ? (UnevenCaptures){0} : find_uneven_captures(&repairs);
    unit->has_forced_captures |= uneven.count > 0;
    if (!split.count && !uneven.count && !has_parse_errors(arena, unit->device))
        return false;
    copy_file(&repairs, clang_getFile(unit->device, unit->request.path));
    clang_getInclusions(unit->device, copy_users_file, &repairs);
    size_t users_count = repairs.copies.count;
    copy_faulty_libraries(unit, &repairs);
    if (repairs.copies.count > users_count) {
        repairs.functions.count = 0;
        clang_visitChildren(clang_getTranslationUnitCursor(unit->device), find_functions, &repairs);
    }
    for (size_t i = 0; i < split.count; i++)
        merge_qualifiers_of(&repairs, split.items[i]);
    for (size_t i = 0; i < uneven.count; i++)
        force_capture(spot_spelled(&repairs, uneven.items[i]));
    qualify_defaulted_members(&repairs);
    for_each_error(&repairs, apply_remedy);
    FOR_EACH (Copy, copy, repairs.copies) {
        repair_launches(arena, copy);
        repair_pragma_macros(arena, copy->tokens, &copy->edits);
    }
    if (keep_copies(unit, &repairs))
        return true;
    for_each_error(&repairs, excuse_unused);
    return keep_copies(unit, &repairs);
}

static size_t offset_before(EditList edits, size_t offset) {
    for (size_t i = 0; i < edits.count && edits.items[i].offset < offset; i++) {
        const Edit *edit = &edits.items[i];
        if (offset < edit->offset + strlen(edit->text))
            return edit->offset;
        offset = offset + edit->length - strlen(edit->text);
    }
    return offset;
}

size_t original_offset(const Unit *unit, const char *file_name, size_t offset) {
    if (!unit->repaired.count)
        return offset;
    const Rounds *rounds = map_get(&unit->repairs, file_name);
    if (!rounds)
        rounds = map_get(&unit->repairs, path_absolute(unit->arena, file_name));
    for (size_t i = rounds ? rounds->count : 0; i-- > 0;)
        offset = offset_before(rounds->items[i], offset);
    return offset;
}
