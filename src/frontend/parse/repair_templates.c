// Repairs of templates. nvcc checks little in one until it is instantiated, and so takes some that
// leave out a keyword, or that use what is only declared further down.
#include "frontend/parse/repairs.h"

#include <string.h>

// nvcc takes `Outer<T>::f<2>(x)` and `object.f<2>(x)` without the keyword `template`.
void mark_member_templates(Spot spot) {
    for (const Token *token = spot.token; token && !strchr("(;", *token->text);
         token = token_next(token)) {
        const Token *before = token_previous(token);
        bool is_call_operator = token_is(token, "operator") && token_is(token + 1, "(");
        if ((token_is(before, "::") || token_is(before, ".") || token_is(before, "->")) &&
            token_is(token_next(is_call_operator ? token + 2 : token), "<"))
            insert_before(spot, token, "template ");
    }
}

// nvcc takes `if constexpr (this->flag)` where the member is static.
void name_own_class(Spot spot) {
    const Token *opening = token_previous(spot.token);
    const Token *closing = token_is(opening, "(") ? token_partner(opening) : NULL;
    for (const Token *token = spot.token; closing && token < closing; token++)
        if (token_is(token, "this") && token_is(token + 1, "->")) {
            insert_before(spot, token, "c2cl::Type<__remove_reference_t(decltype(*");
            insert_after(spot, token, "))>::");
            drop_tokens(spot, token + 1, token + 1);
        }
}

// nvcc takes `object.template f(x)` where f is no template.
void drop_template_keyword(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    const Token *keyword = token_previous(spot.token);
    if (token_is(keyword, "template") && !token_is(token_next(spot.token), "<"))
        drop_tokens(spot, keyword, keyword);
}

// nvcc takes `f<T::Type>()` and `sizeof(T::Type)`. clang points at any part of the name.
void mark_typename(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    const Token *first = spot.token ? postfix_first(spot.token) : NULL;
    if (first && !token_is(first - 1, "typename"))
        insert_before(spot, first, " typename ");
}

// nvcc finds a method of a base that depends on the template, if the call's arguments do too.
void name_this(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    if (spot.token && !token_is(token_previous(spot.token), "->"))
        insert_before(spot, spot.token, "this->");
}

static bool holds(Spot spot, CXCursor function) {
    CXSourceRange extent = clang_getCursorExtent(function);
    Spot start = spot_at(spot.repairs, clang_getRangeStart(extent));
    Spot end = spot_at(spot.repairs, clang_getRangeEnd(extent));
    return start.copy == spot.copy && end.copy == spot.copy && start.token <= spot.token &&
           spot.token < end.token;
}

// The function that the spot is in, followed by its instances.
static CursorList functions_around(Spot spot) {
    CursorList found = {0}, all = spot.repairs->functions;
    for (size_t i = 0; i < all.count; i++)
        if (holds(spot, all.items[i]))
            PUSH(spot.repairs->arena, found, all.items[i]);
    return found;
}

// A truth value that depends on a parameter of the templates around the function, or NULL.
static const char *dependent_value(Spot spot, CXCursor scope) {
    Arena *arena = spot.repairs->arena;
    CursorList parameters = cursor_children(arena, scope);
    for (size_t i = 0; i < parameters.count; i++) {
        CXCursor parameter = parameters.items[i];
        bool is_type = parameter.kind == CXCursor_TemplateTypeParameter;
        if (!is_type && parameter.kind != CXCursor_NonTypeTemplateParameter)
            continue;
        const Token *name = spot_spelled(spot.repairs, clang_getCursorLocation(parameter)).token;
        if (name && token_is(name, cursor_name(arena, parameter)))
            return arena_printf(arena,
                                token_is(name - 1, "...") ? "!sizeof...(%s)"
                                : is_type                 ? "__is_void(%s)"
                                                          : "!(%s)",
                                name->text);
    }
    CXCursor parent = clang_getCursorSemanticParent(scope);
    return clang_isDeclaration(parent.kind) && parent.kind != CXCursor_Namespace
               ? dependent_value(spot, parent)
               : NULL;
}

// The class in `object->member` or `pointer[i]` may be completed after the template. A cast of the
// object to its own type, written so that it depends on the template, makes clang wait as well.
void defer_member_access(Spot spot) {
    Arena *arena = spot.repairs->arena;
    CursorList functions = functions_around(spot);
    const char *value = functions.count ? dependent_value(spot, functions.items[0]) : NULL;
    const Token *last = spot.token->is_word ? spot.token : token_previous(spot.token);
    const Token *first = postfix_first(last);
    if (!value || !first || crosses_directive(first, last))
        return;
    insert_before(spot, first,
                  arena_printf(arena,
                               "static_cast<typename c2cl::Deferred<decltype((%s)), %s>::type>(",
                               tokens_text(arena, first, last), value));
    insert_after(spot, last, ")");
}

