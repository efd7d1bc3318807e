// The findings that a project has accepted. Each is known by its file, its ID and the text of its
// line, so it survives edits elsewhere in the file.
#ifndef CUDA2CL_PROJECT_CHECK_BASELINE_H
#define CUDA2CL_PROJECT_CHECK_BASELINE_H

#include "support/diagnostics.h"

// Both return an exit status.
int baseline_write(const char *path, const Diagnostics *diagnostics);
int baseline_apply(const char *path, Diagnostics *diagnostics, size_t *dropped_count);

#endif
