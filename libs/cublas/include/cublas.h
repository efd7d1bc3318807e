/* Stands in for the CUDA header of this name: cuBLAS's first API, which has no handles, takes its
   scalars by value and its options as letters, and keeps the last error for cublasGetError. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions; include only one"
#endif

#include <cublas_api.h>

#define cublasStatus cublasStatus_t

C2CL_BEGIN_C
cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int *version);
cublasStatus_t cublasAlloc(int count, int size, void **pointer);
cublasStatus_t cublasFree(void *pointer);
cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

/* clang-format off */
#define C2CL_OLD_COPY(T, R, I) (I n, const T *x, I incx, T *y, I incy)
#define C2CL_OLD_SWAP(T, R, I) (I n, T *x, I incx, T *y, I incy)
#define C2CL_OLD_SCAL(T, R, I) (I n, T alpha, T *x, I incx)
#define C2CL_OLD_REAL_SCAL(T, R, I) (I n, R alpha, T *x, I incx)
#define C2CL_OLD_AXPY(T, R, I) (I n, T alpha, const T *x, I incx, T *y, I incy)
#define C2CL_OLD_DOT(T, R, I) (I n, const T *x, I incx, const T *y, I incy)
#define C2CL_OLD_NORM(T, R, I) (I n, const T *x, I incx)
#define C2CL_OLD_AMAX(T, R, I) (I n, const T *x, I incx)
#define C2CL_OLD_ROT(T, R, I) (I n, T *x, I incx, T *y, I incy, R c, T s)
#define C2CL_OLD_REAL_ROT(T, R, I) (I n, T *x, I incx, T *y, I incy, R c, R s)
#define C2CL_OLD_ROTM(T, R, I) (I n, T *x, I incx, T *y, I incy, const T *parameters)
#define C2CL_OLD_ROTG(T, R, I) (T *a, T *b, R *c, T *s)
#define C2CL_OLD_ROTMG(T, R, I) (T *d1, T *d2, T *x1, const T *y1, T *parameters)
#define C2CL_OLD_GEMV(T, R, I) (char trans, I m, I n, T alpha, const T *a, I lda, const T *x, \
    I incx, T beta, T *y, I incy)
#define C2CL_OLD_GBMV(T, R, I) (char trans, I m, I n, I kl, I ku, T alpha, const T *a, I lda, \
    const T *x, I incx, T beta, T *y, I incy)
#define C2CL_OLD_SYMV(T, R, I) (char uplo, I n, T alpha, const T *a, I lda, const T *x, I incx, \
    T beta, T *y, I incy)
#define C2CL_OLD_SBMV(T, R, I) (char uplo, I n, I k, T alpha, const T *a, I lda, const T *x, \
    I incx, T beta, T *y, I incy)
#define C2CL_OLD_SPMV(T, R, I) (char uplo, I n, T alpha, const T *a, const T *x, I incx, T beta, \
    T *y, I incy)
#define C2CL_OLD_SPR(T, R, I) (char uplo, I n, R alpha, const T *x, I incx, T *a)
#define C2CL_OLD_SPR2(T, R, I) (char uplo, I n, T alpha, const T *x, I incx, const T *y, I incy, \
    T *a)
#define C2CL_OLD_TRMV(T, R, I) (char uplo, char trans, char diag, I n, const T *a, I lda, T *x, \
    I incx)
#define C2CL_OLD_TBMV(T, R, I) (char uplo, char trans, char diag, I n, I k, const T *a, I lda, \
    T *x, I incx)
#define C2CL_OLD_TPMV(T, R, I) (char uplo, char trans, char diag, I n, const T *a, T *x, I incx)
#define C2CL_OLD_GER(T, R, I) (I m, I n, T alpha, const T *x, I incx, const T *y, I incy, T *a, \
    I lda)
#define C2CL_OLD_SYR(T, R, I) (char uplo, I n, T alpha, const T *x, I incx, T *a, I lda)
#define C2CL_OLD_HER(T, R, I) (char uplo, I n, R alpha, const T *x, I incx, T *a, I lda)
#define C2CL_OLD_SYR2(T, R, I) (char uplo, I n, T alpha, const T *x, I incx, const T *y, I incy, \
    T *a, I lda)
#define C2CL_OLD_GEMM(T, R, I) (char transa, char transb, I m, I n, I k, T alpha, const T *a, \
    I lda, const T *b, I ldb, T beta, T *c, I ldc)
#define C2CL_OLD_SYMM(T, R, I) (char side, char uplo, I m, I n, T alpha, const T *a, I lda, \
    const T *b, I ldb, T beta, T *c, I ldc)
#define C2CL_OLD_SYRK(T, R, I) (char uplo, char trans, I n, I k, T alpha, const T *a, I lda, \
    T beta, T *c, I ldc)
#define C2CL_OLD_HERK(T, R, I) (char uplo, char trans, I n, I k, R alpha, const T *a, I lda, \
    R beta, T *c, I ldc)
