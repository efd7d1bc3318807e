// cuBLAS's functions on a matrix and vectors. Those on a full matrix are products with one column
// or one term, and CLBlast has the banded, packed and symmetric ones.
#include "api.h"

static Operand vector_operand(Matrix vector, Count length) { return (Operand){vector, length, 1}; }

// How a routine stores a triangle of n rows.
static Operand stored(Routine routine, Matrix a, Count n, Count bands) {
    if (routine == HPMV || routine == TPMV || routine == HPR || routine == HPR2)
        return (Operand){a, n * (n + 1) / 2, 1};
    return (Operand){a, routine == HBMV || routine == TBMV ? bands + 1 : n, n};
}

static bool is_stored_well(Routine routine, Matrix a, Count n, Count bands) {
    return n >= 0 && bands >= 0 &&
           (routine == HPMV || routine == TPMV || holds_rows(a, stored(routine, a, n, bands).rows));
}

static cudaError_t gemv(cublasHandle_t handle, cublasOperation_t trans, Count m, Count n,
                        Scalar alpha, Matrix a, Matrix x, Scalar beta, Matrix y, Count count) {
    EXPECT(is_operation(trans) && m >= 0 && n >= 0 && count >= 0 && holds_rows(a, m) &&
           x.view.row_step && y.view.row_step);
    Count rows = trans == CUBLAS_OP_N ? m : n, terms = m + n - rows;
    return c2cl_multiply(c2cl_product((Extent){terms ? rows : 0, 1, count}, terms, alpha,
                                      operated(a, trans), with_length(x, terms), beta,
                                      with_length(y, rows)),
                         handle->stream);
}

static cudaError_t gbmv(cublasHandle_t handle, cublasOperation_t trans, Count m, Count n, Count kl,
                        Count ku, Scalar alpha, Matrix a, Matrix x, Scalar beta, Matrix y) {
    EXPECT(is_operation(trans) && m >= 0 && n >= 0 && kl >= 0 && ku >= 0 &&
           holds_rows(a, kl + ku + 1) && x.view.row_step && y.view.row_step);
    Count rows = trans == CUBLAS_OP_N ? m : n, terms = m + n - rows;
    Call call = {GBMV,
                 m,
                 n,
                 .lower_bands = kl,
                 .upper_bands = ku,
                 .trans = trans,
                 .alpha = alpha,
                 .beta = beta,
                 .a = {a, kl + ku + 1, n},
                 .b = vector_operand(with_length(x, terms), terms),
                 .result = vector_operand(with_length(y, rows), rows)};
    return c2cl_call_clblast(&call, handle->stream);
}

static cudaError_t symv(cublasHandle_t handle, Routine routine, cublasFillMode_t uplo, Count n,
                        Count bands, Scalar alpha, Matrix a, Matrix x, Scalar beta, Matrix y) {
    EXPECT(is_either(uplo) && is_stored_well(routine, a, n, bands) && x.view.row_step &&
           y.view.row_step);
    Call call = {routine,
                 n,
                 routine == SYMM ? 1 : n,
                 bands,
                 .uplo = uplo,
                 .alpha = alpha,
                 .beta = beta,
                 .a = stored(routine, a, n, bands),
                 .b = vector_operand(x, n),
                 .result = vector_operand(y, n)};
    return c2cl_call_clblast(&call, handle->stream);
}

static cudaError_t spr(cublasHandle_t handle, Routine routine, cublasFillMode_t uplo, Count n,
                       Scalar alpha, Matrix x, Matrix y, Matrix a) {
    EXPECT(is_either(uplo) && n >= 0 && x.view.row_step && y.view.row_step);
    Call call = {routine,
                 n,
                 n,
                 .uplo = uplo,
                 .alpha = alpha,
                 .beta = c2cl_constant(1),
                 .a = vector_operand(x, n),
                 .b = vector_operand(y, n),
                 .result = stored(routine, a, n, 0)};
    return c2cl_call_clblast(&call, handle->stream);
}

#define TRIANGULAR_PARAMETERS                                                                      \
    cublasHandle_t handle, Routine routine, cublasFillMode_t uplo, cublasOperation_t trans,        \
        cublasDiagType_t diag, Count n, Count bands, Matrix a, Matrix x
#define EXPECT_TRIANGULAR()                                                                        \
    EXPECT(is_either(uplo) && is_operation(trans) && is_either(diag) &&                            \
           is_stored_well(routine, a, n, bands) && x.view.row_step)

static cudaError_t trmv(TRIANGULAR_PARAMETERS) {
    EXPECT_TRIANGULAR();
    Call call = {routine,
                 n,
                 n,
                 bands,
                 .trans = trans,
                 .uplo = uplo,
                 .diag = diag,
                 .alpha = c2cl_constant(1),
                 .beta = c2cl_constant(1),
                 .a = stored(routine, a, n, bands),
                 .result = vector_operand(x, n)};
    return c2cl_call_clblast(&call, handle->stream);
}

