// Picks the subcommand. Under the name cuda2cl-nvcc the program is `cuda2cl nvcc`.
#include "cli/commands.h"

#include "support/files.h"
#include "support/text.h"

#include <stdio.h>

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} Command;

static const Command commands[] = {
    {"check", command_check, "list what cannot be translated, and what will cost speed"},
    {"translate", command_translate, "write an OpenCL port of files or a tree"},
    {"runtime", command_runtime, "give a port the parts of the runtime that it uses now"},
    {"nvcc", command_nvcc, "stand in for nvcc in an unchanged build"},
    {"run", command_run, "translate, build and run a program"},
    {"prebuild", command_prebuild, "build a program's kernels ahead of its first run"},
    {"verify", command_verify, "run a CUDA program and its port, and compare them"},
    {"bench", command_bench, "time programs built by nvcc against their ports"},
    {"devices", command_devices, "list the OpenCL devices"},
    {"explain", command_explain, "show the rule for a CUDA name, or a diagnostic"},
    {"headers", command_headers, "write the headers that stand in for CUDA's"},
    {"help", command_help, "show this text, or the options of a command"},
};

int with_arena(int (*command)(Arena *arena, int argc, char **argv), int argc, char **argv) {
    Arena *arena = arena_new();
    int status = command(arena, argc, argv);
    arena_free(arena);
    return status;
}

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (equals(commands[i].name, name))
            return &commands[i];
    report_failure("there is no command '%s'; see `cuda2cl --help`", name);
    return NULL;
}

static void print_usage(FILE *out) {
    fputs("Usage: cuda2cl COMMAND [ARGUMENTS]\n"
          "Translates CUDA source to OpenCL.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-10s %s\n", commands[i].name, commands[i].summary);
    fputs("\nExit status: 0 fine, 1 findings or a mismatch, 2 a wrong call or a failure.\n", out);
}

int command_help(int argc, char **argv) {
    if (argc < 2 || *argv[1] == '-') {
        print_usage(stdout);
        return STATUS_OK;
    }
    const Command *command = find_command(argv[1]);
    return command ? command->run(2, (char *[]){argv[1], "--help", NULL}) : STATUS_FAILURE;
}

static int dispatch(int argc, char **argv) {
    if (argc > 0 && ends_with(argv[0], "nvcc"))
        return command_nvcc(argc, argv);
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_FAILURE;
    }
    if (equals(argv[1], "--version")) {
        puts("cuda2cl " CUDA2CL_VERSION);
        return STATUS_OK;
    }
    bool wants_help = equals(argv[1], "--help") || equals(argv[1], "-h");
    const Command *command = find_command(wants_help ? "help" : argv[1]);
    return command ? command->run(argc - 1, argv + 1) : STATUS_FAILURE;
}

int main(int argc, char **argv) {
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return report_failure("cannot write to the standard output");
    return status;
}
