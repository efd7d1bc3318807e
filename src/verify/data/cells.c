// Checks every real of a buffer against its tolerance, with one stored bit for each.
//
// The number line is cut into cells that are a little wider than the tolerance. The reference holds
// a hash of the cells that CUDA's values lie in. A value near the edge of its cell would make that
// useless, so there is a second set of cells, shifted by half, and the bit tells in which set the
// value is nearer the middle. A port whose hash is the same thus has every value within the
// tolerance, and the hash is sure to be the same if every value is within 0.3 of the tolerance.
#include "verify/data/unsampled.h"

#include <float.h>
#include <math.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static const double cell_width = 1.28;       // tolerances; three quarters of it are less than one
static const double finest_relative = 1e-11; // below it, a double cannot tell the cells apart

// Counts cells from zero: evenly where the absolute tolerance rules, and by ratios beyond.
static double coordinate(const Cells *cells, double value) {
    double knee = fmax(cells->absolute / cells->relative, DBL_MIN), magnitude = fabs(value);
    double steps = magnitude < knee ? magnitude / knee : 1 + log(magnitude) - log(knee);
    return copysign(steps, value) / (log1p(cells->relative) * cell_width);
}

static double value_at(const Contents *whole, const Scalar *scalar, size_t index) {
    return real_value(scalar, scalar_bits(scalar, whole->bytes + index * scalar->size));
}

static void hash_cells(const Cells *cells, const Contents *whole, const Scalar *scalar,
                       uint64_t hashes[PART_COUNT]) {
    size_t per_part = contents_part_size(whole) / scalar->size;
    for (size_t i = 0; i < whole->size / scalar->size; i++) {
        double value = value_at(whole, scalar, i);
        double shift = cells->shifts[i / 8] >> i % 8 & 1 ? 0.5 : 0;
        // NaN has many forms, and the sum with 0 leaves zero with one.
        double cell = isnan(value) ? 0.5 : floor(coordinate(cells, value) + shift) + 0.0;
        hashes[i / per_part] = XXH64(&cell, sizeof cell, hashes[i / per_part]);
    }
}

size_t cells_size(const Contents *contents, const Scalar *scalar) {
    return sizeof(Cells) + (contents->size / scalar->size + 7) / 8;
}

const Cells *cells_make(Arena *arena, const Contents *whole, const Scalar *scalar,
                        const Allowance *allowance) {
    if (allowance->relative < finest_relative)
        return NULL;
    size_t count = whole->size / scalar->size;
    Cells *cells = arena_alloc(arena, cells_size(whole, scalar));
    cells->relative = allowance->relative;
    cells->absolute = allowance->holds_integers ? 0 : allowance->absolute;
    for (size_t i = 0; i < count; i++)
        cells->absolute =
            fmin(cells->absolute, absolute_allowance(allowance, value_at(whole, scalar, i)));
    for (size_t i = 0; i < count; i++) {
        double place = coordinate(cells, value_at(whole, scalar, i));
        cells->shifts[i / 8] |= (fabs(place - round(place)) < 0.25) << i % 8;
    }
    hash_cells(cells, whole, scalar, cells->hashes);
    return cells;
}

bool cells_suffice(const Cells *cells, const Allowance *allowance) {
    return cells->absolute <= allowance->absolute && cells->relative <= allowance->relative &&
           cells->relative >= finest_relative;
}

size_t cells_first_miss(const Cells *cells, const Contents *actual, const Scalar *scalar) {
    uint64_t hashes[PART_COUNT] = {0};
    hash_cells(cells, actual, scalar, hashes);
    size_t part = 0;
    while (part < PART_COUNT && hashes[part] == cells->hashes[part])
        part++;
    return part;
}
