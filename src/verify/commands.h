// `verify` and `bench`. `translator` is the cuda2cl program, or NULL on a machine that lacks it.
#ifndef CUDA2CL_VERIFY_COMMANDS_H
#define CUDA2CL_VERIFY_COMMANDS_H

#include "support/arena.h"

int verify_main(Arena *arena, const char *translator, int argc, char **argv);
int bench_main(Arena *arena, const char *translator, int argc, char **argv);

#endif
