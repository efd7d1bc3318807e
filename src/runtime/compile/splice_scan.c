// A scanner for OpenCL C that knows only comments, literals, directives and brackets. People edit
// .cl files, so it keeps whatever it does not understand: a function is left out only where no
// kept text mentions its name.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/splice_scan.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (unsigned char)c >= 0x80;
}

static size_t continuation_length(const char *p) {
    if (p[0] != '\\')
        return 0;
    if (p[1] == '\r' && p[2] == '\n')
        return 3;
    return p[1] == '\n' ? 2 : 0;
}

static const char *skip_comment(const char *p) {
    if (p[0] == '/' && p[1] == '*') {
        const char *end = strstr(p + 2, "*/");
        return end ? end + 2 : p + strlen(p);
    }
    if (p[0] == '/' && p[1] == '/')
        while (*p && *p != '\n')
            p += continuation_length(p) ? continuation_length(p) : 1;
    return p;
}

// A quote that is never closed, as in the prose of an `#if 0` block, ends with its line.
static const char *skip_literal(const char *p) {
    char quote = *p++;
    while (*p && *p != quote && *p != '\n') {
        if (continuation_length(p))
            p += continuation_length(p);
        else
            p += p[0] == '\\' && p[1] ? 2 : 1;
    }
    return *p == quote ? p + 1 : p;
}

static const char *skip_directive(const char *p) {
    while (*p && *p != '\n') {
        const char *next = *p == '"' || *p == '\'' ? skip_literal(p) : skip_comment(p);
        if (next == p)
            next += continuation_length(p) ? continuation_length(p) : 1;
        p = next;
    }
    return p;
}

static const char *skip_blanks(const char *p) {
    for (;;) {
        p += strspn(p, " \t\r\n\f\v");
        const char *next = skip_comment(p) + continuation_length(p);
        if (next == p)
            return p;
        p = next;
    }
}

Token c2cl_next_token(const char *text) {
    const char *start = skip_blanks(text), *end = start;
    if (!*start)
        return (Token){TOKEN_END, start, start};
    if (*start == '#')
        return (Token){TOKEN_DIRECTIVE, start, skip_directive(start)};
    if (*start == '"' || *start == '\'')
        return (Token){TOKEN_OTHER, start, skip_literal(start)};
    while (is_name_character(*end))
        end++;
    return end > start ? (Token){TOKEN_NAME, start, end} : (Token){TOKEN_OTHER, start, start + 1};
}

static int compare_tokens(Token a, Token b) {
    size_t a_length = (size_t)(a.end - a.start), b_length = (size_t)(b.end - b.start);
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return memcmp(a.start, b.start, a_length);
}

static Token token_of(const char *text) { return (Token){TOKEN_NAME, text, text + strlen(text)}; }

bool c2cl_same_token(Token a, Token b) { return compare_tokens(a, b) == 0; }

bool c2cl_token_is(Token token, const char *text) {
    return compare_tokens(token, token_of(text)) == 0;
}

static bool is_one_of(Token token, const char *characters) {
    return token.kind == TOKEN_OTHER && strchr(characters, *token.start);
}

Token c2cl_closing_token(Token open) {
    Token token = open;
    for (int depth = 1; depth > 0 && token.kind != TOKEN_END;) {
        token = c2cl_next_token(token.end);
        depth += is_one_of(token, "([{") - is_one_of(token, ")]}");
    }
    return token;
}

const char *c2cl_end_of_parameters(const Function *function) {
    return c2cl_closing_token(c2cl_next_token(function->parameters - 1)).start;
}

// A parameter has at least two tokens, unlike `void`.
bool c2cl_has_parameters(const Function *function) {
    Token first = c2cl_next_token(function->parameters);
    const char *end = c2cl_end_of_parameters(function);
    return first.start != end && c2cl_next_token(first.end).start != end;
}

const char *c2cl_append_parameter(FILE *out, const char *done, const Function *function,
                                  const char *parameter) {
    bool has_more = c2cl_has_parameters(function);
    const char *end = c2cl_end_of_parameters(function);
    fwrite(done, 1, (size_t)((has_more ? end : function->parameters) - done), out);
    fprintf(out, "%s%s", has_more ? ", " : "", parameter);
    return end;
}

