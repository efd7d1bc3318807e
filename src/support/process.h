// Child processes. No shell is involved, so arguments need no quoting.
#ifndef CUDA2CL_SUPPORT_PROCESS_H
#define CUDA2CL_SUPPORT_PROCESS_H

#include "support/arena.h"

enum { OUTPUT_LIMIT_MIB = 256 }; // for a process that has a time limit

typedef struct {
    StringList arguments;   // the program first; one without a slash is looked up in PATH
    StringList environment; // "NAME=value" sets, and a bare "NAME" unsets; the rest is inherited
    const char *folder;     // where it runs; NULL: here
    const char *input;      // the file on its standard input; NULL: ours
    bool capture_output, capture_errors; // otherwise it writes to our streams
    double time_limit;                   // seconds until it is killed; 0: never
} Process;

typedef struct {
    int start_error; // the errno if it could not be started, with status 127
    int status;      // its exit status, or 128 plus the signal that ended it
    int signal;      // 0 if it exited
    bool timed_out;
    bool flooded; // it timed out early, by printing too much
    double seconds;
    const char *output, *errors; // "" if not captured
    size_t output_size, errors_size;
} ProcessResult;

ProcessResult process_run(Arena *arena, const Process *process);
// Where PATH has this program, or NULL.
const char *process_find(Arena *arena, const char *name);
// The words as one line that a shell would read back as the same words.
const char *shell_join(Arena *arena, StringList words);
// Splits at white space, with a shell's quotes and backslashes. False if a quote is left open.
bool shell_split(Arena *arena, const char *line, StringList *words);

#endif
