// What cuBLAS has beyond BLAS: sums of matrices, and batches of small factorisations.
#include "api.h"

static cudaError_t geam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                        Count m, Count n, Scalar alpha, Matrix a, Scalar beta, Matrix b, Matrix c) {
    EXPECT(is_operation(transa) && is_operation(transb) && m >= 0 && n >= 0 && holds_rows(c, m));
    EXPECT(holds_rows(a, transa == CUBLAS_OP_N ? m : n) &&
           holds_rows(b, transb == CUBLAS_OP_N ? m : n));
    EXPECT(a.base != c.base || c2cl_is_known(alpha, 0) ||
           (transa == CUBLAS_OP_N && a.view.column_step == c.view.column_step));
    EXPECT(b.base != c.base || c2cl_is_known(beta, 0) ||
           (transb == CUBLAS_OP_N && b.view.column_step == c.view.column_step));
    return c2cl_combine((Extent){m, n, 1}, WHOLE, alpha, operated(a, transa), beta,
                        operated(b, transb), c, handle->stream);
}

static cudaError_t dgmm(cublasHandle_t handle, cublasSideMode_t side, Count m, Count n, Matrix a,
                        Matrix x, Matrix c) {
    EXPECT(is_either(side) && m >= 0 && n >= 0 && holds_rows(a, m) && holds_rows(c, m));
    if (side == CUBLAS_SIDE_LEFT)
        return c2cl_scale_rows((Extent){m, n, 1}, with_length(x, m), a, c, handle->stream);
    return c2cl_scale_rows((Extent){n, m, 1}, with_length(x, n), c2cl_transposed(a),
                           c2cl_transposed(c), handle->stream);
}

static cudaError_t repack(cublasHandle_t handle, cublasFillMode_t uplo, Count n, Matrix a,
                          const void *packed, bool unpacks) {
    EXPECT(is_either(uplo) && n >= 0 && holds_rows(a, n));
    return c2cl_pack_triangle(n, triangle_of(uplo), a, (void *)packed, unpacks, handle->stream);
}

static Pivots pivots_of(const int *pivots, Count n) { return (Pivots){(void *)pivots, n, false}; }

// `info` is on the host, and gets the negated position of the first bad argument.
static cudaError_t blame(int *info, int position) {
    EXPECT(info);
    *info = -position;
    return position ? cudaErrorInvalidValue : cudaSuccess;
}

static cudaError_t getrf(cublasHandle_t handle, Count n, Matrix a, int *pivots, int *info,
                         Count count) {
    EXPECT(n >= 0 && count >= 0 && holds_rows(a, n));
    return c2cl_factor_lu((Extent){n, n, count}, a, pivots_of(pivots, n), info, handle->stream);
}

static cudaError_t getrs(cublasHandle_t handle, cublasOperation_t trans, Count n, Count columns,
                         Matrix a, const int *pivots, Matrix b, int *info, Count count) {
    TRY(blame(info, !is_operation(trans) ? 1
                    : n < 0              ? 2
                    : columns < 0        ? 3
                    : !holds_rows(a, n)  ? 5
                    : !holds_rows(b, n)  ? 8
                    : count < 0          ? 10
                                         : 0));
    return c2cl_solve_lu(a, pivots_of(pivots, n), trans, (Extent){n, columns, count}, b,
                         handle->stream);
}

static cudaError_t getri(cublasHandle_t handle, Count n, Matrix a, const int *pivots, Matrix c,
                         int *info, Count count) {
    EXPECT(n >= 0 && count >= 0 && holds_rows(a, n) && holds_rows(c, n));
    Extent extent = {n, n, count};
    if (info)
        TRY(c2cl_find_zero_pivot(extent, a, info, handle->stream));
    TRY(c2cl_fill_matrix(extent, WHOLE, 1, 0, c, handle->stream));
    return c2cl_solve_lu(a, pivots_of(pivots, n), CUBLAS_OP_N, extent, c, handle->stream);
}

