// What drivers do differently. The rest of the runtime asks these, and never who the vendor is.
#ifndef CUDA2CL_RUNTIME_QUIRKS_H
#define CUDA2CL_RUNTIME_QUIRKS_H

#include "runtime/base/base.h"

#pragma GCC visibility push(hidden)

typedef struct {
    bool takes_ptx;            // it is the driver that CUDA itself would use
    bool replaces_loader;      // so it knows only its own handles
    bool is_single_threaded;   // commands run on whichever thread waits, and two such threads crash
    bool checks_bounds;        // of each buffer, so every allocation wants one of its exact size
    bool starts_at_once;       // commands need no flush, which would add a fifth to a launch's cost
    bool has_slow_events;      // a launch costs more with an event
    bool has_slow_svm;         // and kernels can follow pointers without it
    bool has_host_buffers;     // clCreateBufferNV gives host memory that kernels reach directly
    bool has_card_library;     // NVIDIA's, which tells how much memory is free
    bool exceeds_on_request;   // its limit for one allocation, given a flag and a build option
    bool compiles_at_launch;   // again for each size of work-group, on a thread of its own
    bool building_waits;       // a build, or the release of a buffer, waits for all running kernels
    bool starts_builds_slowly; // so several kernels are best built at once
    bool needs_inlining;       // of all functions that are given local memory
    bool needs_wide_rows;  // where a work-group has rows of one, its first work-item may run twice
    bool cannot_call;      // it crashes on a barrier in a function that stays out of line
    bool fence_is_barrier; // so kernels do without; its atomics are in order anyway
    bool optimiser_is_unsafe;      // for scheduled forms, and for tagged pointers to private memory
    bool trips_over_char_pointers; // it crashes where a struct is copied from an offset to one
    bool misjudges_wide_comparisons; // of a widened int with a constant
    bool ignores_private_alignment;
    bool functions_lose_denormals; // although its operators keep them
    bool waits_under_lock; // so a second thread that waits for the queue would block the first
    bool cuts_loops_short; // after 65,535 rounds in all
    bool misreads_struct_arguments; // but reads them well from a buffer
    bool loads_in_untaken_branches; // unless each thread has an address of its own
    bool miscompiles_ordinary_code;
    const char *preamble;        // macros that steer each kernel around faults, or NULL
    unsigned groups_at_once;     // if it may run fewer than it has compute units; else 0
    unsigned registers;          // of a multiprocessor, if a build can limit their use; else 0
    size_t local_argument_limit; // if more local memory can be had only as an array; else 0
} C2clQuirks;

#pragma GCC visibility pop

#endif
