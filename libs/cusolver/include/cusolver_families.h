/* The parameters of cuSOLVER's families of dense functions, and the lists of their members. */
#ifndef CUDA2CL_CUSOLVER_FAMILIES_H
#define CUDA2CL_CUSOLVER_FAMILIES_H

#include <cuda2cl_families.h>

/* clang-format off */
/* The second letter names the lowest precision that a solver may use. Ours use the full one. */
#define C2CL_MIXED(X, library, name, ...) \
    C2CL_S(X, library##SS##name, __VA_ARGS__) C2CL_S(X, library##SH##name, __VA_ARGS__) \
    C2CL_S(X, library##SB##name, __VA_ARGS__) C2CL_S(X, library##SX##name, __VA_ARGS__) \
    C2CL_D(X, library##DD##name, __VA_ARGS__) C2CL_D(X, library##DS##name, __VA_ARGS__) \
    C2CL_D(X, library##DH##name, __VA_ARGS__) C2CL_D(X, library##DB##name, __VA_ARGS__) \
    C2CL_D(X, library##DX##name, __VA_ARGS__) C2CL_C(X, library##CC##name, __VA_ARGS__) \
    C2CL_C(X, library##CK##name, __VA_ARGS__) C2CL_C(X, library##CE##name, __VA_ARGS__) \
    C2CL_C(X, library##CY##name, __VA_ARGS__) C2CL_Z(X, library##ZZ##name, __VA_ARGS__) \
    C2CL_Z(X, library##ZC##name, __VA_ARGS__) C2CL_Z(X, library##ZK##name, __VA_ARGS__) \
    C2CL_Z(X, library##ZE##name, __VA_ARGS__) C2CL_Z(X, library##ZY##name, __VA_ARGS__)

#define C2CL_DN_POTRF(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, T *a, \
    int lda, T *work, int lwork, int *info)
#define C2CL_DN_POTRF_SIZE(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
    T *a, int lda, int *lwork)
#define C2CL_DN_POTRI(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, T *a, \
    int lda, T *work, int lwork, int *info)
#define C2CL_DN_POTRI_SIZE(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
    T *a, int lda, int *lwork)
#define C2CL_DN_POTRS(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
    int columns, const T *a, int lda, T *b, int ldb, int *info)
#define C2CL_DN_POTRF_LISTED(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
    T **a, int lda, int *info, int count)
#define C2CL_DN_POTRS_LISTED(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, int n, \
    int columns, T **a, int lda, T **b, int ldb, int *info, int count)
#define C2CL_DN_GETRF(T, R, I) (cusolverDnHandle_t handle, int m, int n, T *a, int lda, T *work, \
    int *pivots, int *info)
#define C2CL_DN_GETRF_SIZE(T, R, I) (cusolverDnHandle_t handle, int m, int n, T *a, int lda, \
    int *lwork)
#define C2CL_DN_GETRS(T, R, I) (cusolverDnHandle_t handle, cublasOperation_t trans, int n, \
    int columns, const T *a, int lda, const int *pivots, T *b, int ldb, int *info)
#define C2CL_DN_LASWP(T, R, I) (cusolverDnHandle_t handle, int n, T *a, int lda, int first, \
    int last, const int *pivots, int increment)
#define C2CL_DN_GEQRF(T, R, I) (cusolverDnHandle_t handle, int m, int n, T *a, int lda, T *tau, \
    T *work, int lwork, int *info)
#define C2CL_DN_GEQRF_SIZE(T, R, I) (cusolverDnHandle_t handle, int m, int n, T *a, int lda, \
    int *lwork)
#define C2CL_DN_ORGQR(T, R, I) (cusolverDnHandle_t handle, int m, int n, int k, T *a, int lda, \
    const T *tau, T *work, int lwork, int *info)
#define C2CL_DN_ORGQR_SIZE(T, R, I) (cusolverDnHandle_t handle, int m, int n, int k, const T *a, \
    int lda, const T *tau, int *lwork)
#define C2CL_DN_ORMQR(T, R, I) (cusolverDnHandle_t handle, cublasSideMode_t side, \
    cublasOperation_t trans, int m, int n, int k, const T *a, int lda, const T *tau, T *c, \
    int ldc, T *work, int lwork, int *info)