// `routine` only tells how the triangle is stored.
static cudaError_t trsv(TRIANGULAR_PARAMETERS) {
    EXPECT_TRIANGULAR();
    if (routine == TRMV)
        return c2cl_solve_triangular(triangular(a, uplo, trans, diag), (Extent){n, 1, 1}, x,
                                     handle->stream);
    return c2cl_solve_compact(triangular(a, uplo, CUBLAS_OP_N, diag), routine == TBMV ? bands : -1,
                              trans, n, x, handle->stream);
}

static cudaError_t ger(cublasHandle_t handle, Count m, Count n, Scalar alpha, Matrix x, Matrix row,
                       Matrix a) {
    EXPECT(m >= 0 && n >= 0 && x.view.row_step && row.view.column_step && holds_rows(a, m));
    return c2cl_multiply(c2cl_product((Extent){m, n, 1}, 1, alpha, x, row, c2cl_constant(1), a),
                         handle->stream);
}

static cudaError_t syr(cublasHandle_t handle, unsigned kind, cublasFillMode_t uplo, Count n,
                       Scalar alpha, Matrix x, Matrix y, Matrix a) {
    EXPECT(is_either(uplo) && n >= 0 && x.view.row_step && y.view.row_step && holds_rows(a, n));
    return c2cl_update_triangle(handle, kind, triangle_of(uplo), n, 1, alpha, x, y,
                                c2cl_constant(1), a);
}

// clang-format off
C2CL_SDCZ(DEFINE_V2, cublas, gemv, C2CL_BOTH_WIDTHS, C2CL_GEMV,
    gemv(handle, trans, m, n, SCALAR(alpha), MATRIX(a), STEPPED(x), SCALAR(beta), STEPPED(y), 1))
C2CL_SDCZ(DEFINE, cublas, gemvBatched, C2CL_BOTH_WIDTHS, C2CL_GEMV_LISTED,
    gemv(handle, trans, m, n, SCALAR(alpha), listed(MATRIX(a)), listed(STEPPED(x)), SCALAR(beta), listed(STEPPED(y)), count))
C2CL_SDCZ(DEFINE, cublas, gemvStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMV_STRIDED,
    gemv(handle, trans, m, n, SCALAR(alpha), strided(MATRIX(a), a_step), strided(STEPPED(x), x_step), SCALAR(beta), strided(STEPPED(y), y_step), count))
C2CL_SDCZ(DEFINE_V2, cublas, gbmv, C2CL_BOTH_WIDTHS, C2CL_GBMV,
    gbmv(handle, trans, m, n, kl, ku, SCALAR(alpha), MATRIX(a), STEPPED(x), SCALAR(beta), STEPPED(y)))
C2CL_SDCZ(DEFINE_V2, cublas, symv, C2CL_BOTH_WIDTHS, C2CL_SYMV,
    symv(handle, c2cl_is_complex(type) ? SYMM : HEMV, uplo, n, 0, SCALAR(alpha), MATRIX(a), VECTOR(x, n), SCALAR(beta), VECTOR(y, n)))
C2CL_CZ(DEFINE_V2, cublas, hemv, C2CL_BOTH_WIDTHS, C2CL_SYMV,
    symv(handle, HEMV, uplo, n, 0, SCALAR(alpha), MATRIX(a), VECTOR(x, n), SCALAR(beta), VECTOR(y, n)))
C2CL_SD(DEFINE_V2, cublas, sbmv, C2CL_BOTH_WIDTHS, C2CL_SBMV,
    symv(handle, HBMV, uplo, n, k, SCALAR(alpha), MATRIX(a), VECTOR(x, n), SCALAR(beta), VECTOR(y, n)))
C2CL_SD(DEFINE_V2, cublas, spmv, C2CL_BOTH_WIDTHS, C2CL_SPMV,
    symv(handle, HPMV, uplo, n, 0, SCALAR(alpha), PACKED(a), VECTOR(x, n), SCALAR(beta), VECTOR(y, n)))
C2CL_SD(DEFINE_V2, cublas, spr, C2CL_BOTH_WIDTHS, C2CL_SPR,
    spr(handle, HPR, uplo, n, REAL_SCALAR(alpha), VECTOR(x, n), VECTOR(x, n), PACKED(a)))
C2CL_SD(DEFINE_V2, cublas, spr2, C2CL_BOTH_WIDTHS, C2CL_SPR2,
    spr(handle, HPR2, uplo, n, SCALAR(alpha), VECTOR(x, n), VECTOR(y, n), PACKED(a)))
