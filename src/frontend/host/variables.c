// A device variable stays in the host code as the copy that names it and holds its first value.
#include "frontend/host/editor.h"

#include <string.h>

#define MANAGED_COPY_PREFIX "c2cl_first_"

bool is_managed(Arena *arena, CXCursor variable) {
    return find_annotation(arena, variable, MANAGED_ANNOTATION) != NULL;
}

const char *host_copy_name(HostEditor *editor, CXCursor variable) {
    Arena *arena = editor->arena;
    const char *scope = spell_scope(editor, variable);
    const char *name = spell_instance(editor, variable);
    if (!scope || !name)
        return NULL;
    return arena_printf(arena, "%s%s%s", scope,
                        is_managed(arena, variable) ? MANAGED_COPY_PREFIX : "", name);
}

// The name goes to a reference into managed memory. Each unit binds its own, before its first use.
static void edit_managed(HostEditor *editor, CXCursor variable) {
    Arena *arena = editor->arena;
    Place name = spelled_at(editor, clang_getCursorLocation(variable));
    Place outer = expanded_at(editor, name.location);
    const Token *last = statement_last(outer.token);
    if (!name.token || name.token->directive || !last) {
        cannot_edit(editor, cursor_location(arena, variable), "this __managed__ variable");
        return;
    }
    const char *copy = arena_printf(arena, MANAGED_COPY_PREFIX "%s", name.token->text);
    replace_span(editor, name.source, (Span){name.token->offset, name.token->end}, copy);
    if (!clang_equalCursors(clang_getCanonicalCursor(variable), variable))
        return;
    size_t offset = name.token == outer.token ? last->end : macro_use_last(editor, outer)->end;
    replace_span(editor, outer.source, (Span){offset, offset},
                 arena_printf(arena, "%s static auto &%s = c2cl::managed(%s);",
                              offset == last->end ? "" : ";", name.token->text, copy));
}

// Without -rdc, nvcc keeps a device variable within its file, so two files may use one name.
static void make_static(HostEditor *editor, CXCursor variable) {
    if (clang_getCursorLinkage(variable) != CXLinkage_External ||
        clang_Cursor_getStorageClass(variable) != CX_SC_None ||
        !clang_equalCursors(clang_getCanonicalCursor(variable), variable))
        return;
    Place start = expanded_at(editor, cursor_start(variable));
    Place name = expanded_at(editor, clang_getCursorLocation(variable));
    // What is all in one macro stays, as do a template's instance and `extern "C" T x`.
    const Token *keyword = start.token ? find_in_statement(start.token, "extern") : NULL;
    if (!start.token || start.token == name.token || (keyword && *keyword[1].text == '"') ||
        token_is(start.token, "template") || token_is(start.token - 1, ">") ||
        (*start.token[-1].text == '"' && !start.token[-1].directive))
        return;
    size_t offset = start.token->offset;
    replace_span(editor, start.source, (Span){offset, offset}, "static ");
    if (keyword) // it is in a skipped branch, which another file of a port may take
        replace_span(editor, start.source, (Span){keyword->offset, keyword->end}, "");
}

static bool is_at_namespace_scope(CXCursor variable) {
    enum CXCursorKind scope = clang_getCursorSemanticParent(variable).kind;
    return scope == CXCursor_TranslationUnit || scope == CXCursor_Namespace ||
           scope == CXCursor_LinkageSpec;
}

// The linker would merge the instances of two files, which are different variables without -rdc.
void edit_variable_template(HostEditor *editor, CXCursor declaration) {
    Place name = expanded_at(editor, clang_getCursorLocation(declaration));
    const Token *start = expanded_at(editor, cursor_start(declaration)).token;
    if (!is_at_namespace_scope(declaration) || !token_is(start, "template") || !name.token)
        return;
    for (const Token *token = start; token < name.token; token++) {
        bool is_qualifier = token_is(token, "__device__") || token_is(token, "__constant__");
        if (!is_qualifier || editor->unit->request.is_relocatable ||
            token_is(name.token + 1, "<") || !token_is(start + 1, "<") ||
            find_in_statement(start, "static") || find_in_statement(start, "extern"))
            continue;
        replace_span(editor, name.source, (Span){token->offset, token->offset}, "static ");
        return;
    }
}

void edit_variable(HostEditor *editor, CXCursor variable) {
    bool is_shared = has_attribute(variable, CXCursor_CUDASharedAttr);
    if (!is_at_namespace_scope(variable))
        return;
    if (!is_shared && !has_attribute(variable, CXCursor_CUDADeviceAttr) &&
        !has_attribute(variable, CXCursor_CUDAConstantAttr))
        return;
    if (!editor->unit->request.is_relocatable)
        make_static(editor, variable);
    if (is_managed(editor->arena, variable))
        edit_managed(editor, variable);
}
