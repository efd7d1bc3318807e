// The subcommands. Each gets its own name as argv[0], and returns the program's exit status.
#ifndef CUDA2CL_CLI_COMMANDS_H
#define CUDA2CL_CLI_COMMANDS_H

#include "support/arena.h"
#include "support/status.h"

// Runs a command with an arena that lasts as long as it does.
int with_arena(int (*command)(Arena *arena, int argc, char **argv), int argc, char **argv);

// self_test.c: the part of `devices --test` that follows the list.
int test_device(Arena *arena);

int command_translate(int argc, char **argv);
int command_runtime(int argc, char **argv);
int command_check(int argc, char **argv);
int command_nvcc(int argc, char **argv);
int command_run(int argc, char **argv);
int command_prebuild(int argc, char **argv);
int command_devices(int argc, char **argv);
int command_explain(int argc, char **argv);
int command_headers(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_help(int argc, char **argv);

#endif
