// Compares two buffers as typed elements.
#ifndef CUDA2CL_VERIFY_DATA_DIFFERENCE_H
#define CUDA2CL_VERIFY_DATA_DIFFERENCE_H

#include "verify/data/tolerance.h"

enum {
    MAX_ROUNDING = 100, // times the tolerance; larger differences are not put down to rounding
    NOISE_MARGIN = 10   // two runs show only a part of what can happen
};

typedef enum { POINTERS_UNKNOWN, POINTERS_SAME, POINTERS_DIFFERENT } PointerMatch;

typedef struct {
    const char *layout; // as in C2clParameter; NULL or "" if unknown
    size_t phase;       // how far into an element the contents begin
    Tolerance tolerance;
    double slack;   // if it is not 0, the tolerances are multiplied by it
    bool any_order; // the elements are sorted first, if all of them were kept
    // What two words that are not null mean as addresses. NULL: nothing is known of any.
    PointerMatch (*match_pointers)(const void *context, uint64_t expected, uint64_t actual);
    const void *context;
    // Another run's result, or NULL. Where it is not the expected one, an integer may be anything,
    // and a real may be off by NOISE_MARGIN times `spread`.
    const Contents *variant;
    double spread;
} ElementRules;

// What is known of the elements between the samples, if those agree and the hashes do not.
typedef enum {
    REST_AGREES,
    REST_SUMS_AGREE, // all that a reference of version 1 can tell
    REST_UNKNOWN,
    REST_SUSPECT // the `span` elements from `index` on are further off than was provided for
} Rest;

typedef struct {
    bool differs;
    bool is_identical;
    bool is_sampled; // not every element could be looked at
    bool is_guessed; // the type was not known, and the data looked like reals
    Rest rest;
    const char *type;
    size_t compared, differing; // elements
    // The first difference. Without values, it lies in the `span` elements from `index` on.
    size_t index, span, field_offset;
    bool is_compound; // an element has several scalars
    const char *expected, *actual;
    double largest_error; // between finite reals that differ
    // The worst error as a multiple of its tolerance; infinite if no real explains it.
    double excess;
} Difference;

// Both have bytes, and the same size.
Difference contents_compare(Arena *arena, const Contents *expected, const Contents *actual,
                            const ElementRules *rules);
// Such as "element 3 (float) is 2, but 1 with CUDA; 5 of 8 elements differ".
const char *describe_difference(Arena *arena, const Difference *difference);
// Why contents that were not found to differ cannot be said to agree, or NULL.
const char *describe_doubt(Arena *arena, const Difference *difference);

#endif
