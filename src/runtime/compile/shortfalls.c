#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/shortfalls.h"

#include "runtime/compile/splice_scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_OF(token) (int)((token).end - (token).start), (token).start

char *c2cl_add_preamble(const char *source, const char *preamble) {
    char *text;
    return asprintf(&text, "%s#line 1\n%s", preamble, source) < 0 ? NULL : text;
}

// The empty member makes it an error to give one a value, which would not get a double's bits.
char *c2cl_hide_doubles(const char *source) {
    return c2cl_add_preamble(
        source,
        "#define C2CL_OPAQUE(n) struct __attribute__((aligned(8 * n))) { struct {} none; ulong "
        "bits[n]; }\n"
        "typedef C2CL_OPAQUE(1) c2cl_no_double;\n#define double c2cl_no_double\n"
        "typedef C2CL_OPAQUE(2) c2cl_no_double2;\n#define double2 c2cl_no_double2\n"
        "typedef C2CL_OPAQUE(4) c2cl_no_double4;\n#define double4 c2cl_no_double4\n");
}

char *c2cl_split_blocks(const char *source, const uint16_t block[3]) {
    char *text;
    int length =
        asprintf(&text,
                 "#define get_local_size(d) ((size_t)((d) == 0 ? %u : (d) == 1 ? %u : %u))\n"
                 "#define get_local_id(d) (get_global_id(d) %% get_local_size(d))\n"
                 "#define get_group_id(d) (get_global_id(d) / get_local_size(d))\n"
                 "#define get_num_groups(d) (get_global_size(d) / get_local_size(d))\n#line 1\n%s",
                 block[0], block[1], block[2], source);
    return length < 0 ? NULL : text;
}

char *c2cl_flatten_blocks(const char *source, const uint16_t block[3]) {
    char *text;
    int length = asprintf(
        &text,
        "#define get_local_size(d) ((size_t)((d) == 1 ? %u : (d) == 2 ? %u : 1))\n"
        "#define get_local_id(d) (get_local_id(0) / ((d) == 2 ? %u : 1) %% get_local_size(d))\n"
        "#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))\n"
        "#define get_global_size(d) (get_num_groups(d) * get_local_size(d))\n#line 1\n%s",
        block[1], block[2], block[1], source);
    return length < 0 ? NULL : text;
}

char *c2cl_fold_blocks(const char *source, const uint16_t block[3], unsigned group,
                       unsigned parts) {
    char *text;
    int length = asprintf(&text,
                          "#define C2CL_BLOCK(d) ((d) == 0 ? %uu : (d) == 1 ? %uu : %uu)\n"
                          "#define C2CL_LARGEST_BLOCK %u\n#define C2CL_PARTS %u\n#line 1\n%s",
                          block[0], block[1], block[2], group, parts, source);
    return length < 0 ? NULL : text;
}

// A block only ever waits for slots whose holders are running.
static const char slot_functions[] =
    "#define C2CL_INLINE __attribute__((__always_inline__)) inline static\n"
    "#define C2CL_IS_FIRST ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0)\n"
    "C2CL_INLINE global char *c2cl_take_slot(global uint *words, __local uint *own) {\n"
    "    if (C2CL_IS_FIRST) {\n"
    "        uint slot = get_group_id(0) % C2CL_SLOTS;\n"
    "        while (atomic_cmpxchg(words + slot, 0, 1)) slot = (slot + 1) % C2CL_SLOTS;\n"
    "        *own = slot;\n"
    "    }\n"
    "    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "    return (global char *)words + (size_t)(*own + 1) * C2CL_SLOT_SIZE;\n"
    "}\n"
    "C2CL_INLINE void c2cl_leave_slot(global uint *words, __local uint *own) {\n"
    "#ifdef __AMDGCN__\n"
    "    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, \"agent\");\n"
    "#endif\n"
    "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
    "    if (C2CL_IS_FIRST) atomic_xchg(words + *own, 0);\n"
    "}\n"
    "#define local global\n"
    "#undef CLK_LOCAL_MEM_FENCE\n"
    "#define CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE\n"
    "#line 1\n";

// The name that the statement at `token` declares, if that variable is itself in local memory.
static Token local_variable_at(Token token, const char **end) {
    const Token none = {TOKEN_END, NULL, NULL};
    Token name = none;
    bool is_local = false;
    for (; !c2cl_token_is(token, ";"); token = c2cl_next_token(token.end)) {
        if (token.kind == TOKEN_END || (token.kind == TOKEN_OTHER && strchr("={},", *token.start)))
            return none;
        if (c2cl_token_is(token, "__attribute__"))
            token = c2cl_closing_token(c2cl_next_token(token.end));
        else if (c2cl_token_is(token, "["))
            token = c2cl_closing_token(token);
        else if (c2cl_token_is(token, "local") || c2cl_token_is(token, "*"))
            is_local = token.kind == TOKEN_NAME;
        else if (token.kind == TOKEN_NAME)
            name = token;
    }
    *end = token.end;
    return is_local ? name : none;
}

