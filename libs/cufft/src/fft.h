// What the files of cuFFT share. Axes count from the one that is contiguous, and the batch follows.
#ifndef CUDA2CL_LIBS_FFT_H
#define CUDA2CL_LIBS_FFT_H

#include "../../common/src/common.h"

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

enum { AXES = 3, BATCH = AXES };

typedef struct {
    Count of[AXES + 1];
} PerAxis;

// How a signal is stored. Of a real one's spectrum, only the first half of each row is.
typedef enum { COMPLEX_NUMBERS, REAL_NUMBERS, HALF_SPECTRUM } Storage;

typedef struct {
    int storage;
    PerAxis steps; // in its own elements
} Signal;

// rearrange.cu. It drops what `to` does not store, and completes what `from` does not.
cudaError_t c2cl_rearrange(PerAxis sizes, bool has_doubles, const void *from, Signal from_signal,
                           void *to, Signal to_signal, cudaStream_t stream);

// plain_transform.cu: for complex doubles that are densely stored. `out` may be `in`.
cudaError_t c2cl_transform_plainly(PerAxis sizes, const void *in, void *out, bool is_inverse,
                                   cudaStream_t stream);

// vkfft.c

typedef struct {
    PerAxis sizes;
    bool has_doubles;
    // For a real transform, 0, or 1 for the inverse; -1 for a complex one, in both directions.
    int real_direction;
    bool is_padded; // the real rows have the length of the spectrum's, as in place
} EngineShape;

typedef struct Engine Engine; // VkFFT's kernels for one shape, all densely stored

bool c2cl_suits_real_engine(PerAxis sizes, bool has_doubles);
cudaError_t c2cl_make_engine(EngineShape shape, Engine **engine);
void c2cl_free_engine(Engine *engine);
// The inverse of a real transform overwrites its input.
cudaError_t c2cl_run_engine(Engine *engine, void *in, void *out, bool is_inverse,
                            cudaStream_t stream);

C2CL_END_C
#pragma GCC visibility pop

#endif
