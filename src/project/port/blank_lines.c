// Device code leaves blank lines in a host file, so that the rest keeps its line numbers. A long
// run of them becomes one `#line`. The preprocessor does not read that in a branch which it skips,
// so the number is given again wherever such a branch can end.
#include "project/port/plan.h"

#include "frontend/clang/tokens.h"

#include <ctype.h>
#include <string.h>

enum { SHORTEST_RUN = 5 };

typedef struct {
    const char *text;
    Text out;
    size_t done;   // the offset up to which the text is in `out`
    unsigned line; // the number of the line there
    int brackets;  // round ones that are open; a macro's arguments may not hold a directive
    int branches;  // open #if groups
    int shortened; // how many of them, from the outermost, have lost lines
} Shortener;

static void advance(Shortener *s, size_t offset, bool keeps_text) {
    if (keeps_text)
        text_add_bytes(&s->out, s->text + s->done, offset - s->done);
    for (; s->done < offset; s->done++)
        s->line += s->text[s->done] == '\n';
}

// The offset after the next line end that lies in no comment and follows no backslash, or 0.
static size_t next_line(const char *text, size_t at, size_t end) {
    bool is_comment = false, is_spliced = false;
    for (; at < end; at++) {
        if (text[at] == '\n' && !is_spliced)
            return at + 1;
        if (!is_comment && starts_with(text + at, "/*")) {
            const char *close = strstr(text + at + 2, "*/");
            at = close ? (size_t)(close + 1 - text) : end;
            continue;
        }
        is_comment |= starts_with(text + at, "//");
        is_spliced = text[at] == '\\' || (is_spliced && strchr(" \t\r", text[at]));
    }
    return 0;
}

static size_t skip_blank_lines(const char *text, size_t at, size_t *count) {
    for (size_t length; text[at + (length = strspn(text + at, " \t\r"))] == '\n'; ++*count)
        at += length + 1;
    return at;
}

// `start` and `end` lie between two tokens.
static void shorten_gap(Shortener *s, size_t start, size_t end, bool needs_number) {
    for (size_t at = start; (at = next_line(s->text, at, end)); needs_number = false) {
        size_t count = 0, after = skip_blank_lines(s->text, at, &count);
        bool is_long = count >= SHORTEST_RUN && s->brackets <= 0;
        if (is_long || needs_number) {
            const char *line_end = at > 1 && s->text[at - 2] == '\r' ? "\r\n" : "\n";
            advance(s, at, true);
            advance(s, is_long ? after : at, false);
            text_printf(&s->out, "%s#line %u%s", is_long ? line_end : "", s->line, line_end);
            s->shortened = s->branches;
        }
        at = after;
    }
}

// Returns whether a branch that has lost lines ends with this directive.
static bool follow_directive(Shortener *s, const Token *hash) {
    const char *name = hash[1].directive == hash ? hash[1].text : "";
    bool is_end = equals(name, "endif");
    bool needs_number = (is_end || equals(name, "else") || starts_with(name, "elif")) &&
                        s->branches > 0 && s->shortened >= s->branches;
    s->branches += starts_with(name, "if") - is_end;
    return needs_number;
}

static bool sets_line_numbers(Tokens tokens) {
    for (const Token *token = tokens.first; token < tokens.end; token++)
        if (token->directive == token - 1 &&
            (token_is(token, "line") || isdigit((unsigned char)*token->text)))
            return true;
    return false;
}

const char *without_blank_runs(Arena *arena, const char *text) {
    Arena *scratch = arena_new();
    size_t size = strlen(text);
    Tokens tokens = tokenize(scratch, text, size);
    Shortener s = {text, {.arena = scratch}, .line = 1};
    if (!sets_line_numbers(tokens)) {
        for (const Token *token = tokens.first; token <= tokens.end; token++) {
            const Token *before = token - 1, *hash = before->directive;
            bool ends_directive = hash && token->directive != hash;
            if (!hash)
                s.brackets += token_is(before, "(") - token_is(before, ")");
            shorten_gap(&s, before->end, token->offset,
                        ends_directive && follow_directive(&s, hash));
        }
    }
    advance(&s, size, true);
    const char *result = arena_strdup(arena, text_string(&s.out));
    arena_free(scratch);
    return result;
}
