// cuBLAS's products and solutions of matrices.
#include "api.h"

static cublasComputeType_t compute_for(cudaDataType type) {
    return type == CUDA_R_16F                   ? CUBLAS_COMPUTE_16F
           : c2cl_real_type(type) == CUDA_R_64F ? CUBLAS_COMPUTE_64F
                                                : CUBLAS_COMPUTE_32F;
}

// Halves are summed in float, and a fast mode gets TF32, which has the range and digits of both.
cudaError_t c2cl_choose_precision(Product *p, cublasComputeType_t compute,
                                  cudaDataType *scalar_type) {
    cudaDataType a = p->a.view.type, b = p->b.view.type, d = p->d.view.type;
    SUPPORT(c2cl_size_of(a) && c2cl_size_of(d) && c2cl_size_of(p->c.view.type));
    SUPPORT(a == b || (a >= CUDA_R_8F_E4M3 && b >= CUDA_R_8F_E4M3 && c2cl_size_of(b)));
    *scalar_type = p->sum_type = c2cl_wide_type(d);
    SUPPORT(c2cl_wide_type(a) == p->sum_type && c2cl_wide_type(p->c.view.type) == p->sum_type);
    bool has_doubles = c2cl_real_type(d) == CUDA_R_64F;
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        *scalar_type = CUDA_R_16F;
        return a == CUDA_R_16F && d == CUDA_R_16F ? cudaSuccess : cudaErrorNotSupported;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC:
        *scalar_type = p->sum_type = CUDA_R_32I;
        return a == CUDA_R_8I && (d == CUDA_R_32I || d == CUDA_R_8I) ? cudaSuccess
                                                                     : cudaErrorNotSupported;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
        return has_doubles ? cudaSuccess : cudaErrorNotSupported;
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
        p->allows_tf32 = true;
        break;
    case CUBLAS_COMPUTE_32F_PEDANTIC:
        p->allows_tf32 = false;
        break;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
        break;
    default:
        return cudaErrorInvalidValue;
    }
    return has_doubles || d == CUDA_R_32I ? cudaErrorNotSupported : cudaSuccess;
}

static bool allows_tf32(cublasHandle_t handle) {
    unsigned mode = handle->math_mode & 3;
    return mode == CUBLAS_TF32_TENSOR_OP_MATH || mode == CUBLAS_TENSOR_OP_MATH;
}

static cudaError_t gemm(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                        Count m, Count n, Count k, const void *alpha, Matrix a, Matrix b,
                        const void *beta, Matrix c, Count count, cublasComputeType_t compute,
                        int algorithm) {
    EXPECT(is_operation(transa) && is_operation(transb) && m >= 0 && n >= 0 && k >= 0 &&
           count >= 0);
    EXPECT(holds_rows(a, transa == CUBLAS_OP_N ? m : k) &&
           holds_rows(b, transb == CUBLAS_OP_N ? k : n) && holds_rows(c, m) && alpha && beta);
    Product p = {m,
                 n,
                 k,
                 count,
                 operated(a, transa),
                 operated(b, transb),
                 c,
                 c,
                 .allows_tf32 = allows_tf32(handle),
                 .algorithm = (algorithm + 1) % 100};
    cudaDataType type;
    TRY(c2cl_choose_precision(&p, compute, &type));
    SUPPORT(c.view.type != CUDA_R_8I);
    p.alpha = SCALAR(alpha);
    p.beta = SCALAR(beta);
    return c2cl_multiply(p, handle->stream);
}
#define GEMM(a, b, c, ...) gemm(handle, transa, transb, m, n, k, alpha, a, b, beta, c, __VA_ARGS__)

// Sizes have `width` bytes. The matrices of all groups follow each other in the lists.
typedef struct {
    const cublasOperation_t *transa, *transb;
    const void *m, *n, *k, *counts, *leading[3];
    size_t width;
    const char *alpha, *beta;
    void *const *lists[3];
    cudaDataType types[3];
} Groups;

static Count size_in(const Groups *groups, const void *sizes, Count i) {
    return groups->width == sizeof(int) ? ((const int *)sizes)[i] : ((const int64_t *)sizes)[i];
}

