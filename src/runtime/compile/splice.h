// Cuts one kernel out of a .cl file, and fits it to the launches that it is built for.
#ifndef CUDA2CL_RUNTIME_SPLICE_H
#define CUDA2CL_RUNTIME_SPLICE_H

#include "runtime/compile/regroup.h"

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

enum { COPY_BITS = 6, COPY_COUNT = 1 << COPY_BITS };

typedef enum {
    EDIT_NONE,
    EDIT_POINTER,  // see `is_restrict`, `has_offset` and `is_aligned`
    EDIT_CONSTANT, // the parameter stays, but the kernel uses the `size` bytes at `value`
    EDIT_INDIRECT, // a value arrives in a buffer
    EDIT_SHARED    // aligned `local` memory; with a `size`, an array, and the parameter is an int
} EditKind;

typedef struct {
    EditKind kind;
    bool is_restrict;
    bool is_aligned;      // to 16 bytes
    bool has_offset;      // adds a `long` after the last parameter: bytes, or 16s if it is aligned
    bool adds_to_integer; // the offset is added to the address, and not to the pointer
    bool varies;          // the address gets C2CL_OWN_ZERO, which the build defines
    size_t copy_distance; // unless it is 0, each block picks one of COPY_COUNT copies so far apart
    const void *value;
    size_t size;
} ParameterEdit;

typedef struct Splice {
    const char *kernel;
    const ParameterEdit *parameters;
    int parameter_count;
    Geometry geometry;         // that every launch will have
    const struct Splice *next; // another kernel to keep, if neither has a geometry; or NULL
} Splice;

typedef enum {
    SPLICE_DONE,
    SPLICE_NO_MEMORY,
    SPLICE_UNREADABLE_SIGNATURE,
    SPLICE_CANNOT_TAKE_TURNS // the kernel has no parameter to edit
} SpliceResult;

// Every line of the new text, which the caller frees, has the number that it had in `source`.
SpliceResult c2cl_splice(const char *source, const Splice *splice, char **text);

#pragma GCC visibility pop

#endif
