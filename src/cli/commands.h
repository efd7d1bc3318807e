// The subcommands. Each gets its own name as argv[0], and returns the program's exit status.
#ifndef CUDA2CL_CLI_COMMANDS_H
#define CUDA2CL_CLI_COMMANDS_H

#include "support/status.h"

int command_nvcc(int argc, char **argv);
int command_run(int argc, char **argv);
int command_devices(int argc, char **argv);
int command_help(int argc, char **argv);

#endif