static cudaError_t gemm_groups(cublasHandle_t handle, const Groups *g, Count count,
                               cublasComputeType_t compute) {
    EXPECT(count >= 0);
    SUPPORT(!ON_DEVICE);
    size_t size = c2cl_size_of(
        compute <= CUBLAS_COMPUTE_16F_PEDANTIC ? CUDA_R_16F : c2cl_wide_type(g->types[2]));
    for (Count i = 0, first = 0; i < count; first += size_in(g, g->counts, i++)) {
        Matrix x[3];
        for (int k = 0; k < 3; k++)
            x[k] =
                listed(c2cl_matrix(g->lists[k] + first, g->types[k], size_in(g, g->leading[k], i)));
        TRY(gemm(handle, g->transa[i], g->transb[i], size_in(g, g->m, i), size_in(g, g->n, i),
                 size_in(g, g->k, i), g->alpha + i * size, x[0], x[1], g->beta + i * size, x[2],
                 size_in(g, g->counts, i), compute, -1));
    }
    return cudaSuccess;
}
#define GROUPS(a_type, b_type, c_type, compute)                                                    \
    gemm_groups(handle,                                                                            \
                &(Groups){transa,                                                                  \
                          transb,                                                                  \
                          m,                                                                       \
                          n,                                                                       \
                          k,                                                                       \
                          counts,                                                                  \
                          {lda, ldb, ldc},                                                         \
                          sizeof *m,                                                               \
                          (const char *)alpha,                                                     \
                          (const char *)beta,                                                      \
                          {(void *const *)a, (void *const *)b, (void *const *)c},                  \
                          {a_type, b_type, c_type}},                                               \
                groups, compute)

cudaError_t c2cl_update_triangle(cublasHandle_t handle, unsigned kind, Triangle triangle, Count n,
                                 Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c) {
    if (c2cl_is_known(beta, 1) && (!k || c2cl_is_known(alpha, 0)))
        return cudaSuccess;
    Product p = c2cl_product((Extent){n, n, 1}, k, alpha, a,
                             kind & HERMITIAN ? c2cl_adjoint(b) : c2cl_transposed(b), beta, c);
    SUPPORT(c2cl_size_of(a.view.type) && c2cl_size_of(c.view.type) &&
            c2cl_wide_type(a.view.type) == p.sum_type);
    p.triangle = triangle;
    p.has_real_diagonal = kind & HERMITIAN;
    p.allows_tf32 = allows_tf32(handle);
    TRY(c2cl_multiply(p, handle->stream));
    if (!(kind & TWICE))
        return cudaSuccess;
    p.a = b;
    p.b = kind & HERMITIAN ? c2cl_adjoint(a) : c2cl_transposed(a);
    p.beta = c2cl_constant(1);
    p.alpha.conjugates = kind & HERMITIAN;
    return c2cl_multiply(p, handle->stream);
}

static cudaError_t syrk(cublasHandle_t handle, unsigned kind, cublasFillMode_t uplo,
                        cublasOperation_t trans, Count n, Count k, Scalar alpha, Matrix a, Matrix b,
                        Scalar beta, Matrix c) {
    Count rows = trans == CUBLAS_OP_N ? n : k;
    EXPECT(is_either(uplo) && is_operation(trans) && n >= 0 && k >= 0 && holds_rows(a, rows) &&
           holds_rows(b, rows) && holds_rows(c, n));
    if (trans != CUBLAS_OP_N)
        trans = kind & HERMITIAN ? CUBLAS_OP_C : CUBLAS_OP_T;
    return c2cl_update_triangle(handle, kind, triangle_of(uplo), n, k, alpha, operated(a, trans),
                                operated(b, trans), beta, c);
}

static cudaError_t symm(cublasHandle_t handle, Routine routine, cublasSideMode_t side,
                        cublasFillMode_t uplo, Count m, Count n, Scalar alpha, Matrix a, Matrix b,
                        Scalar beta, Matrix c) {
    Count order = side == CUBLAS_SIDE_LEFT ? m : n;
    EXPECT(is_either(side) && is_either(uplo) && m >= 0 && n >= 0 && holds_rows(a, order) &&
           holds_rows(b, m) && holds_rows(c, m));
    Call call = {routine,
                 m,
                 n,
                 .uplo = uplo,
                 .side = side,
                 .alpha = alpha,
                 .beta = beta,
                 .a = {a, order, order},
                 .b = {b, m, n},
                 .result = {c, m, n}};
    return c2cl_call_clblast(&call, handle->stream);
}

#define TRIANGULAR_PARAMETERS                                                                      \
    cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans,  \
        cublasDiagType_t diag, Count m, Count n, Scalar alpha, Matrix a, Matrix b
#define EXPECT_TRIANGULAR()                                                                        \
    EXPECT(is_either(side) && is_either(uplo) && is_operation(trans) && is_either(diag) &&         \
           m >= 0 && n >= 0 && holds_rows(a, side == CUBLAS_SIDE_LEFT ? m : n) &&                  \
           holds_rows(b, m))

