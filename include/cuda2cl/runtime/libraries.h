/* What the libraries in libs/ ask of the runtime. It is not for programs, and may change. */
#ifndef CUDA2CL_RUNTIME_LIBRARIES_H
#define CUDA2CL_RUNTIME_LIBRARIES_H

#include <cuda2cl/runtime/errors.h>

struct _cl_program;

C2CL_BEGIN_C
typedef struct {
    int processors;
    int capability;      /* such as 90, or 0 where kernels cannot use PTX */
    size_t shared_bytes; /* the most that a block can have */
    int has_doubles;     /* in hardware */
} C2clDeviceFacts;
c2clError_t c2clGetDeviceFacts(C2clDeviceFacts *facts);

/* Calls `step`, which submits work to the stream and may wait for it. A capture keeps a copy of the
   data instead, and each launch of the graph makes the call. */
typedef c2clError_t C2clStep(c2clStream_t stream, const void *data);
c2clError_t c2clRunStep(c2clStream_t stream, C2clStep *step, const void *data, size_t size);

/* As c2clMallocAsync and c2clFreeAsync, for memory that only this stream uses. */
c2clError_t c2clTakeScratch(void **block, size_t bytes, c2clStream_t stream);
c2clError_t c2clGiveScratch(void *block, c2clStream_t stream);

/* As c2clMemcpy2DAsync, but `verify` does not take it for a result of the program. */
c2clError_t c2clCopyForLibrary(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                               size_t width, size_t height, c2clStream_t stream);

/* Builds OpenCL C for the current device, through the cache. The caller releases the program. */
c2clError_t c2clBuildForLibrary(struct _cl_program **program, const char *source,
                                const char *title);
C2CL_END_C

#endif
