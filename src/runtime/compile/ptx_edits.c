#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/ptx_edits.h"

#include <ctype.h>
#include <cuda2cl/module.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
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

char *c2cl_edit_ptx(const char *ptx, bool reveals, bool flushes, unsigned registers) {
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
        if (registers && starts_with(at, ".reqntid "))
            fprintf(out, ".maxnreg %u\n", registers);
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

enum { MOST_PARAMETERS = 1024 };

typedef struct {
    char *prefix; // of the parameters' names, which end in their numbers
    size_t count, size;
    size_t offsets[MOST_PARAMETERS];
    size_t shared; // the parameter that stays, or SIZE_MAX
    const char *shared_line;
} Pack;

// A line is ".param .u32 NAME" or ".param .align 4 .b8 NAME[12]", and a pointer's says ".ptr".
static bool read_ptx_parameter(const char *line, Pack *pack) {
    size_t bits = 0, length = 1, alignment;
    const char *name = strstr(line, pack->prefix);
    int end = 0;
    if (sscanf(line, " .param .align %zu .b%zu %*[^[\n][%zu]", &alignment, &bits, &length) != 3)
        sscanf(line, " .param .%*1[usfb]%zu .ptr .shared%n", &bits, &end);
    if (!bits || !name || memmem(line, (size_t)(name - line), ".const", strlen(".const")) ||
        pack->count == MOST_PARAMETERS ||
        strtoul(name + strlen(pack->prefix), NULL, 10) != pack->count)
        return false;
    if (end) {
        pack->shared = pack->count;
        pack->shared_line = line;
    } else {
        pack->offsets[pack->count] = c2cl_place_in_pack(pack->size, bits / 8 * length);
        pack->size = pack->offsets[pack->count] + bits / 8 * length;
    }
    pack->count++;
    return true;
}

static void print_packed_body(FILE *out, const char *body, const Pack *pack) {
    for (const char *use; (use = strstr(body, pack->prefix));) {
        char *after;
        size_t index = strtoul(use + strlen(pack->prefix), &after, 10);
        // The prefix can also stand within the name of something else.
        bool is_packed = strchr("[ \t", use[-1]) && isdigit((unsigned char)after[-1]) &&
                         strchr("]+;", *after) && index < pack->count && index != pack->shared;
        fwrite(body, 1, (size_t)((is_packed ? use : after) - body), out);
        if (is_packed)
            fprintf(out, "c2cl_pack+%zu", pack->offsets[index]);
        body = after;
    }
    fputs(body, out);
}

static char *print_packed(const char *ptx, const char *signature, Pack *pack) {
    const char *line = signature;
    for (; *line && *line != ')'; line += strcspn(line, "\n"), line += *line != '\0')
        if (!read_ptx_parameter(line, pack))
            return NULL;
    char *edited = NULL;
    size_t size;
    FILE *out = *line && pack->size ? open_memstream(&edited, &size) : NULL;
    if (!out)
        return NULL;
    fprintf(out, "%.*s\t.param .align %d .b8 c2cl_pack[%zu]", (int)(signature - ptx), ptx,
            PACK_ALIGNMENT, pack->size);
    if (pack->shared_line)
        fprintf(out, ",\n%.*s", (int)strcspn(pack->shared_line, ",\n"), pack->shared_line);
    fputc('\n', out);
    print_packed_body(out, line, pack);
    fclose(out);
    return edited;
}

char *c2cl_pack_parameters(const char *ptx, const char *kernel) {
    Pack pack = {.shared = SIZE_MAX};
    char *head, *edited = NULL;
    if (asprintf(&head, ".entry %s(\n", kernel) < 0)
        return NULL;
    const char *entry = strstr(ptx, head);
    if (entry && asprintf(&pack.prefix, "%s_param_", kernel) >= 0) {
        edited = print_packed(ptx, entry + strlen(head), &pack);
        free(pack.prefix);
    }
    free(head);
    return edited;
}
