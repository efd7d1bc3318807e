// Runs a fuzz target without libFuzzer, which needs a build of its own: `TARGET RUNS SEED-FILE...`.
// Each input is a seed with a few random changes. They are the same in every run, and the last one
// is left in the file `input`, so a failure can be repeated.
#include "support/files.h"
#include "support/status.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_CHANGES = 4, LONGEST_PIECE = 32 };

static size_t random_below(size_t limit) {
    static unsigned short state[3] = {1, 2, 3};
    return limit ? (size_t)nrand48(state) % limit : 0;
}

// Returns the new size, which is at most LONGEST_PIECE more.
static size_t mutate(char *bytes, size_t size) {
    size_t at = random_below(size), rest = size - at;
    size_t length = random_below(rest < LONGEST_PIECE ? rest : LONGEST_PIECE);
    switch (random_below(5)) {
    case 0:
        bytes[at] = (char)random_below(256);
        return size;
    case 1:
        bytes[at] = bytes[random_below(size)];
        return size;
    case 2:
        memmove(bytes + at, bytes + at + length, rest - length);
        return size - length;
    case 3:
        memmove(bytes + at + length, bytes + at, rest);
        memmove(bytes + at, bytes + random_below(size - length), length);
        return size + length;
    default:
        return random_below(4) ? size : at;
    }
}

static bool run_once(const char *seed_path, FILE *log) {
    Arena *arena = arena_new();
    size_t size = 0;
    const char *seed = file_read(arena, seed_path, &size);
    if (seed) {
        char *bytes = arena_alloc(arena, size + MOST_CHANGES * LONGEST_PIECE + 1);
        memcpy(bytes, seed, size);
        for (size_t changes = 1 + random_below(MOST_CHANGES); changes; changes--)
            size = mutate(bytes, size);
        rewind(log);
        if (fwrite(bytes, 1, size, log) != size || fflush(log) != 0 ||
            ftruncate(fileno(log), (off_t)size) != 0)
            abort();
        // A block of the exact size lets AddressSanitizer see a read past its end.
        uint8_t *input = malloc(size ? size : 1);
        LLVMFuzzerTestOneInput(memcpy(input, bytes, size), size);
        free(input);
    }
    arena_free(arena);
    return seed != NULL;
}

int main(int argc, char **argv) {
    long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    FILE *log = runs > 0 ? fopen("input", "wbe") : NULL;
    if (!log)
        return report_failure("usage: TARGET RUNS SEED-FILE..., in a folder that can be written");
    int status = STATUS_OK;
    for (long run = 0; run < runs && status == STATUS_OK; run++) {
        const char *seed = argv[2 + run % (argc - 2)];
        if (!run_once(seed, log))
            status = report_file_failure("read", seed);
    }
    fclose(log);
    return status;
}