#define C2CL_OLD_SYR2K(T, R, I) (char uplo, char trans, I n, I k, T alpha, const T *a, I lda, \
    const T *b, I ldb, T beta, T *c, I ldc)
#define C2CL_OLD_HER2K(T, R, I) (char uplo, char trans, I n, I k, T alpha, const T *a, I lda, \
    const T *b, I ldb, R beta, T *c, I ldc)
#define C2CL_OLD_TRMM(T, R, I) (char side, char uplo, char trans, char diag, I m, I n, T alpha, \
    const T *a, I lda, T *b, I ldb)
#define C2CL_OLD_TRSM(T, R, I) (char side, char uplo, char trans, char diag, I m, I n, T alpha, \
    const T *a, I lda, T *b, I ldb)

#define C2CL_GIVES_NOTHING(X, name, type, P, T, R, ...) X(void, name, P(T, R, int), __VA_ARGS__)
#define C2CL_GIVES_NUMBER(X, name, type, P, T, R, ...) X(T, name, P(T, R, int), __VA_ARGS__)
#define C2CL_GIVES_PART(X, name, type, P, T, R, ...) X(R, name, P(T, R, int), __VA_ARGS__)
#define C2CL_GIVES_INDEX(X, name, type, P, T, R, ...) X(int, name, P(T, R, int), __VA_ARGS__)
#define C2CL_DECLARE(Result, name, parameters, ...) Result name parameters;
C2CL_SDCZ(C2CL_DECLARE, cublas, copy, C2CL_GIVES_NOTHING, C2CL_OLD_COPY, )
C2CL_SDCZ(C2CL_DECLARE, cublas, swap, C2CL_GIVES_NOTHING, C2CL_OLD_SWAP, )
C2CL_SDCZ(C2CL_DECLARE, cublas, scal, C2CL_GIVES_NOTHING, C2CL_OLD_SCAL, )
C2CL_C(C2CL_DECLARE, cublasCsscal, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_SCAL, )
C2CL_Z(C2CL_DECLARE, cublasZdscal, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_SCAL, )
C2CL_SDCZ(C2CL_DECLARE, cublas, axpy, C2CL_GIVES_NOTHING, C2CL_OLD_AXPY, )
C2CL_SD(C2CL_DECLARE, cublas, dot, C2CL_GIVES_NUMBER, C2CL_OLD_DOT, )
C2CL_CZ(C2CL_DECLARE, cublas, dotu, C2CL_GIVES_NUMBER, C2CL_OLD_DOT, )
C2CL_CZ(C2CL_DECLARE, cublas, dotc, C2CL_GIVES_NUMBER, C2CL_OLD_DOT, )
C2CL_S(C2CL_DECLARE, cublasSnrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_D(C2CL_DECLARE, cublasDnrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_C(C2CL_DECLARE, cublasScnrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_Z(C2CL_DECLARE, cublasDznrm2, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_S(C2CL_DECLARE, cublasSasum, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_D(C2CL_DECLARE, cublasDasum, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_C(C2CL_DECLARE, cublasScasum, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_Z(C2CL_DECLARE, cublasDzasum, C2CL_GIVES_PART, C2CL_OLD_NORM, )
C2CL_S(C2CL_DECLARE, cublasIsamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_D(C2CL_DECLARE, cublasIdamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_C(C2CL_DECLARE, cublasIcamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_Z(C2CL_DECLARE, cublasIzamax, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_S(C2CL_DECLARE, cublasIsamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_D(C2CL_DECLARE, cublasIdamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_C(C2CL_DECLARE, cublasIcamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_Z(C2CL_DECLARE, cublasIzamin, C2CL_GIVES_INDEX, C2CL_OLD_AMAX, )
C2CL_SDCZ(C2CL_DECLARE, cublas, rot, C2CL_GIVES_NOTHING, C2CL_OLD_ROT, )
C2CL_C(C2CL_DECLARE, cublasCsrot, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_ROT, )
C2CL_Z(C2CL_DECLARE, cublasZdrot, C2CL_GIVES_NOTHING, C2CL_OLD_REAL_ROT, )
C2CL_SD(C2CL_DECLARE, cublas, rotm, C2CL_GIVES_NOTHING, C2CL_OLD_ROTM, )
C2CL_SD(C2CL_DECLARE, cublas, rotg, C2CL_GIVES_NOTHING, C2CL_OLD_ROTG, )
C2CL_SD(C2CL_DECLARE, cublas, rotmg, C2CL_GIVES_NOTHING, C2CL_OLD_ROTMG, )
C2CL_SDCZ(C2CL_DECLARE, cublas, gemv, C2CL_GIVES_NOTHING, C2CL_OLD_GEMV, )
C2CL_SDCZ(C2CL_DECLARE, cublas, gbmv, C2CL_GIVES_NOTHING, C2CL_OLD_GBMV, )
C2CL_SD(C2CL_DECLARE, cublas, symv, C2CL_GIVES_NOTHING, C2CL_OLD_SYMV, )
C2CL_CZ(C2CL_DECLARE, cublas, hemv, C2CL_GIVES_NOTHING, C2CL_OLD_SYMV, )
C2CL_SD(C2CL_DECLARE, cublas, sbmv, C2CL_GIVES_NOTHING, C2CL_OLD_SBMV, )
C2CL_SD(C2CL_DECLARE, cublas, spmv, C2CL_GIVES_NOTHING, C2CL_OLD_SPMV, )
C2CL_SD(C2CL_DECLARE, cublas, spr, C2CL_GIVES_NOTHING, C2CL_OLD_SPR, )
C2CL_SD(C2CL_DECLARE, cublas, spr2, C2CL_GIVES_NOTHING, C2CL_OLD_SPR2, )
C2CL_CZ(C2CL_DECLARE, cublas, hbmv, C2CL_GIVES_NOTHING, C2CL_OLD_SBMV, )
C2CL_CZ(C2CL_DECLARE, cublas, hpmv, C2CL_GIVES_NOTHING, C2CL_OLD_SPMV, )
C2CL_CZ(C2CL_DECLARE, cublas, hpr, C2CL_GIVES_NOTHING, C2CL_OLD_SPR, )
C2CL_CZ(C2CL_DECLARE, cublas, hpr2, C2CL_GIVES_NOTHING, C2CL_OLD_SPR2, )
C2CL_SDCZ(C2CL_DECLARE, cublas, trmv, C2CL_GIVES_NOTHING, C2CL_OLD_TRMV, )
C2CL_SDCZ(C2CL_DECLARE, cublas, tbmv, C2CL_GIVES_NOTHING, C2CL_OLD_TBMV, )
C2CL_SDCZ(C2CL_DECLARE, cublas, tpmv, C2CL_GIVES_NOTHING, C2CL_OLD_TPMV, )
C2CL_SDCZ(C2CL_DECLARE, cublas, trsv, C2CL_GIVES_NOTHING, C2CL_OLD_TRMV, )
C2CL_SDCZ(C2CL_DECLARE, cublas, tbsv, C2CL_GIVES_NOTHING, C2CL_OLD_TBMV, )
C2CL_SDCZ(C2CL_DECLARE, cublas, tpsv, C2CL_GIVES_NOTHING, C2CL_OLD_TPMV, )
C2CL_SD(C2CL_DECLARE, cublas, ger, C2CL_GIVES_NOTHING, C2CL_OLD_GER, )
C2CL_CZ(C2CL_DECLARE, cublas, geru, C2CL_GIVES_NOTHING, C2CL_OLD_GER, )
C2CL_CZ(C2CL_DECLARE, cublas, gerc, C2CL_GIVES_NOTHING, C2CL_OLD_GER, )
C2CL_SD(C2CL_DECLARE, cublas, syr, C2CL_GIVES_NOTHING, C2CL_OLD_SYR, )
C2CL_CZ(C2CL_DECLARE, cublas, her, C2CL_GIVES_NOTHING, C2CL_OLD_HER, )
C2CL_SD(C2CL_DECLARE, cublas, syr2, C2CL_GIVES_NOTHING, C2CL_OLD_SYR2, )
C2CL_CZ(C2CL_DECLARE, cublas, her2, C2CL_GIVES_NOTHING, C2CL_OLD_SYR2, )
C2CL_SDCZ(C2CL_DECLARE, cublas, gemm, C2CL_GIVES_NOTHING, C2CL_OLD_GEMM, )
C2CL_SDCZ(C2CL_DECLARE, cublas, symm, C2CL_GIVES_NOTHING, C2CL_OLD_SYMM, )
C2CL_CZ(C2CL_DECLARE, cublas, hemm, C2CL_GIVES_NOTHING, C2CL_OLD_SYMM, )
C2CL_SDCZ(C2CL_DECLARE, cublas, syrk, C2CL_GIVES_NOTHING, C2CL_OLD_SYRK, )
C2CL_CZ(C2CL_DECLARE, cublas, herk, C2CL_GIVES_NOTHING, C2CL_OLD_HERK, )
C2CL_SDCZ(C2CL_DECLARE, cublas, syr2k, C2CL_GIVES_NOTHING, C2CL_OLD_SYR2K, )
C2CL_CZ(C2CL_DECLARE, cublas, her2k, C2CL_GIVES_NOTHING, C2CL_OLD_HER2K, )
C2CL_SDCZ(C2CL_DECLARE, cublas, trmm, C2CL_GIVES_NOTHING, C2CL_OLD_TRMM, )
C2CL_SDCZ(C2CL_DECLARE, cublas, trsm, C2CL_GIVES_NOTHING, C2CL_OLD_TRSM, )
#undef C2CL_DECLARE
/* clang-format on */
C2CL_END_C

#endif
