// The bytes of a buffer or a file, whole or sampled.
#ifndef CUDA2CL_VERIFY_DATA_CONTENTS_H
#define CUDA2CL_VERIFY_DATA_CONTENTS_H

#include "runtime/trace/trace_writer.h"
#include "verify/data/scalars.h"

enum { WINDOW = C2CL_TRACE_WINDOW, PART_COUNT = 16 };

// A reference is recorded without knowing types, so it describes a buffer in both of these ways.
enum { AS_FLOATS, AS_DOUBLES, VIEW_COUNT };

// What a reference of version 1 knows of the reals between its samples.
typedef struct {
    struct {
        double sum, magnitude, non_finite;
    } parts[VIEW_COUNT][PART_COUNT];
} Sums;

// What later versions know of them; see cells.c.
typedef struct {
    double absolute, relative;
    uint64_t hashes[PART_COUNT];
    unsigned char shifts[]; // a bit for each real
} Cells;

typedef struct {
    size_t size;
    size_t stride;                  // one WINDOW in this many bytes is kept; WINDOW if all are
    uint64_t hash;                  // of all the bytes
    const unsigned char *bytes;     // NULL if nothing was captured
    const Sums *sums;               // or NULL
    const Cells *cells[VIEW_COUNT]; // or NULL
} Contents;

Contents contents_of_bytes(const char *bytes, size_t size);
bool contents_is_whole(const Contents *contents);
bool contents_is_text(const Contents *contents);
size_t contents_kept_size(const Contents *contents);
// NULL unless all of these bytes were kept.
const unsigned char *contents_at(const Contents *contents, size_t offset, size_t size);
size_t contents_part_size(const Contents *contents);
// At most about `limit` bytes of it.
Contents contents_thin(Arena *arena, const Contents *contents, size_t limit);

const Scalar *scalar_of_view(int view);
int view_of_scalar(const Scalar *scalar);

#endif
