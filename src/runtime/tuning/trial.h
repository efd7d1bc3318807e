// A contest between builds of one kernel, timed on the program's own launches.
#ifndef CUDA2CL_RUNTIME_TRIAL_H
#define CUDA2CL_RUNTIME_TRIAL_H

#include "runtime/compile/regroup.h"
#include "runtime/modules/variants.h"

#pragma GCC visibility push(hidden)

enum { GENERAL, WITH_CONSTANTS, FIRST_REGROUPED, MAX_SIDES = FIRST_REGROUPED + MAX_REGROUPINGS };
enum { SAMPLES = 5 };

// What is known of one side. This is stored from run to run.
typedef struct {
    uint32_t is_in, count;
    float samples[SAMPLES]; // in nanoseconds
} Score;

typedef struct {
    Score *scores;                        // by side
    cl_event pending[MAX_SIDES][SAMPLES]; // launches whose times have not been read
} Trial;

// Reads the times that have come in, and says whether there were any.
bool c2cl_collect_times(Trial *trial);
// The side that most needs another sample, or -1 if each has or awaits enough.
int c2cl_side_to_time(const Trial *trial);
// Where to leave the event of that side's next launch.
cl_event *c2cl_next_timing(Trial *trial, int side);
bool c2cl_awaits_times(const Trial *trial);

// 0 without samples.
float c2cl_median_time(const Score *score);
// The fastest side so far, among those that are still in.
int c2cl_leader(const Score scores[MAX_SIDES]);
// Puts out the sides that are clearly slower than the leader, and returns how many remain.
int c2cl_eliminate(Score scores[MAX_SIDES]);

#pragma GCC visibility pop

#endif
