// A port's manifest has a digest of each file as it was written, which tells a hand edit from an
// old translation.
#ifndef CUDA2CL_PROJECT_PORT_MANIFEST_H
#define CUDA2CL_PROJECT_PORT_MANIFEST_H

#include "support/map.h"

// Digests by a path within the port, in the order in which they were put.
typedef struct {
    StringList paths;
    Map by_path;
} Digests;

typedef struct {
    Digests files;
    Digests replacing; // the old digests while files are being written, in case that is interrupted
    Digests declined;  // of translations that were not written, so that a hand edit could stay
    StringList programs;
    bool has_whole_runtime;
    bool is_from_other_release; // only as read
} Manifest;

void digests_put(Arena *arena, Digests *digests, const char *path, const char *digest);
const char *digests_get(const Digests *digests, const char *path); // or NULL
bool digests_have(const Digests *digests, const char *path, const char *digest);

// A folder without one gives an empty manifest. So does a damaged one, with false and a message.
bool manifest_read(Arena *arena, const char *folder, Manifest *manifest);
// Returns an exit status.
int manifest_write(Arena *arena, const char *folder, const Manifest *manifest);

#endif
