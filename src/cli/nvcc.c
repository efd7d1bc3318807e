// `cuda2cl nvcc` and `cuda2cl run`.
#include "cli/commands.h"

#include "project/nvcc/nvcc.h"
#include "support/process.h"
#include "support/strings.h"

#include <stdio.h>
#include <stdlib.h>

static const char nvcc_usage[] =
    "Usage: cuda2cl nvcc [OPTIONS] FILE...   (or: cuda2cl-nvcc [OPTIONS] FILE...)\n"
    "Takes nvcc's command line, and builds for OpenCL.\n\n"
    "  -c, -dc, -dlink, -lib, -shared, -E, -M, -run   what to make; the default is a program\n"
    "  -ptx, -cubin, -fatbin    write the kernels as a file that cuModuleLoad loads\n"
    "  -o FILE                  the output\n"
    "  -I, -D, -U, -include, -isystem, -std, -x, -O, -g, -L, -l   as for nvcc\n"
    "  -Xcompiler, -Xlinker, -ccbin, --options-file, -MD, -MF, -MT, -MP   as for nvcc\n"
    "  -arch, -gencode          set __CUDA_ARCH__, and nothing else; they take such values as\n"
    "                           'compute_75', 'compute_80', 'compute_90' and 'sm_90'\n"
    "  --use_fast_math, -fmad=false, -rdc=true, --default-stream   as for nvcc\n"
    "  --keep [--keep-dir DIR]  keep the OpenCL C and the edited host code\n"
    "  --prebuild               after a link, build the kernels as `cuda2cl prebuild` does\n"
    "  --rules FILE             add rules of your own\n"
    "  -v, --dryrun             show the host compiler's commands\n\n"
    "Options that steer only NVIDIA's tools, such as -Xptxas and -lcudart, are ignored.\n";

static const char run_usage[] = "Usage: cuda2cl run NVCC-ARGUMENTS... [-- PROGRAM-ARGUMENTS...]\n"
                                "Translates, builds and runs a program, and ends with its status.\n"
                                "`cuda2cl nvcc --help` lists the options.\n";

// Build scripts know nvcc by the second line, and read the release from the last. It is the one
// that CUDA_VERSION gives.
static const char version[] = "cuda2cl-nvcc " CUDA2CL_VERSION ", which stands in for\n"
                              "nvcc: NVIDIA (R) Cuda compiler driver\n"
                              "Cuda compilation tools, release 12.9, V12.9.0\n";

static bool add_from_environment(Arena *arena, StringList *words, const char *name) {
    const char *value = getenv(name);
    if (!value || shell_split(arena, value, words))
        return true;
    report_failure("a quote is left open in $%s", name);
    return false;
}

static int print_architectures(const char *prefix) {
    static const int architectures[] = {75, 80, 86, 89, 90};
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        printf("%s_%d\n", prefix, architectures[i]);
    return STATUS_OK;
}

static int drive(Arena *arena, StringList given, NvccOptions *options, const char *usage) {
    StringList words = {0};
    bool ok = add_from_environment(arena, &words, "NVCC_PREPEND_FLAGS");
    strings_append(arena, &words, given);
    if (!ok || !add_from_environment(arena, &words, "NVCC_APPEND_FLAGS"))
        return STATUS_FAILURE;
    const char *problem = nvcc_parse(arena, words, "", options);
    if (problem)
        return report_failure("%s", problem);
    switch (options->mode) {
    case NVCC_HELP:
    case NVCC_VERSION:
        fputs(options->mode == NVCC_HELP ? usage : version, stdout);
        return STATUS_OK;
    case NVCC_LIST_ARCHITECTURES:
        return print_architectures("compute");
    case NVCC_LIST_CODES:
        return print_architectures("sm");
    default:
        return driver_run(arena, options);
    }
}

static int nvcc(Arena *arena, int argc, char **argv) {
    StringList words = {(const char **)argv + 1, (size_t)argc - 1, 0};
    return drive(arena, words, &(NvccOptions){0}, nvcc_usage);
}

static int run(Arena *arena, int argc, char **argv) {
    NvccOptions options = {.mode = NVCC_RUN};
    StringList words = {0}, *list = &words;
    for (int i = 1; i < argc; i++) {
        if (list == &words && equals(argv[i], "--"))
            list = &options.run_arguments;
        else
            PUSH(arena, *list, argv[i]);
    }
    return drive(arena, words, &options, run_usage);
}

int command_nvcc(int argc, char **argv) { return with_arena(nvcc, argc, argv); }

int command_run(int argc, char **argv) { return with_arena(run, argc, argv); }