// CLBlast works in place.
static cudaError_t trmm(TRIANGULAR_PARAMETERS, Matrix c) {
    EXPECT_TRIANGULAR();
    EXPECT(holds_rows(c, m));
    Count order = side == CUBLAS_SIDE_LEFT ? m : n;
    TRY(c2cl_combine((Extent){m, n, 1}, WHOLE, alpha, b, c2cl_constant(0), (Matrix){0}, c,
                     handle->stream));
    Call call = {TRMM,
                 m,
                 n,
                 .trans = trans,
                 .uplo = uplo,
                 .diag = diag,
                 .side = side,
                 .alpha = c2cl_constant(!c2cl_is_known(alpha, 0)),
                 .beta = c2cl_constant(1),
                 .a = {a, order, order},
                 .result = {c, m, n}};
    return c2cl_call_clblast(&call, handle->stream);
}

static cudaError_t trsm(TRIANGULAR_PARAMETERS, Count count) {
    EXPECT_TRIANGULAR();
    EXPECT(count >= 0);
    TRY(c2cl_scale_matrix((Extent){m, n, count}, alpha, b, handle->stream));
    if (c2cl_is_known(alpha, 0))
        return cudaSuccess;
    Triangular left = triangular(a, uplo, trans, diag);
    if (side == CUBLAS_SIDE_LEFT)
        return c2cl_solve_triangular(left, (Extent){m, n, count}, b, handle->stream);
    return c2cl_solve_triangular(c2cl_triangular_adjoint(left, false), (Extent){n, m, count},
                                 c2cl_transposed(b), handle->stream);
}

// clang-format off
C2CL_SDCZ(DEFINE_V2, cublas, gemm, C2CL_BOTH_WIDTHS, C2CL_GEMM,
    GEMM(MATRIX(a), MATRIX(b), MATRIX(c), 1, compute_for(type), -1))
C2CL_CZ(DEFINE, cublas, gemm3m, C2CL_BOTH_WIDTHS, C2CL_GEMM,
    GEMM(MATRIX(a), MATRIX(b), MATRIX(c), 1, compute_for(type), -1))
C2CL_H(DEFINE, cublasHgemm, C2CL_BOTH_WIDTHS, C2CL_GEMM,
    GEMM(MATRIX(a), MATRIX(b), MATRIX(c), 1, compute_for(type), -1))
C2CL_SDCZ(DEFINE, cublas, gemmBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED,
    GEMM(listed(MATRIX(a)), listed(MATRIX(b)), listed(MATRIX(c)), count, compute_for(type), -1))
C2CL_SDCZ(DEFINE, cublas, gemmStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED,
    GEMM(strided(MATRIX(a), a_step), strided(MATRIX(b), b_step), strided(MATRIX(c), c_step), count, compute_for(type), -1))
C2CL_C(DEFINE, cublasCgemm3mBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED,
    GEMM(listed(MATRIX(a)), listed(MATRIX(b)), listed(MATRIX(c)), count, compute_for(type), -1))
C2CL_H(DEFINE, cublasHgemmBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED,
    GEMM(listed(MATRIX(a)), listed(MATRIX(b)), listed(MATRIX(c)), count, compute_for(type), -1))
C2CL_C(DEFINE, cublasCgemm3mStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED,
    GEMM(strided(MATRIX(a), a_step), strided(MATRIX(b), b_step), strided(MATRIX(c), c_step), count, compute_for(type), -1))
C2CL_H(DEFINE, cublasHgemmStridedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED,
    GEMM(strided(MATRIX(a), a_step), strided(MATRIX(b), b_step), strided(MATRIX(c), c_step), count, compute_for(type), -1))
C2CL_S(DEFINE, cublasSgemmEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_MIXED,
    GEMM(MIXED(a), MIXED(b), MIXED(c), 1, CUBLAS_COMPUTE_32F, -1))
C2CL_C(DEFINE, cublasCgemmEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_MIXED,
    GEMM(MIXED(a), MIXED(b), MIXED(c), 1, CUBLAS_COMPUTE_32F, -1))
C2CL_C(DEFINE, cublasCgemm3mEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_MIXED,
    GEMM(MIXED(a), MIXED(b), MIXED(c), 1, CUBLAS_COMPUTE_32F, -1))
C2CL_S(DEFINE, cublasGemmEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_EX,
    GEMM(MIXED(a), MIXED(b), MIXED(c), 1, compute, algorithm))
C2CL_S(DEFINE, cublasGemmBatchedEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_LISTED_EX,
    GEMM(listed(MIXED(a)), listed(MIXED(b)), listed(MIXED(c)), count, compute, algorithm))
C2CL_S(DEFINE, cublasGemmStridedBatchedEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_STRIDED_EX,
    GEMM(strided(MIXED(a), a_step), strided(MIXED(b), b_step), strided(MIXED(c), c_step), count, compute, algorithm))
