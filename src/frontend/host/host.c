// Walks a unit and collects the edits that make its host code plain C or C++. Definitions are found
// in the tree, and in a second one if the host side of __CUDA_ARCH__ has any. Launches and names
// are found in the tokens. Uses of macros are written out last, as they take in the other edits.
#include "frontend/host/editor.h"

static bool is_main(Arena *arena, CXCursor function) {
    enum CXCursorKind scope = clang_getCursorSemanticParent(function).kind;
    return function.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(function) &&
           (scope == CXCursor_TranslationUnit || scope == CXCursor_LinkageSpec) &&
           equals(cursor_name(arena, function), "main");
}

// A program may include a library within `extern "C++" {` or a namespace of its own.
static bool may_hold_includes(CXCursor scope) {
    return scope.kind == CXCursor_TranslationUnit || scope.kind == CXCursor_LinkageSpec ||
           scope.kind == CXCursor_Namespace;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    HostEditor *editor = data;
    bool is_cuda = editor->unit->request.language == LANGUAGE_CUDA, looks_inside = is_cuda;
    if (cursor.kind == CXCursor_InclusionDirective)
        edit_include(editor, cursor);
    if (clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    if (may_hold_includes(parent) && !expanded_at(editor, clang_getCursorLocation(cursor)).token)
        return CXChildVisit_Continue;
    editor->code->has_main |= is_main(editor->arena, cursor);
    if (!is_cuda && is_function(cursor))
        protect_function(editor, cursor);
    if (!is_cuda)
        return clang_isDeclaration(cursor.kind) && !is_function(cursor) ? CXChildVisit_Recurse
                                                                        : CXChildVisit_Continue;
    if (is_function(cursor))
        looks_inside = edit_function(editor, cursor);
    else if (cursor.kind == CXCursor_LambdaExpr)
        looks_inside = edit_lambda_body(editor, cursor);
    else if (cursor.kind == CXCursor_VarDecl)
        edit_variable(editor, cursor);
    else if (cursor.kind == CXCursor_UnexposedDecl)
        edit_variable_template(editor, cursor);
    return looks_inside ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static void walk(HostEditor *editor, CXTranslationUnit tree) {
    editor->tree = tree;
    add_sources(editor);
    survey_macros(editor);
    clang_visitChildren(clang_getTranslationUnitCursor(tree), visit, editor);
}

// The host compiler takes the other branch of `#ifdef __CUDA_ARCH__`.
static CXTranslationUnit walk_host_side(HostEditor *editor) {
    CXTranslationUnit tree = needs_host_parse(editor) ? parse_side(editor->unit, true) : NULL;
    if (tree) {
        report_parse_errors(editor->unit, tree, true);
        mark_host_lambdas(editor->unit, tree);
        walk(editor, tree);
        editor->tree = editor->unit->device;
    }
    return tree;
}

static void edit_pragma_macros(HostEditor *editor, Source *source) {
    EditList edits = {0};
    repair_pragma_macros(editor->arena, source->tokens, &edits);
    for (size_t i = 0; i < edits.count; i++) {
        Edit edit = edits.items[i];
        replace_span(editor, source, (Span){edit.offset, edit.offset + edit.length}, edit.text);
    }
}

// nvcc and Clang take a result type such as `Table<T>::Row` without `typename`. g++ does from
// C++20.
static void add_missing_typenames(HostEditor *editor) {
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(editor->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic one = clang_getDiagnosticInSet(all, i);
        Place place = spelled_at(editor, clang_getDiagnosticLocation(one));
        if (place.token && clang_getDiagnosticSeverity(one) == CXDiagnostic_Warning &&
            starts_with(take_string(editor->arena, clang_getDiagnosticSpelling(one)),
                        "missing 'typename'"))
            replace_span(editor, place.source, (Span){place.token->offset, place.token->offset},
                         "typename ");
    }
}

static void add_lambda_marks(HostEditor *editor) {
    for (size_t i = 0; i < editor->unit->lambda_marks.count; i++) {
        LambdaMark mark = editor->unit->lambda_marks.items[i];
        CXFile file = clang_getFile(editor->tree, mark.file);
        add_source(editor, file, true);
        replace_span(editor, source_of(editor, file), (Span){mark.offset, mark.offset}, mark.text);
    }
}

static void report_conflicts(HostEditor *editor, const Source *source) {
    const HostFile *file = source->result;
    Text text = {.arena = editor->arena};
    size_t offset = 0;
    if (!edits_apply(&text, file->original, file->size, file->edits, &offset))
        cannot_edit(editor, offset_location(source, offset),
                    "code that is used in several ways, which need different edits,");
}

HostCode *frontend_host_code(Unit *unit, const IrModule *module, const char *symbol) {
    HostCode *code = NEW(unit->arena, HostCode);
    HostEditor editor = {.arena = unit->arena, .unit = unit, .module = module, .code = code};
    code->trailer = "";
    walk(&editor, unit->device);
    CXTranslationUnit host_tree = NULL;
    if (unit->request.language == LANGUAGE_CUDA) {
        code->uses_cuda = true;
        plan_forwarded_quotes(&editor);
        host_tree = walk_host_side(&editor);
        apply_removals(&editor);
        edit_launches(&editor);
        add_missing_typenames(&editor);
        add_lambda_marks(&editor);
        FOR_EACH (Source, source, editor.sources)
            edit_pragma_macros(&editor, source);
        warn_of_inactive_code(&editor, host_tree);
        if (module && !unit->has_errors)
            code->trailer = registration_trailer(&editor, module, symbol);
    }
    plan_forwarded_quotes(&editor);
    write_out_uses(&editor);
    if ((editor.tree = host_tree))
        write_out_uses(&editor);
    dispose_tree(host_tree);
    editor.tree = unit->device;
    edit_remaining_uses(&editor);
    warn_of_names(&editor);
    if (!unit->request.keeps_api_names)
        rename_api(&editor);
    FOR_EACH (Source, source, editor.sources)
        report_conflicts(&editor, source);
    return code;
}
