/* The parameters of cuBLAS's families of functions, and the lists of their members. */
#ifndef CUDA2CL_CUBLAS_FAMILIES_H
#define CUDA2CL_CUBLAS_FAMILIES_H

#include <cuda2cl_families.h>

/* clang-format off */
#define C2CL_PRODUCT_OF(T, I) \
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha

#define C2CL_COPY(T, R, I) (cublasHandle_t handle, I n, const T *x, I incx, T *y, I incy)
#define C2CL_SWAP(T, R, I) (cublasHandle_t handle, I n, T *x, I incx, T *y, I incy)
#define C2CL_SCAL(T, R, I) (cublasHandle_t handle, I n, const T *alpha, T *x, I incx)
#define C2CL_REAL_SCAL(T, R, I) (cublasHandle_t handle, I n, const R *alpha, T *x, I incx)
#define C2CL_AXPY(T, R, I) (cublasHandle_t handle, I n, const T *alpha, const T *x, I incx, \
    T *y, I incy)
#define C2CL_DOT(T, R, I) (cublasHandle_t handle, I n, const T *x, I incx, const T *y, I incy, \
    T *result)
#define C2CL_NORM(T, R, I) (cublasHandle_t handle, I n, const T *x, I incx, R *result)
#define C2CL_AMAX(T, R, I) (cublasHandle_t handle, I n, const T *x, I incx, I *result)
#define C2CL_ROT(T, R, I) (cublasHandle_t handle, I n, T *x, I incx, T *y, I incy, const R *c, \
    const T *s)
#define C2CL_REAL_ROT(T, R, I) (cublasHandle_t handle, I n, T *x, I incx, T *y, I incy, \
    const R *c, const R *s)
#define C2CL_ROTM(T, R, I) (cublasHandle_t handle, I n, T *x, I incx, T *y, I incy, \
    const T *parameters)
#define C2CL_ROTG(T, R, I) (cublasHandle_t handle, T *a, T *b, R *c, T *s)
#define C2CL_ROTMG(T, R, I) (cublasHandle_t handle, T *d1, T *d2, T *x1, const T *y1, \
    T *parameters)
#define C2CL_GEMV(T, R, I) (cublasHandle_t handle, cublasOperation_t trans, I m, I n, \
    const T *alpha, const T *a, I lda, const T *x, I incx, const T *beta, T *y, I incy)
#define C2CL_GBMV(T, R, I) (cublasHandle_t handle, cublasOperation_t trans, I m, I n, I kl, \
    I ku, const T *alpha, const T *a, I lda, const T *x, I incx, const T *beta, T *y, I incy)
#define C2CL_SYMV(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, \
    const T *a, I lda, const T *x, I incx, const T *beta, T *y, I incy)
#define C2CL_SBMV(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, I k, \
    const T *alpha, const T *a, I lda, const T *x, I incx, const T *beta, T *y, I incy)
#define C2CL_SPMV(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, \
    const T *a, const T *x, I incx, const T *beta, T *y, I incy)
#define C2CL_TRMV(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, cublasDiagType_t diag, I n, const T *a, I lda, T *x, I incx)
#define C2CL_TBMV(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, cublasDiagType_t diag, I n, I k, const T *a, I lda, T *x, I incx)
#define C2CL_TPMV(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, cublasDiagType_t diag, I n, const T *a, T *x, I incx)
#define C2CL_GER(T, R, I) (cublasHandle_t handle, I m, I n, const T *alpha, const T *x, I incx, \
    const T *y, I incy, T *a, I lda)
#define C2CL_SYR(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, \
    const T *x, I incx, T *a, I lda)
#define C2CL_HER(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const R *alpha, \
    const T *x, I incx, T *a, I lda)
#define C2CL_SYR2(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, \
    const T *x, I incx, const T *y, I incy, T *a, I lda)
#define C2CL_SPR(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const R *alpha, \
    const T *x, I incx, T *a)
