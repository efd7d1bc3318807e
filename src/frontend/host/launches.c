// Turns `k<<<grid, block>>>(a)` into `(c2clPushLaunch(grid, block), k(a))`. The kernel is still
// called, so deduction, conversions and default arguments work as before.
#include "frontend/host/editor.h"

#include "support/strings.h"

#include <string.h>

typedef struct {
    HostEditor *editor;
    Source *source;
    Map configuration_macros; // whose body starts with `<<<`: the kernel's name is at their uses
} Launches;

static const char *callee_text(const HostEditor *editor, const Token *first, const Token *last) {
    Text text = {.arena = editor->arena};
    for (const Token *token = first; token <= last; token++) {
        if (token > first && token[-1].end != token->offset)
            text_add(&text, " ");
        text_add(&text, host_name(editor, token));
    }
    return text_string(&text);
}

static void replace_tokens(const Launches *launches, const Token *first, const Token *last,
                           const char *text) {
    HostEditor *editor = launches->editor;
    Span span = {first->offset, last->end};
    const char *ends = line_ends(editor->arena, launches->source, span, first->directive);
    replace_span(editor, launches->source, span, arena_printf(editor->arena, "%s%s", text, ends));
}

static void insert_after(const Launches *launches, const Token *token, const char *text) {
    const char *joined = arena_printf(launches->editor->arena, "%s%s", token->text, text);
    replace_tokens(launches, token, token, joined);
}

// Moves the kernel's name from before `first` to after `last`, which becomes `last_text`.
static bool move_callee(const Launches *launches, const Token *first, const Token *last,
                        const Token *last_end, const char *last_text) {
    Arena *arena = launches->editor->arena;
    const Token *callee_last = token_previous(first), *callee = postfix_first(callee_last);
    if (!callee || crosses_directive(callee, first))
        return false;
    const char *name = callee_text(launches->editor, callee, callee_last);
    const Token *arguments = token_next(last_end);
    const Token *closing = token_is(arguments, "(") ? token_partner(arguments) : NULL;
    replace_tokens(launches, callee, callee_last, "(");
    if (closing && !crosses_directive(last_end, closing)) {
        replace_tokens(launches, last, last_end, arena_printf(arena, "%s, %s", last_text, name));
        insert_after(launches, closing, ")");
    } else {
        // The arguments come from elsewhere, so nothing can be put after them.
        replace_tokens(launches, last, last_end,
                       arena_printf(arena, "%s, false) ? (void)0 : %s", last_text, name));
    }
    return true;
}

// In `SWITCH(kernel, <<<grid, block>>>(a))` the macro supplies the callee, so the configuration has
// to ride on the first argument. A null pointer or a list would lose its meaning on that way.
static bool move_into_arguments(const Launches *launches, const Token *opening,
                                const Token *closing) {
    static const char *const unfit[] = {")", "{", "0", "NULL"};
    const Token *arguments = token_next(token_next(token_next(closing)));
    const Token *first = token_is(arguments, "(") ? token_next(arguments) : NULL;
    if (!first || is_one_of(first->text, unfit, COUNT_OF(unfit)) ||
        crosses_directive(opening, first))
        return false;
    replace_tokens(launches, opening, launch_opening_last(opening), "((c2clPushLaunch(");
    replace_tokens(launches, closing, arguments, "), c2cl::Through()) = ");
    return true;
}

static bool edit_launch(Launches *launches, const Token *opening) {
    const Token *opening_last = launch_opening_last(opening),
                *closing = launch_closing(opening_last);
    if (!closing)
        return false;
    if (token_is(token_previous(opening), ",") || token_is(token_previous(opening), "("))
        return move_into_arguments(launches, opening, closing);
    const Token *closing_last = token_next(token_next(closing));
    if (opening->directive && !token_previous(opening)) {
        if (token_next(closing_last))
            return false;
        replace_tokens(launches, closing, closing_last, ")");
    } else if (!move_callee(launches, opening, closing, closing_last, ")")) {
        return false;
    }
    bool touches_word = !token_previous(opening) && opening[-1].end == opening->offset;
    replace_tokens(launches, opening, opening_last,
                   touches_word ? " c2clPushLaunch(" : "c2clPushLaunch(");
    return true;
}

static void edit_macro_use(Launches *launches, const Token *name, const Token *definition) {
    const Token *last = has_parameters(definition) ? token_partner(token_next(name)) : name;
    if (last && (!name->directive || is_directive(name, "define")))
        move_callee(launches, name, last, last, last->text);
}

static bool is_inactive(const Launches *launches, const Token *token) {
    SpanList spans = inactive_spans(launches->editor, launches->editor->tree, launches->source);
    return spans_contain(spans, token->offset);
}

static void edit_source(Launches *launches) {
    Tokens tokens = launches->source->tokens;
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        const Token *macro =
            token->is_word ? map_get(&launches->configuration_macros, token->text) : NULL;
        if (macro)
            edit_macro_use(launches, token, macro);
        else if (launch_opening_last(token) && !edit_launch(launches, token) &&
                 !is_inactive(launches, token))
            cannot_edit(launches->editor, offset_location(launches->source, token->offset),
                        "this launch");
    }
}

// A macro whose body starts with such a macro is one too. Returns whether there was a new one.
static bool add_forwarders(Launches *launches) {
    Map *macros = &launches->configuration_macros;
    bool has_grown = false;
    FOR_EACH (Source, source, launches->editor->sources) {
        for (const Token *token = source->tokens.first;
             macros->entries && token < source->tokens.end; token++) {
            if (!is_directive(token, "define") || token < token->directive + 3 ||
                token_previous(token) || !map_get(macros, token->text) ||
                map_get(macros, token->directive[2].text))
                continue;
            map_put(launches->editor->arena, macros, token->directive[2].text,
                    token->directive + 2);
            has_grown = true;
        }
    }
    return has_grown;
}

void edit_launches(HostEditor *editor) {
    Launches launches = {.editor = editor};
    FOR_EACH (Source, source, editor->sources)
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++)
            if (token->directive && launch_opening_last(token) && !token_previous(token))
                map_put(editor->arena, &launches.configuration_macros, token->directive[2].text,
                        token->directive + 2);
    while (add_forwarders(&launches))
        continue;
    FOR_EACH (Source, source, editor->sources) {
        launches.source = source;
        edit_source(&launches);
    }
}