// Reads the top-level declaration that begins with `token`. Its `parameters` stay NULL unless it
// is a function. A directive ends it early, and what follows counts as a declaration of its own.
static Function read_declaration(Token token) {
    Function found = {.start = token.start};
    bool is_data = c2cl_token_is(token, "typedef");
    Token previous = {TOKEN_END, token.start, token.start};
    while (token.kind != TOKEN_END && token.kind != TOKEN_DIRECTIVE && !is_one_of(token, ";")) {
        is_data |= is_one_of(token, "=");
        found.is_kernel |= c2cl_token_is(token, "kernel") || c2cl_token_is(token, "__kernel");
        // The name of a function that returns a pointer to an array stands within parentheses.
        if (is_one_of(token, "(") && is_one_of(c2cl_next_token(token.end), "*"))
            token = c2cl_next_token(token.end);
        if (is_one_of(token, "(") && previous.kind == TOKEN_NAME &&
            !c2cl_token_is(previous, "__attribute__")) {
            found.name = previous;
            found.parameters = token.end;
        }
        if (is_one_of(token, "{") && found.parameters && !is_data)
            found.body = token.end;
        previous = is_one_of(token, "([{") ? c2cl_closing_token(token) : token;
        if (found.body) {
            found.end = previous.end;
            found.is_needed = previous.kind == TOKEN_END; // braces unbalanced by an #if
            return found;
        }
        token = c2cl_next_token(previous.end);
    }
    found.end = token.end;
    if (is_data || !is_one_of(token, ";"))
        found.parameters = NULL;
    return found;
}

static bool list_functions(const char *source, Outline *outline) {
    size_t capacity = 0;
    for (Token token = c2cl_next_token(source); token.kind != TOKEN_END;) {
        Function found = read_declaration(token);
        token = c2cl_next_token(found.end);
        if (!found.parameters)
            continue;
        if (outline->count == capacity) {
            capacity = capacity * 2 + 32;
            Function *grown = realloc(outline->functions, capacity * sizeof *grown);
            if (!grown)
                return false;
            outline->functions = grown;
        }
        outline->functions[outline->count++] = found;
    }
    return true;
}

typedef struct {
    Function **by_name, **unread; // these have our own macros too
    size_t count, unread_count;
} Search;

static int compare_names(const void *a, const void *b) {
    return compare_tokens((*(Function *const *)a)->name, (*(Function *const *)b)->name);
}

