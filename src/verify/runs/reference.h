// A reference file: runs of the CUDA program, thinned until they are small enough to commit.
#ifndef CUDA2CL_VERIFY_REFERENCE_H
#define CUDA2CL_VERIFY_REFERENCE_H

#include "support/text.h"
#include "verify/data/tolerance.h"
#include "verify/runs/run.h"

// Buffers of more than `keep_bytes` are sampled, and what lies between the samples can later be
// checked against `tolerance`. A negative `keep_bytes` keeps as much as fits a small file.
Text reference_encode(Arena *arena, RunList runs, const Call *call, double keep_bytes,
                      Tolerance tolerance);
// Returns what is wrong with the file, or NULL. The runs point into `bytes`.
const char *reference_decode(Arena *arena, const char *bytes, size_t size, RunList *runs,
                             Call *call);
// Puts the line with the version and the checksum before a body.
Text reference_seal(Arena *arena, const char *body, size_t size);

#endif
