// cuda2cl-compare: `verify` and `bench` for ports that are built, on a machine without libclang.
#include "verify/commands.h"

#include "support/status.h"
#include "support/text.h"

int main(int argc, char **argv) {
    if (argc < 2 || !(equals(argv[1], "verify") || equals(argv[1], "bench")))
        return report_failure("usage: cuda2cl-compare verify|bench [--help] ARGUMENTS");
    Arena *arena = arena_new();
    int status =
        (equals(argv[1], "verify") ? verify_main : bench_main)(arena, NULL, argc - 1, argv + 1);
    arena_free(arena);
    return status;
}
