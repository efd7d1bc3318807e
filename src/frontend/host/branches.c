// Preprocessor branches that the parse skipped: those that the host side takes, and those that
// nothing takes but that hold CUDA code.
#include "frontend/host/editor.h"

#define ARCHITECTURE_MACRO "__CUDA_ARCH__"

SpanList inactive_spans(const HostEditor *editor, CXTranslationUnit tree, const Source *source) {
    SpanList spans = {0};
    CXFile file = clang_getFile(tree, source->name);
    if (!file)
        return spans;
    CXSourceRangeList *ranges = clang_getSkippedRanges(tree, file);
    for (unsigned i = 0; i < ranges->count; i++) {
        unsigned start = 0, end = 0;
        clang_getFileLocation(clang_getRangeStart(ranges->ranges[i]), NULL, NULL, NULL, &start);
        clang_getFileLocation(clang_getRangeEnd(ranges->ranges[i]), NULL, NULL, NULL, &end);
        PUSH(editor->arena, spans,
             ((Span){original_offset(editor->unit, source->result->path, start),
                     original_offset(editor->unit, source->result->path, end)}));
    }
    clang_disposeSourceRangeList(ranges);
    return spans;
}

bool spans_contain(SpanList spans, size_t offset) {
    for (size_t i = 0; i < spans.count; i++)
        if (spans.items[i].start <= offset && offset < spans.items[i].end)
            return true;
    return false;
}

static bool mentions_architecture(const Token *first, size_t end) {
    for (const Token *token = first; token->offset < end; token++)
        if (token->directive && token_is(token, ARCHITECTURE_MACRO))
            return true;
    return false;
}

static bool is_cuda(const HostEditor *editor, const Token *token) {
    const Rules *rules = editor->unit->rules;
    if (token->directive)
        return false;
    if (!token->is_word)
        return launch_opening_last(token);
    bool has_member = token_is(token + 1, ".");
    return host_name(editor, token) != token->text ||
           rules_find(rules, RULE_QUALIFIER, token->text) ||
           (has_member &&
            rules_find(rules, RULE_VARIABLE, tokens_text(editor->arena, token, token + 2)));
}

static bool is_qualified(const HostEditor *editor, const Token *token) {
    return map_get(&editor->for_device, token->text) || map_get(&editor->for_kernel, token->text);
}

// Plain statements and calls need no tree. A definition may, even if macros hide its qualifiers.
static bool may_need_tree(const HostEditor *editor, const Token *token) {
    const Rules *rules = editor->unit->rules;
    if (token->directive)
        return is_directive(token, "include") ||
               (is_directive(token, "define") && token == token->directive + 2 &&
                is_qualified(editor, token));
    if (!token->is_word)
        return token_is(token, "{") && token_is(token - 1, ")") && token_partner(token - 1) &&
               is_name(token_partner(token - 1) - 1);
    return rules_find(rules, RULE_QUALIFIER, token->text) || is_qualified(editor, token) ||
           find_refusal(rules, token->text) ||
           (looks_like_cuda(token->text) && host_name(editor, token) == token->text);
}

bool needs_host_parse(HostEditor *editor) {
    FOR_EACH (Source, source, editor->sources)
        editor->sides_differ |= mentions_architecture(source->tokens.first, source->result->size);
    if (!editor->sides_differ)
        return false;
    if (editor->unit->tests_lambdas ||
        (editor->unit->request.keeps_api_names && editor->has_rival_quotes))
        return true;
    FOR_EACH (Source, source, editor->sources) {
        SpanList spans = inactive_spans(editor, editor->tree, source);
        for (size_t i = 0; i < spans.count; i++) {
            if (spans_contain(source->removed, spans.items[i].start))
                continue;
            for (const Token *token = token_at(source->tokens, spans.items[i].start);
                 token->offset < spans.items[i].end; token++)
                if (may_need_tree(editor, token))
                    return true;
        }
    }
    return false;
}

// Whether the #if that this branch belongs to tests the architecture, here or in an earlier branch.
bool is_chosen_by_architecture(const Token *hash) {
    int depth = 0;
    for (const Token *token = hash; *token->text; token--) {
        if (token->directive != token)
            continue;
        depth += token_is(token + 1, "endif");
        bool opens = starts_with(token[1].text, "if");
        if (!depth && (opens || starts_with(token[1].text, "el")) &&
            mentions_architecture(token, directive_last(token)->end))
            return true;
        if (opens && depth-- == 0)
            break;
    }
    return false;
}

static void warn_of_span(HostEditor *editor, const Source *source, Span span) {
    const Token *token = token_at(source->tokens, span.start);
    if (is_chosen_by_architecture(token))
        return;
    while (token->offset < span.end && !is_cuda(editor, token))
        token++;
    if (token->offset < span.end)
        diagnose_warning(editor->unit->diagnostics, DIAG_INACTIVE_CUDA,
                         offset_location(source, token->offset),
                         "CUDA code in the inactive branch at line %u is not translated",
                         offset_location(source, span.start).line);
}

void warn_of_inactive_code(HostEditor *editor, CXTranslationUnit host_tree) {
    FOR_EACH (Source, source, editor->sources) {
        SpanList spans = inactive_spans(editor, editor->unit->device, source);
        SpanList on_host = host_tree ? inactive_spans(editor, host_tree, source) : spans;
        for (size_t i = 0; i < spans.count; i++)
            if (spans_contain(on_host, (spans.items[i].start + spans.items[i].end) / 2))
                warn_of_span(editor, source, spans.items[i]);
    }
}
