// One table gives each option its value, its field and its help. Words that are not in it are the
// compilers'.
#include "verify/options/options.h"

#include "support/files.h"
#include "support/status.h"
#include "support/text.h"

#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { FLAG, STRING, STRINGS, PATTERNS, NUMBER, COUNT, DEPTH } ValueKind;
enum { BOTH = FOR_VERIFY | FOR_BENCH, PACKED = 4 };

typedef struct {
    const char *name, *value;
    ValueKind kind;
    size_t offset;
    unsigned uses;
    const char *help;
} Option;

#define AT(field) offsetof(Options, field)
static const Option table[] = {
    {"--list", "FILE", STRING, AT(list), FOR_BENCH,
     "a program on each line: options and arguments"},
    {"--record", "FILE", STRING, AT(record), FOR_VERIFY,
     "run only the CUDA side; write a reference"},
    {"--against", "FILE", STRING, AT(against), FOR_VERIFY,
     "check against a reference, without CUDA"},
    {"--pack", "DIR", STRING, AT(pack), FOR_VERIFY,
     "write a comparison for another machine to run"},
    {"--sanitize", "", FLAG, AT(sanitize), FOR_VERIFY,
     "look for bad accesses and races (Oclgrind)"},
    {"--port", "DIR", STRING, AT(port), BOTH, "build this port instead of translating"},
    {"--cuda-exe", "FILE", STRING, AT(cuda_exe), BOTH, "the CUDA program, already built"},
    {"--port-exe", "FILE", STRING, AT(port_exe), BOTH, "the port, already built"},
    {"--name", "NAME", STRING, AT(name), BOTH, "its name in reports, and among a port's programs"},
    {"--nvcc", "FILE", STRING, AT(nvcc), BOTH, "NVIDIA's compiler (nvcc)"},
    {"--capture-library", "FILE", STRING, AT(capture_library), BOTH,
     "the library that traces CUDA, already built"},
    {"--rules", "FILE", STRING, AT(rules), BOTH, "more rules for the translation"},
    {"--directory", "DIR", STRING, AT(directory), BOTH,
     "look for sources, programs and inputs here"},
    {"--input", "PATH", STRINGS, AT(inputs), BOTH | PACKED,
     "a file or folder that the program reads"},
    {"--stdin", "FILE", STRING, AT(standard_input), BOTH, "its standard input"},
    {"--output", "FILE[:f|:d]", STRINGS, AT(outputs), BOTH | PACKED,
     "a file that it must write, and its type"},
    {"--timeout", "SECONDS", NUMBER, AT(timeout), BOTH | PACKED, "the limit for each run (120)"},
    {"--check", "WHAT", DEPTH, AT(depth), BOTH | PACKED,
     "output; copies, as well; or all device data"},
    {"--abs-tolerance", "X", NUMBER, AT(tolerance.absolute), BOTH | PACKED,
     "reals agree if they differ by at most X,"},
    {"--rel-tolerance", "X", NUMBER, AT(tolerance.relative), BOTH | PACKED,
     "or by X times the CUDA value,"},
    {"--ulp-tolerance", "N", COUNT, AT(tolerance.ulps), BOTH | PACKED,
     "or by N units in the last place"},
    {"--ignore-lines", "REGEX", PATTERNS, AT(ignored_lines), BOTH | PACKED,
     "set these lines of output aside"},
    {"--ignore-data", "KERNEL[:ARG]", STRINGS, AT(ignored_data), BOTH | PACKED,
     "set these aside; also copy:SIZE and graph[:SIZE]"},
    {"--unordered-data", "KERNEL[:ARG]", STRINGS, AT(unordered_data), BOTH | PACKED,
     "let their elements come in any order"},
    {"--ignore-file", "FILE", STRINGS, AT(ignored_files), BOTH | PACKED,
     "set aside a file that it writes, or /dev/stderr"},
    {"--any-order", "", FLAG, AT(any_order), BOTH | PACKED,
     "let lines of output come in any order"},
    {"--keep-bytes", "N", COUNT, AT(keep_bytes), FOR_VERIFY | PACKED,
     "how much of a buffer a reference keeps whole"},
    {"--capture-limit", "MIB", COUNT, AT(capture_limit), BOTH | PACKED,
     "how much data a run captures whole (4096)"},
    {"--runs", "N", COUNT, AT(runs), BOTH | PACKED, "timed runs on each side (3)"},
    {"--max-slowdown", "X", NUMBER, AT(max_slowdown), FOR_VERIFY | PACKED,
     "fail if the kernels take over X times as long"},
    {"--measure", "LIST", STRING, AT(measure), FOR_BENCH,
     "of kernels,generic,program,cold,own,first"},
    {"--warm-ups", "N", COUNT, AT(warm_ups), FOR_BENCH, "runs of the port that fill its cache (1)"},
    {"--jobs", "N", COUNT, AT(jobs), FOR_BENCH, "programs at once; over 1 disturbs the times (1)"},
    {"--json", "FILE", STRING, AT(json), BOTH, "write the report as JSON"},
    {"--junit", "FILE", STRING, AT(junit), FOR_VERIFY, "write it as JUnit XML"},
    {"--html", "FILE", STRING, AT(html), FOR_VERIFY, "write it as one HTML page"},
    {"--help", "", FLAG, AT(help), BOTH, "show this text"},
};