#define C2CL_DN_ORMQR_SIZE(T, R, I) (cusolverDnHandle_t handle, cublasSideMode_t side, \
    cublasOperation_t trans, int m, int n, int k, const T *a, int lda, const T *tau, const T *c, \
    int ldc, int *lwork)
#define C2CL_DN_GESVD(T, R, I) (cusolverDnHandle_t handle, signed char jobu, signed char jobv, \
    int m, int n, T *a, int lda, R *s, T *u, int ldu, T *v, int ldv, T *work, int lwork, \
    R *superdiagonal, int *info)
#define C2CL_DN_GESVD_SIZE(T, R, I) (cusolverDnHandle_t handle, int m, int n, int *lwork)
#define C2CL_DN_GESVDJ(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, int is_thin, \
    int m, int n, T *a, int lda, R *s, T *u, int ldu, T *v, int ldv, T *work, int lwork, \
    int *info, gesvdjInfo_t jacobi)
#define C2CL_DN_GESVDJ_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    int is_thin, int m, int n, const T *a, int lda, const R *s, const T *u, int ldu, const T *v, \
    int ldv, int *lwork, gesvdjInfo_t jacobi)
#define C2CL_DN_GESVDJ_BATCHED(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    int m, int n, T *a, int lda, R *s, T *u, int ldu, T *v, int ldv, T *work, int lwork, \
    int *info, gesvdjInfo_t jacobi, int count)
#define C2CL_DN_GESVDJ_BATCHED_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    int m, int n, const T *a, int lda, const R *s, const T *u, int ldu, const T *v, int ldv, \
    int *lwork, gesvdjInfo_t jacobi, int count)
#define C2CL_DN_GESVDA(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, int rank, \
    int m, int n, const T *a, int lda, long long a_step, R *s, long long s_step, T *u, int ldu, \
    long long u_step, T *v, int ldv, long long v_step, T *work, int lwork, int *info, \
    double *residuals, int count)
#define C2CL_DN_GESVDA_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    int rank, int m, int n, const T *a, int lda, long long a_step, const R *s, long long s_step, \
    const T *u, int ldu, long long u_step, const T *v, int ldv, long long v_step, int *lwork, \
    int count)
#define C2CL_DN_SYEVD(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cublasFillMode_t uplo, int n, T *a, int lda, R *w, T *work, int lwork, int *info)
#define C2CL_DN_SYEVD_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cublasFillMode_t uplo, int n, const T *a, int lda, const R *w, int *lwork)
#define C2CL_DN_SYEVJ(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cublasFillMode_t uplo, int n, T *a, int lda, R *w, T *work, int lwork, int *info, \
    syevjInfo_t jacobi)
#define C2CL_DN_SYEVJ_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cublasFillMode_t uplo, int n, const T *a, int lda, const R *w, int *lwork, \
    syevjInfo_t jacobi)
#define C2CL_DN_SYEVJ_BATCHED(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cublasFillMode_t uplo, int n, T *a, int lda, R *w, T *work, int lwork, int *info, \
    syevjInfo_t jacobi, int count)
#define C2CL_DN_SYEVJ_BATCHED_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cublasFillMode_t uplo, int n, const T *a, int lda, const R *w, int *lwork, \
    syevjInfo_t jacobi, int count)
#define C2CL_DN_SYEVDX(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cusolverEigRange_t range, cublasFillMode_t uplo, int n, T *a, int lda, R vl, R vu, int il, \
    int iu, int *found, R *w, T *work, int lwork, int *info)
#define C2CL_DN_SYEVDX_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigMode_t jobz, \
    cusolverEigRange_t range, cublasFillMode_t uplo, int n, const T *a, int lda, R vl, R vu, \
    int il, int iu, int *found, const R *w, int *lwork)
#define C2CL_DN_SYGVD(T, R, I) (cusolverDnHandle_t handle, cusolverEigType_t problem, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a, int lda, T *b, int ldb, R *w, \
    T *work, int lwork, int *info)
#define C2CL_DN_SYGVD_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigType_t problem, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, const T *a, int lda, const T *b, \
    int ldb, const R *w, int *lwork)
#define C2CL_DN_SYGVJ(T, R, I) (cusolverDnHandle_t handle, cusolverEigType_t problem, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a, int lda, T *b, int ldb, R *w, \
    T *work, int lwork, int *info, syevjInfo_t jacobi)
