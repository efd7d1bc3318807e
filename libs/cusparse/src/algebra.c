// Products and sums of two sparse matrices. A product lists all its terms and sorts them by their
// place, so that those of one entry are neighbours. The plan keeps that order for new values.
#include "api.h"

#include <stdlib.h>

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

struct cusparseSpGEMMDescr {
    Count terms, entries;
    Key *keys;     // of the entries
    int *firsts;   // each entry's first term
    int2 *factors; // each term's places in a and b
};

static void clear(cusparseSpGEMMDescr_t plan) {
    cudaFree(plan->keys);
    cudaFree(plan->firsts);
    cudaFree(plan->factors);
    *plan = (struct cusparseSpGEMMDescr){0};
}

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan) {
    if (!plan)
        return CUSPARSE_STATUS_INVALID_VALUE;
    *plan = calloc(1, sizeof **plan);
    return *plan ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ALLOC_FAILED;
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan) {
    if (plan)
        clear(plan);
    free(plan);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count) {
    if (plan && count)
        *count = plan->terms;
    return plan && count ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE;
}

static void token_size(size_t *bytes) {
    if (bytes)
        *bytes = TOKEN_SIZE;
}

// These steps are called twice, first without a buffer to ask for its size.
#define WITH_BUFFER(call) (buffer ? (call) : (token_size(bytes), cudaSuccess))
#define KEEP(pointer, count)                                                                       \
    TRY(cudaMalloc((void **)&(pointer), (size_t)(count) * sizeof *(pointer)))

static cudaError_t find_pattern(cusparseHandle_t handle, cusparseOperation_t a_operation,
                                cusparseOperation_t b_operation, cusparseConstSpMatDescr_t a,
                                cusparseConstSpMatDescr_t b, cusparseSpMatDescr_t c,
                                cusparseSpGEMMDescr_t plan) {
    EXPECT(a && b && c && plan);
    Pattern left = a->matrix.pattern, right = b->matrix.pattern, result = c->matrix.pattern;
    SUPPORT(!a_operation && !b_operation && a->format == CUSPARSE_FORMAT_CSR &&
            b->format == a->format && c->format == a->format && left.type == right.type &&
            left.type == result.type && GREATER(left.entries, right.entries) <= INT_MAX);
    EXPECT(left.columns == right.rows && result.rows == left.rows &&
           result.columns == right.columns);
    cudaStream_t stream = handle->stream;
    SCRATCH(scratch, stream);
    int *counts, *places;
    Count *starts;
    Key *keys;
    int2 *factors;
    clear(plan);
    TAKE(counts, left.entries + 1);
    TRY(c2cl_list_terms(a->matrix, b->matrix, counts, NULL, NULL, NULL, stream));
    TRY(c2cl_find_starts(&scratch, counts, left.entries, &starts, &plan->terms));

    Count terms = plan->terms;
    SUPPORT(terms < INT_MAX);
    TAKE(keys, terms);
    TAKE(factors, terms);
    TAKE(places, terms + 1);
    KEEP(plan->factors, terms);
    TRY(c2cl_list_terms(a->matrix, b->matrix, NULL, starts, keys, factors, stream));
    TRY(c2cl_sort_keys(keys, places, terms, (Key)result.rows * (Key)result.columns, stream));
    TRY(c2cl_permute(factors, places, plan->factors, terms, sizeof *factors, stream));

    TRY(c2cl_group_keys(keys, terms, places, NULL, NULL, NULL, stream));
    TRY(c2cl_find_starts(&scratch, places, terms, &starts, &plan->entries));
    KEEP(plan->keys, plan->entries);
    KEEP(plan->firsts, plan->entries + 1);
    return c2cl_group_keys(keys, terms, places, starts, plan->keys, plan->firsts, stream);
}

static cudaError_t announce(cusparseSpMatDescr_t c, cusparseSpGEMMDescr_t plan) {
    EXPECT(c && plan && plan->firsts);
    c->count = c->matrix.pattern.entries = plan->entries;
    return cudaSuccess;
}