#define C2CL_SPR2(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, \
    const T *x, I incx, const T *y, I incy, T *a)
#define C2CL_GEMM(T, R, I) (C2CL_PRODUCT_OF(T, I), const T *a, I lda, const T *b, I ldb, \
    const T *beta, T *c, I ldc)
#define C2CL_SYMM(T, R, I) (cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, \
    I m, I n, const T *alpha, const T *a, I lda, const T *b, I ldb, const T *beta, T *c, I ldc)
#define C2CL_SYRK(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, I n, I k, const T *alpha, const T *a, I lda, const T *beta, T *c, \
    I ldc)
#define C2CL_HERK(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, I n, I k, const R *alpha, const T *a, I lda, const R *beta, T *c, \
    I ldc)
#define C2CL_SYR2K(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, I n, I k, const T *alpha, const T *a, I lda, const T *b, I ldb, \
    const T *beta, T *c, I ldc)
#define C2CL_HER2K(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, I n, I k, const T *alpha, const T *a, I lda, const T *b, I ldb, \
    const R *beta, T *c, I ldc)
#define C2CL_TRMM(T, R, I) (cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, \
    cublasOperation_t trans, cublasDiagType_t diag, I m, I n, const T *alpha, const T *a, I lda, \
    const T *b, I ldb, T *c, I ldc)
#define C2CL_TRSM(T, R, I) (cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, \
    cublasOperation_t trans, cublasDiagType_t diag, I m, I n, const T *alpha, const T *a, I lda, \
    T *b, I ldb)
#define C2CL_COPY_EX(T, R, I) (cublasHandle_t handle, I n, const void *x, cudaDataType x_type, \
    I incx, void *y, cudaDataType y_type, I incy)
#define C2CL_SWAP_EX(T, R, I) (cublasHandle_t handle, I n, void *x, cudaDataType x_type, I incx, \
    void *y, cudaDataType y_type, I incy)
#define C2CL_SCAL_EX(T, R, I) (cublasHandle_t handle, I n, const void *alpha, \
    cudaDataType alpha_type, void *x, cudaDataType x_type, I incx, cudaDataType execution)
#define C2CL_AXPY_EX(T, R, I) (cublasHandle_t handle, I n, const void *alpha, \
    cudaDataType alpha_type, const void *x, cudaDataType x_type, I incx, void *y, \
    cudaDataType y_type, I incy, cudaDataType execution)
#define C2CL_DOT_EX(T, R, I) (cublasHandle_t handle, I n, const void *x, cudaDataType x_type, \
    I incx, const void *y, cudaDataType y_type, I incy, void *result, cudaDataType result_type, \
    cudaDataType execution)
#define C2CL_NORM_EX(T, R, I) (cublasHandle_t handle, I n, const void *x, cudaDataType x_type, \
    I incx, void *result, cudaDataType result_type, cudaDataType execution)
#define C2CL_AMAX_EX(T, R, I) (cublasHandle_t handle, I n, const void *x, cudaDataType x_type, \
    I incx, I *result)
#define C2CL_ROT_EX(T, R, I) (cublasHandle_t handle, I n, void *x, cudaDataType x_type, I incx, \
    void *y, cudaDataType y_type, I incy, const void *c, const void *s, cudaDataType cs_type, \
    cudaDataType execution)
#define C2CL_GEMV_LISTED(T, R, I) (cublasHandle_t handle, cublasOperation_t trans, I m, I n, \
    const T *alpha, const T *const *a, I lda, const T *const *x, I incx, const T *beta, \
    T *const *y, I incy, I count)
#define C2CL_GEMV_STRIDED(T, R, I) (cublasHandle_t handle, cublasOperation_t trans, I m, I n, \
    const T *alpha, const T *a, I lda, long long a_step, const T *x, I incx, long long x_step, \
    const T *beta, T *y, I incy, long long y_step, I count)
