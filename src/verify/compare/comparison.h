// The outcome of comparing a port's runs with those of the CUDA program.
#ifndef CUDA2CL_VERIFY_COMPARISON_H
#define CUDA2CL_VERIFY_COMPARISON_H

#include "verify/data/difference.h"
#include "verify/options/options.h"
#include "verify/runs/run.h"

typedef enum {
    TOPIC_STATUS,
    TOPIC_OUTPUT,
    TOPIC_FILES,
    TOPIC_LAUNCHES,
    TOPIC_COPIES,
    TOPIC_SPEED,
    TOPIC_SANITIZER,
    TOPIC_COUNT
} Topic;

// One kernel, as the two sides name it. A side that never ran it has no name.
typedef struct {
    const char *reference_name, *port_name; // mangled
    const char *title;
    const Kernel *details; // from the port, or NULL
} KernelPair;

typedef struct {
    Topic topic;
    const char *message;
    const char *file; // where to look, or NULL
    int line;
    const KernelPair *kernel; // or NULL
    size_t launch;            // counted from 1, or 0
    const char *argument;     // or NULL
    Difference difference;    // if it `differs`
    bool is_doubt;            // nothing was seen to be wrong, but something could not be compared
} Finding;

typedef struct {
    size_t compared, identical, sampled, set_aside, failed; // runs, lines, files or buffers
} Score;

typedef struct {
    Arena *arena;
    const Options *options;
    RunList reference, port;
    LIST(KernelPair *) kernels;
    Map by_reference_name, by_port_name;
    LIST(Finding *) findings; // the first cause comes first
    LIST(Finding *) doubts;   // they follow the findings, when all of those are known
    StringList notes;         // what was set aside, or is worth knowing
    Map noted;
    bool has_unstable_data; // some of it differs between two runs with CUDA
    Score scores[TOPIC_COUNT];
} Comparison;

extern const char *const topic_names[TOPIC_COUNT];

// Compares everything but speed. A comparison that could check nothing has a finding that says so.
Comparison *compare_runs(Arena *arena, const Options *options, RunList reference, RunList port);
// One without runs, for findings from elsewhere.
Comparison *comparison_new(Arena *arena, const Options *options);

Finding *add_finding(Comparison *comparison, Topic topic, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void place_finding(Finding *finding, const KernelPair *kernel, size_t launch);
// Of the notes with one key, the first is kept.
void add_note(Comparison *comparison, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Likewise. Returns NULL for all but the first.
Finding *add_doubt(Comparison *comparison, Topic topic, const char *key, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// Where a source file that a port names can be found from here.
const char *find_source(Arena *arena, const Options *options, const char *file);

// The stages of compare_runs.
void pair_kernels(Comparison *comparison);
void compare_device_data(Comparison *comparison);
void compare_outputs(Comparison *comparison);

#endif
