// Writes the port of a translated tree, and keeps the runtime in a port up to date.
#ifndef CUDA2CL_PROJECT_PORT_PORT_H
#define CUDA2CL_PROJECT_PORT_PORT_H

#include "project/tree/tree.h"

// What to do where a file that has to change was edited by hand.
typedef enum { EDITS_STOP, EDITS_KEEP, EDITS_OVERWRITE } EditPolicy;

typedef struct Port Port;

typedef struct {
    size_t written_count;
    StringList programs;
} PortResult;

// Lays out the files and writes nothing. Members with errors are left out, and the tree may get
// more diagnostics.
Port *port_plan(Tree *tree, const char *folder);
bool is_translated(const Member *member);

// Both return an exit status. They write the files that differ, and remove those that are no longer
// made.
int port_write(Port *port, EditPolicy policy, PortResult *result);
// Gives a port the parts of the runtime that its sources use now, or all of them from now on.
int port_write_runtime(Arena *arena, const char *folder, bool wants_all, EditPolicy policy,
                       PortResult *result);

#endif