#define C2CL_DN_SYGVJ_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigType_t problem, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, const T *a, int lda, const T *b, \
    int ldb, const R *w, int *lwork, syevjInfo_t jacobi)
#define C2CL_DN_SYGVDX(T, R, I) (cusolverDnHandle_t handle, cusolverEigType_t problem, \
    cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int n, T *a, \
    int lda, T *b, int ldb, R vl, R vu, int il, int iu, int *found, R *w, T *work, int lwork, \
    int *info)
#define C2CL_DN_SYGVDX_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverEigType_t problem, \
    cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int n, const T *a, \
    int lda, const T *b, int ldb, R vl, R vu, int il, int iu, int *found, const R *w, int *lwork)
#define C2CL_DN_GESV(T, R, I) (cusolverDnHandle_t handle, int n, int columns, T *a, int lda, \
    int *pivots, T *b, int ldb, T *x, int ldx, void *work, size_t bytes, int *iterations, \
    int *info)
#define C2CL_DN_GESV_SIZE(T, R, I) (cusolverDnHandle_t handle, int n, int columns, T *a, \
    int lda, int *pivots, T *b, int ldb, T *x, int ldx, void *work, size_t *lwork)
#define C2CL_DN_GELS(T, R, I) (cusolverDnHandle_t handle, int m, int n, int columns, T *a, \
    int lda, T *b, int ldb, T *x, int ldx, void *work, size_t bytes, int *iterations, int *info)
#define C2CL_DN_GELS_SIZE(T, R, I) (cusolverDnHandle_t handle, int m, int n, int columns, T *a, \
    int lda, T *b, int ldb, T *x, int ldx, void *work, size_t *lwork)
#define C2CL_DN_XPOTRF(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a, int64_t lda, \
    cudaDataType compute, void *work, size_t bytes, void *host_work, size_t host_bytes, \
    int *info)
#define C2CL_DN_XPOTRF_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cublasFillMode_t uplo, int64_t n, cudaDataType a_type, const void *a, int64_t lda, \
    cudaDataType compute, size_t *lwork, size_t *host_bytes)
#define C2CL_DN_XPOTRS(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cublasFillMode_t uplo, int64_t n, int64_t columns, cudaDataType a_type, const void *a, \
    int64_t lda, cudaDataType b_type, void *b, int64_t ldb, int *info)
#define C2CL_DN_XGETRF(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    int64_t m, int64_t n, cudaDataType a_type, void *a, int64_t lda, int64_t *pivots, \
    cudaDataType compute, void *work, size_t bytes, void *host_work, size_t host_bytes, \
    int *info)
#define C2CL_DN_XGETRF_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    int64_t m, int64_t n, cudaDataType a_type, const void *a, int64_t lda, cudaDataType compute, \
    size_t *lwork, size_t *host_bytes)
#define C2CL_DN_XGETRS(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cublasOperation_t trans, int64_t n, int64_t columns, cudaDataType a_type, const void *a, \
    int64_t lda, const int64_t *pivots, cudaDataType b_type, void *b, int64_t ldb, int *info)
#define C2CL_DN_XTRTRI(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, \
    cublasDiagType_t diag, int64_t n, cudaDataType a_type, void *a, int64_t lda, void *work, \
    size_t bytes, void *host_work, size_t host_bytes, int *info)
#define C2CL_DN_XTRTRI_SIZE(T, R, I) (cusolverDnHandle_t handle, cublasFillMode_t uplo, \
    cublasDiagType_t diag, int64_t n, cudaDataType a_type, void *a, int64_t lda, size_t *lwork, \
    size_t *host_bytes)
#define C2CL_DN_XGEQRF(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    int64_t m, int64_t n, cudaDataType a_type, void *a, int64_t lda, cudaDataType tau_type, \
    void *tau, cudaDataType compute, void *work, size_t bytes, void *host_work, \
    size_t host_bytes, int *info)
#define C2CL_DN_XGEQRF_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    int64_t m, int64_t n, cudaDataType a_type, const void *a, int64_t lda, cudaDataType tau_type, \
    const void *tau, cudaDataType compute, size_t *lwork, size_t *host_bytes)
#define C2CL_DN_XSYEVD(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a, \
    int64_t lda, cudaDataType w_type, void *w, cudaDataType compute, void *work, size_t bytes, \
    void *host_work, size_t host_bytes, int *info)
