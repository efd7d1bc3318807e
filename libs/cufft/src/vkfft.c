// Runs VkFFT in the runtime's context, with its kernels in the runtime's cache.
#include "fft.h"

#include <cuda2cl/opencl.h>

#include <stdio.h>
#include <stdlib.h>

static cl_program build_through_cache(const char *source, cl_int *status) {
    cl_program program = NULL;
    *status = c2clBuildForLibrary(&program, source, "a kernel of VkFFT") ? CL_BUILD_PROGRAM_FAILURE
                                                                         : CL_SUCCESS;
    return program;
}
#define clCreateProgramWithSource(context, count, sources, sizes, status)                          \
    ((void)(sizes), build_through_cache(*(sources), status))
#define clBuildProgram(...) CL_SUCCESS

// Its 30,000 lines only print source text, and would take a minute to optimise.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O0")
#endif
#define VKFFT_BACKEND 3
#include <vkFFT.h>

// VkFFT keeps pointers to all of these.
struct Engine {
    VkFFTApplication application;
    EngineShape shape;
    cl_device_id device;
    cl_context context;
    cl_mem input, buffer;
    uint64_t bytes;
    bool is_plain; // VkFFT cannot run it
};

static bool lacks_hardware(bool has_doubles) {
    C2clDeviceFacts device;
    return has_doubles && !c2clGetDeviceFacts(&device) && !device.has_doubles;
}

// Its real transforms take only rows that fit in local memory, and have no prime factor above 13.
bool c2cl_suits_real_engine(PerAxis sizes, bool has_doubles) {
    if (lacks_hardware(has_doubles))
        return false;
    for (int axis = 0; axis < AXES; axis++) {
        Count rest = sizes.of[axis];
        for (int factor = 2; factor <= 13; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest > 1)
            return false;
    }
    return sizes.of[0] % 2 == 0 && sizes.of[0] >= 4;
}

static cudaError_t error_of(VkFFTResult result) {
    if (result == VKFFT_SUCCESS)
        return cudaSuccess;
    if (result == VKFFT_ERROR_MALLOC_FAILED || result == VKFFT_ERROR_FAILED_TO_ALLOCATE)
        return cudaErrorMemoryAllocation;
    fprintf(stderr, "cuda2cl: VkFFT failed with the status %d\n", result);
    return cudaErrorUnknown;
}

static cudaError_t initialise(Engine *e) {
    C2clDeviceFacts facts;
    TRY(c2clGetDeviceFacts(&facts));
    TRY(c2clGetOpenCLContext(&e->context));
    TRY(c2clGetOpenCLDevice(&e->device));
    const Count *sizes = e->shape.sizes.of;
    bool is_real = e->shape.real_direction >= 0;
    VkFFTConfiguration c = {.FFTdim = sizes[2] > 1   ? 3
                                      : sizes[1] > 1 ? 2
                                                     : 1,
                            .size = {sizes[0], sizes[1], sizes[2]},
                            .numberBatches = sizes[BATCH],
                            .device = &e->device,
                            .context = &e->context,
                            .buffer = &e->buffer,
                            .bufferSize = &e->bytes,
                            .specifyOffsetsAtLaunch = true,
                            .doublePrecision = e->shape.has_doubles,
                            .performR2C = is_real,
                            .makeForwardPlanOnly = e->shape.real_direction == 0,
                            .makeInversePlanOnly = e->shape.real_direction == 1,
                            // Two rows in one would mix their errors, and any NaN.
                            .disableMergeSequencesR2C = true,
                            // Only NVIDIA promises how exact its native sine is.
                            .useLUT = !facts.capability};
    e->bytes = (is_real ? sizes[0] / 2 + 1 : sizes[0]) * sizes[1] * sizes[2] * sizes[BATCH] *
               (e->shape.has_doubles ? 16 : 8);
    if (!e->shape.is_padded) {
        c.isInputFormatted = true;
        c.inverseReturnToInputBuffer = is_real;
        c.inputBuffer = &e->input;
        c.inputBufferSize = &e->bytes;
        for (int axis = 0; axis < AXES; axis++)
            c.inputBufferStride[axis] = sizes[axis] * (axis ? c.inputBufferStride[axis - 1] : 1);
    }
    return error_of(initializeVkFFT(&e->application, c));
}

cudaError_t c2cl_make_engine(EngineShape shape, Engine **engine) {
    if (!(*engine = calloc(1, sizeof **engine)))
        return cudaErrorMemoryAllocation;
    (*engine)->shape = shape;
    (*engine)->is_plain = lacks_hardware(shape.has_doubles);
    cudaError_t error = (*engine)->is_plain ? cudaSuccess : initialise(*engine);
    if (error) {
        free(*engine);
        *engine = NULL;
    }
    return error;
}

void c2cl_free_engine(Engine *engine) {
    if (engine && !engine->is_plain)
        deleteVkFFT(&engine->application);
    free(engine);
}

cudaError_t c2cl_run_engine(Engine *e, void *in, void *out, bool is_inverse, cudaStream_t stream) {
    if (e->is_plain)
        return c2cl_transform_plainly(e->shape.sizes, in, out, is_inverse, stream);
    bool returns_to_input = e->shape.real_direction == 1;
    size_t input_offset, offset;
    cl_command_queue queue;
    TRY(c2clGetOpenCLBuffer(&e->input, &input_offset, returns_to_input ? out : in));
    TRY(c2clGetOpenCLBuffer(&e->buffer, &offset, returns_to_input ? in : out));
    TRY(c2clGetOpenCLQueue(&queue, stream));
    VkFFTLaunchParams launch = {
        .commandQueue = &queue, .inputBufferOffset = input_offset, .bufferOffset = offset};
    return error_of(VkFFTAppend(&e->application, is_inverse ? 1 : -1, &launch));
}
