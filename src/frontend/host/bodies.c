// Takes the bodies of kernels and device functions away from the host compiler, and leaves their
// lines and whatever the preprocessor must still see. Macros and repeated includes can give one
// written body to several functions, of which some run on the host. So the bodies are only noted
// while the tree is walked, and edited once all of that is known.
#include "frontend/host/editor.h"

#include <string.h>

struct Removal {
    CXTranslationUnit tree;
    Braces braces;
    BodyEdit edit;
};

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

static bool outlasts_body(const Token *hash) {
    return is_directive(hash, "define") || is_directive(hash, "undef") ||
           is_directive(hash, "line") ||
           (is_directive(hash, "pragma") &&
            (token_is(hash + 2, "pack") || ends_with(hash[2].text, "_macro")));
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
        if (outlasts_body(token) || (!depth && is_conditional(token) && *token[1].text == 'e'))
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
        if (token->directive != token || !(outlasts_body(token) || is_conditional(token)))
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

void keep_body(HostEditor *editor, CXCursor body) {
    const Token *open = spelled_at(editor, cursor_start(body)).token;
    if (open)
        map_put_address(editor->arena, &editor->kept_bodies, open, open);
}

// An edit that changes nothing. Around the braces it overrides another unit's removal, and within
// them it is reported as a conflict with that unit's stub.
void protect_body(HostEditor *editor, Braces braces, bool is_kernel) {
    HostFile *file = braces.open.source->result;
    Span span = is_kernel ? inside(braces) : (Span){braces.open.token->offset, braces.close->end};
    size_t length = span.end - span.start;
    const char *same = arena_strndup(editor->arena, file->original + span.start, length);
    PUSH(editor->arena, file->edits, ((Edit){span.start, length, same}));
}

void remove_body(HostEditor *editor, Braces braces, BodyEdit edit) {
    Removal *removal = NEW(editor->arena, Removal);
    *removal = (Removal){editor->tree, braces, edit};
    PUSH(editor->arena, editor->removals, removal);
    if (braces.close)
        PUSH(editor->arena, braces.open.source->removed, inside(braces));
}

static void replace_in_body(HostEditor *editor, Braces braces, bool is_general, Span span,
                            const char *text) {
    if (is_general)
        replace_span(editor, braces.open.source, span, text);
    else
        replace_for_use(editor, braces.open, span, text);
}

static bool takes_counter(const HostEditor *editor, Braces braces) {
    const Token *hash = braces.open.token->directive;
    return mentions(&editor->counting, braces.open.token, braces.close) ||
           (hash && map_get(&editor->counting, hash[2].text));
}

// The preprocessor still expands such a body, so that __COUNTER__ goes on as it does on the device.
static void discard_after_counting(HostEditor *editor, Braces braces, const char *statement,
                                   bool is_general) {
    Span span = inside(braces);
    replace_in_body(editor, braces, is_general, (Span){span.start, span.start},
                    arena_printf(editor->arena, " %s C2CL_ONLY_COUNT(", statement));
    replace_in_body(editor, braces, is_general, (Span){span.end, span.end}, ")");
    for (const Token *token = braces.open.token; token < braces.close; token++) {
        if (token->directive != token || outlasts_body(token) || is_conditional(token))
            continue;
        Span line = {token->offset, directive_last(token)->end};
        replace_span(editor, braces.open.source, line,
                     line_ends(editor->arena, braces.open.source, line, false));
    }
}

static bool undefines(const Source *source, const Token *definition) {
    for (const Token *token = definition; token < source->tokens.end; token++)
        if (token->directive == token && is_directive(token, "undef") &&
            token_is(token + 2, definition[2].text))
            return true;
    return false;
}

// An #include goes with the body, and so do the macros that its file defines.
static void check_includes(HostEditor *editor, Braces braces) {
    const Source *source = braces.open.source;
    Map lost = {0};
    for (size_t i = 0; i < source->result->includes.count; i++) {
        HostInclude include = source->result->includes.items[i];
        if (include.offset < braces.open.token->end || include.offset > braces.close->offset)
            continue;
        const Source *target = map_get(&editor->by_path, include.target);
        for (const Token *token = target->tokens.first; token < target->tokens.end; token++)
            if (!token->directive && mentions(&editor->counting, token, token)) {
                cannot_edit(editor, offset_location(target, token->offset),
                            "__COUNTER__ in a file that is included within device code");
                break;
            }
        for (const Token *token = target->tokens.first; token < target->tokens.end; token++)
            if (token->directive == token && is_directive(token, "define") &&
                !undefines(target, token))
                map_put(editor->arena, &lost, token[2].text, token);
    }
    for (const Token *token = braces.close; lost.entries && token < source->tokens.end; token++) {
        if (token->directive && is_conditional(token->directive) && map_get(&lost, token->text) &&
            !spans_contain(source->removed, token->offset)) {
            cannot_edit(editor, offset_location(source, token->offset),
                        "a test of a macro that an #include within device code defines");
            return;
        }
    }
}

static void apply_removal(HostEditor *editor, Braces braces, BodyEdit edit) {
    Arena *arena = editor->arena;
    const Token *open = braces.open.token;
    bool is_shared = map_get_address(&editor->kept_bodies, open);
    if (is_shared && expanded_at(editor, braces.open.location).token == open) {
        if (edit.is_kernel)
            cannot_edit(editor, offset_location(braces.open.source, open->offset),
                        "a body that a kernel shares with a host function");
        return; // a device function keeps it, since the host compiler takes it anyway
    }
    if (edit.is_kernel)
        map_put_address(arena, &editor->kernel_bodies, open, open);
    bool is_general = edit.general && !is_shared;
    const char *statement = is_general ? edit.general : edit.particular;
    if (!braces.close) {
        // Its end is in another macro. What follows the stub is compiled, but never runs.
        replace_in_body(editor, braces, is_general, (Span){open->end, open->end},
                        arena_printf(arena, " %s return;", statement));
        return;
    }
    check_includes(editor, braces);
    if (takes_counter(editor, braces))
        discard_after_counting(editor, braces, statement, is_general);
    else
        replace_in_body(editor, braces, is_general, inside(braces),
                        body_text(arena, braces, statement));
}

void apply_removals(HostEditor *editor) {
    CXTranslationUnit tree = editor->tree;
    FOR_EACH (const Removal, removal, editor->removals) {
        editor->tree = removal->tree;
        apply_removal(editor, removal->braces, removal->edit);
    }
    editor->tree = tree;
}