#define C2CL_DN_XSYEVD_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType a_type, const void *a, \
    int64_t lda, cudaDataType w_type, const void *w, cudaDataType compute, size_t *lwork, \
    size_t *host_bytes)
#define C2CL_DN_XSYEV_BATCHED(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a, \
    int64_t lda, cudaDataType w_type, void *w, cudaDataType compute, void *work, size_t bytes, \
    void *host_work, size_t host_bytes, int *info, int64_t count)
#define C2CL_DN_XSYEV_BATCHED_SIZE(T, R, I) (cusolverDnHandle_t handle, \
    cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n, \
    cudaDataType a_type, const void *a, int64_t lda, cudaDataType w_type, const void *w, \
    cudaDataType compute, size_t *lwork, size_t *host_bytes, int64_t count)
#define C2CL_DN_XSYEVDX(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int64_t n, \
    cudaDataType a_type, void *a, int64_t lda, void *vl, void *vu, int64_t il, int64_t iu, \
    int64_t *found, cudaDataType w_type, void *w, cudaDataType compute, void *work, size_t bytes, \
    void *host_work, size_t host_bytes, int *info)
#define C2CL_DN_XSYEVDX_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int64_t n, \
    cudaDataType a_type, const void *a, int64_t lda, void *vl, void *vu, int64_t il, int64_t iu, \
    int64_t *found, cudaDataType w_type, const void *w, cudaDataType compute, size_t *lwork, \
    size_t *host_bytes)
#define C2CL_DN_XGESVD(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    signed char jobu, signed char jobv, int64_t m, int64_t n, cudaDataType a_type, void *a, \
    int64_t lda, cudaDataType s_type, void *s, cudaDataType u_type, void *u, int64_t ldu, \
    cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute, void *work, size_t bytes, \
    void *host_work, size_t host_bytes, int *info)
#define C2CL_DN_XGESVD_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    signed char jobu, signed char jobv, int64_t m, int64_t n, cudaDataType a_type, const void *a, \
    int64_t lda, cudaDataType s_type, const void *s, cudaDataType u_type, const void *u, \
    int64_t ldu, cudaDataType v_type, const void *v, int64_t ldv, cudaDataType compute, \
    size_t *lwork, size_t *host_bytes)
#define C2CL_DN_XGESVDP(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, int is_thin, int64_t m, int64_t n, cudaDataType a_type, void *a, \
    int64_t lda, cudaDataType s_type, void *s, cudaDataType u_type, void *u, int64_t ldu, \
    cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute, void *work, size_t bytes, \
    void *host_work, size_t host_bytes, int *info, double *perturbation)
#define C2CL_DN_XGESVDP_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t jobz, int is_thin, int64_t m, int64_t n, cudaDataType a_type, \
    const void *a, int64_t lda, cudaDataType s_type, const void *s, cudaDataType u_type, \
    const void *u, int64_t ldu, cudaDataType v_type, const void *v, int64_t ldv, \
    cudaDataType compute, size_t *lwork, size_t *host_bytes)
#define C2CL_DN_XGESVDR(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    signed char jobu, signed char jobv, int64_t m, int64_t n, int64_t rank, int64_t extra, \
    int64_t rounds, cudaDataType a_type, void *a, int64_t lda, cudaDataType s_type, void *s, \
    cudaDataType u_type, void *u, int64_t ldu, cudaDataType v_type, void *v, int64_t ldv, \
    cudaDataType compute, void *work, size_t bytes, void *host_work, size_t host_bytes, \
    int *info)
#define C2CL_DN_XGESVDR_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    signed char jobu, signed char jobv, int64_t m, int64_t n, int64_t rank, int64_t extra, \
    int64_t rounds, cudaDataType a_type, const void *a, int64_t lda, cudaDataType s_type, \
    const void *s, cudaDataType u_type, const void *u, int64_t ldu, cudaDataType v_type, \
    const void *v, int64_t ldv, cudaDataType compute, size_t *lwork, size_t *host_bytes)
#define C2CL_DN_XGEEV(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t wants_left, cusolverEigMode_t jobz, int64_t n, cudaDataType a_type, \
    void *a, int64_t lda, cudaDataType w_type, void *w, cudaDataType u_type, void *u, \
    int64_t ldu, cudaDataType v_type, void *v, int64_t ldv, cudaDataType compute, void *work, \
    size_t bytes, void *host_work, size_t host_bytes, int *info)
