// Takes device code away from the host compiler. A kernel's body becomes a stub that launches it,
// and a device function keeps only its signature. Lines stay where they were.
#include "frontend/host/editor.h"

#include <string.h>

#define DEVICE_ONLY_BODY "c2cl::device_only();"

typedef struct {
    HostEditor *editor;
    CXCursor kernel;
    Braces braces;
    bool suits_every_use; // of the macro that holds the body
} Stub;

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

bool is_pack(const HostEditor *editor, CXCursor parameter) {
    const Token *name = spelled_at(editor, clang_getCursorLocation(parameter)).token;
    return name && token_is(name - 1, "...");
}

// Bodies

Braces find_braces(const HostEditor *editor, CXCursor body) {
    Braces braces = {.open = spelled_at(editor, cursor_start(body))};
    const Token *open = braces.open.token;
    if (!token_is(open, "{"))
        return braces;
    // Outside macros clang knows the end, however the branches of an #if pair their braces.
    Place after = spelled_at(editor, clang_getRangeEnd(clang_getCursorExtent(body)));
    bool is_known = !open->directive && after.source == braces.open.source && after.token > open &&
                    token_is(after.token - 1, "}") && !after.token[-1].directive;
    braces.close = is_known ? after.token - 1 : token_partner(open);
    return braces;
}

static bool defines_macro(const Token *token) {
    return is_directive(token, "define") || is_directive(token, "undef");
}

static bool is_conditional(const Token *hash) {
    return starts_with(hash[1].text, "if") || starts_with(hash[1].text, "el") ||
           token_is(hash + 1, "endif");
}

// Whether code outside the body depends on the directives in it.
static bool has_lasting_directives(Braces braces) {
    int depth = 0;
    for (const Token *token = braces.open.token; token < braces.close; token++) {
        if (token->directive != token)
            continue;
        if (defines_macro(token) || (!depth && is_conditional(token) && *token[1].text == 'e'))
            return true;
        depth += starts_with(token[1].text, "if") - token_is(token + 1, "endif");
    }
    return depth != 0;
}

// The inside of the braces with nothing but its line ends and the directives that must stay.
static const char *emptied(Arena *arena, Braces braces) {
    const Source *source = braces.open.source;
    const char *original = source->result->original;
    bool keeps_directives = has_lasting_directives(braces);
    Text text = {.arena = arena};
    size_t done = braces.open.token->end;
    for (const Token *token = braces.open.token; keeps_directives && token < braces.close;
         token++) {
        if (token->directive != token || !(defines_macro(token) || is_conditional(token)))
            continue;
        text_add(&text, line_ends(arena, source, (Span){done, token->offset}, false));
        done = directive_last(token)->end;
        text_add_bytes(&text, original + token->offset, done - token->offset);
    }
    size_t end = braces.close->offset, indent = end;
    text_add(&text, line_ends(arena, source, (Span){done, end}, braces.open.token->directive));
    while (original[indent - 1] == ' ' || original[indent - 1] == '\t')
        indent--;
    text_add_bytes(&text, original + indent, end - indent);
    return text_string(&text);
}

static Span inside(Braces braces) { return (Span){braces.open.token->end, braces.close->offset}; }

// The statement takes the body's first line of its own, where that is free.
static const char *body_text(Arena *arena, Braces braces, const char *statement) {
    const char *rest = emptied(arena, braces);
    size_t first = starts_with(rest, "\r\n") ? 2 : starts_with(rest, "\n");
    if (!*statement)
        return rest;
    if (!first || (rest[first] != '\r' && rest[first] != '\n'))
        return arena_printf(arena, " %s%s", statement, *rest ? rest : " ");
    const char *line = braces.open.source->result->original + braces.open.token[1].offset;
    int indent = 0;
    while (line[-indent - 1] == ' ' || line[-indent - 1] == '\t')
        indent++;
    return arena_printf(arena, "%.*s%.*s%s%s", (int)first, rest, indent, line - indent, statement,
                        rest + first);
}

static void replace_body(HostEditor *editor, Braces braces, const char *statement,
                         bool suits_every_use) {
    const char *text = body_text(editor->arena, braces, statement);
    if (suits_every_use)
        replace_span(editor, braces.open.source, inside(braces), text);
    else
        replace_for_use(editor, braces.open, inside(braces), text);
    PUSH(editor->arena, braces.open.source->removed, inside(braces));
}

// Kernels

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
        bool is_last = name && is_pack(stub->editor, parameter);
        PUSH(arena, names, is_last ? arena_printf(arena, "%s...", name) : name);
        if (is_last)
            break;
    }
    const char *list = join(arena, names);
    return list ? arena_printf(arena, "<%s>", list) : NULL;
}

