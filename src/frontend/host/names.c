// Renames the runtime API and its headers. cuda2cl/names.h and the stand-in headers would do the
// same, so a file that has only these edits need not be rewritten.
#include "frontend/host/editor.h"
#include "frontend/parse/headers.h"
#include "support/files.h"

#include <string.h>

static void rename_span(HostEditor *editor, Source *source, Span span, const char *text) {
    PUSH(editor->arena, source->result->edits, ((Edit){span.start, span.end - span.start, text}));
}

const char *renamed_word(const HostEditor *editor, const char *word) {
    static const RuleKind kinds[] = {RULE_FUNCTION, RULE_TYPE, RULE_CONSTANT};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Rule *rule = map_get(&editor->unit->rules->by_name[kinds[i]], word);
        if (rule && renamed(rule))
            return renamed(rule);
    }
    return NULL;
}

const char *host_name(const HostEditor *editor, const Token *token) {
    bool is_pasted = token_is(token - 1, "##") || token_is(token + 1, "##");
    if (!token->is_word || is_pasted || is_directive(token, "include"))
        return token->text;
    const char *name = renamed_word(editor, token->text);
    return name ? name : token->text;
}

// What a macro quotes keeps CUDA's spelling, since the program may print it.
static void add_renames(const HostEditor *editor, Tokens tokens, EditList *edits) {
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        const char *name = host_name(editor, token);
        if (name != token->text)
            PUSH(editor->arena, *edits, ((Edit){token->offset, token->end - token->offset, name}));
        else if (token->is_word && map_get(&editor->quoting, token->text) && arguments_last(token))
            token = arguments_last(token);
    }
}

void rename_api(HostEditor *editor) {
    FOR_EACH (Source, source, editor->sources)
        add_renames(editor, source->tokens, &source->result->edits);
}

void warn_of_names(HostEditor *editor) {
    FOR_EACH (Source, source, editor->sources) {
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++) {
            const Map *functions = &editor->unit->rules->by_name[RULE_FUNCTION];
            const Rule *rule = token->is_word ? map_get(functions, token->text) : NULL;
            if (rule && rule->warning)
                diagnose_warning(editor->unit->diagnostics, rule->warning,
                                 offset_location(source, token->offset), "'%s': %s", token->text,
                                 rule->note ? rule->note : "check this use");
        }
    }
}

const char *renamed_text(const HostEditor *editor, const char *code) {
    EditList edits = {0};
    Text text = {.arena = editor->arena};
    size_t conflict = 0;
    if (!editor->unit->request.keeps_api_names)
        add_renames(editor, tokenize(editor->arena, code, strlen(code)), &edits);
    edits_apply(&text, code, strlen(code), edits, &conflict);
    return text_string(&text);
}

// A macro that passes its argument on to be quoted has names.h rename it first. Written out, the
// use holds the quoted text as CUDA's compiler would make it.
void plan_forwarded_quotes(HostEditor *editor) {
    FOR_EACH (Source, source, editor->sources) {
        for (const Token *token = source->tokens.first;
             editor->forwarding.entries && token < source->tokens.end; token++) {
            const Token *last = !token->directive && map_get(&editor->forwarding, token->text)
                                    ? arguments_last(token)
                                    : NULL;
            while (last && last > token && host_name(editor, last) == last->text)
                last--;
            if (last && last > token)
                plan_write_out(editor, source, token);
            editor->has_rival_quotes |=
                last && last > token && map_get(&editor->rival_quoting, token->text);
        }
    }
}

static void record_include(HostEditor *editor, HostFile *file, Span name, const char *target) {
    for (size_t i = 0; i < file->includes.count; i++)
        if (file->includes.items[i].offset == name.start &&
            equals(file->includes.items[i].target, target))
            return;
    PUSH(editor->arena, file->includes,
         ((HostInclude){name.start, name.end - name.start, target, false}));
}

static void note_variation(HostEditor *editor, Place hash, Span name, CXFile file) {
    Arena *arena = editor->arena;
    const char *path = take_string(arena, clang_getFileName(file));
    const char *first = map_get_address(&editor->first_included, hash.token);
    if (!first)
        map_put_address(arena, &editor->first_included, hash.token, path);
    else if (!equals(first, path))
        map_put_address(arena, &editor->varying, hash.token, path);
    HostFile *includer = hash.source->result;
    for (size_t i = 0;
         map_get_address(&editor->varying, hash.token) && i < includer->includes.count; i++)
        includer->includes.items[i].varies |= includer->includes.items[i].offset == name.start;
}

void edit_include(HostEditor *editor, CXCursor directive) {
    Arena *arena = editor->arena;
    Place hash = expanded_at(editor, cursor_start(directive));
    CXFile file = clang_getIncludedFile(directive);
    if (!hash.token || !hash.token->directive || !file)
        return;
    Span name = {hash.token[2].offset, directive_last(hash.token)->end};
    const Source *target = source_of(editor, file);
    if (target)
        record_include(editor, hash.source->result, name, target->result->path);
    if (hash.token[2].is_word)
        note_variation(editor, hash, name, file);
    if (target)
        return;
    const Rule *rule = rules_find(editor->unit->rules, RULE_HEADER, cursor_name(arena, directive));
    bool is_ours = path_within(editor->unit->headers, take_string(arena, clang_getFileName(file)));
    if (rule && is_ours && !hash.token[2].is_word && *rule->replacement)
        rename_span(editor, hash.source, name, arena_printf(arena, "<%s>", rule->replacement));
}
