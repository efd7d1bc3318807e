// cuRAND's host API.
#include "random.h"

#include <math.h>
#include <stdlib.h>

static bool is_quasirandom(curandGenerator_t generator) {
    return generator->type >= CURAND_RNG_QUASI_DEFAULT;
}

unsigned c2cl_stream_count(curandGenerator_t generator) {
    if (generator->type == CURAND_RNG_PSEUDO_MRG32K3A)
        return generator->order == CURAND_ORDERING_PSEUDO_LEGACY ? 4096 : 81920;
    return generator->type == CURAND_RNG_PSEUDO_XORWOW ? 4096 : 0;
}

static curandStatus_t status_of(cudaError_t error) {
    return !error                                     ? CURAND_STATUS_SUCCESS
           : error == cudaErrorMemoryAllocation       ? CURAND_STATUS_ALLOCATION_FAILED
           : error == cudaErrorNoKernelImageForDevice ? CURAND_STATUS_DOUBLE_PRECISION_REQUIRED
                                                      : CURAND_STATUS_LAUNCH_FAILURE;
}

static curandStatus_t create(curandGenerator_t *generator, curandRngType_t type, bool is_on_host) {
    type += type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_QUASI_DEFAULT;
    if (type != CURAND_RNG_PSEUDO_XORWOW && type != CURAND_RNG_PSEUDO_MRG32K3A &&
        type != CURAND_RNG_PSEUDO_PHILOX4_32_10 && type != CURAND_RNG_QUASI_SOBOL32 &&
        type != CURAND_RNG_QUASI_SOBOL64)
        return CURAND_STATUS_TYPE_ERROR;
    if (!generator || !(*generator = malloc(sizeof **generator)))
        return CURAND_STATUS_ALLOCATION_FAILED;
    **generator = (struct curandGenerator_st){type, CURAND_ORDERING_PSEUDO_DEFAULT, is_on_host,
                                              .dimensions = 1};
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, true);
}

static void drop_states(curandGenerator_t generator) {
    if (generator->is_on_host)
        free(generator->states);
    else if (generator->states)
        cudaFree(generator->states);
    generator->states = NULL;
}

