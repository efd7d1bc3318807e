// A lexer that runs no preprocessor. libclang's does not tell where a directive ends.
#include "frontend/clang/tokens.h"

#include <ctype.h>
#include <string.h>

static size_t splice_length(const char *at) {
    if (*at != '\\')
        return 0;
    size_t length = 1 + strspn(at + 1, " \t");
    length += at[length] == '\r' && at[length + 1] == '\n';
    return is_line_end(at + length) ? length + 1 : 0;
}

static bool is_word_char(char c) { return is_identifier_char(c) || c == '$' || (c & 0x80); }

bool is_line_end(const char *at) { return *at == '\n' || (*at == '\r' && at[1] != '\n'); }

// Stops at a line's end, which matters to directives.
static const char *skip_space(const char *at, const char *end) {
    while (at < end && !is_line_end(at)) {
        if (splice_length(at)) {
            at += splice_length(at);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
            at = close ? close + 2 : end;
        } else if (at[0] == '/' && at[1] == '/') {
            while (at < end && !is_line_end(at))
                at += splice_length(at) ? splice_length(at) : 1;
        } else if (!*at || isspace((unsigned char)*at)) {
            at++;
        } else {
            break;
        }
    }
    return at;
}

// An open quote, as in `#error don't`, ends with its line.
static const char *skip_quoted(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote && !is_line_end(at))
        at += splice_length(at) ? splice_length(at) : *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end && *at == quote ? at + 1 : at;
}

static const char *skip_raw_string(const char *quote, const char *end) {
    size_t length = strcspn(quote + 1, "(\n");
    for (const char *at = quote + 1 + length; at + length + 1 < end; at++)
        if (*at == ')' && memcmp(at + 1, quote + 1, length) == 0 && at[length + 1] == '"')
            return at + length + 2;
    return skip_quoted(quote, end);
}

