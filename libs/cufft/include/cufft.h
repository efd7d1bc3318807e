/* Stands in for the CUDA header of this name: Fourier transforms. The values are NVIDIA's. */
#ifndef _CUFFT_H_
#define _CUFFT_H_

#include <cuComplex.h>
#include <cuda2cl/host.h>

#define CUFFT_VER_MAJOR 11
#define CUFFT_VER_MINOR 4
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION 11400
#define CUFFTAPI
#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1
#define CUFFT_PLAN_NULL -1

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

/* clang-format off */
typedef enum {
    CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA, CUFFT_INCOMPLETE_PARAMETER_LIST, CUFFT_INVALID_DEVICE, CUFFT_PARSE_ERROR,
    CUFFT_NO_WORKSPACE, CUFFT_NOT_IMPLEMENTED, CUFFT_LICENSE_ERROR, CUFFT_NOT_SUPPORTED,
    CUFFT_MISSING_DEPENDENCY, CUFFT_NVRTC_FAILURE, CUFFT_NVJITLINK_FAILURE, CUFFT_NVSHMEM_FAILURE
} cufftResult, cufftResult_t;

typedef enum {
    CUFFT_C2C = 0x29, CUFFT_R2C = 0x2a, CUFFT_C2R = 0x2c, CUFFT_Z2Z = 0x69, CUFFT_D2Z = 0x6a,
    CUFFT_Z2D = 0x6c
} cufftType, cufftType_t;

/* clang-format on */

#define C2CL_FFT_MANY(I)                                                                           \
    int rank, I *n, I *inembed, I istride, I idist, I *onembed, I ostride, I odist,                \
        cufftType type, I batch

C2CL_BEGIN_C
cufftResult cufftCreate(cufftHandle *handle);
cufftResult cufftDestroy(cufftHandle handle);
cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream);
cufftResult cufftGetVersion(int *version);
cufftResult cufftGetProperty(libraryPropertyType part, int *value);
cufftResult cufftGetSize(cufftHandle plan, size_t *bytes);
cufftResult cufftSetWorkArea(cufftHandle plan, void *area);
cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates);

#define C2CL_FFT_PLANS(shape, ...)                                                                 \
    cufftResult cufftPlan##shape(cufftHandle *plan, __VA_ARGS__);                                  \
    cufftResult cufftMakePlan##shape(cufftHandle plan, __VA_ARGS__, size_t *bytes);                \
    cufftResult cufftGetSize##shape(cufftHandle plan, __VA_ARGS__, size_t *bytes);                 \
    cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *bytes);
C2CL_FFT_PLANS(1d, int nx, cufftType type, int batch)
C2CL_FFT_PLANS(2d, int nx, int ny, cufftType type)
C2CL_FFT_PLANS(3d, int nx, int ny, int nz, cufftType type)
C2CL_FFT_PLANS(Many, C2CL_FFT_MANY(int))
#undef C2CL_FFT_PLANS
cufftResult cufftMakePlanMany64(cufftHandle plan, C2CL_FFT_MANY(long long), size_t *bytes);
cufftResult cufftGetSizeMany64(cufftHandle plan, C2CL_FFT_MANY(long long), size_t *bytes);

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction);
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out);
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleComplex *out,
                         int direction);
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *in, cufftDoubleComplex *out);
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleReal *out);
C2CL_END_C

#endif
