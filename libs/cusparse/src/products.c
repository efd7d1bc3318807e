// Products of a sparse matrix or vector with a dense one.
#include "api.h"

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

// Each call balances its own work, so the data may change freely between calls.
#define NOTHING_TO_PREPARE cudaSuccess

static cudaError_t exchange(cusparseHandle_t handle, Exchange kind, const void *first,
                            const void *second, cusparseConstSpVecDescr_t x,
                            cusparseConstDnVecDescr_t y) {
    EXPECT(x && y && x->matrix.pattern.columns == y->dense.extent.rows &&
           (kind < ADD_TO_DENSE || (first && second)));
    SUPPORT(x->matrix.pattern.type == y->dense.matrix.view.type);
    cudaDataType type = c2cl_wide_type(x->matrix.pattern.type);
    if (kind == ADD_TO_DENSE)
        TRY(c2cl_scale_matrix(y->dense.extent, SCALAR(second), y->dense.matrix, handle->stream));
    return c2cl_exchange(kind, SCALAR(first), SCALAR(second), x->matrix,
                         c2cl_transposed(y->dense.matrix), handle->stream);
}

static cudaError_t dot(cusparseHandle_t handle, cusparseOperation_t operation,
                       cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y, void *result,
                       cudaDataType type) {
    EXPECT(x && y && result && is_operation(operation) &&
           x->matrix.pattern.columns == y->dense.extent.rows);
    SUPPORT(type != CUDA_R_32I && can_read(type, type) && can_read(type, x->matrix.pattern.type) &&
            can_read(type, y->dense.matrix.view.type));
    Sparse row = x->matrix;
    row.pattern.conjugates = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    SCRATCH(scratch, handle->stream);
    Matrix sum = c2cl_matrix(result, type, 1);
    if (!ON_DEVICE)
        TRY(c2cl_take_matrix(&scratch, type, (Extent){1, 1, 1}, &sum));
    TRY(c2cl_multiply_rows(row, 1, c2cl_constant(1), y->dense.matrix, c2cl_constant(0), sum,
                           handle->stream));
    if (ON_DEVICE)
        return cudaSuccess;
    // Unlike cuBLAS, it can be captured with a result on the host.
    cudaStreamCaptureStatus capture;
    TRY(cudaStreamIsCapturing(handle->stream, &capture));
    TRY(c2cl_copy_bytes(result, sum.base, c2cl_size_of(type), handle->stream));
    return capture == cudaStreamCaptureStatusNone ? cudaStreamSynchronize(handle->stream)
                                                  : cudaSuccess;
}

// Sorted rows become offsets, for the kernels that need no atomics.
static cudaError_t compress_rows(Scratch *scratch, Sparse *a) {
    Key *keys;
    TRY(c2cl_take(scratch, (size_t)a->pattern.entries * sizeof *keys, (void *)&keys));
    TRY(c2cl_keys_of(*a, keys, scratch->stream));
    TRY(c2cl_take(scratch, (size_t)(a->pattern.rows + 1) * sizeof(Count), (void *)&a->offsets));
    a->pattern.format = CSR;
    return c2cl_write_keys(keys, (Sparse){a->pattern, .offsets = a->offsets}, scratch->stream);
}

static cudaError_t multiply_one(Sparse a, Scalar alpha, Dense b, Scalar beta, Dense c,
                                bool is_repeatable, cudaStream_t stream) {
    Extent extent = {c.extent.rows, c.extent.columns, 1};
    SCRATCH(scratch, stream);
    if (!extent.rows || !extent.columns)
        return cudaSuccess;
    if (a.pattern.format == COO && !a.pattern.is_transposed && is_repeatable)
        TRY(compress_rows(&scratch, &a));
    if (a.pattern.format == CSR && !a.pattern.is_transposed && a.pattern.entries)
        return c2cl_multiply_rows(a, extent.columns, alpha, b.matrix, beta, c.matrix, stream);
    Matrix sums;
    TRY(c2cl_take_matrix(&scratch, c2cl_wide_type(c.matrix.view.type), extent, &sums));
    TRY(c2cl_multiply_entries(a, extent.columns, b.matrix, sums, stream));
    return c2cl_combine(extent, WHOLE, alpha, sums, beta, c.matrix, c.matrix, stream);
}

static bool is_batch_of(Count own, Count count) { return own == 1 || own == count; }

