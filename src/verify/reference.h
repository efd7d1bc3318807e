// A reference file: runs of the CUDA program, thinned until they are small enough to commit.
#ifndef CUDA2CL_VERIFY_REFERENCE_H
#define CUDA2CL_VERIFY_REFERENCE_H

#include "support/text.h"
#include "verify/run.h"

// Buffers of more than `keep_bytes` are sampled.
Text reference_encode(Arena *arena, RunList runs, const Call *call, size_t keep_bytes);
// Returns what is wrong with the file, or NULL. The runs point into `bytes`.
const char *reference_decode(Arena *arena, const char *bytes, size_t size, RunList *runs,
                             Call *call);
// Puts the line with the version and the checksum before a body.
Text reference_seal(Arena *arena, const char *body, size_t size);

#endif