static cudaError_t write_pattern(cusparseHandle_t handle, cusparseSpMatDescr_t c,
                                 cusparseSpGEMMDescr_t plan) {
    EXPECT(c && plan && plan->firsts && c->matrix.pattern.entries == plan->entries);
    return c2cl_write_keys(plan->keys, c->matrix, handle->stream);
}

static cudaError_t write_product(cusparseHandle_t handle, const void *alpha,
                                 cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b,
                                 const void *beta, cusparseSpMatDescr_t c, cudaDataType type,
                                 cusparseSpGEMMDescr_t plan, bool with_pattern) {
    EXPECT(alpha && a && b && beta && c && plan && plan->firsts &&
           c->matrix.pattern.entries == plan->entries);
    SUPPORT(can_read(type, type) && c2cl_wide_type(type) == c2cl_wide_type(c->matrix.pattern.type));
    if (with_pattern)
        TRY(write_pattern(handle, c, plan));
    return c2cl_sum_terms(plan->firsts, plan->factors, SCALAR(alpha), a->matrix, b->matrix,
                          SCALAR(beta), c->matrix, handle->stream);
}

#define OLD_PATTERN(x) OLD_CSR(x, x##_count, x##_indices, NULL)
#define OLD_MATRIX(x) OLD_CSR(x, x##_count, x##_indices, x##_values)

static cudaError_t count_sum(cusparseHandle_t handle, Sparse a, Sparse b, Sparse c, int *count) {
    EXPECT(is_valid(a.pattern) && is_valid(b.pattern) && is_valid(c.pattern));
    SCRATCH(scratch, handle->stream);
    int *counts;
    Count *starts, total;
    TAKE(counts, c.pattern.rows + 1);
    TRY(c2cl_merge_rows(c2cl_constant(0), a, c2cl_constant(0), b, c, counts, handle->stream));
    TRY(c2cl_find_starts(&scratch, counts, c.pattern.rows, &starts, &total));
    SUPPORT(total < INT_MAX);
    TRY(c2cl_write_offsets(starts, c, handle->stream));
    return count ? c2cl_give_int(handle, count, (int)total) : cudaSuccess;
}

static cudaError_t add(cusparseHandle_t handle, Scalar alpha, Sparse a, Scalar beta, Sparse b,
                       Sparse c) {
    EXPECT(is_valid(a.pattern) && is_valid(b.pattern) && is_valid(c.pattern));
    return c2cl_merge_rows(alpha, a, beta, b, c, NULL, handle->stream);
}

// clang-format off
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMM_workEstimation,
    WITH_BUFFER(find_pattern(handle, a_operation, b_operation, a, b, c, plan)))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMM_estimateMemory,
    (token_size(compute_bytes), WITH_BUFFER(cudaSuccess)))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMM_compute, WITH_BUFFER(announce(c, plan)))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMM_copy,
    write_product(handle, alpha, a, b, beta, c, compute, plan, true))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMMreuse_workEstimation,
    WITH_BUFFER(find_pattern(handle, a_operation, b_operation, a, b, c, plan)))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMMreuse_nnz,
    (token_size(second_bytes), token_size(third_bytes), WITH_BUFFER(announce(c, plan))))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMMreuse_copy, WITH_BUFFER(write_pattern(handle, c, plan)))
C2CL_SPARSE_ONE(DEFINE, cusparseSpGEMMreuse_compute,
    write_product(handle, alpha, a, b, beta, c, compute, plan, false))
C2CL_SPARSE_ONE(DEFINE, cusparseXcsrgeam2Nnz,
    count_sum(handle, OLD_PATTERN(a), OLD_PATTERN(b), OLD_CSR(c, 0, NULL, NULL), count))
C2CL_SDCZ(DEFINE, cusparse, csrgeam2, C2CL_NARROW, C2CL_SPARSE_GEAM,
    add(handle, SCALAR(alpha), OLD_MATRIX(a), SCALAR(beta), OLD_MATRIX(b), OLD_CSR(c, 0, c_indices,
        c_values)))
// clang-format on

// NOLINTEND(misc-unused-parameters)
