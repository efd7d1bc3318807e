// Lambdas and local types that reach a kernel template. Each is announced at a c2cl::Site where it
// is written, so that the end of the file can name it; cuda2cl/launch.h shows how.
#include "frontend/host/editor.h"
#include "support/strings.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// The arguments that tell apart the instances of the enclosing templates.
typedef struct {
    StringList inside;  // as they are written at the site
    StringList outside; // and at the end of the file
} Context;

CursorList template_parameters(Arena *arena, CXCursor cursor) {
    CursorList children = cursor_children(arena, cursor);
    size_t count = 0;
    while (count < children.count &&
           (children.items[count].kind == CXCursor_TemplateTypeParameter ||
            children.items[count].kind == CXCursor_NonTypeTemplateParameter ||
            children.items[count].kind == CXCursor_TemplateTemplateParameter))
        count++;
    children.count = count;
    return children;
}

CXCursor call_operator(Arena *arena, CXCursor closure) {
    CursorList members = cursor_children(arena, closure);
    for (size_t i = 0; i < members.count; i++)
        if (equals(cursor_name(arena, members.items[i]), "operator()"))
            return members.items[i];
    return clang_getNullCursor();
}

static const char *as_type(Arena *arena, CXCursor parameter, const char *argument) {
    if (!argument || parameter.kind == CXCursor_TemplateTypeParameter)
        return argument;
    if (parameter.kind == CXCursor_TemplateTemplateParameter)
        return arena_printf(arena, "c2cl::Template<%s>", argument);
    CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
    bool is_integer =
        (type.kind >= CXType_Bool && type.kind <= CXType_LongLong) || type.kind == CXType_Enum;
    // Any other kind of value needs `auto`, and so C++17.
    return arena_printf(arena, is_integer ? "c2cl::Value<(long long)(%s)>" : "C2CL_ANY_VALUE(%s)",
                        argument);
}

static void add_function_context(HostEditor *editor, Context *context, CXCursor function) {
    Arena *arena = editor->arena;
    CXCursor pattern = function_pattern(function);
    if (pattern.kind != CXCursor_FunctionTemplate ||
        !clang_equalLocations(cursor_start(function_body(arena, pattern)),
                              cursor_start(function_body(arena, function))))
        return;
    CursorList parameters = template_parameters(arena, pattern);
    // Those of the class follow, where a member is defined outside it.
    WrittenArguments arguments = query_written_arguments(arena, function);
    for (size_t i = 0; i < arguments.count && i < parameters.count; i++) {
        CXCursor parameter = parameters.items[i];
        const char *name = cursor_name(arena, parameter);
        if (!*name || strchr(name, ':'))
            continue;
        PUSH(arena, context->inside,
             arena_printf(arena, "%s%s", as_type(arena, parameter, name),
                          query_is_pack(parameter) ? "..." : ""));
        StringList items = spell_argument(editor, &arguments.items[i]);
        FOR_EACH (const char, item, items)
            PUSH(arena, context->outside, as_type(arena, parameter, item));
    }
}

static bool is_in_class_template(CXCursor cursor) {
    for (; clang_isDeclaration(cursor.kind) && !is_function(cursor);
         cursor = clang_getCursorSemanticParent(cursor))
        if (clang_Type_getNumTemplateArguments(clang_getCursorType(cursor)) >= 0)
            return true;
    return false;
}

static Context find_context(HostEditor *editor, CXCursor declaration) {
    Arena *arena = editor->arena;
    Context context = {0};
    for (CXCursor scope = clang_getCursorSemanticParent(declaration);
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (is_function(scope)) {
            add_function_context(editor, &context, scope);
        } else if (is_in_class_template(scope)) {
            const char *type = spell_type(editor, clang_getCursorType(scope));
            PUSH(arena, context.inside, cursor_name(arena, scope));
            PUSH(arena, context.outside, type);
            break;
        }
    }
    return context;
}

// The same in every unit that includes the file, and wherever the tree is checked out.
static unsigned site_id(HostEditor *editor, Place place) {
    const Source *sources[] = {place.source, expanded_at(editor, place.location).source};
    size_t offsets[] = {place.token->offset, expanded_at(editor, place.location).token->offset,
                        occurrence_in_use(editor, place)};
    XXH32_hash_t hash = XXH32(offsets, sizeof offsets, 0);
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        hash = XXH32(sources[i]->result->original, sources[i]->result->size, hash);
    return hash;
}

