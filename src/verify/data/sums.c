// References of version 1 hold sums over the parts of a sampled buffer.
#include "verify/data/unsampled.h"

#include <float.h>
#include <math.h>

Sums sums_make(const Contents *whole) {
    Sums sums = {0};
    size_t part = contents_part_size(whole);
    for (int view = 0; view < VIEW_COUNT; view++) {
        const Scalar *scalar = scalar_of_view(view);
        for (size_t at = 0; at + scalar->size <= whole->size; at += scalar->size) {
            double value = real_value(scalar, scalar_bits(scalar, whole->bytes + at));
            __typeof__(&sums.parts[0][0]) totals = &sums.parts[view][at / part];
            totals->non_finite += !isfinite(value);
            totals->sum += isfinite(value) ? value : 0;
            totals->magnitude += isfinite(value) ? fabs(value) : 0;
        }
    }
    return sums;
}

size_t sums_first_miss(const Sums *sums, const Contents *actual, const Scalar *scalar,
                       const Allowance *allowance, double share) {
    Sums others = sums_make(actual);
    double count = (double)contents_part_size(actual) / (double)scalar->size;
    double relative =
        share * (allowance->relative + ldexp(allowance->ulps, 1 - scalar->fraction_bits)) +
        2 * count * DBL_EPSILON;
    for (size_t part = 0; part < PART_COUNT; part++) {
        __typeof__(sums->parts[0][0]) a = sums->parts[view_of_scalar(scalar)][part],
                                      b = others.parts[view_of_scalar(scalar)][part];
        double bound = count * (share * allowance->absolute + FLT_MIN) + relative * a.magnitude;
        if (a.non_finite != b.non_finite || fabs(a.sum - b.sum) > bound ||
            fabs(a.magnitude - b.magnitude) > bound)
            return part;
    }
    return PART_COUNT;
}
