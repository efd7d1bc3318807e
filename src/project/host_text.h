// The text of a host file after its edits.
#ifndef CUDA2CL_PROJECT_HOST_TEXT_H
#define CUDA2CL_PROJECT_HOST_TEXT_H

#include "frontend/host/host.h"

// Reads the original and applies `file->edits`. Reports an error and returns NULL where the file
// has changed since it was parsed, or where two edits disagree.
const char *host_text(Arena *arena, const HostFile *file, Diagnostics *diagnostics);

// Makes an #include name another path.
void redirect_include(Arena *arena, HostFile *file, HostInclude include, const char *path);

// An #include whose macro names several files cannot be redirected, so it finds their originals.
// This reports those that would then miss their edits. Call it before any is redirected.
void check_varying_includes(Arena *arena, const HostCode *host, bool only_in_libraries,
                            Diagnostics *diagnostics);

#endif