#define C2CL_DN_XGEEV_SIZE(T, R, I) (cusolverDnHandle_t handle, cusolverDnParams_t params, \
    cusolverEigMode_t wants_left, cusolverEigMode_t jobz, int64_t n, cudaDataType a_type, \
    const void *a, int64_t lda, cudaDataType w_type, const void *w, cudaDataType u_type, \
    const void *u, int64_t ldu, cudaDataType v_type, const void *v, int64_t ldv, \
    cudaDataType compute, size_t *lwork, size_t *host_bytes)

#define C2CL_DN_FUNCTIONS(X) \
    C2CL_SDCZ(X, cusolverDn, potrf, C2CL_NARROW, C2CL_DN_POTRF, ) \
    C2CL_SDCZ(X, cusolverDn, potri, C2CL_NARROW, C2CL_DN_POTRI, ) \
    C2CL_SDCZ(X, cusolverDn, potrs, C2CL_NARROW, C2CL_DN_POTRS, ) \
    C2CL_SDCZ(X, cusolverDn, potrfBatched, C2CL_NARROW, C2CL_DN_POTRF_LISTED, ) \
    C2CL_SDCZ(X, cusolverDn, potrsBatched, C2CL_NARROW, C2CL_DN_POTRS_LISTED, ) \
    C2CL_SDCZ(X, cusolverDn, getrf, C2CL_NARROW, C2CL_DN_GETRF, ) \
    C2CL_SDCZ(X, cusolverDn, getrs, C2CL_NARROW, C2CL_DN_GETRS, ) \
    C2CL_SDCZ(X, cusolverDn, laswp, C2CL_NARROW, C2CL_DN_LASWP, ) \
    C2CL_SDCZ(X, cusolverDn, geqrf, C2CL_NARROW, C2CL_DN_GEQRF, ) \
    C2CL_SD(X, cusolverDn, orgqr, C2CL_NARROW, C2CL_DN_ORGQR, ) \
    C2CL_CZ(X, cusolverDn, ungqr, C2CL_NARROW, C2CL_DN_ORGQR, ) \
    C2CL_SD(X, cusolverDn, ormqr, C2CL_NARROW, C2CL_DN_ORMQR, ) \
    C2CL_CZ(X, cusolverDn, unmqr, C2CL_NARROW, C2CL_DN_ORMQR, ) \
    C2CL_SDCZ(X, cusolverDn, gesvd, C2CL_NARROW, C2CL_DN_GESVD, ) \
    C2CL_SDCZ(X, cusolverDn, gesvdj, C2CL_NARROW, C2CL_DN_GESVDJ, ) \
    C2CL_SDCZ(X, cusolverDn, gesvdjBatched, C2CL_NARROW, C2CL_DN_GESVDJ_BATCHED, ) \
    C2CL_SDCZ(X, cusolverDn, gesvdaStridedBatched, C2CL_NARROW, C2CL_DN_GESVDA, ) \
    C2CL_SD(X, cusolverDn, syevd, C2CL_NARROW, C2CL_DN_SYEVD, ) \
    C2CL_CZ(X, cusolverDn, heevd, C2CL_NARROW, C2CL_DN_SYEVD, ) \
    C2CL_SD(X, cusolverDn, syevj, C2CL_NARROW, C2CL_DN_SYEVJ, ) \
    C2CL_CZ(X, cusolverDn, heevj, C2CL_NARROW, C2CL_DN_SYEVJ, ) \
    C2CL_SD(X, cusolverDn, syevjBatched, C2CL_NARROW, C2CL_DN_SYEVJ_BATCHED, ) \
    C2CL_CZ(X, cusolverDn, heevjBatched, C2CL_NARROW, C2CL_DN_SYEVJ_BATCHED, ) \
    C2CL_SD(X, cusolverDn, syevdx, C2CL_NARROW, C2CL_DN_SYEVDX, ) \
    C2CL_CZ(X, cusolverDn, heevdx, C2CL_NARROW, C2CL_DN_SYEVDX, ) \
    C2CL_SD(X, cusolverDn, sygvd, C2CL_NARROW, C2CL_DN_SYGVD, ) \
    C2CL_CZ(X, cusolverDn, hegvd, C2CL_NARROW, C2CL_DN_SYGVD, ) \
    C2CL_SD(X, cusolverDn, sygvj, C2CL_NARROW, C2CL_DN_SYGVJ, ) \
    C2CL_CZ(X, cusolverDn, hegvj, C2CL_NARROW, C2CL_DN_SYGVJ, ) \
    C2CL_SD(X, cusolverDn, sygvdx, C2CL_NARROW, C2CL_DN_SYGVDX, ) \
    C2CL_CZ(X, cusolverDn, hegvdx, C2CL_NARROW, C2CL_DN_SYGVDX, ) \
    C2CL_MIXED(X, cusolverDn, gesv, C2CL_NARROW, C2CL_DN_GESV, ) \
    C2CL_MIXED(X, cusolverDn, gels, C2CL_NARROW, C2CL_DN_GELS, ) \
    C2CL_S(X, cusolverDnXpotrf, C2CL_NARROW, C2CL_DN_XPOTRF, ) \
    C2CL_S(X, cusolverDnXpotrs, C2CL_NARROW, C2CL_DN_XPOTRS, ) \
    C2CL_S(X, cusolverDnXgetrf, C2CL_NARROW, C2CL_DN_XGETRF, ) \
    C2CL_S(X, cusolverDnXgetrs, C2CL_NARROW, C2CL_DN_XGETRS, ) \
    C2CL_S(X, cusolverDnXtrtri, C2CL_NARROW, C2CL_DN_XTRTRI, ) \
    C2CL_S(X, cusolverDnXgeqrf, C2CL_NARROW, C2CL_DN_XGEQRF, ) \
    C2CL_S(X, cusolverDnXsyevd, C2CL_NARROW, C2CL_DN_XSYEVD, ) \
    C2CL_S(X, cusolverDnXsyevBatched, C2CL_NARROW, C2CL_DN_XSYEV_BATCHED, ) \
    C2CL_S(X, cusolverDnXsyevdx, C2CL_NARROW, C2CL_DN_XSYEVDX, ) \
    C2CL_S(X, cusolverDnXgesvd, C2CL_NARROW, C2CL_DN_XGESVD, ) \
    C2CL_S(X, cusolverDnXgesvdp, C2CL_NARROW, C2CL_DN_XGESVDP, ) \
    C2CL_S(X, cusolverDnXgesvdr, C2CL_NARROW, C2CL_DN_XGESVDR, ) \
    C2CL_S(X, cusolverDnXgeev, C2CL_NARROW, C2CL_DN_XGEEV, )

