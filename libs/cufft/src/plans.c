// cuFFT's plans. Dense signals go straight to VkFFT. Any other layout, and a real transform that
// VkFFT cannot do, goes through a dense copy of complex numbers.
#include "fft.h"

#include <cufftXt.h>
#include <pthread.h>
#include <stdlib.h>

typedef enum { COMPLEX_ENGINE, REAL_ENGINE, PADDED_ENGINE, ENGINE_KINDS } EngineKind;

typedef struct {
    cufftType type; // 0 until the plan is made
    PerAxis sizes;
    bool has_layouts; // or else they follow from whether a transform is in place
    PerAxis in_steps, out_steps;
    cudaStream_t stream;
    Engine *engines[ENGINE_KINDS];
} Plan;

// What a caller asks for, with the outermost dimension first.
typedef struct {
    int rank;
    Count n[AXES], embeddings[2][AXES], strides[2], distances[2], batch;
    bool has_layouts;
    cufftType type;
} Wish;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Plan **plans; // a handle is a position here, from 1
static int plan_count;

static Plan *find_plan(cufftHandle handle, bool removes) {
    pthread_mutex_lock(&lock);
    Plan *plan = handle >= 1 && handle <= plan_count ? plans[handle - 1] : NULL;
    if (plan && removes)
        plans[handle - 1] = NULL;
    pthread_mutex_unlock(&lock);
    return plan;
}

static cufftResult result_of(cudaError_t error, cufftResult otherwise) {
    return !error                               ? CUFFT_SUCCESS
           : error == cudaErrorMemoryAllocation ? CUFFT_ALLOC_FAILED
           : error == cudaErrorNotSupported     ? CUFFT_NOT_SUPPORTED
                                                : otherwise;
}

static bool has_doubles(cufftType type) { return type >= CUFFT_Z2Z; }

static Storage storage_of(cufftType type, bool is_output) {
    if (type == CUFFT_C2C || type == CUFFT_Z2Z)
        return COMPLEX_NUMBERS;
    return is_output == (type == CUFFT_R2C || type == CUFFT_D2Z) ? HALF_SPECTRUM : REAL_NUMBERS;
}

static Signal dense(PerAxis sizes, Storage storage, bool is_padded) {
    Count half = sizes.of[0] / 2 + 1;
    Count row = storage == HALF_SPECTRUM               ? half
                : storage == REAL_NUMBERS && is_padded ? 2 * half
                                                       : sizes.of[0];
    return (Signal){storage, {{1, row, row * sizes.of[1], row * sizes.of[1] * sizes.of[2]}}};
}

static Signal signal_of(const Plan *plan, bool is_output, bool is_in_place) {
    Signal signal = dense(plan->sizes, storage_of(plan->type, is_output), is_in_place);
    if (plan->has_layouts)
        signal.steps = is_output ? plan->out_steps : plan->in_steps;
    return signal;
}

static bool is_dense(const Plan *plan, bool is_in_place) {
    for (int side = 0; side < 2; side++) {
        Signal own = signal_of(plan, side, is_in_place);
        Signal wanted = dense(plan->sizes, own.storage, is_in_place);
        for (int axis = 0; axis <= BATCH; axis++)
            if (plan->sizes.of[axis] > 1 && own.steps.of[axis] != wanted.steps.of[axis])
                return false;
    }
    return true;
}

static EngineKind direct_engine(const Plan *plan, bool is_in_place) {
    return storage_of(plan->type, false) == COMPLEX_NUMBERS ? COMPLEX_ENGINE
           : is_in_place                                    ? PADDED_ENGINE
                                                            : REAL_ENGINE;
}

// VkFFT takes no axis of length 1.
static PerAxis squeezed(PerAxis sizes) {
    PerAxis rest = {{1, 1, 1, sizes.of[BATCH]}};
    for (int axis = 0, count = 0; axis < AXES; axis++)
        if (sizes.of[axis] > 1)
            rest.of[count++] = sizes.of[axis];
    return rest;
}

static bool is_direct(const Plan *plan, bool is_in_place) {
    return is_dense(plan, is_in_place) && squeezed(plan->sizes).of[0] > 1 &&
           (direct_engine(plan, is_in_place) == COMPLEX_ENGINE ||
            c2cl_suits_real_engine(plan->sizes, has_doubles(plan->type)));
}

static cudaError_t prepare(Plan *plan, EngineKind kind) {
    EngineShape shape = {squeezed(plan->sizes), has_doubles(plan->type),
                         kind == COMPLEX_ENGINE ? -1 : storage_of(plan->type, true) == REAL_NUMBERS,
                         kind == PADDED_ENGINE};
    return plan->engines[kind] || shape.sizes.of[0] == 1
               ? cudaSuccess
               : c2cl_make_engine(shape, &plan->engines[kind]);
}

typedef struct {
    Plan *plan;
    void *in, *out;
    bool is_inverse;
} Transform;