typedef struct {
    FILE *out;
    const char *done; // the text before this has been written
    Token *names;
    size_t count;
    unsigned slots;
} Spill;

static void copy_up_to(Spill *spill, const char *place) {
    fwrite(spill->done, 1, (size_t)(place - spill->done), spill->out);
    spill->done = place;
}

// The declaration becomes that of its type, and a pointer to the next free bytes of the slot. That
// is made from an integer, or rusticl 22 crashes on a copy of a struct.
static void spill_variable(Spill *spill, const char *start, Token name, const char *end) {
    copy_up_to(spill, start);
    fputs("typedef ", spill->out);
    copy_up_to(spill, name.start);
    fprintf(spill->out, "c2cl_type%zu", spill->count);
    spill->done = name.end;
    copy_up_to(spill, end);
    size_t i = spill->count;
    fprintf(spill->out,
            " enum { c2cl_start%zu = (c2cl_end%zu + __alignof__(c2cl_type%zu) - 1) & "
            "-__alignof__(c2cl_type%zu), "
            "c2cl_end%zu = c2cl_start%zu + sizeof(c2cl_type%zu) }; "
            "typedef char c2cl_fits%zu[c2cl_end%zu <= C2CL_SLOT_SIZE ? 1 : -1]; ",
            i, i, i, i, i + 1, i, i, i, i + 1);
    fprintf(spill->out,
            "c2cl_type%zu *c2cl_at_%.*s = (c2cl_type%zu *)((ulong)c2cl_slot + c2cl_start%zu);", i,
            TEXT_OF(name), i, i);
    spill->names[spill->count++] = name;
}

static bool is_spilled(const Spill *spill, Token before, Token token) {
    if (c2cl_token_is(before, ".") || (c2cl_token_is(before, ">") && before.start[-1] == '-'))
        return false;
    for (const Token *name = spill->names; name < spill->names + spill->count; name++)
        if (c2cl_same_token(*name, token))
            return true;
    return false;
}

static void spill_body(Spill *spill, const Function *kernel) {
    copy_up_to(spill, kernel->body);
    fputs(" __local uint c2cl_own; enum { c2cl_end0 }; "
          "global char *c2cl_slot = c2cl_take_slot(c2cl_slots, &c2cl_own); ",
          spill->out);
    Token before = {TOKEN_OTHER, kernel->body - 1, kernel->body};
    for (Token token = c2cl_next_token(kernel->body); token.end < kernel->end;
         before = token, token = c2cl_next_token(token.end)) {
        const char *end = NULL;
        bool starts_statement = before.kind == TOKEN_OTHER && strchr(";{}", *before.start);
        Token name = starts_statement ? local_variable_at(token, &end) : (Token){0};
        if (name.start) {
            spill_variable(spill, token.start, name, end);
            token = (Token){TOKEN_OTHER, end - 1, end};
        } else if (c2cl_token_is(token, "return")) {
            copy_up_to(spill, token.start);
            fputs("goto c2cl_leave", spill->out);
            spill->done = token.end;
        } else if (is_spilled(spill, before, token)) {
            copy_up_to(spill, token.start);
            fprintf(spill->out, "(*c2cl_at_%.*s)", TEXT_OF(token));
            spill->done = token.end;
        }
    }
    copy_up_to(spill, kernel->end - 1);
    fputs("c2cl_leave: c2cl_leave_slot(c2cl_slots, &c2cl_own); ", spill->out);
}

static void spill_kernel(Spill *spill, const Function *kernel) {
    spill->done = c2cl_append_parameter(spill->out, spill->done, kernel, "global uint *c2cl_slots");
    if (kernel->body)
        spill_body(spill, kernel);
}

static void print_spilled(const Rewrite *rewrite, void *context) {
    Spill *spill = context;
    spill->out = rewrite->out;
    fprintf(spill->out, "#define C2CL_SLOTS %uu\n#define C2CL_SLOT_SIZE %d\n%s", spill->slots,
            SPILL_SLOT_SIZE, slot_functions);
    for (size_t i = 0; i < rewrite->outline.count; i++)
        if (c2cl_token_is(rewrite->outline.functions[i].name, rewrite->kernel))
            spill_kernel(spill, &rewrite->outline.functions[i]);
    fputs(spill->done, spill->out);
}

char *c2cl_spill_local_memory(const char *source, const char *kernel, unsigned slots) {
    size_t statements = 1;
    for (const char *p = source; *p; p++)
        statements += *p == ';';
    Spill spill = {.done = source, .names = calloc(statements, sizeof(Token)), .slots = slots};
    char *text = spill.names ? c2cl_rewrite(source, kernel, print_spilled, &spill) : NULL;
    free(spill.names);
    return text;
}