/* These tell the size of a workspace in `lwork`; the second list has one on the host too. */
#define C2CL_DN_SIZES(X) \
    C2CL_SDCZ(X, cusolverDn, potrf_bufferSize, C2CL_NARROW, C2CL_DN_POTRF_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, potri_bufferSize, C2CL_NARROW, C2CL_DN_POTRI_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, getrf_bufferSize, C2CL_NARROW, C2CL_DN_GETRF_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, geqrf_bufferSize, C2CL_NARROW, C2CL_DN_GEQRF_SIZE, ) \
    C2CL_SD(X, cusolverDn, orgqr_bufferSize, C2CL_NARROW, C2CL_DN_ORGQR_SIZE, ) \
    C2CL_CZ(X, cusolverDn, ungqr_bufferSize, C2CL_NARROW, C2CL_DN_ORGQR_SIZE, ) \
    C2CL_SD(X, cusolverDn, ormqr_bufferSize, C2CL_NARROW, C2CL_DN_ORMQR_SIZE, ) \
    C2CL_CZ(X, cusolverDn, unmqr_bufferSize, C2CL_NARROW, C2CL_DN_ORMQR_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, gesvd_bufferSize, C2CL_NARROW, C2CL_DN_GESVD_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, gesvdj_bufferSize, C2CL_NARROW, C2CL_DN_GESVDJ_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, gesvdjBatched_bufferSize, C2CL_NARROW, C2CL_DN_GESVDJ_BATCHED_SIZE, ) \
    C2CL_SDCZ(X, cusolverDn, gesvdaStridedBatched_bufferSize, C2CL_NARROW, C2CL_DN_GESVDA_SIZE, ) \
    C2CL_SD(X, cusolverDn, syevd_bufferSize, C2CL_NARROW, C2CL_DN_SYEVD_SIZE, ) \
    C2CL_CZ(X, cusolverDn, heevd_bufferSize, C2CL_NARROW, C2CL_DN_SYEVD_SIZE, ) \
    C2CL_SD(X, cusolverDn, syevj_bufferSize, C2CL_NARROW, C2CL_DN_SYEVJ_SIZE, ) \
    C2CL_CZ(X, cusolverDn, heevj_bufferSize, C2CL_NARROW, C2CL_DN_SYEVJ_SIZE, ) \
    C2CL_SD(X, cusolverDn, syevjBatched_bufferSize, C2CL_NARROW, C2CL_DN_SYEVJ_BATCHED_SIZE, ) \
    C2CL_CZ(X, cusolverDn, heevjBatched_bufferSize, C2CL_NARROW, C2CL_DN_SYEVJ_BATCHED_SIZE, ) \
    C2CL_SD(X, cusolverDn, syevdx_bufferSize, C2CL_NARROW, C2CL_DN_SYEVDX_SIZE, ) \
    C2CL_CZ(X, cusolverDn, heevdx_bufferSize, C2CL_NARROW, C2CL_DN_SYEVDX_SIZE, ) \
    C2CL_SD(X, cusolverDn, sygvd_bufferSize, C2CL_NARROW, C2CL_DN_SYGVD_SIZE, ) \
    C2CL_CZ(X, cusolverDn, hegvd_bufferSize, C2CL_NARROW, C2CL_DN_SYGVD_SIZE, ) \
    C2CL_SD(X, cusolverDn, sygvj_bufferSize, C2CL_NARROW, C2CL_DN_SYGVJ_SIZE, ) \
    C2CL_CZ(X, cusolverDn, hegvj_bufferSize, C2CL_NARROW, C2CL_DN_SYGVJ_SIZE, ) \
    C2CL_SD(X, cusolverDn, sygvdx_bufferSize, C2CL_NARROW, C2CL_DN_SYGVDX_SIZE, ) \
    C2CL_CZ(X, cusolverDn, hegvdx_bufferSize, C2CL_NARROW, C2CL_DN_SYGVDX_SIZE, ) \
    C2CL_MIXED(X, cusolverDn, gesv_bufferSize, C2CL_NARROW, C2CL_DN_GESV_SIZE, ) \
    C2CL_MIXED(X, cusolverDn, gels_bufferSize, C2CL_NARROW, C2CL_DN_GELS_SIZE, )