static cudaError_t run_transform(cudaStream_t stream, const void *data) {
    const Transform *t = data;
    Plan *plan = t->plan;
    bool is_in_place = t->in == t->out, is_wide = has_doubles(plan->type);
    if (is_direct(plan, is_in_place) && c2cl_is_device_memory(t->in) &&
        c2cl_is_device_memory(t->out)) {
        EngineKind kind = direct_engine(plan, is_in_place);
        TRY(prepare(plan, kind));
        return c2cl_run_engine(plan->engines[kind], t->in, t->out, t->is_inverse, stream);
    }
    SCRATCH(scratch, stream);
    Signal full = dense(plan->sizes, COMPLEX_NUMBERS, false);
    void *copy;
    TRY(prepare(plan, COMPLEX_ENGINE));
    TRY(c2cl_take(&scratch,
                  (size_t)(full.steps.of[BATCH] * plan->sizes.of[BATCH]) * (is_wide ? 16 : 8),
                  (void *)&copy));
    TRY(c2cl_rearrange(plan->sizes, is_wide, t->in, signal_of(plan, false, is_in_place), copy, full,
                       stream));
    if (plan->engines[COMPLEX_ENGINE])
        TRY(c2cl_run_engine(plan->engines[COMPLEX_ENGINE], copy, copy, t->is_inverse, stream));
    return c2cl_rearrange(plan->sizes, is_wide, copy, full, t->out,
                          signal_of(plan, true, is_in_place), stream);
}

// A `type` of 0 stands for the plan's own.
static cufftResult execute(cufftHandle handle, cufftType type, void *in, void *out, int direction) {
    Plan *plan = find_plan(handle, false);
    if (!plan || !plan->type)
        return CUFFT_INVALID_PLAN;
    if (storage_of(plan->type, true) != COMPLEX_NUMBERS)
        direction = storage_of(plan->type, true) == REAL_NUMBERS ? CUFFT_INVERSE : CUFFT_FORWARD;
    uintptr_t alignment = has_doubles(plan->type) ? 16 : 8;
    if ((type && type != plan->type) || !in || !out || abs(direction) != 1 ||
        ((uintptr_t)in | (uintptr_t)out) % alignment)
        return CUFFT_INVALID_VALUE;
    Transform transform = {plan, in, out, direction == CUFFT_INVERSE};
    return result_of(c2clRunStep(plan->stream, run_transform, &transform, sizeof transform),
                     CUFFT_EXEC_FAILED);
}

static cufftResult check(const Wish *wish) {
    static const cufftType types[] = {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R,
                                      CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D};
    bool is_type = false, has_sizes = wish->rank >= 1 && wish->rank <= AXES && wish->batch >= 1;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        is_type |= wish->type == types[i];
    for (int i = 0; has_sizes && i < wish->rank; i++)
        has_sizes = wish->n[i] >= 1;
    if (!is_type || !has_sizes)
        return is_type ? CUFFT_INVALID_SIZE : CUFFT_INVALID_TYPE;
    return wish->has_layouts && (wish->strides[0] < 1 || wish->strides[1] < 1) ? CUFFT_INVALID_VALUE
                                                                               : CUFFT_SUCCESS;
}

// A plan brings its own work area.
static cufftResult estimate(Wish wish, size_t *bytes) {
    if (bytes)
        *bytes = 0;
    return check(&wish);
}

static PerAxis steps_of(const Wish *wish, int side) {
    PerAxis steps = {{wish->strides[side], 0, 0, wish->distances[side]}};
    for (int axis = 1; axis < wish->rank; axis++)
        steps.of[axis] = steps.of[axis - 1] * wish->embeddings[side][wish->rank - axis];
    return steps;
}

static cufftResult make(cufftHandle handle, Wish wish, size_t *bytes) {
    Plan *plan = find_plan(handle, false);
    cufftResult result = !plan || plan->type ? CUFFT_INVALID_PLAN : estimate(wish, bytes);
    if (result)
        return result;
    *plan = (Plan){wish.type,          {{1, 1, 1, wish.batch}}, wish.has_layouts,
                   steps_of(&wish, 0), steps_of(&wish, 1),      .stream = plan->stream};
    for (int axis = 0; axis < wish.rank; axis++)
        plan->sizes.of[axis] = wish.n[wish.rank - 1 - axis];
    bool is_in_place = !is_direct(plan, false);
    result = result_of(prepare(plan, is_direct(plan, is_in_place) ? direct_engine(plan, is_in_place)
                                                                  : COMPLEX_ENGINE),
                       CUFFT_INTERNAL_ERROR);
    plan->type = result ? 0 : plan->type;
    return result;
}