static const char *site(Arena *arena, unsigned id, StringList arguments) {
    const char *list = join(arena, arguments);
    return list ? arena_printf(arena, "c2cl::Site<0x%08x%s%s>", id, *list ? ", " : "", list) : NULL;
}

static const char *spell_capture(Arena *arena, Capture capture) {
    if (clang_Cursor_isNull(capture.variable))
        return "this";
    return arena_printf(arena, "%s%s%s", capture.is_reference ? "&" : "",
                        cursor_name(arena, capture.variable),
                        query_is_pack(capture.variable) ? "..." : "");
}

// Compilers choose differently what `[=]` captures, and in what order. Given a list, they lay a
// closure out alike; so the list names clang's fields, which the kernel expects.
static bool list_captures(HostEditor *editor, CXCursor closure, Place opening) {
    Arena *arena = editor->arena;
    const Token *first = opening.token + 1, *closing = token_partner(opening.token);
    CursorList fields = record_fields(arena, clang_getCursorType(closure));
    for (size_t i = 0; i < fields.count; i++)
        spell_type(editor,
                   clang_getCursorType(fields.items[i])); // a captured lambda needs its list
    const Captures *all = query_captures(arena, closure);
    if (!all->has_default)
        return true;
    StringList captures = {0};
    for (size_t i = 0; i < all->list.count; i++) {
        const Capture *capture = &all->list.items[i];
        if (!capture->is_implicit)
            continue;
        const char *text = spell_capture(arena, *capture);
        if (!strings_contain(captures, text))
            PUSH(arena, captures, text);
        else if (capture->position != capture[-1].position + 1)
            return false; // `pack...` cannot give its elements in another order
    }
    bool has_list = first + 1 < closing;
    replace_for_use(editor, opening, (Span){first->offset, first[has_list].end}, "");
    // With the bracket in the edit, two instances of a template cannot both add their lists.
    replace_for_use(editor, opening, (Span){closing->offset, closing->end},
                    arena_printf(arena, "%s%s]", has_list && captures.count ? ", " : "",
                                 join(arena, captures)));
    return true;
}

static bool announce_lambda(HostEditor *editor, CXCursor closure, Place opening,
                            const char *where) {
    Arena *arena = editor->arena;
    Braces body = find_braces(editor, function_body(arena, call_operator(arena, closure)));
    if (!token_partner(opening.token) || !list_captures(editor, closure, opening))
        return false;
    // The outer parentheses hide commas from an enclosing macro. Where one macro begins the body
    // and another ends it, an operator does without a closing bracket.
    replace_for_use(
        editor, opening, (Span){opening.token->offset, opening.token->end},
        arena_printf(arena, body.close ? "(c2cl::named<%s>([" : "(c2cl::Namer<%s>{})->*[", where));
    if (body.close)
        replace_for_use(editor, body.open, (Span){body.close->offset, body.close->end}, "}))");
    return true;
}

static bool announce_type(HostEditor *editor, CXCursor declaration, Place start,
                          const char *where) {
    Arena *arena = editor->arena;
    const Token *last = statement_last(start.token);
    if (!last || clang_Cursor_isAnonymous(declaration))
        return false;
    replace_for_use(editor, start, (Span){last->end, last->end},
                    arena_printf(arena, " (void)sizeof(c2cl::Naming<%s, %s>);", where,
                                 cursor_name(arena, declaration)));
    return true;
}

const char *name_local_type(HostEditor *editor, CXCursor declaration) {
    Arena *arena = editor->arena;
    Place start = spelled_at(editor, cursor_start(declaration));
    if (!start.token || !expanded_at(editor, start.location).token)
        return NULL;
    Context context = find_context(editor, declaration);
    unsigned id = site_id(editor, start);
    const char *inside = site(arena, id, context.inside),
               *outside = site(arena, id, context.outside);
    bool is_lambda = token_is(start.token, "[");
    if (!outside ||
        !(is_lambda ? announce_lambda : announce_type)(editor, declaration, start, inside))
        return NULL;
    editor->code->needs_cxx14 = true;
    long long size = clang_Type_getSizeOf(clang_getCursorType(declaration));
    const char *type = arena_printf(arena, "c2cl::Named<%s, %lld, c2cl_now>", outside, size);
    strings_add_once(arena, &editor->local_types, type);
    size_t index = 0;
    while (!equals(editor->local_types.items[index], type))
        index++;
    return arena_printf(arena, LOCAL_TYPE_PREFIX "%zu", index + 1);
}
