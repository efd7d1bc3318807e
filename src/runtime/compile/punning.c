// OpenCL has no option that turns type-based alias analysis off. Chars and vectors alias anything
// already, and a struct does once its members do.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/punning.h"

#include "runtime/compile/splice_scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const scalars[] = {"short", "ushort", "int",    "uint",  "long",
                                      "ulong", "size_t", "double", "float", NULL};

static bool is_scalar(Token token) {
    const char *const *name = scalars;
    while (*name && !c2cl_token_is(token, *name))
        name++;
    return *name;
}

static bool is_specifier(Token token) {
    return is_scalar(token) || c2cl_token_is(token, "unsigned") || c2cl_token_is(token, "signed");
}

// A typedef cannot stand in `unsigned int`. A type that ends an argument declares nothing, and a
// macro may paste it into a name.
static bool needs_twin(Token before, Token token, Token after) {
    return is_scalar(token) && !is_specifier(before) && !is_specifier(after) &&
           !c2cl_token_is(after, ")") && !c2cl_token_is(after, ",");
}

char *c2cl_let_types_alias(const char *source, bool has_soft_doubles) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    for (const char *const *name = scalars; *name; name++) {
        bool is_double = strcmp(*name, "double") == 0, is_optional = is_double && !has_soft_doubles;
        fprintf(out, "%stypedef %s __attribute__((may_alias)) c2cl_aliasing_%s;\n%s",
                is_optional ? "#if defined cl_khr_fp64 || defined double\n" : "",
                is_double && has_soft_doubles ? "ulong" : *name, *name,
                is_optional ? "#endif\n" : "");
    }
    fputs("#line 1\n", out);
    Token before = {TOKEN_END, source, source}, token = c2cl_next_token(source);
    while (token.kind != TOKEN_END) {
        Token after = c2cl_next_token(token.end);
        if (needs_twin(before, token, after)) {
            fwrite(source, 1, (size_t)(token.start - source), out);
            fputs("c2cl_aliasing_", out);
            source = token.start;
        }
        before = token;
        token = after;
    }
    fputs(source, out);
    if (ferror(out) | fclose(out)) {
        free(text);
        return NULL;
    }
    return text;
}