#define C2CL_GEMM_LISTED(T, R, I) (C2CL_PRODUCT_OF(T, I), const T *const *a, I lda, \
    const T *const *b, I ldb, const T *beta, T *const *c, I ldc, I count)
#define C2CL_GEMM_STRIDED(T, R, I) (C2CL_PRODUCT_OF(T, I), const T *a, I lda, long long a_step, \
    const T *b, I ldb, long long b_step, const T *beta, T *c, I ldc, long long c_step, I count)
#define C2CL_GEMM_MIXED(T, R, I) (C2CL_PRODUCT_OF(T, I), const void *a, cudaDataType a_type, \
    I lda, const void *b, cudaDataType b_type, I ldb, const T *beta, void *c, \
    cudaDataType c_type, I ldc)
#define C2CL_GEMM_EX(T, R, I) (C2CL_PRODUCT_OF(void, I), const void *a, cudaDataType a_type, \
    I lda, const void *b, cudaDataType b_type, I ldb, const void *beta, void *c, \
    cudaDataType c_type, I ldc, cublasComputeType_t compute, cublasGemmAlgo_t algorithm)
#define C2CL_GEMM_LISTED_EX(T, R, I) (C2CL_PRODUCT_OF(void, I), const void *const *a, \
    cudaDataType a_type, I lda, const void *const *b, cudaDataType b_type, I ldb, \
    const void *beta, void *const *c, cudaDataType c_type, I ldc, I count, \
    cublasComputeType_t compute, cublasGemmAlgo_t algorithm)
#define C2CL_GEMM_STRIDED_EX(T, R, I) (C2CL_PRODUCT_OF(void, I), const void *a, \
    cudaDataType a_type, I lda, long long a_step, const void *b, cudaDataType b_type, I ldb, \
    long long b_step, const void *beta, void *c, cudaDataType c_type, I ldc, long long c_step, \
    I count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm)
#define C2CL_GEMM_GROUPED(T, R, I) (cublasHandle_t handle, const cublasOperation_t *transa, \
    const cublasOperation_t *transb, const I *m, const I *n, const I *k, const T *alpha, \
    const T *const *a, const I *lda, const T *const *b, const I *ldb, const T *beta, T *const *c, \
    const I *ldc, I groups, const I *counts)
#define C2CL_GEMM_GROUPED_EX(T, R, I) (cublasHandle_t handle, const cublasOperation_t *transa, \
    const cublasOperation_t *transb, const I *m, const I *n, const I *k, const void *alpha, \
    const void *const *a, cudaDataType a_type, const I *lda, const void *const *b, \
    cudaDataType b_type, const I *ldb, const void *beta, void *const *c, cudaDataType c_type, \
    const I *ldc, I groups, const I *counts, cublasComputeType_t compute)
#define C2CL_SYRK_EX(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, I n, I k, const T *alpha, const void *a, cudaDataType a_type, I lda, \
    const T *beta, void *c, cudaDataType c_type, I ldc)
#define C2CL_HERK_EX(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, \
    cublasOperation_t trans, I n, I k, const R *alpha, const void *a, cudaDataType a_type, I lda, \
    const R *beta, void *c, cudaDataType c_type, I ldc)
#define C2CL_TRSM_LISTED(T, R, I) (cublasHandle_t handle, cublasSideMode_t side, \
    cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I m, I n, \
    const T *alpha, const T *const *a, I lda, T *const *b, I ldb, I count)
#define C2CL_GEAM(T, R, I) (cublasHandle_t handle, cublasOperation_t transa, \
    cublasOperation_t transb, I m, I n, const T *alpha, const T *a, I lda, const T *beta, \
    const T *b, I ldb, T *c, I ldc)
#define C2CL_DGMM(T, R, I) (cublasHandle_t handle, cublasSideMode_t side, I m, I n, const T *a, \
    I lda, const T *x, I incx, T *c, I ldc)
#define C2CL_TPTTR(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *packed, \
    T *a, I lda)
