// A guess names the sizes and integer arguments that a kernel will keep being launched with. Call
// all but the last function under the kernel's lock.
#ifndef CUDA2CL_RUNTIME_GUESSES_H
#define CUDA2CL_RUNTIME_GUESSES_H

#include "runtime/tuning/trial.h"

#pragma GCC visibility push(hidden)

enum { MAX_GUESSES = 8 }; // for each kernel

// A guess is COOL if an earlier run has not found it worth a trial, and HOT while it is worth one
// but has no variants to look for. Those from COOL on are stored.
typedef enum { UNUSED, WATCHING, COOL, HOT, ON_TRIAL, DECIDED } GuessStage;

// The part of a guess that is stored. The key of the entry carries its version.
typedef struct {
    Shape shape;
    Constants constants;
    uint32_t stage, last_run;
    uint32_t packs_general; // it has a build of its own, which it can do without
    Score scores[MAX_SIDES];
} GuessRecord;

typedef struct {
    const struct Guess *guess;
    Geometry geometry;
    cl_kernel variant;
    _Atomic enum { UNBUILT, BUILDING, BUILT, FAILED } build;
    uint64_t build_start;
    bool was_looked_up;
} Candidate;

typedef struct Guess {
    GuessRecord record;
    struct Tuner *tuner;
    int launches;
    uint64_t latest_launch, time_at_work; // in this run
    bool is_used;
    bool is_new; // no earlier run has made it
    Trial trial;
    Candidate candidates[MAX_SIDES]; // by side; the general one is built only to be packed
} Guess;

typedef struct Tuner {
    DeviceKernel *kernel;
    char *key; // of its entry in the cache, or NULL
    int offsets[MAX_CONSTANT_PARAMETERS];
    uint32_t run;
    bool has_changed;
    Guess guesses[MAX_GUESSES];
    struct Tuner *next;
} Tuner;

// It starts with the guesses of earlier runs. NULL without memory.
Tuner *c2cl_new_tuner(DeviceKernel *kernel);
// The stored guess that the launch fits, or NULL.
Guess *c2cl_find_guess(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch);
// Makes a guess that fits the launch, or loosens the one in the making. NULL if there is no room.
Guess *c2cl_watch_launch(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch);
bool c2cl_has_guessed_integers(const Guess *guess, const Launch *launch);
// Returns the number of sides.
int c2cl_list_candidates(Guess *guess);
// Visits those that this run has used, and stores what has changed.
void c2cl_visit_guesses(void (*visit)(Guess *));

#pragma GCC visibility pop

#endif
