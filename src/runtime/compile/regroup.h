// Other ways to deal a launch's threads out to work-groups. They are open to a kernel whose threads
// never meet, since CUDA promises nothing about where or in which order such threads run.
#ifndef CUDA2CL_RUNTIME_REGROUP_H
#define CUDA2CL_RUNTIME_REGROUP_H

#include <stdio.h>

#pragma GCC visibility push(hidden)

// A launch in CUDA's terms, and how it is run. Only the x dimension of the grid is regrouped.
typedef struct {
    unsigned block[3], grid[3]; // zeros if not known
    unsigned threads;           // if not 0, work-groups are this long, whatever the block is
    unsigned turns;             // if not 0, each work-group runs this many blocks
    unsigned is_bounded;        // the compiler, told the size, must still heed the register limit
} Geometry;

enum { MAX_REGROUPINGS = 3 };

// Lists those that may be faster than `plain`, on a device with that many multiprocessors that each
// hold `resident` threads. Returns their number.
int c2cl_list_regroupings(const Geometry *plain, unsigned multiprocessors, unsigned resident,
                          Geometry found[MAX_REGROUPINGS]);

typedef struct {
    char text[48];
} GeometryTitle;

// For the log: what follows the kernel's name.
GeometryTitle c2cl_describe_geometry(const Geometry *geometry);

// The size and number of the work-groups to enqueue.
void c2cl_real_sizes(const Geometry *geometry, unsigned size[3], unsigned count[3]);

// Prints what comes before a .cl file, so that its index functions give CUDA's values.
void c2cl_print_index_functions(FILE *out, const Geometry *geometry);

// Prints the statements that run the macro C2CL_RUN_BLOCK(x) for each of a work-group's turns.
void c2cl_print_turns(FILE *out, const Geometry *geometry);

#pragma GCC visibility pop

#endif
