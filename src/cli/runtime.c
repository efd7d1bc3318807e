// `cuda2cl runtime`: for a port that is edited by hand, and whose CUDA may be long gone.
#include "cli/commands.h"

#include "project/port/port.h"
#include "support/text.h"

#include <stdio.h>

static const char usage[] =
    "Usage: cuda2cl runtime PORT [OPTIONS]\n"
    "Gives a port this release's runtime, with the parts and headers that its sources use now.\n\n"
    "  --all                    every part and header, from now on\n"
    "  --force                  overwrite files of the runtime that were edited by hand\n";

static int runtime(Arena *arena, int argc, char **argv) {
    const char *folder = NULL;
    bool wants_all = false;
    EditPolicy policy = EDITS_KEEP;
    for (int i = 1; i < argc; i++) {
        if (equals(argv[i], "--help")) {
            fputs(usage, stdout);
            return STATUS_OK;
        }
        if (equals(argv[i], "--all"))
            wants_all = true;
        else if (equals(argv[i], "--force"))
            policy = EDITS_OVERWRITE;
        else if (*argv[i] == '-' || folder)
            return report_failure("unexpected '%s'; see `cuda2cl runtime --help`", argv[i]);
        else
            folder = argv[i];
    }
    if (!folder || !*folder)
        return report_failure("name the port's folder; see `cuda2cl runtime --help`");
    PortResult result = {0};
    int status = port_write_runtime(arena, folder, wants_all, policy, &result);
    if (status == STATUS_OK)
        printf("The runtime in %s is up to date (%zu files written).\n", folder,
               result.written_count);
    return status;
}

int command_runtime(int argc, char **argv) { return with_arena(runtime, argc, argv); }