#define C2CL_DN_X_SIZES(X) \
    C2CL_S(X, cusolverDnXpotrf_bufferSize, C2CL_NARROW, C2CL_DN_XPOTRF_SIZE, ) \
    C2CL_S(X, cusolverDnXgetrf_bufferSize, C2CL_NARROW, C2CL_DN_XGETRF_SIZE, ) \
    C2CL_S(X, cusolverDnXtrtri_bufferSize, C2CL_NARROW, C2CL_DN_XTRTRI_SIZE, ) \
    C2CL_S(X, cusolverDnXgeqrf_bufferSize, C2CL_NARROW, C2CL_DN_XGEQRF_SIZE, ) \
    C2CL_S(X, cusolverDnXsyevd_bufferSize, C2CL_NARROW, C2CL_DN_XSYEVD_SIZE, ) \
    C2CL_S(X, cusolverDnXsyevBatched_bufferSize, C2CL_NARROW, C2CL_DN_XSYEV_BATCHED_SIZE, ) \
    C2CL_S(X, cusolverDnXsyevdx_bufferSize, C2CL_NARROW, C2CL_DN_XSYEVDX_SIZE, ) \
    C2CL_S(X, cusolverDnXgesvd_bufferSize, C2CL_NARROW, C2CL_DN_XGESVD_SIZE, ) \
    C2CL_S(X, cusolverDnXgesvdp_bufferSize, C2CL_NARROW, C2CL_DN_XGESVDP_SIZE, ) \
    C2CL_S(X, cusolverDnXgesvdr_bufferSize, C2CL_NARROW, C2CL_DN_XGESVDR_SIZE, ) \
    C2CL_S(X, cusolverDnXgeev_bufferSize, C2CL_NARROW, C2CL_DN_XGEEV_SIZE, )
/* clang-format on */

#endif
