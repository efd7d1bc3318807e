// Cholesky and LU, and the systems and inverses that they give.
#include "solver.h"

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

#define PIVOTS                                                                                     \
    (Pivots) { (void *)pivots, 0, sizeof *pivots == sizeof(int64_t) }

// Factors the columns from `first` up to `last`, by halves. A round trip to the host for each
// square on the diagonal would take longer than all the products.
static cudaError_t factor_lower(Matrix lower, Extent extent, Count first, Count last, int *info,
                                cudaStream_t stream) {
    if (last - first <= TRIANGULAR_LEAF) {
        TRY(c2cl_factor_square(first, last, extent.batches, lower, info, stream));
        Triangular diagonal = {c2cl_adjoint(c2cl_transposed(c2cl_block(lower, first, first))),
                               LOWER, false};
        return c2cl_solve_triangular(diagonal,
                                     (Extent){last - first, extent.rows - last, extent.batches},
                                     c2cl_transposed(c2cl_block(lower, last, first)), stream);
    }
    Count middle = first + half_of(last - first, TRIANGULAR_LEAF);
    TRY(factor_lower(lower, extent, first, middle, info, stream));
    Matrix done = c2cl_block(lower, middle, first);
    Product p = c2cl_product((Extent){extent.rows - middle, last - middle, extent.batches},
                             middle - first, c2cl_constant(-1), done, c2cl_adjoint(done),
                             c2cl_constant(1), c2cl_block(lower, middle, middle));
    p.triangle = LOWER;
    p.has_real_diagonal = c2cl_is_complex(lower.view.type);
    TRY(c2cl_multiply(p, stream));
    return factor_lower(lower, extent, middle, last, info, stream);
}

static cudaError_t potrf(cusolverDnHandle_t handle, cublasFillMode_t uplo, Count n, Matrix a,
                         int *info, Count count) {
    EXPECT(is_number_type(a.view.type) && count >= 0);
    TRY(c2cl_begin_solving(info, count,
                           !is_either(uplo)       ? 1
                           : n < 0 || n > INT_MAX ? 2
                           : !holds_rows(a, n)    ? 4
                                                  : 0,
                           handle->stream));
    // The transpose of an upper factor is the lower factor of the transpose.
    return n ? factor_lower(uplo == CUBLAS_FILL_MODE_UPPER ? c2cl_transposed(a) : a,
                            (Extent){n, n, count}, 0, n, info, handle->stream)
             : cudaSuccess;
}

static cudaError_t potrs(cusolverDnHandle_t handle, cublasFillMode_t uplo, Count n, Count columns,
                         Matrix a, Matrix b, int *info, Count count) {
    EXPECT(is_number_type(a.view.type) && a.view.type == b.view.type && count >= 0);
    TRY(c2cl_begin_solving(info, 1,
                           !is_either(uplo)    ? 1
                           : n < 0             ? 2
                           : columns < 0       ? 3
                           : !holds_rows(a, n) ? 5
                           : !holds_rows(b, n) ? 7
                                               : 0,
                           handle->stream));
    Triangular lower = triangular(
        a, uplo, uplo == CUBLAS_FILL_MODE_UPPER ? CUBLAS_OP_C : CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT);
    Extent extent = {n, columns, count};
    TRY(c2cl_solve_triangular(lower, extent, b, handle->stream));
    return c2cl_solve_triangular(c2cl_triangular_adjoint(lower, true), extent, b, handle->stream);
}

static int inverse_numerics(const Job *job, void *const x[], Count batch) {
    if (!job->letters[1])
        return LAPACK_CALL(potri_work, potri_work, job->letters[0], job->n, x[0], LEADING(job->n));
    return LAPACK_CALL(trtri_work, trtri_work, job->letters[0], job->letters[1], job->n, x[0],
                       LEADING(job->n));
}

// Of a triangle, or of the matrix whose Cholesky factor it is.
static cudaError_t invert(cusolverDnHandle_t handle, bool is_factor, cublasFillMode_t uplo,
                          cublasDiagType_t diag, Count n, Matrix a, int *info) {
    EXPECT(is_number_type(a.view.type) && is_either(diag));
    TRY(c2cl_begin_solving(info, 1,
                           !is_either(uplo)       ? 1
                           : n < 0 || n > INT_MAX ? 2
                           : !holds_rows(a, n)    ? 4
                                                  : 0,
                           handle->stream));
    Job job = {inverse_numerics, a.view.type,
               .n = (int)n,      .letters = {fill_letter(uplo), is_factor ? 0 : "NU"[diag]},
               .batches = 1,     .arrays = {{a, n, n, READ | WRITTEN}},
               .info = info};
    return c2cl_submit_job(&job, handle->stream);
}

// Each pivot depends on a whole column, so a round trip to the host would cost more than it saves.
static cudaError_t getrf(cusolverDnHandle_t handle, Count m, Count n, Matrix a, Pivots pivots,
                         int *info) {
    EXPECT(is_number_type(a.view.type));
    TRY(c2cl_begin_solving(info, 1,
                           m < 0               ? 1
                           : n < 0             ? 2
                           : !holds_rows(a, m) ? 4
                                               : 0,
                           handle->stream));
    return c2cl_factor_lu((Extent){m, n, 1}, a, pivots, info, handle->stream);
}

static cudaError_t getrs(cusolverDnHandle_t handle, cublasOperation_t trans, Count n, Count columns,
                         Matrix a, Pivots pivots, Matrix b, int *info) {
    EXPECT(is_number_type(a.view.type) && a.view.type == b.view.type);
    TRY(c2cl_begin_solving(info, 1,
                           !is_operation(trans) ? 1
                           : n < 0              ? 2
                           : columns < 0        ? 3
                           : !holds_rows(a, n)  ? 5
                           : !holds_rows(b, n)  ? 8
                                                : 0,
                           handle->stream));
    return c2cl_solve_lu(a, pivots, trans, (Extent){n, columns, 1}, b, handle->stream);
}

