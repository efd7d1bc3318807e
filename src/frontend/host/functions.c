// Decides what becomes of each function's body. A kernel's turns into a stub, and a device function
// keeps only its signature.
#include "frontend/host/editor.h"

#include <string.h>

#define DEVICE_ONLY_BODY "c2cl::device_only();"

CXCursor function_body(Arena *arena, CXCursor function) {
    CursorList children = cursor_children(arena, function);
    for (size_t i = children.count; i-- > 0;)
        if (children.items[i].kind == CXCursor_CompoundStmt)
            return children.items[i];
    return clang_getNullCursor();
}

CXCursor function_pattern(CXCursor function) {
    for (;;) {
        CXCursor pattern = clang_getSpecializedCursorTemplate(function);
        if (clang_Cursor_isNull(pattern))
            return function;
        CXCursor definition = clang_getCursorDefinition(pattern);
        function = clang_Cursor_isNull(definition) ? pattern : definition;
    }
}

// Returns what replaces the body, or NULL where the host compiler needs it: to compute constants,
// or to deduce a result type that has no name here.
static const char *device_statement(HostEditor *editor, CXCursor function, bool *is_general) {
    Arena *arena = editor->arena;
    if (query_is_constexpr(function))
        return NULL;
    // The host copy of a device variable is constructed and destroyed.
    enum CXCursorKind kind = function.kind == CXCursor_FunctionTemplate
                                 ? clang_getTemplateCursorKind(function)
                                 : function.kind;
    if (kind == CXCursor_Constructor || kind == CXCursor_Destructor)
        return "";
    CXType result = clang_getCursorResultType(function), core = result;
    while (core.kind == CXType_Pointer || core.kind == CXType_LValueReference ||
           core.kind == CXType_RValueReference)
        core = clang_getPointeeType(core);
    if (core.kind != CXType_Auto)
        return DEVICE_ONLY_BODY;
    const char *type = spell_global_type(editor, result);
    *is_general = false;
    return type ? arena_printf(arena, "return (c2cl::device_only<%s>());", type) : NULL;
}

static bool is_instantiation(Arena *arena, CXCursor function, CXCursor body) {
    CXCursor pattern = function_pattern(function);
    return !clang_equalCursors(pattern, function) &&
           clang_equalLocations(cursor_start(function_body(arena, pattern)), cursor_start(body));
}

bool edit_function(HostEditor *editor, CXCursor function) {
    Arena *arena = editor->arena;
    CXCursor body = function_body(arena, function);
    if (clang_Cursor_isNull(body))
        return true;
    bool is_kernel = has_child(arena, function, CXCursor_CUDAGlobalAttr);
    if (!is_kernel && !is_device_only(arena, function)) {
        keep_body(editor, body);
        return true;
    }
    if (is_instantiation(arena, function, body))
        return false;
    Braces braces = find_braces(editor, body);
    if (is_kernel) {
        edit_kernel(editor, function, braces);
        return false;
    }
    bool is_general = true;
    const char *statement = braces.close ? device_statement(editor, function, &is_general) : NULL;
    if (statement)
        remove_body(editor, braces, (BodyEdit){is_general ? statement : NULL, statement, false});
    else
        keep_body(editor, body);
    return false;
}

bool edit_lambda_body(HostEditor *editor, CXCursor lambda) {
    Arena *arena = editor->arena;
    CXCursor closure = clang_getTypeDeclaration(clang_getCursorType(lambda));
    CXCursor body = function_body(arena, lambda);
    Braces braces = find_braces(editor, body);
    if (!braces.close || !is_device_only(arena, call_operator(arena, closure))) {
        keep_body(editor, body);
        return true;
    }
    remove_body(editor, braces, (BodyEdit){DEVICE_ONLY_BODY, DEVICE_ONLY_BODY, false});
    return false;
}

// Headers that also build without CUDA define their qualifiers away, and a C or C++ file may then
// call what is device code to a CUDA file. A port has one copy of the header for both.
void protect_function(HostEditor *editor, CXCursor function) {
    Place name = expanded_at(editor, clang_getCursorLocation(function));
    if (!name.token || name.source == editor->sources.items[0])
        return;
    const Token *first = name.token;
    while (token_previous(first) && !strchr(";{}", *token_previous(first)->text))
        first = token_previous(first);
    bool is_kernel =
        mentions(&editor->for_kernel, first, name.token) && !find_in_statement(first, "__global__");
    if (!is_kernel && (!mentions(&editor->for_device, first, name.token) ||
                       mentions(&editor->for_host, first, name.token)))
        return;
    CXCursor body = function_body(editor->arena, function);
    Braces braces = clang_Cursor_isNull(body) ? (Braces){0} : find_braces(editor, body);
    if (braces.close)
        protect_body(editor, braces, is_kernel);
}
