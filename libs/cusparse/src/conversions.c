// Conversions between formats, and sorts.
#include "api.h"

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

static Sparse coo(Count m, Count n, Count count, const int *rows, const int *columns, int base) {
    Sparse a = c2cl_csr(m, n, count, rows, columns, NULL, CUDA_R_32F, base);
    a.pattern.format = COO;
    return a;
}

static Key key_limit(Pattern p) { return (Key)p.rows * (Key)p.columns; }

static cudaError_t expect_same_shape(Sparse a, const Dense *b) {
    EXPECT(b && extent_meant(a.pattern).rows == b->extent.rows &&
           extent_meant(a.pattern).columns == b->extent.columns);
    return a.pattern.type == b->matrix.view.type ? cudaSuccess : cudaErrorNotSupported;
}

static cudaError_t to_dense(cusparseHandle_t handle, cusparseConstSpMatDescr_t a, const Dense *b) {
    EXPECT(a);
    TRY(expect_same_shape(a->matrix, b));
    TRY(c2cl_scale_matrix(b->extent, c2cl_constant(0), b->matrix, handle->stream));
    return c2cl_exchange(SCATTER, c2cl_constant(0), c2cl_constant(0), a->matrix, b->matrix,
                         handle->stream);
}

// The first call counts the entries. With blocks, the caller gives the pattern.
static cudaError_t from_dense(cusparseHandle_t handle, const Dense *a, cusparseSpMatDescr_t b,
                              bool fills) {
    EXPECT(b);
    TRY(expect_same_shape(b->matrix, a));
    cudaStream_t stream = handle->stream;
    Pattern *p = &b->matrix.pattern;
    SUPPORT(p->format == CSR || p->format == COO || p->format == BLOCKED_ELL);
    if (p->format != BLOCKED_ELL) {
        SCRATCH(scratch, stream);
        Matrix lines = p->is_transposed ? c2cl_transposed(a->matrix) : a->matrix;
        Extent extent = {p->rows, p->columns, 1};
        int *counts;
        Count *starts, total;
        Key *keys;
        TAKE(counts, p->rows + 1);
        TRY(c2cl_scan_dense(extent, lines, counts, NULL, NULL, stream));
        TRY(c2cl_find_starts(&scratch, counts, p->rows, &starts, &total));
        if (!fills) {
            b->count = p->entries = total;
            return p->format == CSR && b->matrix.offsets
                       ? c2cl_write_offsets(starts, b->matrix, stream)
                       : cudaSuccess;
        }
        EXPECT(total == p->entries);
        TAKE(keys, total);
        TRY(c2cl_scan_dense(extent, lines, NULL, starts, keys, stream));
        TRY(c2cl_write_keys(keys, b->matrix, stream));
    }
    return fills ? c2cl_exchange(GATHER, c2cl_constant(0), c2cl_constant(0), b->matrix, a->matrix,
                                 stream)
                 : cudaSuccess;
}

static cudaError_t count_dense(cusparseHandle_t handle, cusparseDirection_t direction, Count m,
                               Count n, Matrix a, int *counts, int *total) {
    EXPECT((unsigned)direction <= CUSPARSE_DIRECTION_COLUMN && m >= 0 && n >= 0 &&
           a.view.column_step >= m);
    Extent extent = direction ? (Extent){n, m, 1} : (Extent){m, n, 1};
    SCRATCH(scratch, handle->stream);
    int *own;
    Count *starts, sum;
    TAKE(own, extent.rows + 1);
    TRY(c2cl_scan_dense(extent, direction ? c2cl_transposed(a) : a, own, NULL, NULL,
                        handle->stream));
    TRY(c2cl_copy_bytes(counts, own, (size_t)extent.rows * sizeof *own, handle->stream));
    TRY(c2cl_find_starts(&scratch, own, extent.rows, &starts, &sum));
    return c2cl_give_int(handle, total, (int)sum);
}

static cudaError_t convert_rows(cusparseHandle_t handle, Sparse from, Sparse to) {
    EXPECT(is_valid(from.pattern));
    SCRATCH(scratch, handle->stream);
    Key *keys;
    TAKE(keys, from.pattern.entries);
    TRY(c2cl_keys_of(from, keys, handle->stream));
    return c2cl_write_keys(keys, to, handle->stream);
}

