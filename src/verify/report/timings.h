// Where the time went on each side, over the timed runs.
#ifndef CUDA2CL_VERIFY_TIMINGS_H
#define CUDA2CL_VERIFY_TIMINGS_H

#include "verify/compare/comparison.h"

// In seconds. Without runs, all are zero.
typedef struct {
    double median, low, high;
    size_t runs;
} Spread;

typedef LIST(double) Samples;
Spread spread_of(Samples samples); // it sorts them

typedef struct {
    const char *title;
    const KernelPair *kernel; // NULL for transfers and totals
    C2clTimeKind kind;
    double count, bytes; // in one run with CUDA, to which the port's times are scaled
    Spread cuda, port, generic;
} TimeRow;

// What the port's device can do. Zero if it was not measured.
typedef struct {
    double bytes_per_second[C2CL_TIME_BUILD]; // by kind of transfer
    double command_seconds;                   // what one small command costs in a full queue
} Peak;

typedef struct {
    const char *cuda_device, *port_device;
    bool same_device;
    LIST(TimeRow *) rows; // kernels, the longest first, then transfers
    TimeRow kernels, transfers;
    Spread first_build, later_build;
    Spread cuda_program, port_program, cold_program;
    double own_first, own_later; // speed-ups by the program's own timers, or 0
    Peak peak;
    double clock_overhead; // taken off each of the port's launches
} Timings;

Timings summarise_times(const Comparison *comparison);
// How many times as fast as CUDA; 0 if either time is missing.
double speed_up(Spread cuda, Spread port);
// "kernels", "transfers" or "launches", with the figures behind it; NULL without timed runs.
const char *bound_by(Arena *arena, const Timings *timings, const char **explanation);
const char *show_seconds(Arena *arena, double seconds);
const char *show_spread(Arena *arena, Spread spread);

// own_timers.c: the geometric mean over the durations and rates on the standard output, or 0.
double own_speed_up(const Comparison *comparison, RunKind port_kind);

Peak measure_peak(void);

#endif
