// Comments that silence findings. docs/check.md describes them.
#ifndef CUDA2CL_PROJECT_SUPPRESSIONS_H
#define CUDA2CL_PROJECT_SUPPRESSIONS_H

#include "support/diagnostics.h"

// Drops the silenced findings of a sorted list, up to the severity `most`, and returns how many.
size_t drop_suppressed(Diagnostics *diagnostics, Severity most);

// Drops the findings that pass `test`, and returns how many.
size_t drop_diagnostics(Diagnostics *diagnostics, bool (*test)(const Diagnostic *, void *context),
                        void *context);

// Whether a finding says that a file was not understood. Nothing can silence those.
bool hides_findings(const Diagnostic *diagnostic);

#endif