// Writes the entries of `from` in their order to `to`, and moves items of a size along with them.
static cudaError_t reorder(Sparse from, Sparse to, const void *items, void *moved, size_t size,
                           cudaStream_t stream) {
    EXPECT(is_valid(from.pattern));
    Count count = from.pattern.entries;
    SCRATCH(scratch, stream);
    Key *keys;
    int *places;
    char *copy;
    TAKE(keys, count);
    TAKE(places, count);
    TRY(c2cl_keys_of(from, keys, stream));
    TRY(c2cl_sort_keys(keys, places, count, key_limit(from.pattern), stream));
    TRY(c2cl_write_keys(keys, to, stream));
    if (!items)
        return cudaSuccess;
    TAKE(copy, count * (Count)size);
    TRY(c2cl_permute(items, places, copy, count, size, stream));
    return c2cl_copy_bytes(moved, copy, (size_t)count * size, stream);
}

static cudaError_t transpose(cusparseHandle_t handle, Sparse from, Sparse to) {
    SUPPORT(c2cl_size_of(from.pattern.type));
    from.pattern.is_transposed = true;
    return reorder(from, to, from.values, to.values, c2cl_size_of(from.pattern.type),
                   handle->stream);
}

// COO's sorts are not told the base, so they get one more row and column.
static cudaError_t sort(cusparseHandle_t handle, Sparse a, void *items, size_t size) {
    Sparse to = a;
    to.offsets = a.pattern.format == COO ? a.offsets : NULL;
    return reorder(a, to, items, items, size, handle->stream);
}

// clang-format off
C2CL_SPARSE_ONE(DEFINE, cusparseSparseToDense, to_dense(handle, a, DENSE(b)))
C2CL_SPARSE_ONE(DEFINE, cusparseDenseToSparse_analysis, from_dense(handle, DENSE(a), b, false))
C2CL_SPARSE_ONE(DEFINE, cusparseDenseToSparse_convert, from_dense(handle, DENSE(a), b, true))
C2CL_SPARSE_ONE(DEFINE, cusparseCsr2cscEx2,
    transpose(handle, c2cl_csr(m, n, count, offsets, indices, action ? values : NULL, value_type,
        base), c2cl_csr(n, m, count, to_offsets, to_indices, to_values, value_type, base)))
C2CL_SPARSE_ONE(DEFINE, cusparseXcoo2csr,
    convert_rows(handle, coo(m, 1, count, rows, NULL, base), c2cl_csr(m, 1, count, offsets, NULL,
        NULL, CUDA_R_32F, base)))
C2CL_SPARSE_ONE(DEFINE, cusparseXcsr2coo,
    convert_rows(handle, c2cl_csr(m, 1, count, offsets, NULL, NULL, CUDA_R_32F, base), coo(m, 1,
        count, rows, NULL, base)))
C2CL_SPARSE_ONE(DEFINE, cusparseCreateIdentityPermutation,
    n < 0 ? cudaErrorInvalidValue : c2cl_count_up(places, n, handle->stream))
C2CL_SPARSE_ONE(DEFINE, cusparseXcoosortByRow,
    sort(handle, coo(m + 1LL, n + 1LL, count, rows, columns, 0), places, sizeof *places))
C2CL_SPARSE_ONE(DEFINE, cusparseXcoosortByColumn,
    sort(handle, coo(n + 1LL, m + 1LL, count, columns, rows, 0), places, sizeof *places))
C2CL_SPARSE_ONE(DEFINE, cusparseXcsrsort,
    about ? sort(handle, c2cl_csr(m, n, count, offsets, indices, NULL, type, about->base), places,
        sizeof *places) : cudaErrorInvalidValue)
C2CL_SPARSE_ONE(DEFINE, cusparseXcscsort,
    about ? sort(handle, c2cl_csr(n, m, count, offsets, indices, NULL, type, about->base), places,
        sizeof *places) : cudaErrorInvalidValue)
C2CL_SDCZ(DEFINE, cusparse, csru2csr, C2CL_NARROW, C2CL_SPARSE_SORT,
    about ? sort(handle, c2cl_csr(m, n, count, offsets, indices, NULL, type, about->base), values,
        sizeof *values) : cudaErrorInvalidValue)
C2CL_SDCZ(DEFINE, cusparse, nnz, C2CL_NARROW, C2CL_SPARSE_NNZ,
    count_dense(handle, direction, m, n, c2cl_matrix(a, type, lda), counts, total))
// clang-format on

// NOLINTEND(misc-unused-parameters)
