// The functions of cublas.h, on one handle for the whole process.
#include <cublas.h>

#include <ctype.h>
#include <pthread.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cublasHandle_t shared_handle;
static _Thread_local cublasStatus_t last_status;

// Programs may leave cublasInit out.
static cublasHandle_t the_handle(void) {
    pthread_mutex_lock(&lock);
    if (!shared_handle)
        cublasCreate_v2(&shared_handle);
    cublasHandle_t handle = shared_handle;
    pthread_mutex_unlock(&lock);
    return handle;
}

cublasStatus_t cublasInit(void) {
    return the_handle() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasShutdown(void) {
    pthread_mutex_lock(&lock);
    cublasStatus_t status = cublasDestroy_v2(shared_handle);
    shared_handle = NULL;
    pthread_mutex_unlock(&lock);
    return status;
}

cublasStatus_t cublasGetError(void) {
    cublasStatus_t status = last_status;
    last_status = CUBLAS_STATUS_SUCCESS;
    return status;
}

cublasStatus_t cublasGetVersion(int *version) { return cublasGetVersion_v2(NULL, version); }

cublasStatus_t cublasAlloc(int count, int size, void **pointer) {
    if (count <= 0 || size <= 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    return cudaMalloc(pointer, (size_t)count * (size_t)size) ? CUBLAS_STATUS_ALLOC_FAILED
                                                             : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasFree(void *pointer) {
    return cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
    return cublasSetStream_v2(the_handle(), stream);
}

// The letters stand in the order of the values. Any other gives a value that is refused.
static int option(char letter, const char *letters) {
    const char *found = letter ? strchr(letters, toupper((unsigned char)letter)) : NULL;
    return found ? (int)(found - letters) : -1;
}
#define FILL(letter) option(letter, "LU")
#define OPERATION(letter) option(letter, "NTC")
#define DIAGONAL(letter) option(letter, "NU")
#define SIDE(letter) option(letter, "LR")

#define DEFINE_OLD(Result, name, parameters, ...)                                                  \
    void name parameters { last_status = name##_v2(the_handle(), __VA_ARGS__); }
#define DEFINE_OLD_RESULT(Result, name, parameters, ...)                                           \
    Result name parameters {                                                                       \
        Result result = {0};                                                                       \
        last_status = name##_v2(the_handle(), __VA_ARGS__, &result);                               \
        return result;                                                                             \
    }

// clang-format off
C2CL_SDCZ(DEFINE_OLD, cublas, copy, C2CL_GIVES_NOTHING, C2CL_OLD_COPY, n, x, incx, y, incy)
C2CL_SDCZ(DEFINE_OLD, cublas, swap, C2CL_GIVES_NOTHING, C2CL_OLD_SWAP, n, x, incx, y, incy)
C2CL_SDCZ(DEFINE_OLD, cublas, scal, C2CL_GIVES_NOTHING, C2CL_OLD_SCAL, n, &alpha, x, incx)
C2CL_C(DEFINE_OLD, cublasCsscal, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_SCAL, n, &alpha, x, incx)
C2CL_Z(DEFINE_OLD, cublasZdscal, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_SCAL, n, &alpha, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, axpy, C2CL_GIVES_NOTHING, C2CL_OLD_AXPY, n, &alpha, x, incx, y, incy)
C2CL_SD(DEFINE_OLD_RESULT, cublas, dot, C2CL_GIVES_NUMBER, C2CL_OLD_DOT, n, x, incx, y, incy)
C2CL_CZ(DEFINE_OLD_RESULT, cublas, dotu, C2CL_GIVES_NUMBER, C2CL_OLD_DOT, n, x, incx, y, incy)
C2CL_CZ(DEFINE_OLD_RESULT, cublas, dotc, C2CL_GIVES_NUMBER, C2CL_OLD_DOT, n, x, incx, y, incy)
C2CL_S(DEFINE_OLD_RESULT, cublasSnrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_D(DEFINE_OLD_RESULT, cublasDnrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_C(DEFINE_OLD_RESULT, cublasScnrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_Z(DEFINE_OLD_RESULT, cublasDznrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_S(DEFINE_OLD_RESULT, cublasSasum, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_D(DEFINE_OLD_RESULT, cublasDasum, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_C(DEFINE_OLD_RESULT, cublasScasum, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_Z(DEFINE_OLD_RESULT, cublasDzasum, C2CL_GIVES_PART, C2CL_OLD_NORM, n, x, incx)
C2CL_S(DEFINE_OLD_RESULT, cublasIsamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_D(DEFINE_OLD_RESULT, cublasIdamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_C(DEFINE_OLD_RESULT, cublasIcamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_Z(DEFINE_OLD_RESULT, cublasIzamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_S(DEFINE_OLD_RESULT, cublasIsamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_D(DEFINE_OLD_RESULT, cublasIdamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_C(DEFINE_OLD_RESULT, cublasIcamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_Z(DEFINE_OLD_RESULT, cublasIzamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, n, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, rot, C2CL_GIVES_NOTHING, C2CL_OLD_ROT, n, x, incx, y, incy, &c, &s)
C2CL_C(DEFINE_OLD, cublasCsrot, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_ROT, n, x, incx, y, incy, &c, &s)
C2CL_Z(DEFINE_OLD, cublasZdrot, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_ROT, n, x, incx, y, incy, &c, &s)
C2CL_SD(DEFINE_OLD, cublas, rotm, C2CL_GIVES_NOTHING, C2CL_OLD_ROTM,
    n, x, incx, y, incy, parameters)
C2CL_SD(DEFINE_OLD, cublas, rotg, C2CL_GIVES_NOTHING, C2CL_OLD_ROTG, a, b, c, s)
C2CL_SD(DEFINE_OLD, cublas, rotmg, C2CL_GIVES_NOTHING, C2CL_OLD_ROTMG, d1, d2, x1, y1, parameters)
C2CL_SDCZ(DEFINE_OLD, cublas, gemv, C2CL_GIVES_NOTHING, C2CL_OLD_GEMV,
    OPERATION(trans), m, n, &alpha, a, lda, x, incx, &beta, y, incy)
C2CL_SDCZ(DEFINE_OLD, cublas, gbmv, C2CL_GIVES_NOTHING, C2CL_OLD_GBMV,
    OPERATION(trans), m, n, kl, ku, &alpha, a, lda, x, incx, &beta, y, incy)
C2CL_SD(DEFINE_OLD, cublas, symv, C2CL_GIVES_NOTHING, C2CL_OLD_SYMV,
    FILL(uplo), n, &alpha, a, lda, x, incx, &beta, y, incy)
C2CL_CZ(DEFINE_OLD, cublas, hemv, C2CL_GIVES_NOTHING, C2CL_OLD_SYMV,
    FILL(uplo), n, &alpha, a, lda, x, incx, &beta, y, incy)
C2CL_SD(DEFINE_OLD, cublas, sbmv, C2CL_GIVES_NOTHING, C2CL_OLD_SBMV,
    FILL(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, incy)
C2CL_SD(DEFINE_OLD, cublas, spmv, C2CL_GIVES_NOTHING, C2CL_OLD_SPMV,
    FILL(uplo), n, &alpha, a, x, incx, &beta, y, incy)
C2CL_SD(DEFINE_OLD, cublas, spr, C2CL_GIVES_NOTHING, C2CL_OLD_SPR,
    FILL(uplo), n, &alpha, x, incx, a)
C2CL_SD(DEFINE_OLD, cublas, spr2, C2CL_GIVES_NOTHING, C2CL_OLD_SPR2,
    FILL(uplo), n, &alpha, x, incx, y, incy, a)
C2CL_CZ(DEFINE_OLD, cublas, hbmv, C2CL_GIVES_NOTHING, C2CL_OLD_SBMV,
    FILL(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, incy)
C2CL_CZ(DEFINE_OLD, cublas, hpmv, C2CL_GIVES_NOTHING, C2CL_OLD_SPMV,
    FILL(uplo), n, &alpha, a, x, incx, &beta, y, incy)
C2CL_CZ(DEFINE_OLD, cublas, hpr, C2CL_GIVES_NOTHING, C2CL_OLD_SPR,
    FILL(uplo), n, &alpha, x, incx, a)
C2CL_CZ(DEFINE_OLD, cublas, hpr2, C2CL_GIVES_NOTHING, C2CL_OLD_SPR2,
    FILL(uplo), n, &alpha, x, incx, y, incy, a)
C2CL_SDCZ(DEFINE_OLD, cublas, trmv, C2CL_GIVES_NOTHING, C2CL_OLD_TRMV,
    FILL(uplo), OPERATION(trans), DIAGONAL(diag), n, a, lda, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, tbmv, C2CL_GIVES_NOTHING, C2CL_OLD_TBMV,
    FILL(uplo), OPERATION(trans), DIAGONAL(diag), n, k, a, lda, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, tpmv, C2CL_GIVES_NOTHING, C2CL_OLD_TPMV,
    FILL(uplo), OPERATION(trans), DIAGONAL(diag), n, a, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, trsv, C2CL_GIVES_NOTHING, C2CL_OLD_TRMV,
    FILL(uplo), OPERATION(trans), DIAGONAL(diag), n, a, lda, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, tbsv, C2CL_GIVES_NOTHING, C2CL_OLD_TBMV,
    FILL(uplo), OPERATION(trans), DIAGONAL(diag), n, k, a, lda, x, incx)
C2CL_SDCZ(DEFINE_OLD, cublas, tpsv, C2CL_GIVES_NOTHING, C2CL_OLD_TPMV,
    FILL(uplo), OPERATION(trans), DIAGONAL(diag), n, a, x, incx)
C2CL_SD(DEFINE_OLD, cublas, ger, C2CL_GIVES_NOTHING, C2CL_OLD_GER,
    m, n, &alpha, x, incx, y, incy, a, lda)
C2CL_CZ(DEFINE_OLD, cublas, geru, C2CL_GIVES_NOTHING, C2CL_OLD_GER,
    m, n, &alpha, x, incx, y, incy, a, lda)
C2CL_CZ(DEFINE_OLD, cublas, gerc, C2CL_GIVES_NOTHING, C2CL_OLD_GER,
    m, n, &alpha, x, incx, y, incy, a, lda)
C2CL_SD(DEFINE_OLD, cublas, syr, C2CL_GIVES_NOTHING, C2CL_OLD_SYR,
    FILL(uplo), n, &alpha, x, incx, a, lda)
C2CL_CZ(DEFINE_OLD, cublas, her, C2CL_GIVES_NOTHING, C2CL_OLD_HER,
    FILL(uplo), n, &alpha, x, incx, a, lda)
C2CL_SD(DEFINE_OLD, cublas, syr2, C2CL_GIVES_NOTHING, C2CL_OLD_SYR2,
    FILL(uplo), n, &alpha, x, incx, y, incy, a, lda)
C2CL_CZ(DEFINE_OLD, cublas, her2, C2CL_GIVES_NOTHING, C2CL_OLD_SYR2,
    FILL(uplo), n, &alpha, x, incx, y, incy, a, lda)
C2CL_SDCZ(DEFINE_OLD, cublas, gemm, C2CL_GIVES_NOTHING, C2CL_OLD_GEMM,
    OPERATION(transa), OPERATION(transb), m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)
C2CL_SDCZ(DEFINE_OLD, cublas, symm, C2CL_GIVES_NOTHING, C2CL_OLD_SYMM,
    SIDE(side), FILL(uplo), m, n, &alpha, a, lda, b, ldb, &beta, c, ldc)
C2CL_CZ(DEFINE_OLD, cublas, hemm, C2CL_GIVES_NOTHING, C2CL_OLD_SYMM,
    SIDE(side), FILL(uplo), m, n, &alpha, a, lda, b, ldb, &beta, c, ldc)
C2CL_SDCZ(DEFINE_OLD, cublas, syrk, C2CL_GIVES_NOTHING, C2CL_OLD_SYRK,
    FILL(uplo), OPERATION(trans), n, k, &alpha, a, lda, &beta, c, ldc)
C2CL_CZ(DEFINE_OLD, cublas, herk, C2CL_GIVES_NOTHING, C2CL_OLD_HERK,
    FILL(uplo), OPERATION(trans), n, k, &alpha, a, lda, &beta, c, ldc)
C2CL_SDCZ(DEFINE_OLD, cublas, syr2k, C2CL_GIVES_NOTHING, C2CL_OLD_SYR2K,
    FILL(uplo), OPERATION(trans), n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)
C2CL_CZ(DEFINE_OLD, cublas, her2k, C2CL_GIVES_NOTHING, C2CL_OLD_HER2K,
    FILL(uplo), OPERATION(trans), n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)
C2CL_SDCZ(DEFINE_OLD, cublas, trmm, C2CL_GIVES_NOTHING, C2CL_OLD_TRMM,
    SIDE(side), FILL(uplo), OPERATION(trans), DIAGONAL(diag), m, n, &alpha, a, lda, b, ldb, b, ldb)
C2CL_SDCZ(DEFINE_OLD, cublas, trsm, C2CL_GIVES_NOTHING, C2CL_OLD_TRSM,
    SIDE(side), FILL(uplo), OPERATION(trans), DIAGONAL(diag), m, n, &alpha, a, lda, b, ldb)
// clang-format on
