// `cuda2cl prebuild`.
#include "cli/commands.h"

#include "project/nvcc/nvcc.h"
#include "support/text.h"

#include <stdio.h>

static const char usage[] =
    "Usage: cuda2cl prebuild FILE...\n"
    "Builds the kernels of a translated program or shared library for this machine's device, on\n"
    "all cores and without running it. They go to the folder FILE.kernels, which can ship with "
    "it.\n";

static int prebuild(Arena *arena, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (equals(argv[i], "--help")) {
            fputs(usage, stdout);
            return STATUS_OK;
        }
        if (*argv[i] == '-')
            return report_failure("unexpected '%s'; see `cuda2cl prebuild --help`", argv[i]);
    }
    if (argc < 2)
        return report_failure("name a program; see `cuda2cl prebuild --help`");
    int status = STATUS_OK;
    for (int i = 1; i < argc; i++)
        status = worse_status(status, prebuild_kernels(arena, argv[i], true));
    return status;
}

int command_prebuild(int argc, char **argv) { return with_arena(prebuild, argc, argv); }
