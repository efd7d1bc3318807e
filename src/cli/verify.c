// `cuda2cl verify` and `cuda2cl bench`. They build ports by running this program as nvcc.
#include "cli/commands.h"

#include "support/files.h"
#include "verify/commands.h"

static int run_with_translator(int (*command)(Arena *, const char *, int, char **), int argc,
                               char **argv) {
    Arena *arena = arena_new();
    int status = command(arena, path_of_program(arena), argc, argv);
    arena_free(arena);
    return status;
}

int command_verify(int argc, char **argv) { return run_with_translator(verify_main, argc, argv); }
int command_bench(int argc, char **argv) { return run_with_translator(bench_main, argc, argv); }
