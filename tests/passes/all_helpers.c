// Prints every helper of src/device as one OpenCL C file. Patterns are instantiated as the rules
// use them. It fails if that leaves out a chunk with a branch for NVIDIA.
#include "emit/helpers.h"
#include "rules/rules.h"
#include "support/embedded.h"
#include "support/strings.h"

#include <stdio.h>
#include <string.h>

static const char chunk_mark[] = "//@ ";

static void add_uses(Text *uses, const char *replacement) {
    static const char *const spaces[] = {"global", "local"};
    for (size_t i = 0; replacement && i < COUNT_OF(spaces); i++) {
        const char *text = replacement;
        for (int operand = 0; operand < 10; operand++)
            text = replaced(uses->arena, text, arena_printf(uses->arena, "$space%d", operand),
                            spaces[i]);
        text_printf(uses, "%s\n", text);
    }
}

// Adds the names of plain chunks to `uses`. `wanted` gets those of the chunks with a branch for
// NVIDIA, up to where the instances of a pattern differ.
static void read_helpers(const EmbeddedFile *file, Text *uses, StringList *wanted) {
    Arena *arena = uses->arena;
    StringList lines = split_lines(arena, file->text);
    const char *stem = "";
    FOR_EACH (const char, line, lines) {
        if (starts_with(line, chunk_mark)) {
            stem = line + strlen(chunk_mark);
            const char *parameter =
                strstr(stem, "TYPE") ? strstr(stem, "TYPE") : strstr(stem, "SPACE");
            if (parameter)
                stem = arena_strndup(arena, stem, (size_t)(parameter - stem));
            else
                text_printf(uses, "%s\n", stem);
        } else if (strstr(line, "C2CL_NVIDIA")) {
            strings_add_once(arena, wanted, stem);
        }
    }
}

int main(void) {
    Arena *arena = arena_new();
    Diagnostics diagnostics = {.arena = arena};
    const Rules *rules = rules_load_builtin(arena, &diagnostics);
    Text uses = {.arena = arena};
    text_add(&uses, "c2cl_ladder_down_float c2cl_ladder_xor_int\n"); // as a pass does
    StringList wanted = {0};
    FOR_EACH (Rule, rule, rules->all) {
        add_uses(&uses, rule->replacement);
        add_uses(&uses, rule->fast);
        add_uses(&uses, rule->portable);
    }
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (starts_with(file->path, "src/device/"))
            read_helpers(file, &uses, &wanted);
    const char *helpers = helpers_used_by(arena, text_string(&uses));
    printf("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n%s", helpers);
    int status = diagnostics.error_count != 0;
    FOR_EACH (const char, stem, wanted) {
        if (strstr(helpers, stem))
            continue;
        fprintf(stderr, "no rule uses %s\n", stem);
        status = 1;
    }
    arena_free(arena);
    return status;
}