static const char *skip_token(const char *at, const char *end) {
    static const char *const long_marks[] = {"::", "->", "##", "..."};
    static const char *const raw_prefixes[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    if (*at == '"' || *at == '\'')
        return skip_quoted(at, end);
    for (size_t i = 0; i < COUNT_OF(raw_prefixes); i++)
        if (*at == *raw_prefixes[i] && starts_with(at, raw_prefixes[i]))
            return skip_raw_string(strchr(at, '"'), end);
    if (is_word_char(*at)) {
        bool is_number = isdigit((unsigned char)*at);
        while (is_word_char(*at) ||
               (is_number && (*at == '.' || (*at == '\'' && is_word_char(at[1])))))
            at++;
        return at;
    }
    for (size_t i = 0; i < COUNT_OF(long_marks); i++)
        if (*at == *long_marks[i] && starts_with(at, long_marks[i]))
            return at + strlen(long_marks[i]);
    return at + 1;
}

Tokens tokenize(Arena *arena, const char *text, size_t size) {
    LIST(Token) list = {0};
    LIST(size_t) directives = {0}; // for each token, the index of its `#`, or 0
    PUSH(arena, list, (Token){.text = ""});
    PUSH(arena, directives, 0);
    const char *end = text + size, *at = text + (starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    size_t directive = 0;
    bool starts_line = true;
    while ((at = skip_space(at, end)) < end) {
        if (is_line_end(at)) {
            directive = 0;
            starts_line = true;
            at++;
            continue;
        }
        if (starts_line && *at == '#')
            directive = list.count;
        starts_line = false;
        const char *after = skip_token(at, end);
        Token token = {arena_strndup(arena, at, (size_t)(after - at)), (size_t)(at - text),
                       (size_t)(after - text), NULL,
                       is_word_char(*at) && !isdigit((unsigned char)*at) && after[-1] != '"'};
        PUSH(arena, list, token);
        PUSH(arena, directives, directive);
        at = after;
    }
    PUSH(arena, list, ((Token){.text = "", .offset = size, .end = size}));
    for (size_t i = 0; i < directives.count; i++)
        if (directives.items[i])
            list.items[i].directive = &list.items[directives.items[i]];
    return (Tokens){list.items + 1, list.items + list.count - 1};
}

const Token *token_at(Tokens tokens, size_t offset) {
    while (tokens.first < tokens.end) {
        const Token *middle = tokens.first + (tokens.end - tokens.first) / 2;
        if (middle->end > offset)
            tokens.end = middle;
        else
            tokens.first = middle + 1;
    }
    return tokens.first;
}

bool token_is(const Token *token, const char *text) { return token && equals(token->text, text); }

bool is_directive(const Token *token, const char *name) {
    const Token *hash = token->directive;
    return hash && hash[1].directive == hash && token_is(hash + 1, name);
}

const Token *directive_last(const Token *token) {
    while (token[1].directive == token->directive)
        token++;
    return token;
}

// What precedes the body of a #define: its name, or the end of its parameters.
static const Token *macro_head_last(const Token *hash) {
    const Token *name = hash + 2;
    if (!token_is(name + 1, "(") || name[1].offset != name->end)
        return name;
    while (name->directive == hash && !token_is(name, ")"))
        name++;
    return name;
}

static const Token *neighbour(const Token *token, int step) {
    if (!token)
        return NULL;
    const Token *other = token + step;
    while (!token->directive && other->directive)
        other += step;
    return *other->text && other->directive == token->directive ? other : NULL;
}

const Token *token_next(const Token *token) { return neighbour(token, 1); }

const Token *token_previous(const Token *token) {
    const Token *other = neighbour(token, -1);
    bool is_in_head =
        other && is_directive(other, "define") && other <= macro_head_last(other->directive);
    return is_in_head ? NULL : other;
}

// Of the branches of an #if, only the one that the search enters first has its brackets counted.
static const Token *step_within_branch(const Token *token, bool is_forward) {
    if (token->directive)
        return is_forward ? token_next(token) : token_previous(token);
    int step = is_forward ? 1 : -1, skipped_depth = 0;
    for (token += step; *token->text; token += step) {
        if (!token->directive && !skipped_depth)
            return token;
        if (token->directive != token)
            continue;
        bool opens = starts_with(token[1].text, "if"), closes = token_is(token + 1, "endif");
        if (skipped_depth)
            skipped_depth += (opens - closes) * step;
        else if (starts_with(token[1].text, "el"))
            skipped_depth = 1;
    }
    return NULL;
}

const Token *token_partner(const Token *bracket) {
    static const char brackets[] = "()[]{}";
    const char *own = bracket && *bracket->text ? strchr(brackets, *bracket->text) : NULL;
    if (!own)
        return NULL;
    bool is_forward = (own - brackets) % 2 == 0;
    char other = own[is_forward ? 1 : -1];
    int depth = 0;
    for (const Token *token = bracket; token; token = step_within_branch(token, is_forward)) {
        depth += (*token->text == *own) - (*token->text == other);
        if (!depth)
            return token;
    }
    return NULL;
}

bool crosses_directive(const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++)
        if (token->directive != first->directive)
            return true;
    return false;
}

const char *tokens_text(Arena *arena, const Token *first, const Token *last) {
    Text text = {.arena = arena};
    for (const Token *token = first; token <= last; token++) {
        if (token > first && token[-1].end != token->offset)
            text_add(&text, " ");
        text_add(&text, token->text);
    }
    return text_string(&text);
}

// Editors that do not know CUDA write `<< <` and `>> >`, which nvcc accepts.
static const Token *third_in_a_row(const Token *token, const char *mark) {
    const Token *second = token_next(token), *third = token_next(second);
    return token_is(token, mark) && token_is(second, mark) && token_is(third, mark) ? third : NULL;
}

const Token *launch_opening_last(const Token *token) {
    if (*token->text != '<' || token_is(token - 1, "operator") || token_is(token - 1, "<") ||
        (token->directive && !is_directive(token, "define")))
        return NULL;
    const Token *last = third_in_a_row(token, "<");
    return token_is(token_next(last), "<") ? NULL : last;
}

// A template's own `>` may come right before it.
const Token *launch_closing(const Token *opening_last) {
    for (const Token *token = token_next(opening_last); token; token = token_next(token)) {
        const Token *last = third_in_a_row(token, ">"), *after = token_next(last);
        if (last && !token_is(after, ">") && !token_is(after, "::"))
            return token;
        if (strchr("([{", *token->text))
            token = token_partner(token);
        else if (strchr(";)]}", *token->text))
            break;
    }
    return NULL;
}

static const Token *template_opening(const Token *closing) {
    int depth = 0;
    for (const Token *token = closing; token; token = token_previous(token)) {
        if (strchr(")]}", *token->text))
            token = token_partner(token);
        if (!token || token_is(token, ";"))
            break;
        // `N << 1` and `N <= 1` open nothing.
        bool is_operator = token_is(token - 1, "<") || token_is(token + 1, "<") ||
                           (token_is(token + 1, "=") && token[1].offset == token->end);
        if (token_is(token, ">") && !(token < closing && token_is(token + 1, "=")))
            depth++;
        else if (token_is(token, "<") && !is_operator && --depth == 0)
            return token;
    }
    return NULL;
}

bool is_name(const Token *token) {
    static const char *const keywords[] = {"if",     "else",   "for",       "while",   "do",
                                           "return", "switch", "constexpr", "_Pragma", "void"};
    if (!token || !token->is_word)
        return false;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (token_is(token, keywords[i]))
            return false;
    return true;
}

const Token *postfix_first(const Token *last) {
    if (token_is(last, ">"))
        return postfix_first(token_previous(template_opening(last)));
    if (token_is(last, ")") || token_is(last, "]")) {
        const Token *opening = token_partner(last), *before = token_previous(opening);
        bool continues = is_name(before) || token_is(before, "]") || token_is(before, ">") ||
                         (token_is(before, ")") && token_is(last, "]"));
        return continues ? postfix_first(before) : opening;
    }
    const Token *before = token_previous(last);
    if (token_is(before, "##"))
        return postfix_first(token_previous(before));
    if (!is_name(last))
        return NULL;
    if (token_is(before, "template"))
        before = token_previous(before);
    const Token *owner = token_previous(before);
    if (token_is(before, "::"))
        return is_name(owner) || token_is(owner, ">") ? postfix_first(owner) : before;
    return token_is(before, ".") || token_is(before, "->") ? postfix_first(owner) : last;
}

const Token *statement_last(const Token *token) {
    while (token && !token_is(token, ";"))
        token = token_next(strchr("([{", *token->text) ? token_partner(token) : token);
    return token;
}

const Token *find_in_statement(const Token *token, const char *word) {
    for (const Token *before = token; before && !strchr(";{}", *before->text);
         before = token_previous(before))
        token = before;
    while (token && !token_is(token, ";") && !token_is(token, word))
        token = token_next(token);
    return token_is(token, word) ? token : NULL;
}
