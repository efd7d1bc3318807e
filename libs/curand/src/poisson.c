// How the host API draws Poisson numbers. The methods, their ranges and the order in which slots
// are filled are those that give cuRAND's counts.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "random.h"

#include <math.h>
#include <stdlib.h>

Distribution c2cl_poisson_method(curandRngType_t type, double mean) {
    if (type == CURAND_RNG_QUASI_SOBOL32)
        return mean < 10      ? POISSON_BY_TABLE
               : mean <= 8000 ? POISSON_BY_QUANTILE
                              : POISSON_BY_NORMAL;
    if (mean >= 2000)
        return POISSON_BY_NORMAL;
    return type == CURAND_RNG_QUASI_SOBOL64 ? POISSON_BY_QUANTILE : POISSON_BY_TABLE;
}

static double chance_of(unsigned count, double mean) {
    return exp(count * log(mean) - mean - lgamma_r(count + 1.0, &(int){0}));
}

// Walker's alias method. Each count whose chance is not zero as a double has a slot. A count that
// cannot fill its own leaves the rest to the highest one that has more than it needs.
Slot *c2cl_poisson_slots(double mean, unsigned *count) {
    unsigned first = (unsigned)mean, end = first;
    while (first > 0 && chance_of(first - 1, mean) > 0)
        first--;
    while (chance_of(end, mean) > 0)
        end++;
    unsigned length = *count = end - first;
    OWNED double *left = calloc(length + 1, sizeof *left);
    Slot *slots = left ? calloc(length + 1, sizeof *slots) : NULL;
    double width = 1.0 / length;
    for (unsigned i = 0; slots && i < length; i++) {
        left[i] = chance_of(first + i, mean);
        slots[i] = (Slot){1, first + i, first + i};
    }
    unsigned givers = slots ? length : 0; // no count from here on has more than it needs
    for (unsigned i = 0, idle = 0; givers && idle < length; i = (i + 1) % length) {
        while (givers && left[givers - 1] < width)
            givers--;
        bool takes = givers && left[i] < width && slots[i].above == slots[i].below;
        idle = takes ? 0 : idle + 1;
        if (takes) {
            slots[i].border = i * width + left[i];
            slots[i].above = first + givers - 1;
            left[givers - 1] -= width - left[i];
        }
    }
    return slots;
}