#define C2CL_TRTTP(T, R, I) (cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *a, \
    I lda, T *packed)
#define C2CL_GETRF(T, R, I) (cublasHandle_t handle, I n, T *const *a, I lda, int *pivots, \
    int *info, I count)
#define C2CL_GETRS(T, R, I) (cublasHandle_t handle, cublasOperation_t trans, I n, I columns, \
    const T *const *a, I lda, const int *pivots, T *const *b, I ldb, int *info, I count)
#define C2CL_GETRI(T, R, I) (cublasHandle_t handle, I n, const T *const *a, I lda, \
    const int *pivots, T *const *c, I ldc, int *info, I count)
#define C2CL_MATINV(T, R, I) (cublasHandle_t handle, I n, const T *const *a, I lda, T *const *c, \
    I ldc, int *info, I count)
#define C2CL_GEQRF(T, R, I) (cublasHandle_t handle, I m, I n, T *const *a, I lda, T *const *tau, \
    int *info, I count)
#define C2CL_GELS(T, R, I) (cublasHandle_t handle, cublasOperation_t trans, I m, I n, I columns, \
    T *const *a, I lda, T *const *c, I ldc, int *info, int *infos, I count)
#define C2CL_MOVE_VECTOR(T, R, I) (I n, I size, const void *from, I from_step, void *to, \
    I to_step)
#define C2CL_MOVE_VECTOR_ASYNC(T, R, I) (I n, I size, const void *from, I from_step, void *to, \
    I to_step, cudaStream_t stream)
#define C2CL_MOVE_MATRIX(T, R, I) (I rows, I columns, I size, const void *from, I from_step, \
    void *to, I to_step)
#define C2CL_MOVE_MATRIX_ASYNC(T, R, I) (I rows, I columns, I size, const void *from, \
    I from_step, void *to, I to_step, cudaStream_t stream)

