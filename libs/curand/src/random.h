// What the files of cuRAND's host API share.
#ifndef CUDA2CL_LIBS_RANDOM_H
#define CUDA2CL_LIBS_RANDOM_H

#include "../../common/src/common.h"

#include <curand.h>

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

enum { SOBOL_DIMENSIONS = 20000, STATE_BYTES = 48, PHILOX_STREAMS = 65536 };

struct curandGenerator_st {
    curandRngType_t type;
    curandOrdering_t order;
    bool is_on_host;
    cudaStream_t stream;
    uint64_t seed;
    uint64_t position; // the offset, and what has been drawn since
    // Where Philox starts with a new seed. cuRAND counts what has been drawn in groups of four
    // here.
    uint64_t philox_offset;
    unsigned dimensions;
    // The states of the streams, or Sobol's directions. NULL until they are needed.
    void *states;
};

typedef enum {
    BITS,
    UNIFORM,
    NORMAL,
    LOG_NORMAL,
    POISSON_BY_TABLE,
    POISSON_BY_QUANTILE,
    POISSON_BY_NORMAL
} Distribution;

// The interval from 0 to 1 is cut into equal slots, each of which two counts share.
typedef struct {
    double border;
    unsigned below, above;
} Slot;

typedef struct {
    Distribution distribution;
    bool is_wide; // a number has 8 bytes
    void *out;
    uint64_t count;
    double mean, deviation;
    const Slot *slots;
    unsigned slot_count;
} Request;

// generators.c
unsigned c2cl_stream_count(curandGenerator_t generator); // of XORWOW or MRG32k3a, or else 0

// fill.cu
cudaError_t c2cl_seed_streams(curandGenerator_t generator);
cudaError_t c2cl_fill_randomly(curandGenerator_t generator, const Request *request);

// poisson.c
Distribution c2cl_poisson_method(curandRngType_t type, double mean);
Slot *c2cl_poisson_slots(double mean, unsigned *count); // the caller frees them

// sobol.c
void c2cl_sobol_directions(unsigned dimensions, int bits, void *out);

// sobol_numbers.c
extern const char c2cl_sobol_numbers[];

C2CL_END_C
#pragma GCC visibility pop

#endif
