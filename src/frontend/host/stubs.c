// A kernel's body becomes a stub, which hands the runtime its own address and those of its
// parameters. Within a macro, the stub is written with the macro's words if that suits every use.
#include "frontend/host/editor.h"

#include <string.h>

typedef struct {
    HostEditor *editor;
    CXCursor kernel;
    Braces braces;
    bool suits_every_use; // of the macro that holds the body
} Stub;

// The name as the macro that holds the body spells it, such as `name##_kernel`.
static const char *name_in_macro(const Stub *stub) {
    const Token *closing = token_previous(stub->braces.open.token);
    const Token *last = token_is(closing, ")") ? token_previous(token_partner(closing)) : NULL;
    const Token *first = postfix_first(last);
    // Without a result type before it, this is a macro that gives the whole signature.
    return token_previous(first) && token_is(token_previous(first), "void")
               ? tokens_text(stub->editor->arena, first, last)
               : NULL;
}

// A file that is included many times may get each kernel's name from a macro.
static const char *name_from_macro(const Stub *stub) {
    Place name = expanded_at(stub->editor, clang_getCursorLocation(stub->kernel));
    if (!name.token || !token_is(token_previous(name.token), "void"))
        return NULL;
    const Token *last = macro_use_last(stub->editor, name);
    return token_is(token_next(last), "(") ? tokens_text(stub->editor->arena, name.token, last)
                                           : NULL;
}

static const char *parameter_name(Stub *stub, CXCursor parameter, const char *stem, size_t index) {
    HostEditor *editor = stub->editor;
    Place place = spelled_at(editor, clang_getCursorLocation(parameter));
    const char *name = cursor_name(editor->arena, parameter);
    if (!place.token || place.token->directive != stub->braces.open.token->directive)
        stub->suits_every_use = false;
    if (!*name) {
        if (!place.token)
            return NULL;
        name = arena_printf(editor->arena, "c2cl_%s_%zu", stem, index + 1);
        // The place is that of the next token. A name after __VA_ARGS__ would reach every use.
        Place end = spelled_at(editor, clang_getRangeEnd(clang_getCursorExtent(parameter)));
        if (token_is(place.token - 1, "__VA_ARGS__") && end.token)
            place = end;
        size_t offset = place.token[-1].end;
        if (place.token[-1].directive != place.token->directive)
            offset = place.token->offset;
        replace_span(editor, place.source, (Span){offset, offset},
                     arena_printf(editor->arena, " %s", name));
    }
    return name;
}

// `<T, N>`, up to the first pack: what follows one is deduced from the kernel's type.
static const char *own_template_arguments(Stub *stub) {
    Arena *arena = stub->editor->arena;
    CursorList parameters = template_parameters(arena, stub->kernel);
    StringList names = {0};
    for (size_t i = 0; i < parameters.count; i++) {
        CXCursor parameter = parameters.items[i];
        if (strchr(cursor_name(arena, parameter), ':')) // invented for an `auto` parameter
            break;
        const char *name = parameter_name(stub, parameter, "template_parameter", i);
        bool is_last = name && query_is_pack(parameter);
        PUSH(arena, names, is_last ? arena_printf(arena, "%s...", name) : name);
        if (is_last)
            break;
    }
    const char *list = join(arena, names);
    return list ? arena_printf(arena, "<%s>", list) : NULL;
}

static const char *own_name(Stub *stub, bool is_hidden) {
    HostEditor *editor = stub->editor;
    const Token *open = stub->braces.open.token;
    bool is_specialization = clang_Cursor_getNumTemplateArguments(stub->kernel) > 0;
    const char *arguments =
        stub->kernel.kind == CXCursor_FunctionTemplate ? own_template_arguments(stub) : "";
    const char *name = open->directive && stub->suits_every_use ? name_in_macro(stub) : NULL;
    if (!name || is_hidden || (is_specialization && !strchr(name, '<'))) {
        stub->suits_every_use = false;
        if (is_specialization)
            return spell_function(editor, stub->kernel);
        bool is_plain = expanded_at(editor, stub->braces.open.location).token == open;
        name = is_plain ? name_from_macro(stub) : NULL;
    }
    const char *scope = is_hidden ? spell_scope(editor, stub->kernel) : "";
    if (!scope || !arguments)
        return NULL;
    return arena_printf(editor->arena, "%s%s%s", scope,
                        name ? name : cursor_name(editor->arena, stub->kernel), arguments);
}

// g++ fails to match a pack of const or restrict parameters with a type, so `+` decides beforehand.
const char *stub_address(Arena *arena, CXCursor kernel, const char *name) {
    return query_has_qualified_pack(kernel) ? arena_printf(arena, "+%s", name) : name;
}

static const char *stub_statement(Stub *stub) {
    Arena *arena = stub->editor->arena;
    CursorList children = cursor_children(arena, stub->kernel);
    StringList arguments = {0}, types = {0};
    bool is_hidden = false, has_reference = false;
    PUSH(arena, arguments, NULL);
    for (size_t i = 0; i < children.count; i++) {
        CXCursor parameter = children.items[i];
        if (parameter.kind != CXCursor_ParmDecl)
            continue;
        const char *name = parameter_name(stub, parameter, "parameter", types.count);
        if (!name)
            return NULL;
        const char *dots = query_is_pack(parameter) ? "..." : "";
        PUSH(arena, arguments, arena_printf(arena, "%s%s", name, dots));
        PUSH(arena, types, arena_printf(arena, "decltype(%s)%s", name, dots));
        is_hidden |= equals(name, cursor_name(arena, stub->kernel));
        CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
        has_reference |= strchr(take_string(arena, clang_getTypeSpelling(type)), '&') != NULL;
    }
    arguments.items[0] = own_name(stub, is_hidden);
    if (!arguments.items[0])
        return NULL;
    arguments.items[0] = stub_address(arena, stub->kernel, arguments.items[0]);
    // Deduction would lose a reference. The parentheses hide commas from an enclosing macro.
    if (has_reference)
        return arena_printf(arena, "(c2cl::Kernel<%s>::launch(%s));", join(arena, types),
                            join(arena, arguments));
    bool is_macro = map_get(&stub->editor->macros, "launch");
    return arena_printf(arena, is_macro ? "(c2cl::launch)(%s);" : "c2cl::launch(%s);",
                        join(arena, arguments));
}

void edit_kernel(HostEditor *editor, CXCursor kernel, Braces braces) {
    Stub stub = {editor, kernel, braces, true};
    const char *statement = token_is(braces.open.token, "{") ? stub_statement(&stub) : NULL;
    BodyEdit edit = {stub.suits_every_use ? statement : NULL, statement, true};
    if (statement && stub.suits_every_use) {
        stub.suits_every_use = false;
        edit.particular = stub_statement(&stub);
    }
    if (edit.particular)
        remove_body(editor, braces, edit);
    else
        cannot_edit(editor, cursor_location(editor->arena, kernel), "this kernel's definition");
}
