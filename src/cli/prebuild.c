// `cuda2cl prebuild`.
#include "cli/commands.h"

#include "project/nvcc/nvcc.h"
#include "support/text.h"

#include <stdio.h>

static const char usage[] =
    "Usage: cuda2cl prebuild [--tuned] FILE...\n"
    "Builds the kernels of a translated program or shared library for this machine's device, on\n"
    "all cores and without running it. They go to the folder FILE.kernels, which can ship with "
    "it.\n"
    "  --tuned   also ship what its runs on this machine have learnt; that includes the values\n"
    "            of its kernels' integer arguments\n";

static int prebuild(Arena *arena, int argc, char **argv) {
    PrebuildRequest request = PREBUILD_USUAL;
    int file_count = 0;
    for (int i = 1; i < argc; i++) {
        if (equals(argv[i], "--help")) {
            fputs(usage, stdout);
            return STATUS_OK;
        }
        if (equals(argv[i], "--tuned"))
            request = PREBUILD_TUNED;
        else if (*argv[i] == '-')
            return report_failure("unexpected '%s'; see `cuda2cl prebuild --help`", argv[i]);
        else
            file_count++;
    }
    if (!file_count)
        return report_failure("name a program; see `cuda2cl prebuild --help`");
    int status = STATUS_OK;
    for (int i = 1; i < argc; i++)
        if (*argv[i] != '-')
            status = worse_status(status, prebuild_kernels(arena, argv[i], request));
    return status;
}

int command_prebuild(int argc, char **argv) { return with_arena(prebuild, argc, argv); }