Options options_default(Command command, const char *translator) {
    return (Options){.translator = translator,
                     .nvcc = "nvcc",
                     .timeout = 120,
                     .depth = command == FOR_BENCH ? CHECK_COPIES : CHECK_DATA,
                     .tolerance = {-1, -1, -1},
                     .keep_bytes = -1,
                     .capture_limit = 4096,
                     .runs = 3,
                     .measure = "kernels,program,cold",
                     .jobs = 1,
                     .warm_ups = 1};
}

void options_print_help(Command command) {
    puts(command == FOR_VERIFY
             ? "Usage: cuda2cl verify NVCC-ARGS... [OPTIONS] [-- PROGRAM-ARGS]\n"
               "Runs a CUDA program and its port, and compares their results and times.\n"
             : "Usage: cuda2cl bench [FILE.cu | FOLDER]... [NVCC-FLAGS] [OPTIONS] [-- "
               "PROGRAM-ARGS]\n"
               "Times programs built by nvcc against their ports, where the results match.\n");
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        if (option->uses & command)
            printf("  %s %-*s %s\n", option->name, 28 - (int)strlen(option->name), option->value,
                   option->help);
}

static bool read_number(const Option *option, const char *value, double *number) {
    char *end;
    *number = strtod(value, &end);
    bool is_valid = end != value && !*end && *number >= 0 && *number <= 1e15;
    return is_valid && (option->kind == NUMBER || *number == (double)(long long)*number);
}

static bool is_pattern(const char *value) {
    regex_t pattern;
    if (regcomp(&pattern, value, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    regfree(&pattern);
    return true;
}

// Returns what the value should have been, or NULL.
static const char *store(Arena *arena, const Option *option, const char *value, void *field) {
    static const char *const depths[] = {"output", "copies", "data"};
    switch (option->kind) {
    case FLAG:
        *(bool *)field = true;
        return NULL;
    case STRING:
        *(const char **)field = value;
        return *value ? NULL : "a value";
    case STRINGS:
    case PATTERNS:
        PUSH(arena, *(StringList *)field, value);
        return !*value                                          ? "a value"
               : option->kind == PATTERNS && !is_pattern(value) ? "an extended regular expression"
                                                                : NULL;
    case NUMBER:
        return read_number(option, value, field) ? NULL : "a number, 0 or more";
    case COUNT:
        return read_number(option, value, field) ? NULL : "a whole number, 0 or more";
    case DEPTH:
        break;
    }
    for (Depth depth = CHECK_OUTPUT; depth <= CHECK_DATA; depth++) {
        *(Depth *)field = depth;
        if (equals(value, depths[depth]))
            return NULL;
    }
    return "output, copies or data";
}

static const Option *find_option(Command command, const char *word) {
    size_t length = strcspn(word, "=");
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        if (option->uses & command && strlen(option->name) == length &&
            strncmp(option->name, word, length) == 0 && (option->kind != FLAG || !word[length]))
            return option;
    return NULL;
}

bool options_parse(Arena *arena, Command command, StringList words, Options *options) {
    size_t i = 0;
    for (; i < words.count && !equals(words.items[i], "--"); i++) {
        const char *word = equals(words.items[i], "-h") ? "--help" : words.items[i];
        const Option *option = find_option(command, word);
        if (!option) {
            PUSH(arena, options->compile, word);
            continue;
        }
        const char *value = strchr(word, '=')                             ? strchr(word, '=') + 1
                            : option->kind != FLAG && i + 1 < words.count ? words.items[++i]
                                                                          : "";
        const char *wanted = store(arena, option, value, (char *)options + option->offset);
        if (wanted) {
            report_failure("%s needs %s, not '%s'", option->name, wanted, value);
            return false;
        }
        if (option->uses & PACKED)
            PUSH(arena, options->comparing,
                 arena_printf(arena, "%s%s%s", option->name, *value ? "=" : "", value));
    }
    if (i < words.count)
        options->arguments = (StringList){0};
    while (++i < words.count)
        PUSH(arena, options->arguments, words.items[i]);
    return true;
}

bool options_enter_directory(Arena *arena, Options *options) {
    if (!options->directory)
        return true;
    const char **paths[] = {&options->record, &options->against, &options->pack,
                            &options->json,   &options->junit,   &options->html};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        *paths[i] = *paths[i] ? path_absolute(arena, *paths[i]) : NULL;
    return chdir(options->directory) == 0 ||
           !report_failure("cannot enter %s: %s", options->directory, strerror(errno));
}

StringList options_words(Arena *arena, int argc, char **argv) {
    StringList words = {0};
    for (int i = 1; i < argc; i++)
        PUSH(arena, words, argv[i]);
    return words;
}

const char *output_layout(const char *option) {
    return ends_with(option, ":f") || ends_with(option, ":d") ? option + strlen(option) - 1 : NULL;
}

const char *output_file(Arena *arena, const char *option) {
    return arena_strndup(arena, option, strlen(option) - (output_layout(option) ? 2 : 0));
}
