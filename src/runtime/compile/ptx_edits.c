#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/ptx_edits.h"

#include <cuda2cl/module.h>
#include <stdio.h>
#include <string.h>

// Each is followed by ".f32" in the PTX.
static const char *const unflushed[] = {"div.rn",       "div.approx", "rcp.rn",
                                        "sqrt.rn",      "fma.rn",     "sqrt.approx",
                                        "rsqrt.approx", "min",        "max"};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void remove_marks(char *text, const char *mark) {
    while ((text = strstr(text, mark)))
        memset(text, ' ', strlen(mark));
}

// The length of the statement's start if .ftz belongs after that, and otherwise 0.
static size_t place_of_flush(const char *statement) {
    for (size_t i = 0; i < sizeof unflushed / sizeof *unflushed; i++)
        if (starts_with(statement, unflushed[i]) &&
            starts_with(statement + strlen(unflushed[i]), ".f32"))
            return strlen(unflushed[i]);
    return 0;
}

char *c2cl_edit_ptx(const char *ptx, bool reveals, bool flushes) {
    char *edited = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&edited, &size);
    if (!out)
        return NULL;
    bool is_inline = false; // nvcc's -ftz leaves inline PTX as it is
    for (const char *line = ptx, *end; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end != '\0';
        const char *at = line + strspn(line, " \t"), *suffix = "";
        is_inline = starts_with(at, "// begin inline asm") ||
                    (is_inline && !starts_with(at, "// end inline asm"));
        if (reveals && starts_with(at, ".target sm_")) {
            at += strlen(".target sm_");
            at += strspn(at, "0123456789");
            suffix = "a";
        } else if (flushes && !is_inline && place_of_flush(at)) {
            at += place_of_flush(at);
            suffix = ".ftz";
        }
        fprintf(out, "%.*s%s%.*s", (int)(at - line), line, suffix, (int)(end - at), at);
    }
    fclose(out);
    if (edited && reveals) {
        remove_marks(edited, C2CL_HIDDEN_PTX);
        remove_marks(edited, C2CL_HIDDEN_PTX_END);
    }
    return edited;
}
