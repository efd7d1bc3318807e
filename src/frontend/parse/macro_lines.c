// Within a use of a macro that spans several lines, __LINE__ is the first of them to GCC, and so to
// both sides under nvcc, but the last to clang. Where device code might see the difference, a #line
// in the copy that clang reads puts the closing parenthesis on the first line.
#include "frontend/clang/host_queries.h"
#include "frontend/clang/macro_queries.h"
#include "frontend/parse/repairs.h"

#include <stdint.h>

// One expansion of __LINE__ on which the compilers disagree.
typedef struct {
    const BuiltinUse *use;
    CXFile file;
    unsigned offset; // of the outermost macro's name
    bool is_passed_to_host, is_used_otherwise;
} Line;

typedef struct {
    Arena *arena;
    LIST(Line *) lines;
    Map by_result;
    CXCursor call; // the innermost around the cursor in hand, if it runs only on the host
    bool may_be_device;
} Search;

static unsigned presumed_line(CXSourceLocation location) {
    unsigned line = 0;
    clang_getPresumedLocation(location, NULL, &line, NULL);
    return line;
}

static CXSourceLocation first_of(const BuiltinUse *use) {
    return use->names.items[use->names.count - 1];
}

static const void *result_key(unsigned result) {
    return (const void *)(uintptr_t)result; // NOLINT(performance-no-int-to-ptr)
}

static bool holds_line(const Search *search, CXCursor cursor) {
    CXSourceRange extent = clang_getCursorExtent(cursor);
    CXFile file = NULL;
    unsigned start = 0, end = 0;
    clang_getExpansionLocation(clang_getRangeStart(extent), &file, NULL, NULL, &start);
    clang_getExpansionLocation(clang_getRangeEnd(extent), NULL, NULL, NULL, &end);
    FOR_EACH (const Line, line, search->lines)
        if (start <= line->offset && line->offset <= end && clang_File_isEqual(file, line->file))
            return true;
    return false;
}

static bool may_run_on_device(Arena *arena, CXCursor function) {
    return has_child(arena, function, CXCursor_CUDADeviceAttr) ||
           has_child(arena, function, CXCursor_CUDAGlobalAttr) || query_is_constexpr(function);
}

// Such a call is in no constant expression, so its arguments can reach a kernel only as data. One
// that a template leaves open is seen again in each instance.
static bool is_host_call(CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    return !is_function(callee) || !query_is_constexpr(callee);
}

static enum CXChildVisitResult find_literals(CXCursor cursor, CXCursor parent, CXClientData data) {
    const Search *outer = data;
    bool can_skip = is_function(cursor) || parent.kind == CXCursor_TranslationUnit ||
                    parent.kind == CXCursor_Namespace;
    if (clang_isPreprocessing(cursor.kind) || (can_skip && !holds_line(outer, cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_IntegerLiteral) {
        unsigned result = query_spelling_id(clang_getCursorLocation(cursor));
        Line *line = map_get_address(&outer->by_result, result_key(result));
        if (line && exists(outer->call) && !outer->may_be_device)
            line->is_passed_to_host = true;
        else if (line)
            line->is_used_otherwise = true;
        return CXChildVisit_Continue;
    }
    Search inner = *outer;
    inner.may_be_device |= cursor.kind == CXCursor_LambdaExpr ||
                           (is_function(cursor) && may_run_on_device(inner.arena, cursor));
    // A call's children include the template arguments of what it calls or constructs.
    CursorList children = cursor_children(inner.arena, cursor);
    int count = cursor.kind == CXCursor_CallExpr && is_host_call(cursor)
                    ? clang_Cursor_getNumArguments(cursor)
                    : 0;
    for (size_t i = 0; i < children.count; i++) {
        bool passes_on = cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr;
        inner.call = passes_on ? outer->call : (CXCursor){0};
        for (int j = 0; j < count; j++)
            if (clang_Cursor_getArgument(cursor, (unsigned)j).data[1] == children.items[i].data[1])
                inner.call = cursor;
        find_literals(children.items[i], cursor, &inner);
    }
    return CXChildVisit_Continue;
}

static void renumber(Unit *unit, Repairs *repairs, const Line *line, Map *done) {
    copy_file(repairs, line->file);
    Spot last = spot_at(repairs, line->use->last);
    if (!last.token || map_get_address(done, last.token))
        return;
    map_put_address(unit->arena, done, last.token, line);
    if (last.token->directive) {
        diagnose_error(unit->diagnostics, DIAG_LINE_IN_DIRECTIVE,
                       source_location(unit->arena, first_of(line->use)),
                       "compilers disagree on __LINE__ within this use of a macro");
        return;
    }
    PUSH(unit->arena, last.copy->edits,
         ((Edit){last.token->offset, 0,
                 arena_printf(unit->arena, "\n#line %u\n", presumed_line(first_of(line->use)))}));
    insert_after(last, last.token,
                 arena_printf(unit->arena, "\n#line %u\n", presumed_line(line->use->last)));
}

bool repair_macro_lines(Unit *unit) {
    Arena *arena = unit->arena;
    Search search = {.arena = arena};
    BuiltinUses uses = query_builtin_uses(arena, unit->device, "__LINE__");
    for (const BuiltinUse *use = uses.items; use && use < uses.items + uses.count; use++) {
        Line line = {.use = use};
        clang_getFileLocation(first_of(use), &line.file, NULL, NULL, &line.offset);
        if (presumed_line(first_of(use)) == presumed_line(use->last) ||
            is_compilers_file(unit, line.file))
            continue;
        PUSH(arena, search.lines, arena_copy(arena, &line, sizeof line));
        map_put_address(arena, &search.by_result, result_key(use->result),
                        search.lines.items[search.lines.count - 1]);
    }
    if (!search.lines.count || !host_macro(unit, "__GNUC__") || host_macro(unit, "__clang__"))
        return false;
    clang_visitChildren(clang_getTranslationUnitCursor(unit->device), find_literals, &search);
    Repairs repairs = {.arena = arena, .tree = unit->device};
    Map done = {0};
    // An inner use comes first, and so do its edits where two parentheses touch.
    FOR_EACH (const Line, line, search.lines)
        if (line->is_used_otherwise || !line->is_passed_to_host)
            renumber(unit, &repairs, line, &done);
    return keep_copies(unit, &repairs);
}
