// The command line of `verify` and `bench`.
#ifndef CUDA2CL_VERIFY_OPTIONS_H
#define CUDA2CL_VERIFY_OPTIONS_H

#include "verify/data/tolerance.h"

typedef enum { FOR_VERIFY = 1, FOR_BENCH = 2 } Command;
typedef enum { CHECK_OUTPUT, CHECK_COPIES, CHECK_DATA } Depth;

typedef struct {
    const char *translator; // the cuda2cl program; NULL on a machine that lacks it
    StringList compile;     // all that is not an option of ours
    StringList arguments;   // after `--`
    StringList comparing;   // the options that a packed comparison passes on, as given
    const char *nvcc, *capture_library, *rules;
    const char *cuda_exe, *port_exe, *port, *name;
    const char *record, *against, *pack;
    bool sanitize, help;

    StringList inputs, outputs;
    const char *standard_input, *directory;
    double timeout;

    Depth depth;
    Tolerance tolerance;
    StringList ignored_lines, ignored_data, unordered_data, ignored_files;
    bool any_order;
    double keep_bytes; // negative if not given
    double capture_limit;

    double runs, max_slowdown;
    const char *json, *junit, *html;

    const char *list, *measure;
    double jobs, warm_ups;
} Options;

Options options_default(Command command, const char *translator);
// Adds to `options`. It reports what is wrong, and then returns false.
bool options_parse(Arena *arena, Command command, StringList words, Options *options);
// Carries out --directory. What is written stays relative to where we were called.
bool options_enter_directory(Arena *arena, Options *options);
void options_print_help(Command command);
StringList options_words(Arena *arena, int argc, char **argv); // without argv[0]

// `--output FILE:LAYOUT` gives the type of a binary file's elements.
const char *output_file(Arena *arena, const char *option);
const char *output_layout(const char *option); // NULL if it has none

#endif
