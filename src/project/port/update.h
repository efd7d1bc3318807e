// Brings the files in a port's folder into line with those that are wanted.
#ifndef CUDA2CL_PROJECT_PORT_UPDATE_H
#define CUDA2CL_PROJECT_PORT_UPDATE_H

#include "project/port/manifest.h"
#include "project/port/plan.h"

typedef struct Change Change;

// The caller sets the fields down to `next`.
typedef struct {
    Arena *arena;
    const char *folder;
    EditPolicy policy;
    Map inputs; // by their real paths; they are never replaced or removed
    Manifest old, next;
    LIST(Change *) changes;
    Map by_path; // of the changes
} Update;

// Compares the folder with these files. Those of the old manifest that pass `is_covered` and are
// not among them are stale. Returns an exit status.
int update_plan(Update *update, PortFileList files, bool (*is_covered)(const char *path));
// Whether a file that is in the folder now will be there afterwards with a text that the plan does
// not have.
bool update_leaves_alone(const Update *update, const char *path);
// Returns an exit status. If it would lose a hand edit or reach outside, it changes nothing.
int update_apply(Update *update, size_t *written_count);

#endif
