// The bytes of a buffer or a file, whole or sampled, and their comparison as typed elements.
#ifndef CUDA2CL_VERIFY_CONTENTS_H
#define CUDA2CL_VERIFY_CONTENTS_H

#include "runtime/trace/trace_writer.h"
#include "support/arena.h"

enum { WINDOW = C2CL_TRACE_WINDOW, SUMMED_PARTS = 16 };

// What stands in for the reals between the samples. A reference is recorded without knowing types,
// so each part of a buffer is summed both as floats and as doubles.
typedef struct {
    struct {
        double sum, magnitude, non_finite;
    } parts[2][SUMMED_PARTS];
} Sums;

typedef struct {
    size_t size;
    size_t stride;              // one WINDOW in this many bytes is kept; WINDOW if all are
    uint64_t hash;              // of all the bytes
    const unsigned char *bytes; // NULL if nothing was captured
    const Sums *sums;           // or NULL
} Contents;

// Two reals agree if they are within any one of these. A negative one means the type's default.
typedef struct {
    double absolute, relative, ulps;
} Tolerance;

typedef enum { POINTERS_UNKNOWN, POINTERS_SAME, POINTERS_DIFFERENT } PointerMatch;

typedef struct {
    const char *layout; // as in C2clParameter; NULL or "" if unknown
    size_t phase;       // how far into an element the contents begin
    Tolerance tolerance;
    bool any_order; // the elements are sorted first, if all of them were kept
    // What two words that are not null mean as addresses. NULL: nothing is known of any.
    PointerMatch (*match_pointers)(const void *context, uint64_t expected, uint64_t actual);
    const void *context;
} ElementRules;

typedef struct {
    bool differs;
    bool is_identical;
    bool is_sampled; // not every element could be looked at
    bool is_guessed; // the type was not known, and the data looked like reals
    const char *type;
    size_t compared, differing; // elements
    // The first difference. Without values, it lies in the `span` elements from `index` on.
    size_t index, span, field_offset;
    bool is_compound; // an element has several scalars
    const char *expected, *actual;
    double largest_error; // between finite reals that differ
    double
        excess; // the worst error as a multiple of its tolerance; infinite if no real explains it
} Difference;

Contents contents_of_bytes(const char *bytes, size_t size);
size_t contents_kept_size(const Contents *contents);
// At most about `limit` bytes of it, with sums where they can be had.
Contents contents_thin(Arena *arena, const Contents *contents, size_t limit);
// Both have bytes, and the same size.
Difference contents_compare(Arena *arena, const Contents *expected, const Contents *actual,
                            const ElementRules *rules);
// The size of one element, or 0 if `layout` is not a layout.
size_t layout_size(const char *layout);

#endif
