// The headers that libclang reads ahead of a CUDA file.
#ifndef CUDA2CL_FRONTEND_PARSE_PRELUDE_H
#define CUDA2CL_FRONTEND_PARSE_PRELUDE_H

#include "frontend/host.h"

// In header_directory(): declares the `device` rows, then includes HOST_PRELUDE.
#define FALLBACK_HEADERS "fallback" // for what comes with the host compiler, and not with libclang
#define FRONTEND_PRELUDE "frontend_prelude.h"

// The name that host code uses in place of this row's, or NULL if the row renames nothing.
const char *renamed(const Rule *rule);

#endif
