// Finds the functions in a .cl file, without preprocessing it.
#ifndef CUDA2CL_RUNTIME_SPLICE_SCAN_H
#define CUDA2CL_RUNTIME_SPLICE_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#pragma GCC visibility push(hidden)

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_DIRECTIVE, TOKEN_OTHER } TokenKind;

typedef struct {
    TokenKind kind;
    const char *start, *end;
} Token;

// The definition or prototype of a function.
typedef struct {
    const char *start, *end;
    Token name;
    const char *parameters; // just after the `(`
    const char *body;       // just after the `{`; NULL for a prototype
    bool is_kernel, is_needed;
} Function;

typedef struct {
    Function *functions; // in the order of the text; the caller frees them
    size_t count;
} Outline;

// The first token at or after `text`. A whole preprocessor line is one token.
Token c2cl_next_token(const char *text);
bool c2cl_same_token(Token a, Token b);
bool c2cl_token_is(Token token, const char *text);
// The token that closes the bracket `open`, or TOKEN_END.
Token c2cl_closing_token(Token open);

// Lists the functions of `source`, and marks those that `kernel` needs, which may be several names
// with spaces between them. False if out of memory.
bool c2cl_outline(const char *source, const char *kernel, Outline *outline);

// A new text, as `print` writes it from the source and its outline. The caller frees it. NULL
// without memory.
typedef struct {
    FILE *out;
    const char *source, *kernel;
    Outline outline;
} Rewrite;
char *c2cl_rewrite(const char *source, const char *kernel,
                   void (*print)(const Rewrite *rewrite, void *context), void *context);

bool c2cl_has_parameters(const Function *function);
// The `)` after them.
const char *c2cl_end_of_parameters(const Function *function);
// Writes the text from `done` up to there, and one more parameter. Returns where the text goes on.
const char *c2cl_append_parameter(FILE *out, const char *done, const Function *function,
                                  const char *parameter);

// Whether the file has an #include directive, outside its comments and literals.
bool c2cl_includes_files(const char *source);

#pragma GCC visibility pop

#endif