static const char *own_name(Stub *stub, bool is_hidden) {
    HostEditor *editor = stub->editor;
    bool is_specialization = clang_Cursor_getNumTemplateArguments(stub->kernel) > 0;
    const char *name = stub->braces.open.token->directive ? name_in_macro(stub) : NULL;
    if (!name || is_hidden || (is_specialization && !strchr(name, '<'))) {
        stub->suits_every_use = false;
        if (is_specialization)
            return spell_function(editor, stub->kernel);
        name = name_from_macro(stub);
    }
    const char *scope = is_hidden ? spell_scope(editor, stub->kernel) : "";
    const char *arguments =
        stub->kernel.kind == CXCursor_FunctionTemplate ? own_template_arguments(stub) : "";
    if (!scope || !arguments)
        return NULL;
    return arena_printf(editor->arena, "%s%s%s", scope,
                        name ? name : cursor_name(editor->arena, stub->kernel), arguments);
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
        const char *dots = is_pack(stub->editor, parameter) ? "..." : "";
        PUSH(arena, arguments, arena_printf(arena, "%s%s", name, dots));
        PUSH(arena, types, arena_printf(arena, "decltype(%s)%s", name, dots));
        is_hidden |= equals(name, cursor_name(arena, stub->kernel));
        CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
        has_reference |= strchr(take_string(arena, clang_getTypeSpelling(type)), '&') != NULL;
    }
    arguments.items[0] = own_name(stub, is_hidden);
    if (!arguments.items[0])
        return NULL;
    // Deduction would lose a reference. The parentheses hide commas from an enclosing macro.
    if (has_reference)
        return arena_printf(arena, "(c2cl::Kernel<%s>::launch(%s));", join(arena, types),
                            join(arena, arguments));
    return arena_printf(arena, "c2cl::launch(%s);", join(arena, arguments));
}

static void edit_kernel(HostEditor *editor, CXCursor kernel, Braces braces) {
    Stub stub = {editor, kernel, braces, true};
    const char *statement = braces.close ? stub_statement(&stub) : NULL;
    if (statement)
        replace_body(editor, braces, statement, stub.suits_every_use);
    else
        cannot_edit(editor, cursor_location(editor->arena, kernel), "this kernel's definition");
}

// Device functions

static bool is_device_only(Arena *arena, CXCursor function) {
    return has_child(arena, function, CXCursor_CUDADeviceAttr) &&
           !has_child(arena, function, CXCursor_CUDAHostAttr);
}

// Returns what replaces the body, or NULL where the host compiler needs it: to compute constants,
// or to deduce a result type that has no name here.
static const char *device_statement(HostEditor *editor, CXCursor function, bool *is_general) {
    Arena *arena = editor->arena;
    const char *head = declaration_head(arena, function);
    if (strstr(head, "constexpr ") || strstr(head, "consteval "))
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

// A macro that defines a function may take its qualifiers as an argument.
static bool has_own_qualifier(const HostEditor *editor, CXCursor function, const Token *open) {
    const Token *use = expanded_at(editor, clang_getCursorLocation(function)).token;
    const Token *last = use && token_is(use + 1, "(") ? token_partner(use + 1) : NULL;
    for (; open->directive && last && use < last; use++)
        if (rules_find(editor->unit->rules, RULE_QUALIFIER, use->text))
            return false;
    return true;
}

bool edit_function(HostEditor *editor, CXCursor function) {
    Arena *arena = editor->arena;
    CXCursor body = function_body(arena, function);
    bool is_kernel = has_child(arena, function, CXCursor_CUDAGlobalAttr);
    if (clang_Cursor_isNull(body) || !(is_kernel || is_device_only(arena, function)))
        return true;
    if (is_instantiation(arena, function, body))
        return false;
    Braces braces = find_braces(editor, body);
    if (is_kernel) {
        edit_kernel(editor, function, braces);
        return false;
    }
    bool is_general = braces.close && has_own_qualifier(editor, function, braces.open.token);
    const char *statement = braces.close ? device_statement(editor, function, &is_general) : NULL;
    if (statement)
        replace_body(editor, braces, statement, is_general);
    return false;
}

bool edit_lambda_body(HostEditor *editor, CXCursor lambda) {
    Arena *arena = editor->arena;
    CXCursor closure = clang_getTypeDeclaration(clang_getCursorType(lambda));
    Braces braces = find_braces(editor, function_body(arena, lambda));
    if (!braces.close || !is_device_only(arena, call_operator(arena, closure)))
        return true;
    replace_body(editor, braces, DEVICE_ONLY_BODY, true);
    return false;
}
