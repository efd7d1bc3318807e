// Our headers as files on the disk, for libclang and for the host compiler.
#ifndef CUDA2CL_FRONTEND_PARSE_HEADERS_H
#define CUDA2CL_FRONTEND_PARSE_HEADERS_H

#include "rules/rules.h"

// The host side of a CUDA file is compiled with `-include` of this header, which gives it what
// nvcc gives implicitly. Nothing is inserted above its first line, so line numbers stay.
#define HOST_PRELUDE "cuda2cl/prelude.h"
// This one declares the `device` rows, and then includes HOST_PRELUDE.
#define FRONTEND_PRELUDE "frontend_prelude.h"
// A folder for what comes with the host compiler, and not with libclang.
#define FALLBACK_HEADERS "fallback"

// A folder in the cache with all of include/ and names.h, or NULL if none can be written. A
// compiler needs `-isystem FOLDER -isystem FOLDER/cuda2cl/cuda`.
const char *header_directory(Arena *arena, const Rules *rules);

// The text of cuda2cl/names.h, which ports need beside the embedded headers.
const char *generate_names_header(Arena *arena, const Rules *rules);
// The name that host code uses in place of this row's, or NULL if the row renames nothing.
const char *renamed(const Rule *rule);

// Whether an include path holds NVIDIA's headers, which would hide ours and so must be dropped.
bool is_toolkit_directory(Arena *arena, const char *path);

#endif
