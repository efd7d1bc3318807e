#include "runtime/compile/safeguards.h"

#include "runtime/compile/splice_scan.h"

#include <string.h>

#define HIDDEN_ZERO "(int)(get_work_dim() >> 8)"

// The length of the `<`, `>` or `%` that the token starts, with any `=` after it, or 0.
static size_t fragile_length(Token token) {
    const char *p = token.start;
    if (!strchr("<>%", *p) || p[1] == *p || p[-1] == *p || (*p == '>' && p[-1] == '-'))
        return 0;
    return 1 + (p[1] == '=');
}

// Array bounds, attributes and case labels have to stay constant.
static Token skip_constant(Token token) {
    if (c2cl_token_is(token, "__attribute__"))
        return c2cl_closing_token(c2cl_next_token(token.end));
    if (c2cl_token_is(token, "["))
        return c2cl_closing_token(token);
    if (!c2cl_token_is(token, "case"))
        return token;
    for (int colons = 1; colons > 0 && token.kind != TOKEN_END;) {
        token = c2cl_next_token(token.end);
        colons += c2cl_token_is(token, "?") - c2cl_token_is(token, ":");
    }
    return token;
}

// A sum binds more tightly than a comparison, and a product as tightly as a remainder, so no
// operand has to be found. The driver compares the dividend with zero if it knows the divisor.
static void print_blurred(const Rewrite *rewrite, void *context) {
    (void)context;
    const char *done = rewrite->source;
    for (size_t i = 0; i < rewrite->outline.count; i++) {
        const Function *function = &rewrite->outline.functions[i];
        bool is_helper =
            !function->is_kernel && strncmp(function->name.start, "c2cl_", strlen("c2cl_")) == 0;
        if (!function->body || is_helper)
            continue;
        for (Token token = c2cl_next_token(function->body); token.end < function->end;
             token = c2cl_next_token(skip_constant(token).end)) {
            int length = (int)fragile_length(token);
            if (!length)
                continue;
            fwrite(done, 1, (size_t)(token.start - done), rewrite->out);
            if (*token.start != '%')
                fprintf(rewrite->out, " + " HIDDEN_ZERO " %.*s " HIDDEN_ZERO " + ", length,
                        token.start);
            else if (length == 1)
                fputs(" * (1 + " HIDDEN_ZERO ") %", rewrite->out);
            else
                fputs("%= " HIDDEN_ZERO " +", rewrite->out);
            done = token.start + length;
        }
    }
    fputs(done, rewrite->out);
}

char *c2cl_blur_comparisons(const char *source, const char *kernel) {
    return c2cl_rewrite(source, kernel, print_blurred, NULL);
}

// All loops of a thread share one allowance, and after that each ends with its first round.
static const char loop_probe[] =
    "__attribute__((__always_inline__)) inline static void c2cl_probe(global uint *overrun) {\n"
    "    uint rounds = 0;\n"
    "    while (rounds < 2 + " HIDDEN_ZERO ") rounds++;\n"
    "    if (rounds == 1) *overrun = 1;\n"
    "}\n"
    "#line 1\n";

static void print_watched(const Rewrite *rewrite, void *context) {
    (void)context;
    const char *done = rewrite->source;
    fputs(loop_probe, rewrite->out);
    for (size_t i = 0; i < rewrite->outline.count; i++) {
        const Function *function = &rewrite->outline.functions[i];
        if (!c2cl_token_is(function->name, rewrite->kernel))
            continue;
        done = c2cl_append_parameter(rewrite->out, done, function, "global uint *c2cl_overrun");
        if (!function->body)
            continue;
        for (Token token = c2cl_next_token(function->body); token.start < function->end;
             token = c2cl_next_token(token.end)) {
            bool is_end = token.end == function->end;
            if (!is_end && !c2cl_token_is(token, "return"))
                continue;
            fprintf(rewrite->out, "%.*sreturn c2cl_probe(c2cl_overrun)%s",
                    (int)(token.start - done), done, is_end ? "; }" : "");
            done = token.end;
        }
    }
    fputs(done, rewrite->out);
}

char *c2cl_watch_loops(const char *source, const char *kernel) {
    return c2cl_rewrite(source, kernel, print_watched, NULL);
}
