// The tokens of a file as it is written: every branch, and macro definitions too.
#ifndef CUDA2CL_FRONTEND_CLANG_TOKENS_H
#define CUDA2CL_FRONTEND_CLANG_TOKENS_H

#include "support/text.h"

typedef struct Token Token;

// Punctuation comes a character at a time, but for `::`, `->`, `##` and `...`.
struct Token {
    const char *text; // "" for the two tokens that stand before the first and after the last
    size_t offset, end;
    const Token *directive; // the `#` of the directive that it is part of, or NULL
    bool is_word;
};

typedef struct {
    const Token *first, *end;
} Tokens;

bool is_line_end(const char *at); // a line feed, or a carriage return that stands alone
Tokens tokenize(Arena *arena, const char *text, size_t size);
// The first token that ends after `offset`, or the one after the last.
const Token *token_at(Tokens tokens, size_t offset);

bool token_is(const Token *token, const char *text);     // false for NULL
bool is_directive(const Token *token, const char *name); // is it part of a `#name` line?
// Neighbours in the same stretch of code: they stay within a macro's body, and elsewhere step over
// directives. NULL where there is none, and for NULL.
const Token *token_next(const Token *token);
const Token *token_previous(const Token *token);
// The partner of a round, square or curly bracket, or NULL.
const Token *token_partner(const Token *bracket);
const Token *directive_last(const Token *token);
bool crosses_directive(const Token *first, const Token *last);
// The tokens on one line, without comments.
const char *tokens_text(Arena *arena, const Token *first, const Token *last);

const Token *launch_opening_last(const Token *token);   // the third `<` of a `<<<` that starts here
const Token *launch_closing(const Token *opening_last); // the first `>` of its `>>>`
bool is_name(const Token *token);                       // a word that is no keyword of a statement
// Where the name, call or member access that ends in `last` starts, or NULL.
const Token *postfix_first(const Token *last);
const Token *statement_last(const Token *token); // the next `;` outside brackets, or NULL
const Token *find_in_statement(const Token *token, const char *word);

#endif
