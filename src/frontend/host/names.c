// Renames the runtime API and its headers. cuda2cl/names.h and the stand-in headers would do the
// same, so a file that has only these edits need not be rewritten.
#include "frontend/host/editor.h"
#include "frontend/parse/headers.h"
#include "support/files.h"

static void rename_span(HostEditor *editor, Source *source, Span span, const char *text) {
    PUSH(editor->arena, source->result->edits, ((Edit){span.start, span.end - span.start, text}));
}

const char *host_name(const HostEditor *editor, const Token *token) {
    static const RuleKind kinds[] = {RULE_FUNCTION, RULE_TYPE, RULE_CONSTANT};
    bool is_pasted = token_is(token - 1, "##") || token_is(token + 1, "##");
    if (!token->is_word || is_pasted || is_directive(token, "include"))
        return token->text;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Rule *rule = map_get(&editor->unit->rules->by_name[kinds[i]], token->text);
        if (rule && renamed(rule))
            return renamed(rule);
    }
    return token->text;
}

// A table of `case name: return #name;` must go on giving CUDA's names.
static bool is_quoted_alone(const Map *quoting_macros, const Token *token) {
    const Token *opening = token - 1;
    while (token_is(opening, ",") && opening[-1].is_word)
        opening -= 2;
    return token_is(opening, "(") && (token_is(token + 1, ",") || token_is(token + 1, ")")) &&
           map_get(quoting_macros, opening[-1].text);
}

void rename_api(HostEditor *editor) {
    Map quoting_macros = {0};
    FOR_EACH (Source, source, editor->sources)
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++)
            if (token_is(token, "#") && token != token->directive && is_directive(token, "define"))
                map_put(editor->arena, &quoting_macros, token->directive[2].text, source);
    FOR_EACH (Source, source, editor->sources) {
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++) {
            const char *name = host_name(editor, token);
            if (name != token->text && !is_quoted_alone(&quoting_macros, token))
                rename_span(editor, source, (Span){token->offset, token->end}, name);
        }
    }
}

static void record_include(HostEditor *editor, HostFile *file, Span name, const char *target) {
    for (size_t i = 0; i < file->includes.count; i++)
        if (file->includes.items[i].offset == name.start &&
            equals(file->includes.items[i].target, target))
            return;
    PUSH(editor->arena, file->includes, ((HostInclude){name.start, name.end - name.start, target}));
}

void edit_include(HostEditor *editor, CXCursor directive) {
    Arena *arena = editor->arena;
    Place hash = expanded_at(editor, cursor_start(directive));
    CXFile file = clang_getIncludedFile(directive);
    if (!hash.token || !hash.token->directive || !file)
        return;
    Span name = {hash.token[2].offset, directive_last(hash.token)->end};
    const Source *target = source_of(editor, file);
    if (target) {
        record_include(editor, hash.source->result, name, target->result->path);
        return;
    }
    const Rule *rule = rules_find(editor->unit->rules, RULE_HEADER, cursor_name(arena, directive));
    bool is_ours = path_within(editor->unit->headers, take_string(arena, clang_getFileName(file)));
    if (rule && is_ours && !hash.token[2].is_word && *rule->replacement)
        rename_span(editor, hash.source, name, arena_printf(arena, "<%s>", rule->replacement));
}
