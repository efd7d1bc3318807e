// A file that tests the kinds of its lambdas gets a mark before each, as cuda2cl/lambda_kinds.h
// explains. Clang must read the marks too, to instantiate the templates that the host compiler
// will.
#include "frontend/clang/host_queries.h"
#include "frontend/parse/repairs.h"

#include <string.h>

typedef struct {
    Unit *unit;
    Repairs repairs;
    Map marks; // from a lambda's first token to its mark
} Marking;

static const char *lambda_mark(CXCursor lambda) {
    static const char *const marks[] = {
        [LAMBDA_PLAIN] = "",
        [LAMBDA_FOR_BOTH_SIDES] = " c2cl::Mark<c2cl::FOR_BOTH_SIDES>() * ",
        [LAMBDA_FOR_DEVICE] = " c2cl::Mark<c2cl::FOR_DEVICE>() * ",
        [LAMBDA_FOR_DEVICE_WITH_RESULT] = " c2cl::Mark<c2cl::FOR_DEVICE_WITH_RESULT>() * "};
    return marks[query_lambda_kind(lambda)];
}

static void mark_lambda(Marking *marking, CXCursor lambda) {
    CXSourceRange extent = clang_getCursorExtent(lambda);
    CXFile file = NULL;
    clang_getSpellingLocation(clang_getRangeStart(extent), &file, NULL, NULL, NULL);
    if (is_compilers_file(marking->unit, file))
        return;
    copy_file(&marking->repairs, file);
    Spot start = spot_spelled(&marking->repairs, clang_getRangeStart(extent));
    Spot after = spot_at(&marking->repairs, clang_getRangeEnd(extent));
    // One that is called on the spot has no type that could be tested.
    if (!token_is(start.token, "[") ||
        (token_is(after.token, "(") && token_is(after.token - 1, "}")))
        return;
    const char *mark = lambda_mark(lambda),
               *earlier = map_get_address(&marking->marks, start.token);
    if (earlier && !equals(earlier, mark))
        diagnose_error(marking->unit->diagnostics, DIAG_LAMBDA_TRAIT,
                       cursor_location(marking->unit->arena, lambda),
                       "another use of this macro gives its lambda other qualifiers");
    if (!earlier && *mark) {
        const char *name = take_string(marking->unit->arena, clang_getFileName(file));
        size_t offset = original_offset(marking->unit, name, start.token->offset);
        PUSH(marking->unit->arena, marking->unit->lambda_marks, ((LambdaMark){name, offset, mark}));
        insert_before(start, start.token, mark);
    }
    map_put_address(marking->unit->arena, &marking->marks, start.token, mark);
}

// Lambdas within device code are plain to nvcc, whatever their qualifiers.
static enum CXChildVisitResult find_lambdas(CXCursor cursor, CXCursor parent, CXClientData data) {
    Marking *marking = data;
    Arena *arena = marking->unit->arena;
    if (parent.kind == CXCursor_TranslationUnit) {
        CXFile file = NULL;
        clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
        if (clang_isPreprocessing(cursor.kind) || is_compilers_file(marking->unit, file))
            return CXChildVisit_Continue;
    }
    if (is_function(cursor) &&
        (has_child(arena, cursor, CXCursor_CUDAGlobalAttr) || is_device_only(arena, cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_LambdaExpr)
        return CXChildVisit_Recurse;
    mark_lambda(marking, cursor);
    return query_lambda_kind(cursor) < LAMBDA_FOR_DEVICE ? CXChildVisit_Recurse
                                                         : CXChildVisit_Continue;
}

// The tests often stand on the host's side of __CUDA_ARCH__ alone, so the text is searched.
static void find_tests(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    static const char start[] = "__nv_is_extended_";
    (void)stack;
    (void)depth;
    Marking *marking = data;
    size_t size = 0;
    const char *text = is_compilers_file(marking->unit, file)
                           ? NULL
                           : file_contents(marking->repairs.tree, file, &size);
    marking->unit->tests_lambdas |= text && memmem(text, size, start, strlen(start));
}

static Repairs mark_tree(Unit *unit, CXTranslationUnit tree) {
    Marking marking = {.unit = unit, .repairs = {.arena = unit->arena, .tree = tree}};
    clang_getInclusions(tree, find_tests, &marking);
    unit->lambda_marks.count = 0;
    if (unit->tests_lambdas)
        clang_visitChildren(clang_getTranslationUnitCursor(tree), find_lambdas, &marking);
    return marking.repairs;
}

bool mark_lambdas(Unit *unit) {
    Repairs repairs = mark_tree(unit, unit->device);
    return keep_copies(unit, &repairs);
}

void mark_host_lambdas(Unit *unit, CXTranslationUnit host_tree) { mark_tree(unit, host_tree); }
