// A value near zero may be what is left of large terms, so its error is measured against the scale
// of its buffer: the median magnitude in a survey of windows that are spread evenly over it.
#include "verify/data/tolerance.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SURVEYED_WINDOWS = 64, SURVEYED_VALUES = 4096, DEFAULT_ULPS = 2, SMALL_INTEGER = 1 << 23 };

// A value that is far below the rounding of the buffer's terms is no remainder of them, but has a
// scale of its own. No default lets an error be more than this many times the value.
static const double largest_ratio = 1e4;

static size_t survey_step(const Contents *contents) {
    return contents->stride * (contents->size / contents->stride / SURVEYED_WINDOWS + 1);
}

typedef struct {
    size_t ordinary, extreme, integers; // zeros are none of these
} Census;

static Census take_census(const Contents *contents, const Scalar *scalar) {
    Census census = {0};
    for (size_t start = 0; start < contents->size; start += survey_step(contents)) {
        const unsigned char *bytes;
        for (size_t at = 0;
             at < WINDOW && (bytes = contents_at(contents, start + at, scalar->size));
             at += scalar->size) {
            uint64_t bits = scalar_bits(scalar, bytes);
            double magnitude = fabs(real_value(scalar, bits));
            // An integer and a float that follows it would pass for a double.
            int32_t low = (int32_t)bits;
            if (low && low > -SMALL_INTEGER && low < SMALL_INTEGER)
                census.integers++;
            else if (magnitude > 1e-15 && magnitude < 1e15)
                census.ordinary++;
            else if (magnitude != 0)
                census.extreme++;
        }
    }
    return census;
}

bool looks_like(const Contents *contents, const Scalar *scalar) {
    Census census = take_census(contents, scalar);
    return contents->size % scalar->size == 0 &&
           census.ordinary > 20 * (census.extreme + census.integers);
}

bool may_be_real(const Contents *contents, const Scalar *scalar) {
    Census census = take_census(contents, scalar);
    return contents->size % scalar->size == 0 &&
           census.integers <= 20 * (census.ordinary + census.extreme);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_scale(double *magnitudes, size_t count) {
    if (!count)
        return 0;
    qsort(magnitudes, count, sizeof *magnitudes, compare_doubles);
    // A sentinel such as FLT_MAX may fill most of a buffer.
    return magnitudes[count / 2] < 1e15 ? magnitudes[count / 2] : 0;
}

Allowance allowance_at_scale(Tolerance given, double default_relative, double scale) {
    return (Allowance){.absolute =
                           given.absolute >= 0 ? given.absolute : default_relative / 10 * scale,
                       .relative = given.relative >= 0 ? given.relative : default_relative,
                       .ulps = given.ulps >= 0 ? given.ulps : DEFAULT_ULPS,
                       .is_scaled = given.absolute < 0};
}

Allowance allowance_for(const Contents *contents, const Elements *elements, const Scalar *scalar,
                        Tolerance given) {
    double magnitudes[SURVEYED_VALUES];
    size_t count = 0;
    // Reals that fade to nothing pass through the smallest normal values. Integers do not.
    bool has_subnormals = false, fades = false;
    double faint = 1e12 * (scalar->letter == 'd' ? DBL_MIN : FLT_MIN);
    for (size_t start = 0; start < contents->size; start += survey_step(contents)) {
        for (size_t at = start; at < start + WINDOW && count < SURVEYED_VALUES; at++) {
            const unsigned char *bytes =
                scalar_at(elements, at) == scalar ? contents_at(contents, at, scalar->size) : NULL;
            uint64_t bits = bytes ? scalar_bits(scalar, bytes) : 0;
            double magnitude = fabs(real_value(scalar, bits));
            if (!isfinite(magnitude) || magnitude == 0)
                continue;
            magnitudes[count++] = magnitude;
            has_subnormals |= is_below_normal(scalar, bits);
            fades |= !is_below_normal(scalar, bits) && magnitude < faint;
        }
    }
    Allowance allowance =
        allowance_at_scale(given, scalar->relative, median_scale(magnitudes, count));
    allowance.holds_integers = allowance.is_scaled && has_subnormals && !fades;
    return allowance;
}

double absolute_allowance(const Allowance *allowance, double expected) {
    return allowance->is_scaled && expected != 0
               ? fmin(allowance->absolute, largest_ratio * fabs(expected))
               : allowance->absolute;
}
