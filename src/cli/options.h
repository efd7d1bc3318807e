// The command line of `translate` and `check`: their own options, among nvcc's.
#ifndef CUDA2CL_CLI_OPTIONS_H
#define CUDA2CL_CLI_OPTIONS_H

#include "project/tree/settings.h"

// One of `flag`, `value` and `values` is set. A NULL name ends a table.
typedef struct {
    const char *name;
    bool *flag;
    const char **value;
    StringList *values;
} CommandOption;

// Returns an exit status. After --help, it has printed `usage` and settings->nvcc.mode is
// NVCC_HELP.
int read_settings(Arena *arena, int argc, char **argv, const CommandOption *own_options,
                  const char *usage, Settings *settings);

#endif
