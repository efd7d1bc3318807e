// What a reference knows of the floats or doubles between its samples.
#ifndef CUDA2CL_VERIFY_DATA_UNSAMPLED_H
#define CUDA2CL_VERIFY_DATA_UNSAMPLED_H

#include "verify/data/tolerance.h"

// In the functions below, `whole` and `actual` are kept whole.

size_t cells_size(const Contents *contents, const Scalar *scalar);
// NULL if the tolerance is too fine for cells.
const Cells *cells_make(Arena *arena, const Contents *whole, const Scalar *scalar,
                        const Allowance *allowance);
// Whether reals that fall into these cells are within the allowance.
bool cells_suffice(const Cells *cells, const Allowance *allowance);
// The first part with a real outside its cell, or PART_COUNT.
size_t cells_first_miss(const Cells *cells, const Contents *actual, const Scalar *scalar);

Sums sums_make(const Contents *whole);
// The first part whose sums are further off than errors of `share` times the allowance can make
// them, or PART_COUNT.
size_t sums_first_miss(const Sums *sums, const Contents *actual, const Scalar *scalar,
                       const Allowance *allowance, double share);

#endif