cufftResult cufftCreate(cufftHandle *handle) {
    if (!handle)
        return CUFFT_INVALID_VALUE;
    Plan *plan = calloc(1, sizeof *plan);
    pthread_mutex_lock(&lock);
    int slot = 0;
    while (slot < plan_count && plans[slot])
        slot++;
    Plan **grown =
        plan ? (Plan **)realloc((void *)plans, (size_t)(plan_count + 1) * sizeof *plans) : NULL;
    if (grown) {
        plans = grown;
        plans[slot] = plan;
        plan_count += slot == plan_count;
        *handle = slot + 1;
    } else {
        free(plan);
    }
    pthread_mutex_unlock(&lock);
    return grown ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

cufftResult cufftDestroy(cufftHandle handle) {
    Plan *plan = find_plan(handle, true);
    if (!plan)
        return CUFFT_INVALID_PLAN;
    for (int kind = 0; kind < ENGINE_KINDS; kind++)
        c2cl_free_engine(plan->engines[kind]);
    free(plan);
    return CUFFT_SUCCESS;
}

static cufftResult create_and_make(cufftHandle *handle, Wish wish) {
    cufftResult result = cufftCreate(handle);
    if (!result && (result = make(*handle, wish, NULL)))
        cufftDestroy(*handle);
    return result;
}

#define AT(array, i) (array && i < rank ? array[i] : 0)
#define ALL(array)                                                                                 \
    { AT(array, 0), AT(array, 1), AT(array, 2) }
#define MANY(its_type)                                                                             \
    (Wish) {                                                                                       \
        rank, ALL(n), {ALL(inembed), ALL(onembed)}, {istride, ostride}, {idist, odist}, batch,     \
            inembed &&onembed, its_type                                                            \
    }

#define MAKERS(shape, wish, ...)                                                                   \
    cufftResult cufftMakePlan##shape(cufftHandle plan, __VA_ARGS__, size_t *bytes) {               \
        return make(plan, wish, bytes);                                                            \
    }                                                                                              \
    cufftResult cufftGetSize##shape(cufftHandle plan, __VA_ARGS__, size_t *bytes) {                \
        return find_plan(plan, false) ? estimate(wish, bytes) : CUFFT_INVALID_PLAN;                \
    }
#define PLANS(shape, wish, ...)                                                                    \
    MAKERS(shape, (wish), __VA_ARGS__)                                                             \
    cufftResult cufftPlan##shape(cufftHandle *plan, __VA_ARGS__) {                                 \
        return create_and_make(plan, wish);                                                        \
    }                                                                                              \
    cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *bytes) { return estimate(wish, bytes); }
// clang-format off
PLANS(1d, ((Wish){1, {nx}, .batch = batch, .type = type}), int nx, cufftType type, int batch)
PLANS(2d, ((Wish){2, {nx, ny}, .batch = 1, .type = type}), int nx, int ny, cufftType type)
PLANS(3d, ((Wish){3, {nx, ny, nz}, .batch = 1, .type = type}), int nx, int ny, int nz, cufftType type)
PLANS(Many, (MANY(type)), C2CL_FFT_MANY(int))
MAKERS(Many64, (MANY(type)), C2CL_FFT_MANY(long long))
// clang-format on

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType in_type,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType out_type, long long batch, size_t *bytes,
                                cudaDataType execution) {
    cudaDataType real = c2cl_real_type(execution);
    if (real != CUDA_R_32F && real != CUDA_R_64F)
        return CUFFT_NOT_SUPPORTED;
    if (c2cl_real_type(in_type) != real || c2cl_real_type(out_type) != real ||
        (in_type == real && out_type == real))
        return CUFFT_INVALID_TYPE;
    cufftType type = in_type == real ? CUFFT_R2C : out_type == real ? CUFFT_C2R : CUFFT_C2C;
    return make(plan, MANY(type + (real == CUDA_R_64F ? CUFFT_Z2Z - CUFFT_C2C : 0)), bytes);
}

cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction) {
    return execute(plan, 0, in, out, direction);
}
cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction) {
    return execute(plan, CUFFT_C2C, in, out, direction);
}
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out) {
    return execute(plan, CUFFT_R2C, in, out, 0);
}
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out) {
    return execute(plan, CUFFT_C2R, in, out, 0);
}
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleComplex *out,
                         int direction) {
    return execute(plan, CUFFT_Z2Z, in, out, direction);
}
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *in, cufftDoubleComplex *out) {
    return execute(plan, CUFFT_D2Z, in, out, 0);
}
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleReal *out) {
    return execute(plan, CUFFT_Z2D, in, out, 0);
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
    Plan *plan = find_plan(handle, false);
    if (plan)
        plan->stream = stream;
    return plan ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSize(cufftHandle plan, size_t *bytes) {
    if (!bytes)
        return CUFFT_INVALID_VALUE;
    *bytes = 0;
    return find_plan(plan, false) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftSetWorkArea(cufftHandle plan, void *area) {
    (void)area;
    return find_plan(plan, false) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates) {
    (void)allocates;
    return cufftSetWorkArea(plan, NULL);
}

cufftResult cufftGetVersion(int *version) {
    if (version)
        *version = CUFFT_VERSION;
    return version ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

cufftResult cufftGetProperty(libraryPropertyType part, int *value) {
    static const int version[] = {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
    return result_of(c2cl_version_part(part, version, value), CUFFT_INVALID_TYPE);
}