static cudaError_t laswp(cusolverDnHandle_t handle, Count n, Matrix a, Count first, Count last,
                         Pivots pivots, int increment) {
    EXPECT(n >= 0 && first >= 1);
    SUPPORT(increment == 1 || increment == -1);
    return c2cl_swap_rows((Extent){0, n, 1}, a, pivots, first - 1, last, increment < 0,
                          handle->stream);
}

// It factors in full precision, so nothing is refined, and `a` stays as it is.
static cudaError_t gesv(cusolverDnHandle_t handle, Count n, Count columns, Matrix a, int *pivots,
                        Matrix b, Matrix x, int *iterations, int *info) {
    EXPECT(n >= 0 && columns >= 0 && holds_rows(a, n) && holds_rows(b, n) && holds_rows(x, n));
    SCRATCH(scratch, handle->stream);
    Matrix factors;
    TRY(c2cl_take_matrix(&scratch, a.view.type, (Extent){n, n, 1}, &factors));
    if (!pivots)
        TRY(c2cl_take(&scratch, (size_t)n * sizeof *pivots, (void *)&pivots));
    if (iterations)
        *iterations = 0;
    TRY(c2cl_copy_matrix((Extent){n, n, 1}, a, factors, handle->stream));
    TRY(c2cl_copy_matrix((Extent){n, columns, 1}, b, x, handle->stream));
    TRY(getrf(handle, n, n, factors, PIVOTS, info));
    return getrs(handle, CUBLAS_OP_N, n, columns, factors, PIVOTS, x, NULL);
}

cusolverStatus_t cusolverDnIRSXgesv(cusolverDnHandle_t handle, cusolverDnIRSParams_t params,
                                    cusolverDnIRSInfos_t infos, int n, int columns, void *a,
                                    int lda, void *b, int ldb, void *x, int ldx, void *work,
                                    size_t bytes, int *iterations, int *info) {
    if (!handle || !params)
        return handle ? CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED
                      : CUSOLVER_STATUS_NOT_INITIALIZED;
    cusolverPrecType_t p = params->precision;
    cudaDataType type = p == CUSOLVER_R_32F   ? CUDA_R_32F
                        : p == CUSOLVER_R_64F ? CUDA_R_64F
                        : p == CUSOLVER_C_32F ? CUDA_C_32F
                                              : CUDA_C_64F;
    if (type == CUDA_C_64F && p != CUSOLVER_C_64F)
        return CUSOLVER_STATUS_IRS_PARAMS_INVALID;
    return c2cl_solver_status(
        gesv(handle, n, columns, MATRIX(a), NULL, MATRIX(b), MATRIX(x), iterations, info));
}

// clang-format off
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, potrf, C2CL_NARROW, C2CL_DN_POTRF,
    potrf(handle, uplo, n, MATRIX(a), info, 1))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, potri, C2CL_NARROW, C2CL_DN_POTRI,
    invert(handle, true, uplo, 0, n, MATRIX(a), info))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, potrs, C2CL_NARROW, C2CL_DN_POTRS,
    potrs(handle, uplo, n, columns, MATRIX(a), MATRIX(b), info, 1))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, potrfBatched, C2CL_NARROW, C2CL_DN_POTRF_LISTED,
    potrf(handle, uplo, n, listed(MATRIX(a)), info, count))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, potrsBatched, C2CL_NARROW, C2CL_DN_POTRS_LISTED,
    potrs(handle, uplo, n, columns, listed(MATRIX(a)), listed(MATRIX(b)), info, count))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, getrf, C2CL_NARROW, C2CL_DN_GETRF,
    getrf(handle, m, n, MATRIX(a), PIVOTS, info))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, getrs, C2CL_NARROW, C2CL_DN_GETRS,
    getrs(handle, trans, n, columns, MATRIX(a), PIVOTS, MATRIX(b), info))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, laswp, C2CL_NARROW, C2CL_DN_LASWP,
    laswp(handle, n, MATRIX(a), first, last, PIVOTS, increment))
C2CL_MIXED(DEFINE_SOLVER, cusolverDn, gesv, C2CL_NARROW, C2CL_DN_GESV,
    gesv(handle, n, columns, MATRIX(a), pivots, MATRIX(b), MATRIX(x), iterations, info))
C2CL_S(DEFINE_SOLVER, cusolverDnXpotrf, C2CL_NARROW, C2CL_DN_XPOTRF,
    potrf(handle, uplo, n, MIXED(a), info, 1))
C2CL_S(DEFINE_SOLVER, cusolverDnXpotrs, C2CL_NARROW, C2CL_DN_XPOTRS,
    potrs(handle, uplo, n, columns, MIXED(a), MIXED(b), info, 1))
C2CL_S(DEFINE_SOLVER, cusolverDnXgetrf, C2CL_NARROW, C2CL_DN_XGETRF,
    getrf(handle, m, n, MIXED(a), PIVOTS, info))
C2CL_S(DEFINE_SOLVER, cusolverDnXgetrs, C2CL_NARROW, C2CL_DN_XGETRS,
    getrs(handle, trans, n, columns, MIXED(a), PIVOTS, MIXED(b), info))
C2CL_S(DEFINE_SOLVER, cusolverDnXtrtri, C2CL_NARROW, C2CL_DN_XTRTRI,
    invert(handle, false, uplo, diag, n, MIXED(a), info))
// clang-format on

// NOLINTEND(misc-unused-parameters)