static cudaError_t make_states(curandGenerator_t g) {
    int bits = g->type == CURAND_RNG_QUASI_SOBOL32 ? 32 : 64;
    size_t bytes = is_quasirandom(g) ? (size_t)g->dimensions * bits * bits / 8
                                     : (size_t)c2cl_stream_count(g) * STATE_BYTES;
    if (g->type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
        bytes = PHILOX_STREAMS * sizeof(uint64_t);
    if (g->states)
        return cudaSuccess;
    if (!g->is_on_host)
        TRY(cudaMalloc(&g->states, bytes));
    else if (!(g->states = malloc(bytes)))
        return cudaErrorMemoryAllocation;
    if (g->type == CURAND_RNG_PSEUDO_PHILOX4_32_10 && g->philox_offset)
        g->position = g->philox_offset;
    if (!is_quasirandom(g))
        return c2cl_seed_streams(g);
    OWNED void *staged = g->is_on_host ? NULL : malloc(bytes);
    if (!g->is_on_host && !staged)
        return cudaErrorMemoryAllocation;
    c2cl_sobol_directions(g->dimensions, bits, staged ? staged : g->states);
    return staged ? c2cl_copy_bytes(g->states, staged, bytes, g->stream) : cudaSuccess;
}

#define REQUIRE(condition, status)                                                                 \
    do {                                                                                           \
        if (!generator || !(condition))                                                            \
            return generator ? CURAND_STATUS_##status : CURAND_STATUS_NOT_INITIALIZED;             \
    } while (0)

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    REQUIRE(true, SUCCESS);
    cudaError_t error = make_states(generator);
    if (error)
        drop_states(generator);
    return status_of(error);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    REQUIRE(true, SUCCESS);
    drop_states(generator);
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    REQUIRE(true, SUCCESS);
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    REQUIRE(!is_quasirandom(generator), TYPE_ERROR);
    generator->seed = seed;
    drop_states(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    REQUIRE(true, SUCCESS);
    generator->position = generator->philox_offset = offset;
    drop_states(generator);
    return CURAND_STATUS_SUCCESS;
}

// The dynamic order may be any, so it is the default one.
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
    bool is_pseudorandom =
        order == CURAND_ORDERING_PSEUDO_BEST || order == CURAND_ORDERING_PSEUDO_DEFAULT ||
        order == CURAND_ORDERING_PSEUDO_LEGACY || order == CURAND_ORDERING_PSEUDO_DYNAMIC;
    REQUIRE(is_quasirandom(generator) ? order == CURAND_ORDERING_QUASI_DEFAULT : is_pseudorandom,
            OUT_OF_RANGE);
    REQUIRE(order != CURAND_ORDERING_PSEUDO_DYNAMIC || !generator->is_on_host, OUT_OF_RANGE);
    generator->order = order;
    drop_states(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
    REQUIRE(is_quasirandom(generator), TYPE_ERROR);
    REQUIRE(dimensions >= 1 && dimensions <= SOBOL_DIMENSIONS, OUT_OF_RANGE);
    generator->dimensions = dimensions;
    drop_states(generator);
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t generate(curandGenerator_t generator, Request request) {
    bool is_normal = request.distribution == NORMAL || request.distribution == LOG_NORMAL;
    REQUIRE(request.distribution != BITS ||
                request.is_wide == (generator->type == CURAND_RNG_QUASI_SOBOL64),
            TYPE_ERROR);
    REQUIRE(request.count %
                    (is_normal && c2cl_stream_count(generator) ? 2 : generator->dimensions) ==
                0,
            LENGTH_NOT_MULTIPLE);
    curandStatus_t status = curandGenerateSeeds(generator);
    return status ? status : status_of(c2cl_fill_randomly(generator, &request));
}

#define GENERATE(name, distribution, T)                                                            \
    curandStatus_t curandGenerate##name(curandGenerator_t generator, T *out, size_t count) {       \
        return generate(generator, (Request){distribution, sizeof(T) == 8, out, .count = count});  \
    }
#define GENERATE_NORMAL(name, distribution, T)                                                     \
    curandStatus_t curandGenerate##name(curandGenerator_t generator, T *out, size_t count, T mean, \
                                        T deviation) {                                             \
        return generate(generator, (Request){distribution, sizeof(T) == 8, out, count, mean,       \
                                             .deviation = deviation});                             \
    }
GENERATE(, BITS, unsigned)
GENERATE(LongLong, BITS, unsigned long long)
GENERATE(Uniform, UNIFORM, float)
GENERATE(UniformDouble, UNIFORM, double)
GENERATE_NORMAL(Normal, NORMAL, float)
GENERATE_NORMAL(NormalDouble, NORMAL, double)
GENERATE_NORMAL(LogNormal, LOG_NORMAL, float)
GENERATE_NORMAL(LogNormalDouble, LOG_NORMAL, double)

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *out, size_t count,
                                     double mean) {
    REQUIRE(mean > 0 && mean <= 400000, OUT_OF_RANGE);
    Request request = {c2cl_poisson_method(generator->type, mean),
                       false,
                       out,
                       count,
                       mean,
                       .deviation = sqrt(mean)};
    if (request.distribution != POISSON_BY_TABLE)
        return generate(generator, request);
    OWNED Slot *slots = c2cl_poisson_slots(mean, &request.slot_count);
    REQUIRE(slots, ALLOCATION_FAILED);
    SCRATCH(scratch, generator->stream);
    Slot *readable = slots;
    size_t bytes = request.slot_count * sizeof *slots;
    REQUIRE(generator->is_on_host || (!c2cl_take(&scratch, bytes, (void *)&readable) &&
                                      !c2cl_copy_bytes(readable, slots, bytes, generator->stream)),
            ALLOCATION_FAILED);
    request.slots = readable;
    return generate(generator, request);
}

curandStatus_t curandGetVersion(int *version) {
    if (version)
        *version = CURAND_VERSION;
    return version ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandGetProperty(libraryPropertyType part, int *value) {
    static const int version[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
    return c2cl_version_part(part, version, value) ? CURAND_STATUS_OUT_OF_RANGE
                                                   : CURAND_STATUS_SUCCESS;
}