/* BLAS itself. Their linker names end in _v2, or _v2_64. */
#define C2CL_BLAS_STANDARD(X) \
    C2CL_SDCZ(X, cublas, copy, C2CL_BOTH_WIDTHS, C2CL_COPY, ) \
    C2CL_SDCZ(X, cublas, swap, C2CL_BOTH_WIDTHS, C2CL_SWAP, ) \
    C2CL_SDCZ(X, cublas, scal, C2CL_BOTH_WIDTHS, C2CL_SCAL, ) \
    C2CL_C(X, cublasCsscal, C2CL_BOTH_WIDTHS, C2CL_REAL_SCAL, ) \
    C2CL_Z(X, cublasZdscal, C2CL_BOTH_WIDTHS, C2CL_REAL_SCAL, ) \
    C2CL_SDCZ(X, cublas, axpy, C2CL_BOTH_WIDTHS, C2CL_AXPY, ) \
    C2CL_SD(X, cublas, dot, C2CL_BOTH_WIDTHS, C2CL_DOT, ) \
    C2CL_CZ(X, cublas, dotu, C2CL_BOTH_WIDTHS, C2CL_DOT, ) \
    C2CL_CZ(X, cublas, dotc, C2CL_BOTH_WIDTHS, C2CL_DOT, ) \
    C2CL_S(X, cublasSnrm2, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_D(X, cublasDnrm2, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_C(X, cublasScnrm2, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_Z(X, cublasDznrm2, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_S(X, cublasSasum, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_D(X, cublasDasum, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_C(X, cublasScasum, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_Z(X, cublasDzasum, C2CL_BOTH_WIDTHS, C2CL_NORM, ) \
    C2CL_S(X, cublasIsamax, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_D(X, cublasIdamax, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_C(X, cublasIcamax, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_Z(X, cublasIzamax, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_S(X, cublasIsamin, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_D(X, cublasIdamin, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_C(X, cublasIcamin, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_Z(X, cublasIzamin, C2CL_BOTH_WIDTHS, C2CL_AMAX, ) \
    C2CL_SDCZ(X, cublas, rot, C2CL_BOTH_WIDTHS, C2CL_ROT, ) \
    C2CL_C(X, cublasCsrot, C2CL_BOTH_WIDTHS, C2CL_REAL_ROT, ) \
    C2CL_Z(X, cublasZdrot, C2CL_BOTH_WIDTHS, C2CL_REAL_ROT, ) \
    C2CL_SD(X, cublas, rotm, C2CL_BOTH_WIDTHS, C2CL_ROTM, ) \
    C2CL_SDCZ(X, cublas, rotg, C2CL_NARROW, C2CL_ROTG, ) \
    C2CL_SD(X, cublas, rotmg, C2CL_NARROW, C2CL_ROTMG, ) \
    C2CL_SDCZ(X, cublas, gemv, C2CL_BOTH_WIDTHS, C2CL_GEMV, ) \
    C2CL_SDCZ(X, cublas, gbmv, C2CL_BOTH_WIDTHS, C2CL_GBMV, ) \
    C2CL_SDCZ(X, cublas, symv, C2CL_BOTH_WIDTHS, C2CL_SYMV, ) \
    C2CL_CZ(X, cublas, hemv, C2CL_BOTH_WIDTHS, C2CL_SYMV, ) \
    C2CL_SD(X, cublas, sbmv, C2CL_BOTH_WIDTHS, C2CL_SBMV, ) \
    C2CL_SD(X, cublas, spmv, C2CL_BOTH_WIDTHS, C2CL_SPMV, ) \
    C2CL_SD(X, cublas, spr, C2CL_BOTH_WIDTHS, C2CL_SPR, ) \
    C2CL_SD(X, cublas, spr2, C2CL_BOTH_WIDTHS, C2CL_SPR2, ) \
    C2CL_CZ(X, cublas, hbmv, C2CL_BOTH_WIDTHS, C2CL_SBMV, ) \
    C2CL_CZ(X, cublas, hpmv, C2CL_BOTH_WIDTHS, C2CL_SPMV, ) \
    C2CL_CZ(X, cublas, hpr, C2CL_BOTH_WIDTHS, C2CL_SPR, ) \
    C2CL_CZ(X, cublas, hpr2, C2CL_BOTH_WIDTHS, C2CL_SPR2, ) \
    C2CL_SDCZ(X, cublas, trmv, C2CL_BOTH_WIDTHS, C2CL_TRMV, ) \
    C2CL_SDCZ(X, cublas, tbmv, C2CL_BOTH_WIDTHS, C2CL_TBMV, ) \
    C2CL_SDCZ(X, cublas, tpmv, C2CL_BOTH_WIDTHS, C2CL_TPMV, ) \
    C2CL_SDCZ(X, cublas, trsv, C2CL_BOTH_WIDTHS, C2CL_TRMV, ) \
    C2CL_SDCZ(X, cublas, tbsv, C2CL_BOTH_WIDTHS, C2CL_TBMV, ) \
    C2CL_SDCZ(X, cublas, tpsv, C2CL_BOTH_WIDTHS, C2CL_TPMV, ) \
    C2CL_SD(X, cublas, ger, C2CL_BOTH_WIDTHS, C2CL_GER, ) \
    C2CL_CZ(X, cublas, geru, C2CL_BOTH_WIDTHS, C2CL_GER, ) \
    C2CL_CZ(X, cublas, gerc, C2CL_BOTH_WIDTHS, C2CL_GER, ) \
    C2CL_SDCZ(X, cublas, syr, C2CL_BOTH_WIDTHS, C2CL_SYR, ) \
    C2CL_CZ(X, cublas, her, C2CL_BOTH_WIDTHS, C2CL_HER, ) \
    C2CL_SDCZ(X, cublas, syr2, C2CL_BOTH_WIDTHS, C2CL_SYR2, ) \
    C2CL_CZ(X, cublas, her2, C2CL_BOTH_WIDTHS, C2CL_SYR2, ) \
    C2CL_SDCZ(X, cublas, gemm, C2CL_BOTH_WIDTHS, C2CL_GEMM, ) \
    C2CL_SDCZ(X, cublas, symm, C2CL_BOTH_WIDTHS, C2CL_SYMM, ) \
    C2CL_CZ(X, cublas, hemm, C2CL_BOTH_WIDTHS, C2CL_SYMM, ) \
    C2CL_SDCZ(X, cublas, syrk, C2CL_BOTH_WIDTHS, C2CL_SYRK, ) \
    C2CL_CZ(X, cublas, herk, C2CL_BOTH_WIDTHS, C2CL_HERK, ) \
    C2CL_SDCZ(X, cublas, syr2k, C2CL_BOTH_WIDTHS, C2CL_SYR2K, ) \
    C2CL_CZ(X, cublas, her2k, C2CL_BOTH_WIDTHS, C2CL_HER2K, ) \
    C2CL_SDCZ(X, cublas, trmm, C2CL_BOTH_WIDTHS, C2CL_TRMM, ) \
    C2CL_SDCZ(X, cublas, trsm, C2CL_BOTH_WIDTHS, C2CL_TRSM, )

/* What cuBLAS adds. */
#define C2CL_BLAS_EXTENSIONS(X) \
    C2CL_S(X, cublasIamaxEx, C2CL_BOTH_WIDTHS, C2CL_AMAX_EX, ) \
    C2CL_S(X, cublasIaminEx, C2CL_BOTH_WIDTHS, C2CL_AMAX_EX, ) \
    C2CL_S(X, cublasCopyEx, C2CL_BOTH_WIDTHS, C2CL_COPY_EX, ) \
    C2CL_S(X, cublasSwapEx, C2CL_BOTH_WIDTHS, C2CL_SWAP_EX, ) \
    C2CL_S(X, cublasScalEx, C2CL_BOTH_WIDTHS, C2CL_SCAL_EX, ) \
    C2CL_S(X, cublasAxpyEx, C2CL_BOTH_WIDTHS, C2CL_AXPY_EX, ) \
    C2CL_S(X, cublasDotEx, C2CL_BOTH_WIDTHS, C2CL_DOT_EX, ) \
    C2CL_S(X, cublasDotcEx, C2CL_BOTH_WIDTHS, C2CL_DOT_EX, ) \
    C2CL_S(X, cublasNrm2Ex, C2CL_BOTH_WIDTHS, C2CL_NORM_EX, ) \
    C2CL_S(X, cublasAsumEx, C2CL_BOTH_WIDTHS, C2CL_NORM_EX, ) \
    C2CL_S(X, cublasRotEx, C2CL_BOTH_WIDTHS, C2CL_ROT_EX, ) \
    C2CL_SDCZ(X, cublas, gemvBatched, C2CL_BOTH_WIDTHS, C2CL_GEMV_LISTED, ) \
    C2CL_SDCZ(X, cublas, gemvStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMV_STRIDED, ) \
    C2CL_CZ(X, cublas, gemm3m, C2CL_BOTH_WIDTHS, C2CL_GEMM, ) \
    C2CL_H(X, cublasHgemm, C2CL_BOTH_WIDTHS, C2CL_GEMM, ) \
    C2CL_SDCZ(X, cublas, gemmBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED, ) \
    C2CL_SDCZ(X, cublas, gemmStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED, ) \
    C2CL_C(X, cublasCgemm3mBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED, ) \
    C2CL_H(X, cublasHgemmBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED, ) \
    C2CL_C(X, cublasCgemm3mStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED, ) \
    C2CL_H(X, cublasHgemmStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED, ) \
    C2CL_S(X, cublasSgemmEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_MIXED, ) \
    C2CL_C(X, cublasCgemmEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_MIXED, ) \
    C2CL_C(X, cublasCgemm3mEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_MIXED, ) \
    C2CL_S(X, cublasGemmEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_EX, ) \
    C2CL_S(X, cublasGemmBatchedEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED_EX, ) \
    C2CL_S(X, cublasGemmStridedBatchedEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED_EX, ) \
    C2CL_SD(X, cublas, gemmGroupedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_GROUPED, ) \
    C2CL_S(X, cublasGemmGroupedBatchedEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_GROUPED_EX, ) \
    C2CL_SDCZ(X, cublas, syrkx, C2CL_BOTH_WIDTHS, C2CL_SYR2K, ) \
    C2CL_CZ(X, cublas, herkx, C2CL_BOTH_WIDTHS, C2CL_HER2K, ) \
    C2CL_C(X, cublasCsyrkEx, C2CL_BOTH_WIDTHS, C2CL_SYRK_EX, ) \
    C2CL_C(X, cublasCsyrk3mEx, C2CL_BOTH_WIDTHS, C2CL_SYRK_EX, ) \
    C2CL_C(X, cublasCherkEx, C2CL_BOTH_WIDTHS, C2CL_HERK_EX, ) \
    C2CL_C(X, cublasCherk3mEx, C2CL_BOTH_WIDTHS, C2CL_HERK_EX, ) \
    C2CL_SDCZ(X, cublas, trsmBatched, C2CL_BOTH_WIDTHS, C2CL_TRSM_LISTED, ) \
    C2CL_SDCZ(X, cublas, geam, C2CL_BOTH_WIDTHS, C2CL_GEAM, ) \
    C2CL_SDCZ(X, cublas, dgmm, C2CL_BOTH_WIDTHS, C2CL_DGMM, ) \
    C2CL_SDCZ(X, cublas, tpttr, C2CL_NARROW, C2CL_TPTTR, ) \
    C2CL_SDCZ(X, cublas, trttp, C2CL_NARROW, C2CL_TRTTP, ) \
    C2CL_SDCZ(X, cublas, getrfBatched, C2CL_NARROW, C2CL_GETRF, ) \
    C2CL_SDCZ(X, cublas, getrsBatched, C2CL_NARROW, C2CL_GETRS, ) \
    C2CL_SDCZ(X, cublas, getriBatched, C2CL_NARROW, C2CL_GETRI, ) \
    C2CL_SDCZ(X, cublas, matinvBatched, C2CL_NARROW, C2CL_MATINV, ) \
    C2CL_SDCZ(X, cublas, geqrfBatched, C2CL_NARROW, C2CL_GEQRF, ) \
    C2CL_SDCZ(X, cublas, gelsBatched, C2CL_NARROW, C2CL_GELS, )

/* Copies, which take no handle. */
#define C2CL_BLAS_TRANSFERS(X) \
    C2CL_S(X, cublasSetVector, C2CL_BOTH_WIDTHS, C2CL_MOVE_VECTOR, ) \
    C2CL_S(X, cublasGetVector, C2CL_BOTH_WIDTHS, C2CL_MOVE_VECTOR, ) \
    C2CL_S(X, cublasSetMatrix, C2CL_BOTH_WIDTHS, C2CL_MOVE_MATRIX, ) \
    C2CL_S(X, cublasGetMatrix, C2CL_BOTH_WIDTHS, C2CL_MOVE_MATRIX, ) \
    C2CL_S(X, cublasSetVectorAsync, C2CL_BOTH_WIDTHS, C2CL_MOVE_VECTOR_ASYNC, ) \
    C2CL_S(X, cublasGetVectorAsync, C2CL_BOTH_WIDTHS, C2CL_MOVE_VECTOR_ASYNC, ) \
    C2CL_S(X, cublasSetMatrixAsync, C2CL_BOTH_WIDTHS, C2CL_MOVE_MATRIX_ASYNC, ) \
    C2CL_S(X, cublasGetMatrixAsync, C2CL_BOTH_WIDTHS, C2CL_MOVE_MATRIX_ASYNC, )
/* clang-format on */

#endif