C2CL_CZ(DEFINE_V2, cublas, hbmv, C2CL_BOTH_WIDTHS, C2CL_SBMV,
    symv(handle, HBMV, uplo, n, k, SCALAR(alpha), MATRIX(a), VECTOR(x, n), SCALAR(beta), VECTOR(y, n)))
C2CL_CZ(DEFINE_V2, cublas, hpmv, C2CL_BOTH_WIDTHS, C2CL_SPMV,
    symv(handle, HPMV, uplo, n, 0, SCALAR(alpha), PACKED(a), VECTOR(x, n), SCALAR(beta), VECTOR(y, n)))
C2CL_CZ(DEFINE_V2, cublas, hpr, C2CL_BOTH_WIDTHS, C2CL_SPR,
    spr(handle, HPR, uplo, n, REAL_SCALAR(alpha), VECTOR(x, n), VECTOR(x, n), PACKED(a)))
C2CL_CZ(DEFINE_V2, cublas, hpr2, C2CL_BOTH_WIDTHS, C2CL_SPR2,
    spr(handle, HPR2, uplo, n, SCALAR(alpha), VECTOR(x, n), VECTOR(y, n), PACKED(a)))
C2CL_SDCZ(DEFINE_V2, cublas, trmv, C2CL_BOTH_WIDTHS, C2CL_TRMV,
    trmv(handle, TRMV, uplo, trans, diag, n, 0, MATRIX(a), VECTOR(x, n)))
C2CL_SDCZ(DEFINE_V2, cublas, tbmv, C2CL_BOTH_WIDTHS, C2CL_TBMV,
    trmv(handle, TBMV, uplo, trans, diag, n, k, MATRIX(a), VECTOR(x, n)))
C2CL_SDCZ(DEFINE_V2, cublas, tpmv, C2CL_BOTH_WIDTHS, C2CL_TPMV,
    trmv(handle, TPMV, uplo, trans, diag, n, 0, PACKED(a), VECTOR(x, n)))
C2CL_SDCZ(DEFINE_V2, cublas, trsv, C2CL_BOTH_WIDTHS, C2CL_TRMV,
    trsv(handle, TRMV, uplo, trans, diag, n, 0, MATRIX(a), VECTOR(x, n)))
C2CL_SDCZ(DEFINE_V2, cublas, tbsv, C2CL_BOTH_WIDTHS, C2CL_TBMV,
    trsv(handle, TBMV, uplo, trans, diag, n, k, MATRIX(a), VECTOR(x, n)))
C2CL_SDCZ(DEFINE_V2, cublas, tpsv, C2CL_BOTH_WIDTHS, C2CL_TPMV,
    trsv(handle, TPMV, uplo, trans, diag, n, 0, PACKED(a), VECTOR(x, n)))
C2CL_SD(DEFINE_V2, cublas, ger, C2CL_BOTH_WIDTHS, C2CL_GER,
    ger(handle, m, n, SCALAR(alpha), VECTOR(x, m), c2cl_transposed(VECTOR(y, n)), MATRIX(a)))
C2CL_CZ(DEFINE_V2, cublas, geru, C2CL_BOTH_WIDTHS, C2CL_GER,
    ger(handle, m, n, SCALAR(alpha), VECTOR(x, m), c2cl_transposed(VECTOR(y, n)), MATRIX(a)))
C2CL_CZ(DEFINE_V2, cublas, gerc, C2CL_BOTH_WIDTHS, C2CL_GER,
    ger(handle, m, n, SCALAR(alpha), VECTOR(x, m), c2cl_adjoint(VECTOR(y, n)), MATRIX(a)))
C2CL_SDCZ(DEFINE_V2, cublas, syr, C2CL_BOTH_WIDTHS, C2CL_SYR,
    syr(handle, 0, uplo, n, SCALAR(alpha), VECTOR(x, n), VECTOR(x, n), MATRIX(a)))
C2CL_CZ(DEFINE_V2, cublas, her, C2CL_BOTH_WIDTHS, C2CL_HER,
    syr(handle, HERMITIAN, uplo, n, REAL_SCALAR(alpha), VECTOR(x, n), VECTOR(x, n), MATRIX(a)))
C2CL_SDCZ(DEFINE_V2, cublas, syr2, C2CL_BOTH_WIDTHS, C2CL_SYR2,
    syr(handle, TWICE, uplo, n, SCALAR(alpha), VECTOR(x, n), VECTOR(y, n), MATRIX(a)))
C2CL_CZ(DEFINE_V2, cublas, her2, C2CL_BOTH_WIDTHS, C2CL_SYR2,
    syr(handle, HERMITIAN | TWICE, uplo, n, SCALAR(alpha), VECTOR(x, n), VECTOR(y, n), MATRIX(a)))
// clang-format on
