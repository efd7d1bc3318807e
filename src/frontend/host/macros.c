// Most edits within a macro suit all of its uses. Where they do not, as with the captures of a
// lambda, the use is replaced by the macro's edited body. Macros within that body stay.
#include "frontend/host/editor.h"

#include <string.h>

typedef struct {
    StringList names, values;
} Arguments;

static CXCursor macro_use(const HostEditor *editor, Place place) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(place.location, &file, NULL, NULL, &offset);
    return clang_getCursor(editor->tree, clang_getLocationForOffset(editor->tree, file, offset));
}

static Place macro_definition(const HostEditor *editor, CXCursor use) {
    return spelled_at(editor, clang_getCursorLocation(clang_getCursorReferenced(use)));
}

static bool has_parameters(const Token *name) {
    return token_is(name + 1, "(") && name[1].offset == name->end;
}

const Token *macro_use_last(const HostEditor *editor, Place place) {
    CXCursor use = place.token ? macro_use(editor, place) : clang_getNullCursor();
    if (use.kind != CXCursor_MacroExpansion)
        return NULL;
    const Token *name = macro_definition(editor, use).token;
    return name && has_parameters(name) ? token_partner(token_next(place.token)) : place.token;
}

void replace_for_use(HostEditor *editor, Place place, Span span, const char *text) {
    Place use = expanded_at(editor, place.location), definition = {0};
    if (place.token->directive && use.token)
        definition = macro_definition(editor, macro_use(editor, use));
    // In a macro that another one uses, the edit is made in place and may meet a rival there.
    if (!definition.token || definition.token->directive != place.token->directive) {
        replace_span(editor, place.source, span, text);
        return;
    }
    Expansion *expansion = NULL;
    FOR_EACH (Expansion, known, editor->expansions)
        if (known->use.token == use.token)
            expansion = known;
    if (!expansion) {
        expansion = NEW(editor->arena, Expansion);
        *expansion = (Expansion){.use = use, .definition = definition};
        PUSH(editor->arena, editor->expansions, expansion);
    }
    PUSH(editor->arena, expansion->edits, ((Edit){span.start, span.end - span.start, text}));
}

// The tokens of a span after `extra` and the file's own edits. None if those disagree.
static Tokens edited_tokens(Arena *arena, const Source *source, Span span, EditList extra) {
    EditList edits = {0}, lists[] = {extra, source->result->edits};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            Edit edit = lists[list].items[i];
            if (edit.offset < span.start || edit.offset + edit.length > span.end)
                continue;
            edit.offset -= span.start;
            PUSH(arena, edits, edit);
        }
    }
    Text text = {.arena = arena};
    size_t conflict = 0;
    if (!edits_apply(&text, source->result->original + span.start, span.end - span.start, edits,
                     &conflict))
        return (Tokens){0};
    return tokenize(arena, text_string(&text), text.length);
}

// Pairs the parameters after the `(` at `parameter` with the arguments after the one at `argument`.
static Arguments bind_arguments(Arena *arena, const Token *parameter, const Token *argument) {
    Arguments arguments = {0};
    while (!token_is(parameter, ")") && !token_is(parameter + 1, ")")) {
        parameter++;
        bool takes_rest = token_is(parameter, "...") || token_is(parameter + 1, "...");
        const Token *first = token_is(argument, ")") ? argument : argument + 1;
        for (argument = first; !token_is(argument, ")") && (takes_rest || !token_is(argument, ","));
             argument++)
            if (token_is(argument, "("))
                argument = token_partner(argument);
        PUSH(arena, arguments.names, parameter->is_word ? parameter->text : "__VA_ARGS__");
        PUSH(arena, arguments.values, tokens_text(arena, first, argument - 1));
        parameter += parameter->is_word && takes_rest ? 2 : 1;
    }
    return arguments;
}

static const char *argument_of(Arguments arguments, const Token *token) {
    for (size_t i = 0; i < arguments.names.count; i++)
        if (token_is(token, arguments.names.items[i]))
            return arguments.values.items[i];
    return NULL;
}

static const char *substitute(Arena *arena, const Token *body, Arguments arguments) {
    Text text = {.arena = arena};
    for (const Token *token = body; *token->text; token++) {
        const char *value = argument_of(arguments, token);
        const char *pasted = token_is(token + 1, "##") ? argument_of(arguments, token + 2) : NULL;
        if (token_is(token, "##") || (token_is(token, ",") && pasted && !*pasted))
            continue;
        if (token > body && token[-1].end != token->offset && !token_is(token - 1, "##"))
            text_add(&text, " ");
        if (value && token_is(token - 1, "#"))
            text_add_c_string(&text, value, strlen(value));
        else if (!token_is(token, "#"))
            text_add(&text, value ? value : token->text);
    }
    return text_string(&text);
}

static bool write_out(HostEditor *editor, const Expansion *expansion) {
    Arena *arena = editor->arena;
    const Token *name = expansion->definition.token, *first = expansion->use.token;
    const Token *last = has_parameters(name) ? token_partner(token_next(first)) : first;
    if (!last || crosses_directive(first, last))
        return false;
    Span span = {first->offset, last->end};
    Tokens use = edited_tokens(arena, expansion->use.source, span, (EditList){0});
    Tokens definition =
        edited_tokens(arena, expansion->definition.source,
                      (Span){name->offset, directive_last(name)->end}, expansion->edits);
    if (!use.first || !definition.first)
        return false;
    Arguments arguments = {0};
    const Token *body = definition.first + 1;
    if (has_parameters(name)) {
        arguments = bind_arguments(arena, body, use.first + 1);
        body = token_partner(body) + 1;
    }
    replace_span(editor, expansion->use.source, span,
                 arena_printf(arena, "%s%s", substitute(arena, body, arguments),
                              line_ends(arena, expansion->use.source, span, false)));
    return true;
}

void write_out_expansions(HostEditor *editor) {
    FOR_EACH (Expansion, expansion, editor->expansions)
        if (!write_out(editor, expansion))
            cannot_edit(editor,
                        offset_location(expansion->use.source, expansion->use.token->offset),
                        "this use of a macro");
}