static cudaError_t multiply(cusparseHandle_t handle, cusparseOperation_t a_operation,
                            cusparseOperation_t b_operation, const void *alpha,
                            cusparseConstSpMatDescr_t a, const Dense *b, const void *beta,
                            const Dense *c, cudaDataType type, bool is_repeatable) {
    EXPECT(alpha && a && b && beta && c && is_operation(a_operation) && is_operation(b_operation));
    Extent left = extent_meant(c2cl_operated_sparse(a, a_operation, 0).pattern);
    Extent right = c2cl_operated_dense(b, b_operation, 0).extent, result = c->extent;
    EXPECT(left.rows == result.rows && left.columns == right.rows &&
           right.columns == result.columns && is_batch_of(a->batches, result.batches) &&
           is_batch_of(right.batches, result.batches));
    SUPPORT(type != CUDA_R_32I && can_read(type, type) &&
            c2cl_wide_type(type) == c2cl_wide_type(c->matrix.view.type) &&
            can_read(type, a->matrix.pattern.type) && can_read(type, b->matrix.view.type));
    for (Count i = 0; i < result.batches; i++)
        TRY(multiply_one(c2cl_operated_sparse(a, a_operation, i), SCALAR(alpha),
                         c2cl_operated_dense(b, b_operation, i), SCALAR(beta),
                         c2cl_operated_dense(c, 0, i), is_repeatable, handle->stream));
    return cudaSuccess;
}

static cudaError_t sample(cusparseHandle_t handle, cusparseOperation_t a_operation,
                          cusparseOperation_t b_operation, const void *alpha, const Dense *a,
                          const Dense *b, const void *beta, cusparseSpMatDescr_t c,
                          cudaDataType type) {
    EXPECT(alpha && a && b && beta && c && is_operation(a_operation) && is_operation(b_operation));
    Extent left = c2cl_operated_dense(a, a_operation, 0).extent,
           right = c2cl_operated_dense(b, b_operation, 0).extent;
    Extent result = extent_meant(c->matrix.pattern);
    EXPECT(left.rows == result.rows && left.columns == right.rows &&
           right.columns == result.columns && is_batch_of(left.batches, c->batches) &&
           is_batch_of(right.batches, c->batches));
    SUPPORT(can_read(type, type) &&
            c2cl_wide_type(type) == c2cl_wide_type(c->matrix.pattern.type) &&
            can_read(type, a->matrix.view.type) && can_read(type, b->matrix.view.type));
    for (Count i = 0; i < c->batches; i++)
        TRY(c2cl_sample_product(left.columns, SCALAR(alpha),
                                c2cl_operated_dense(a, a_operation, i).matrix,
                                c2cl_operated_dense(b, b_operation, i).matrix, SCALAR(beta),
                                c2cl_operated_sparse(c, 0, i), handle->stream));
    return cudaSuccess;
}

// clang-format off
C2CL_SPARSE_ONE(DEFINE, cusparseGather, exchange(handle, GATHER, NULL, NULL, x, y))
C2CL_SPARSE_ONE(DEFINE, cusparseScatter, exchange(handle, SCATTER, NULL, NULL, x, y))
C2CL_SPARSE_ONE(DEFINE, cusparseAxpby, exchange(handle, ADD_TO_DENSE, alpha, beta, x, y))
C2CL_SPARSE_ONE(DEFINE, cusparseRot, exchange(handle, ROTATE, c, s, x, y))
C2CL_SPARSE_ONE(DEFINE, cusparseSpVV, dot(handle, a_operation, x, y, result, compute))
C2CL_SPARSE_ONE(DEFINE, cusparseSpMV,
    multiply(handle, a_operation, 0, alpha, a, DENSE(x), beta, DENSE(y), compute, algorithm ==
        CUSPARSE_SPMV_COO_ALG2))
C2CL_SPARSE_ONE(DEFINE, cusparseSpMM,
    multiply(handle, a_operation, b_operation, alpha, a, DENSE(b), beta, DENSE(c), compute,
        algorithm == CUSPARSE_SPMM_COO_ALG2))
C2CL_SPARSE_ONE(DEFINE, cusparseSDDMM,
    sample(handle, a_operation, b_operation, alpha, DENSE(a), DENSE(b), beta, c, compute))
C2CL_SPARSE_ONE(DEFINE, cusparseSpMV_preprocess, NOTHING_TO_PREPARE)
C2CL_SPARSE_ONE(DEFINE, cusparseSpMM_preprocess, NOTHING_TO_PREPARE)
C2CL_SPARSE_ONE(DEFINE, cusparseSDDMM_preprocess, NOTHING_TO_PREPARE)
// clang-format on

// NOLINTEND(misc-unused-parameters)
