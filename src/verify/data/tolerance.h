// How far a real may be off, which depends on the data around it.
#ifndef CUDA2CL_VERIFY_DATA_TOLERANCE_H
#define CUDA2CL_VERIFY_DATA_TOLERANCE_H

#include "verify/data/contents.h"

// Two reals agree if they are within any one of these. A negative one means the type's default.
typedef struct {
    double absolute, relative, ulps;
} Tolerance;

// The tolerances for the reals of one type in one buffer.
typedef struct {
    double absolute, relative, ulps;
    bool is_scaled;      // `absolute` comes from the data, not from the user
    bool holds_integers; // its subnormal values are integers in disguise
} Allowance;

// `given` with its defaults filled in. `scale` is the data's median magnitude.
Allowance allowance_at_scale(Tolerance given, double default_relative, double scale);
Allowance allowance_for(const Contents *contents, const Elements *elements, const Scalar *scalar,
                        Tolerance given);
double absolute_allowance(const Allowance *allowance, double expected);
// The median of values that are positive, which it sorts. 0 if it says nothing of their scale.
double median_scale(double *magnitudes, size_t count);

// Whether data of no known type can be taken for floats or for doubles.
bool looks_like(const Contents *contents, const Scalar *scalar);
// Whether that cannot be ruled out, as it can for small integers.
bool may_be_real(const Contents *contents, const Scalar *scalar);

#endif
