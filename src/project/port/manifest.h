// Writes a port's files. Its manifest has a digest of each as it was written, which tells a hand
// edit from an old translation.
#ifndef CUDA2CL_PROJECT_PORT_MANIFEST_H
#define CUDA2CL_PROJECT_PORT_MANIFEST_H

#include "support/arena.h"

typedef struct {
    const char *path; // within the port
    const char *text;
    const char *origin; // where `text` is NULL, the file to copy
} PortFile;

typedef LIST(PortFile *) PortFileList;

// Writes the files that differ and removes those that are no longer made. If that would lose a
// hand edit, it writes nothing, unless `force` is set. Returns an exit status.
int manifest_update(Arena *arena, const char *folder, PortFileList files, StringList programs,
                    bool force, size_t *written_count);

#endif