C2CL_SD(DEFINE, cublas, gemmGroupedBatched, C2CL_BOTH_WIDTHS, C2CL_GEMM_GROUPED,
    GROUPS(type, type, type, compute_for(type)))
C2CL_S(DEFINE, cublasGemmGroupedBatchedEx, C2CL_BOTH_WIDTHS, C2CL_GEMM_GROUPED_EX,
    GROUPS(a_type, b_type, c_type, compute))
C2CL_SDCZ(DEFINE_V2, cublas, symm, C2CL_BOTH_WIDTHS, C2CL_SYMM,
    symm(handle, SYMM, side, uplo, m, n, SCALAR(alpha), MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c)))
C2CL_CZ(DEFINE_V2, cublas, hemm, C2CL_BOTH_WIDTHS, C2CL_SYMM,
    symm(handle, HEMM, side, uplo, m, n, SCALAR(alpha), MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c)))
C2CL_SDCZ(DEFINE_V2, cublas, syrk, C2CL_BOTH_WIDTHS, C2CL_SYRK,
    syrk(handle, 0, uplo, trans, n, k, SCALAR(alpha), MATRIX(a), MATRIX(a), SCALAR(beta), MATRIX(c)))
C2CL_CZ(DEFINE_V2, cublas, herk, C2CL_BOTH_WIDTHS, C2CL_HERK,
    syrk(handle, HERMITIAN, uplo, trans, n, k, REAL_SCALAR(alpha), MATRIX(a), MATRIX(a), REAL_SCALAR(beta), MATRIX(c)))
C2CL_SDCZ(DEFINE_V2, cublas, syr2k, C2CL_BOTH_WIDTHS, C2CL_SYR2K,
    syrk(handle, TWICE, uplo, trans, n, k, SCALAR(alpha), MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c)))
C2CL_CZ(DEFINE_V2, cublas, her2k, C2CL_BOTH_WIDTHS, C2CL_HER2K,
    syrk(handle, HERMITIAN | TWICE, uplo, trans, n, k, SCALAR(alpha), MATRIX(a), MATRIX(b), REAL_SCALAR(beta), MATRIX(c)))
C2CL_SDCZ(DEFINE, cublas, syrkx, C2CL_BOTH_WIDTHS, C2CL_SYR2K,
    syrk(handle, 0, uplo, trans, n, k, SCALAR(alpha), MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c)))
C2CL_CZ(DEFINE, cublas, herkx, C2CL_BOTH_WIDTHS, C2CL_HER2K,
    syrk(handle, HERMITIAN, uplo, trans, n, k, SCALAR(alpha), MATRIX(a), MATRIX(b), REAL_SCALAR(beta), MATRIX(c)))
C2CL_C(DEFINE, cublasCsyrkEx, C2CL_BOTH_WIDTHS, C2CL_SYRK_EX,
    syrk(handle, 0, uplo, trans, n, k, SCALAR(alpha), MIXED(a), MIXED(a), SCALAR(beta), MIXED(c)))
C2CL_C(DEFINE, cublasCsyrk3mEx, C2CL_BOTH_WIDTHS, C2CL_SYRK_EX,
    syrk(handle, 0, uplo, trans, n, k, SCALAR(alpha), MIXED(a), MIXED(a), SCALAR(beta), MIXED(c)))
C2CL_C(DEFINE, cublasCherkEx, C2CL_BOTH_WIDTHS, C2CL_HERK_EX,
    syrk(handle, HERMITIAN, uplo, trans, n, k, REAL_SCALAR(alpha), MIXED(a), MIXED(a), REAL_SCALAR(beta), MIXED(c)))
C2CL_C(DEFINE, cublasCherk3mEx, C2CL_BOTH_WIDTHS, C2CL_HERK_EX,
    syrk(handle, HERMITIAN, uplo, trans, n, k, REAL_SCALAR(alpha), MIXED(a), MIXED(a), REAL_SCALAR(beta), MIXED(c)))
C2CL_SDCZ(DEFINE_V2, cublas, trmm, C2CL_BOTH_WIDTHS, C2CL_TRMM,
    trmm(handle, side, uplo, trans, diag, m, n, SCALAR(alpha), MATRIX(a), MATRIX(b), MATRIX(c)))
C2CL_SDCZ(DEFINE_V2, cublas, trsm, C2CL_BOTH_WIDTHS, C2CL_TRSM,
    trsm(handle, side, uplo, trans, diag, m, n, SCALAR(alpha), MATRIX(a), MATRIX(b), 1))
C2CL_SDCZ(DEFINE, cublas, trsmBatched, C2CL_BOTH_WIDTHS, C2CL_TRSM_LISTED,
    trsm(handle, side, uplo, trans, diag, m, n, SCALAR(alpha), listed(MATRIX(a)), listed(MATRIX(b)), count))
// clang-format on