static cudaError_t matinv(cublasHandle_t handle, Count n, Matrix a, Matrix c, int *info,
                          Count count) {
    EXPECT(n >= 0 && n <= 32 && count >= 0 && holds_rows(a, n) && holds_rows(c, n));
    SCRATCH(scratch, handle->stream);
    Extent extent = {n, n, count};
    Matrix factors;
    int *pivots;
    TRY(c2cl_take_matrix(&scratch, a.view.type, extent, &factors));
    TRY(c2cl_take(&scratch, (size_t)(n * count) * sizeof *pivots, (void *)&pivots));
    TRY(c2cl_copy_matrix(extent, a, factors, handle->stream));
    TRY(getrf(handle, n, factors, pivots, NULL, count));
    return getri(handle, n, factors, pivots, c, info, count);
}

static cudaError_t geqrf(cublasHandle_t handle, Count m, Count n, Matrix a, Matrix tau, int *info,
                         Count count) {
    TRY(blame(info, m < 0 ? 1 : n < 0 ? 2 : !holds_rows(a, m) ? 4 : count < 0 ? 7 : 0));
    return c2cl_factor_qr((Extent){m, n, count}, a, tau, 0, (Matrix){0}, handle->stream);
}

static cudaError_t gels(cublasHandle_t handle, cublasOperation_t trans, Count m, Count n,
                        Count columns, Matrix a, Matrix c, int *info, int *infos, Count count) {
    TRY(blame(info, !is_operation(trans) ? 1
                    : m < 0              ? 2
                    : n < 0              ? 3
                    : columns < 0        ? 4
                    : !holds_rows(a, m)  ? 6
                    : !holds_rows(c, m)  ? 8
                    : count < 0          ? 11
                                         : 0));
    SUPPORT(trans == CUBLAS_OP_N && m >= n);
    TRY(c2cl_factor_qr((Extent){m, n, count}, a, (Matrix){0}, columns, c, handle->stream));
    if (infos)
        TRY(c2cl_find_zero_pivot((Extent){m, n, count}, a, infos, handle->stream));
    return c2cl_solve_triangular((Triangular){a, UPPER, false}, (Extent){n, columns, count}, c,
                                 handle->stream);
}

// clang-format off
C2CL_SDCZ(DEFINE, cublas, geam, C2CL_BOTH_WIDTHS, C2CL_GEAM,
    geam(handle, transa, transb, m, n, SCALAR(alpha), MATRIX(a), SCALAR(beta), MATRIX(b), MATRIX(c)))
C2CL_SDCZ(DEFINE, cublas, dgmm, C2CL_BOTH_WIDTHS, C2CL_DGMM,
    dgmm(handle, side, m, n, MATRIX(a), STEPPED(x), MATRIX(c)))
C2CL_SDCZ(DEFINE, cublas, tpttr, C2CL_NARROW, C2CL_TPTTR,
    repack(handle, uplo, n, MATRIX(a), packed, true))
C2CL_SDCZ(DEFINE, cublas, trttp, C2CL_NARROW, C2CL_TRTTP,
    repack(handle, uplo, n, MATRIX(a), packed, false))
C2CL_SDCZ(DEFINE, cublas, getrfBatched, C2CL_NARROW, C2CL_GETRF,
    getrf(handle, n, listed(MATRIX(a)), pivots, info, count))
C2CL_SDCZ(DEFINE, cublas, getrsBatched, C2CL_NARROW, C2CL_GETRS,
    getrs(handle, trans, n, columns, listed(MATRIX(a)), pivots, listed(MATRIX(b)), info, count))
C2CL_SDCZ(DEFINE, cublas, getriBatched, C2CL_NARROW, C2CL_GETRI,
    getri(handle, n, listed(MATRIX(a)), pivots, listed(MATRIX(c)), info, count))
C2CL_SDCZ(DEFINE, cublas, matinvBatched, C2CL_NARROW, C2CL_MATINV,
    matinv(handle, n, listed(MATRIX(a)), listed(MATRIX(c)), info, count))
C2CL_SDCZ(DEFINE, cublas, geqrfBatched, C2CL_NARROW, C2CL_GEQRF,
    geqrf(handle, m, n, listed(MATRIX(a)), listed(PACKED(tau)), info, count))
C2CL_SDCZ(DEFINE, cublas, gelsBatched, C2CL_NARROW, C2CL_GELS,
    gels(handle, trans, m, n, columns, listed(MATRIX(a)), listed(MATRIX(c)), info, infos, count))
// clang-format on
