// What the files that compare device data share. device_data.c walks through the events of the CUDA
// run and finds the port's for each, buffers.c judges the buffers of such a pair, and histories.c
// keeps what is known about each allocation.
#ifndef CUDA2CL_VERIFY_COMPARE_WALK_H
#define CUDA2CL_VERIFY_COMPARE_WALK_H

#include "verify/compare/comparison.h"

enum { MAX_DATA_FINDINGS = 50 };

typedef enum { AS_USUAL, UNORDERED, IGNORED } Treatment;

// What the port's trace has told so far about one of its allocations.
typedef struct {
    LIST(const Buffer *) typed; // the distinct pointers into it that kernels were given
    const Event *last_writer, *last_compared;
    const char *bad_upload;
    LIST(const Buffer *) named[IGNORED + 1]; // parts that an option names, by treatment
} History;

// The same for an allocation of the CUDA run.
typedef struct {
    const Allocation *partner; // the port's, or NULL
    bool is_resized;           // a part of it has another size in the port
} Pairing;

typedef struct {
    Comparison *comparison;
    Arena *arena;
    const Run *reference, *second, *port; // `second` is another CUDA run, or NULL
    History *histories;                   // parallel to the port's allocations
    Pairing *pairings;                    // parallel to the reference's
    Map taken;                            // the port's events that stand for one of CUDA's
    Map miscounted;                       // series that have their finding
} Walk;

// The same step in the reference and in another run.
typedef struct {
    const Walk *walk;
    const Run *run;
    const Event *expected, *actual;
} Step;

// ---- histories.c. Events and buffers are the port's, unless they are called `expected`.

void start_histories(Walk *w);
History *history_of(const Walk *w, const Event *event, const Buffer *buffer);   // or NULL
Pairing *pairing_of(const Walk *w, const Event *event, const Buffer *expected); // or NULL
// Learns from a step of the port, before its buffers are compared.
void learn_from_step(Walk *w, const Step *step);
ElementRules rules_for(const Walk *w, const Event *event, const Buffer *buffer);
const KernelPair *kernel_of(const Walk *w, const Event *event);
const char *argument_name(Arena *arena, const Buffer *buffer);
// How --ignore-data names a buffer, and how a message does. These take either side's buffers.
const char *option_name(const Walk *w, const Event *event, const Buffer *buffer);
const char *subject(const Walk *w, const Event *event, const Buffer *buffer);
bool is_named(const Walk *w, StringList names, const Event *event, const Buffer *buffer);
Treatment treatment_of(const Walk *w, const Event *event, const Buffer *buffer);

// ---- buffers.c

// The buffer of `event` that is at the place of `like` and was captured, or NULL.
const Buffer *same_buffer(const Event *event, const Buffer *like);
// `typed` is an event of the port in the same series.
bool events_agree(const Step *step, const Event *typed);
void compare_buffers(Walk *w, const Step *step);

// ---- device_data.c

// The event of `run` that stands for `expected`, or NULL. `series` is the port's name for it.
const Event *counterpart(const Walk *w, const Run *run, const Event *expected, const char *series);

#endif