static size_t first_named(const Search *search, Token name) {
    size_t low = 0, high = search->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_tokens(search->by_name[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_named(const Search *search, size_t index, Token name) {
    return index < search->count && compare_tokens(search->by_name[index]->name, name) == 0;
}

static bool is_defined(const Search *search, Token name) {
    for (size_t i = first_named(search, name); is_named(search, i, name); i++)
        if (search->by_name[i]->body)
            return true;
    return false;
}

static void need(Search *search, Function *function) {
    if (!function->is_needed)
        search->unread[search->unread_count++] = function;
    function->is_needed = true;
}

static void need_name(Search *search, Token name) {
    for (size_t i = first_named(search, name); is_named(search, i, name); i++)
        need(search, search->by_name[i]);
}

static void need_prefix(Search *search, Token prefix) {
    size_t length = (size_t)(prefix.end - prefix.start);
    for (size_t i = 0; i < search->count; i++) {
        Function *function = search->by_name[i];
        if (!function->is_kernel && strncmp(function->name.start, prefix.start, length) == 0)
            need(search, function);
    }
}

static bool is_own_name(const char *name) {
    return strncasecmp(name, "c2cl_", strlen("c2cl_")) == 0;
}

// All zeros unless the token defines such a macro.
static Token own_macro_name(Token token) {
    if (token.kind != TOKEN_DIRECTIVE)
        return (Token){0};
    Token keyword = c2cl_next_token(token.start + 1), name = c2cl_next_token(keyword.end);
    return c2cl_token_is(keyword, "define") && is_own_name(name.start) ? name : (Token){0};
}

// A macro can call any function that it names. One that pastes tokens can call any at all, unless
// it starts them with one of our own names, which is no parameter.
static void read_directive(Search *search, Token directive) {
    Token prefix = token_of("");
    for (const char *p = directive.start; p < directive.end; p++) {
        Token name = {TOKEN_NAME, p, p};
        while (is_name_character(*name.end))
            name.end++;
        if (name.end > p) {
            need_name(search, name);
            if (p[-1] != '#' || p - 1 == directive.start || p[-2] != '#')
                prefix = is_own_name(p) ? name : token_of("");
            p = name.end - 1;
        } else if (p[0] == '#' && p[1] == '#') {
            need_prefix(search, prefix);
        }
    }
}

// OpenCL C has no pointers to functions, so one is named only to be called or to be given to a
// macro. Elsewhere its name is that of a member or a variable.
static bool may_name_function(Token before, Token after) {
    return is_one_of(after, "(") || after.kind == TOKEN_DIRECTIVE ||
           ((is_one_of(before, "(,") || before.kind == TOKEN_DIRECTIVE) && is_one_of(after, "),"));
}

static void read_names(Search *search, const char *start, const char *end) {
    Token before = token_of(""), token = c2cl_next_token(start);
    while (token.start < end) {
        Token after = c2cl_next_token(token.end);
        if (token.kind == TOKEN_NAME &&
            (is_own_name(token.start) || may_name_function(before, after)))
            need_name(search, token);
        before = token;
        token = after;
    }
}

// What one of our macros calls is needed only if the macro is. Otherwise a kernel of floats would
// get the functions of doubles that another kernel uses. Returns their count; `macros` may be NULL.
static size_t list_own_macros(const char *source, Function *macros) {
    size_t count = 0;
    for (Token token = c2cl_next_token(source); token.kind != TOKEN_END;
         token = c2cl_next_token(token.end)) {
        Token name = own_macro_name(token);
        if (name.start && macros)
            macros[count] = (Function){.start = token.start, .end = token.end, .name = name};
        count += name.start != NULL;
    }
    return count;
}

static void mark_needed(const char *source, const char *kernel, Outline *outline, Search *search) {
    for (size_t i = 0; i < outline->count; i++) {
        search->by_name[i] = &outline->functions[i];
        if (outline->functions[i].is_needed)
            search->unread[search->unread_count++] = &outline->functions[i];
    }
    qsort((void *)search->by_name, search->count, sizeof(Function *), compare_names);

    for (Token name = c2cl_next_token(kernel); name.kind != TOKEN_END;
         name = c2cl_next_token(name.end))
        need_name(search, name);
    for (Token token = c2cl_next_token(source); token.kind != TOKEN_END;
         token = c2cl_next_token(token.end))
        if (token.kind == TOKEN_DIRECTIVE && !own_macro_name(token).start)
            read_directive(search, token);
    const char *gap = source;
    for (size_t i = 0; i < outline->count; i++) {
        Function *function = &outline->functions[i];
        read_names(search, gap, function->start);
        gap = function->end;
        if (!is_defined(search, function->name)) // such as _Static_assert(...);
            need(search, function);
    }
    read_names(search, gap, gap + strlen(gap));
    while (search->unread_count > 0) {
        const Function *function = search->unread[--search->unread_count];
        if (*function->start == '#')
            read_directive(search, (Token){TOKEN_DIRECTIVE, function->start, function->end});
        else
            read_names(search, function->start, function->end);
    }
}

bool c2cl_outline(const char *source, const char *kernel, Outline *outline) {
    *outline = (Outline){0};
    if (!list_functions(source, outline))
        return false;
    size_t macro_count = list_own_macros(source, NULL), count = outline->count + macro_count;
    Function **lists = (Function **)calloc(2 * count + 1, sizeof(Function *));
    Function *macros = calloc(macro_count + 1, sizeof *macros);
    bool has_room = lists && macros;
    if (has_room) {
        list_own_macros(source, macros);
        for (size_t i = 0; i < macro_count; i++)
            lists[outline->count + i] = &macros[i];
        mark_needed(source, kernel, outline,
                    &(Search){.by_name = lists, .unread = lists + count, .count = count});
    }
    free((void *)lists);
    free(macros);
    return has_room;
}

char *c2cl_rewrite(const char *source, const char *kernel,
                   void (*print)(const Rewrite *rewrite, void *context), void *context) {
    char *text = NULL;
    size_t size = 0;
    Rewrite rewrite = {.source = source, .kernel = kernel};
    if (c2cl_outline(source, kernel, &rewrite.outline) &&
        (rewrite.out = open_memstream(&text, &size))) {
        print(&rewrite, context);
        if (ferror(rewrite.out) | fclose(rewrite.out)) {
            free(text);
            text = NULL;
        }
    }
    free(rewrite.outline.functions);
    return text;
}

bool c2cl_includes_files(const char *source) {
    for (Token token = c2cl_next_token(source); token.kind != TOKEN_END;
         token = c2cl_next_token(token.end))
        if (token.kind == TOKEN_DIRECTIVE &&
            c2cl_token_is(c2cl_next_token(token.start + 1), "include"))
            return true;
    return false;
}
