// Any text as a command line of nvcc, and any bytes as an object's record of its source.
#include "project/nvcc_options.h"
#include "project/wire.h"
#include "support/process.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_round_trip(Arena *arena, StringList words) {
    StringList again = {0};
    if (!shell_split(arena, shell_join(arena, words), &again) || again.count != words.count)
        abort();
    FOR_EACH (const char, word, words)
        if (!equals(word, again.items[word_index]))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    char *line = arena_alloc(arena, size + 1);
    memcpy(line, data, size);
    Wire wire = wire_reader(arena, line, size);
    wire_source(&wire, &(Source){0});

    // Without slashes, an options file cannot lie outside this folder, which does not exist.
    for (char *c = line; (c = strchr(c, '/'));)
        *c = '_';
    StringList words = {0};
    NvccOptions options = {0};
    if (shell_split(arena, line, &words) && !nvcc_parse(arena, words, "/nonexistent", &options)) {
        require_round_trip(arena, words);
        source_parse_request(arena, &(Source){.path = "a.cu", .flags = options.flags});
    }
    arena_free(arena);
    return 0;
}
