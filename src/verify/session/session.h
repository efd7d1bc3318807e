// The two programs of a comparison: building them, and running each in a scratch folder.
// A function that fails has reported why, and returns false or NULL.
#ifndef CUDA2CL_VERIFY_SESSION_H
#define CUDA2CL_VERIFY_SESSION_H

#include "support/process.h"
#include "verify/options/options.h"
#include "verify/runs/run.h"

typedef enum { SIDE_CUDA, SIDE_PORT } Side;

typedef struct {
    Arena *arena;
    const Options *options;
    const char *name;   // of the program, for reports
    const char *folder; // temporary
    const char *executables[2], *capture_library;
    const char *input; // the file for standard input
    StringList inputs; // relative paths that each scratch folder gets
    RunList runs[2];
    bool has_cold_cache; // the port now runs on a cache of its own
    bool times_cold_run; // that first run is traced, to time the builds
} Session;

bool session_start(Arena *arena, const Options *options, Session *session);
// Finds `inputs` again, after a change to the options.
bool session_collect_inputs(Session *session);
Call session_call(const Session *session);
const char *program_name(Arena *arena, const Options *options);
// Adds to the side's runs. The CUDA program must end in order and be traced; the port need not.
Run *session_run(Session *session, Side side, RunKind kind);
// Runs the port as the last argument of a tool. It does not count among the port's runs.
Run *session_run_under(Session *session, StringList tool);
// Whether the port's last run ended as the CUDA program does, so that more runs make sense.
bool session_port_is_alive(const Session *session);

bool build_cuda_side(Session *session);
bool build_port(Session *session);
const char *build_capture_library(Arena *arena, const Options *options);
// Runs a tool, and shows what it said if it fails. Returns its standard output.
const char *run_step(Arena *arena, const char *step, const char *folder, StringList command);
// Copies a file or a folder, following links and making the folders on the way.
bool copy_path(Arena *arena, const char *from, const char *to);

// The sources, and the headers that they include from outside the system's folders.
bool list_sources(Arena *arena, const Options *options, StringList *paths);
// Whether a path never climbs above the root folder, where `..` would stay in place.
bool stays_below_root(Arena *arena, const char *path);

// Fails if a file that the options name for writing is something that the comparison reads.
bool protect_what_is_read(Arena *arena, const Options *options, StringList outputs);

bool pack_comparison(Session *session);

#endif