// Such as `::outer::inner::`, or NULL for a member of a class.
static const char *namespace_of(Arena *arena, CXCursor declaration) {
    CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (parent.kind == CXCursor_TranslationUnit)
        return "::";
    const char *outer = parent.kind == CXCursor_Namespace ? namespace_of(arena, parent) : NULL;
    const char *name = cursor_name(arena, parent);
    return outer && *name ? arena_printf(arena, "%s%s::", outer, name) : outer;
}

// nvcc finds an operator that follows the template in its namespace. clang looks only in those of
// the operands, at the end of the file, and says in a note which of them would do.
void expose_late_operator(Spot spot) {
    static const char named[] = "or in namespace '";
    Repairs *repairs = spot.repairs;
    Arena *arena = repairs->arena;
    CXDiagnosticSet notes = clang_getChildDiagnostics(repairs->error);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
        const char *text = take_string(arena, clang_getDiagnosticSpelling(note));
        if (!starts_with(text, "'operator") || !strstr(text, "should be declared prior"))
            continue;
        CXCursor late = clang_getCursor(repairs->tree, clang_getDiagnosticLocation(note));
        const char *scope = is_function(late) ? namespace_of(arena, late) : NULL;
        if (!scope)
            continue;
        const char *line = arena_printf(arena, "using %s%s;", scope, cursor_name(arena, late));
        const char *home = strstr(text, named);
        if (home) {
            home += strlen(named);
            line =
                arena_printf(arena, "namespace %.*s { %s }", (int)strcspn(home, "'"), home, line);
        }
        Copy *main_file = repairs->copies.items[0];
        PUSH(arena, main_file->edits,
             ((Edit){main_file->size, 0, arena_printf(arena, "\n\n%s\n", line)}));
    }
}

// In `int f(int size = size)`, the default is the member of the class that the parameter hides.
void name_class_member(Spot spot) {
    Arena *arena = spot.repairs->arena;
    CursorList functions = functions_around(spot);
    if (functions.count)
        insert_before(
            spot, spot.token,
            arena_printf(arena, "%s::",
                         cursor_name(arena, clang_getCursorSemanticParent(functions.items[0]))));
}

static bool is_in_template(CXCursor cursor) {
    for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization)
            return true;
    return false;
}

// Drops the statements of the body that the spot is in, and returns the error as a string literal.
static const char *empty_body(Spot spot, CXCursor function) {
    Arena *arena = spot.repairs->arena;
    CXSourceLocation end = clang_getRangeEnd(clang_getCursorExtent(function));
    const Token *close = spot_at(spot.repairs, end).token - 1;
    const Token *open = token_is(close, "}") ? token_partner(close) : NULL;
    if (!open || spot.token <= open || spot.token->directive)
        return NULL;
    for (const Token *token = open + 1; token < close; token++)
        if (!token->directive)
            drop_tokens(spot, token, token);
    const char *message = take_string(arena, clang_getDiagnosticSpelling(spot.repairs->error));
    Text literal = {.arena = arena};
    text_add_c_string(&literal, message, strlen(message));
    return text_string(&literal);
}

// An error in the body of a template that nothing uses is none to nvcc. The body gives way to an
// assertion, which brings the error back should the template be instantiated after all.
void empty_unused_template(Spot spot) {
    CursorList functions = functions_around(spot);
    bool is_unused = functions.count == 1 && is_in_template(functions.items[0]);
    const char *error = is_unused ? empty_body(spot, functions.items[0]) : NULL;
    if (error)
        insert_before(spot, spot.token,
                      arena_printf(spot.repairs->arena, "static_assert(false, %s);", error));
}

// Operators that exist only on the device side of __CUDA_ARCH__ leave host code with an ambiguity,
// as in Eigen's half. An inline host function is set aside for that, and its use becomes the error.
void withdraw_host_function(Spot spot) {
    Arena *arena = spot.repairs->arena;
    CursorList functions = functions_around(spot);
    if (functions.count != 1)
        return;
    CXCursor function = functions.items[0];
    Spot start = spot_at(spot.repairs, clang_getRangeStart(clang_getCursorExtent(function)));
    if (is_in_template(function) || !clang_Cursor_isFunctionInlined(function) ||
        clang_CXXMethod_isVirtual(function) || token_is(start.token, "template") ||
        has_attribute(function, CXCursor_CUDADeviceAttr) ||
        has_attribute(function, CXCursor_CUDAGlobalAttr))
        return;
    const char *error = empty_body(spot, function);
    if (error)
        insert_before(start, start.token,
                      arena_printf(arena, "__attribute__((unavailable(%s))) ", error));
}
