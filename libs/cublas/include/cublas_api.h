/* Stands in for the CUDA header of this name: cuBLAS's types, and its functions under their linker
   names. Those names and all values are NVIDIA's, so that a file built with its header links too.
 */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_

#include <cuComplex.h>
#include <cuda2cl/host.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdint.h>

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 9
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120900
#define CUBLASAPI
#define CUBLASWINAPI

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;

typedef enum {
    CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_NOT_INITIALIZED,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;

/* clang-format off */
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_CONJG, CUBLAS_OP_HERMITAN = CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef enum {
    CUBLAS_EMULATION_STRATEGY_DEFAULT, CUBLAS_EMULATION_STRATEGY_PERFORMANT, CUBLAS_EMULATION_STRATEGY_EAGER
} cublasEmulationStrategy_t;

typedef enum {
    CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_FP32_EMULATED_BF16X9_MATH, CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC, CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77, CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
    CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT
} cublasComputeType_t;

#define C2CL_ALGORITHM(n) CUBLAS_GEMM_ALGO##n = n, CUBLAS_GEMM_ALGO##n##_TENSOR_OP = 100 + n
#define C2CL_ALGORITHMS(a, b, c, d) C2CL_ALGORITHM(a), C2CL_ALGORITHM(b), C2CL_ALGORITHM(c), C2CL_ALGORITHM(d)
typedef enum {
    CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99, CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    C2CL_ALGORITHMS(0, 1, 2, 3), C2CL_ALGORITHMS(4, 5, 6, 7), C2CL_ALGORITHMS(8, 9, 10, 11),
    C2CL_ALGORITHMS(12, 13, 14, 15), CUBLAS_GEMM_ALGO16 = 16, CUBLAS_GEMM_ALGO17, CUBLAS_GEMM_ALGO18,
    CUBLAS_GEMM_ALGO19, CUBLAS_GEMM_ALGO20, CUBLAS_GEMM_ALGO21, CUBLAS_GEMM_ALGO22, CUBLAS_GEMM_ALGO23,
    CUBLAS_GEMM_AUTOTUNE = 999
} cublasGemmAlgo_t;
/* clang-format on */

#ifdef __cplusplus
typedef __half C2clBlasHalf;
#else
typedef void C2clBlasHalf;
#endif

C2CL_BEGIN_C
cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
cublasStatus_t cublasGetProperty(libraryPropertyType part, int *value);
size_t cublasGetCudartVersion(void);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes);
#define C2CL_SETTING(name, Type)                                                                   \
    cublasStatus_t cublasSet##name(cublasHandle_t handle, Type value);                             \
    cublasStatus_t cublasGet##name(cublasHandle_t handle, Type *value);
C2CL_SETTING(Stream_v2, cudaStream_t)
C2CL_SETTING(PointerMode_v2, cublasPointerMode_t)
C2CL_SETTING(AtomicsMode, cublasAtomicsMode_t)
C2CL_SETTING(MathMode, cublasMath_t)
C2CL_SETTING(SmCountTarget, int)
C2CL_SETTING(EmulationStrategy, cublasEmulationStrategy_t)
C2CL_SETTING(EmulationSpecialValuesSupport, cudaEmulationSpecialValuesSupport)
C2CL_SETTING(FixedPointEmulationMantissaControl, cudaEmulationMantissaControl)
C2CL_SETTING(FixedPointEmulationMaxMantissaBitCount, int)
C2CL_SETTING(FixedPointEmulationMantissaBitOffset, int)
#undef C2CL_SETTING
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#include <cublas_families.h>

#define C2CL_DECLARE(name, suffix, type, parameters, ...) cublasStatus_t name##suffix parameters;
#define C2CL_DECLARE_V2(name, suffix, type, parameters, ...)                                       \
    cublasStatus_t name##_v2##suffix parameters;
C2CL_BLAS_TRANSFERS(C2CL_DECLARE)
C2CL_BLAS_EXTENSIONS(C2CL_DECLARE)
C2CL_BLAS_STANDARD(C2CL_DECLARE_V2)
#undef C2CL_DECLARE
#undef C2CL_DECLARE_V2
C2CL_END_C

#ifdef __cplusplus
/* Before CUDA 11, the type of the sums was given as a cudaDataType. */
static inline cublasComputeType_t c2cl_compute_type(cudaDataType type) {
    return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
           : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
           : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
                                                      : CUBLAS_COMPUTE_32F;
}

static inline cublasStatus_t cublasGemmEx(C2CL_PRODUCT_OF(void, int), const void *a,
                                          cudaDataType a_type, int lda, const void *b,
                                          cudaDataType b_type, int ldb, const void *beta, void *c,
                                          cudaDataType c_type, int ldc, cudaDataType sums,
                                          cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                        beta, c, c_type, ldc, c2cl_compute_type(sums), algorithm);
}

static inline cublasStatus_t cublasGemmBatchedEx(C2CL_PRODUCT_OF(void, int), const void *const *a,
                                                 cudaDataType a_type, int lda, const void *const *b,
                                                 cudaDataType b_type, int ldb, const void *beta,
                                                 void *const *c, cudaDataType c_type, int ldc,
                                                 int count, cudaDataType sums,
                                                 cublasGemmAlgo_t algorithm) {
    return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type,
                               ldb, beta, c, c_type, ldc, count, c2cl_compute_type(sums),
                               algorithm);
}

static inline cublasStatus_t
cublasGemmStridedBatchedEx(C2CL_PRODUCT_OF(void, int), const void *a, cudaDataType a_type, int lda,
                           long long a_step, const void *b, cudaDataType b_type, int ldb,
                           long long b_step, const void *beta, void *c, cudaDataType c_type,
                           int ldc, long long c_step, int count, cudaDataType sums,
                           cublasGemmAlgo_t algorithm) {
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda,
                                      a_step, b, b_type, ldb, b_step, beta, c, c_type, ldc, c_step,
                                      count, c2cl_compute_type(sums), algorithm);
}
#endif

#endif
