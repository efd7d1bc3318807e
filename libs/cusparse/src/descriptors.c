// cuSPARSE's handles and descriptors, and the sizes of its buffers.
#include "api.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

cusparseStatus_t c2cl_sparse_status(cudaError_t error) {
    return !error                                     ? CUSPARSE_STATUS_SUCCESS
           : error == cudaErrorInvalidValue           ? CUSPARSE_STATUS_INVALID_VALUE
           : error == cudaErrorNotSupported           ? CUSPARSE_STATUS_NOT_SUPPORTED
           : error == cudaErrorMemoryAllocation       ? CUSPARSE_STATUS_ALLOC_FAILED
           : error == cudaErrorNoKernelImageForDevice ? CUSPARSE_STATUS_ARCH_MISMATCH
           : error == ZERO_PIVOT                      ? CUSPARSE_STATUS_ZERO_PIVOT
                                                      : CUSPARSE_STATUS_EXECUTION_FAILED;
}

#define STATUS(name, text)                                                                         \
    { "CUSPARSE_STATUS_" #name, text }
static const struct {
    const char *name, *text;
} statuses[] = {STATUS(SUCCESS, "success"),
                STATUS(NOT_INITIALIZED, "there is no device"),
                STATUS(ALLOC_FAILED, "memory ran out"),
                STATUS(INVALID_VALUE, "an argument is not valid"),
                STATUS(ARCH_MISMATCH, "the device lacks what this needs"),
                STATUS(MAPPING_ERROR, "device memory could not be reached"),
                STATUS(EXECUTION_FAILED, "work on the device failed"),
                STATUS(INTERNAL_ERROR, "the library failed"),
                STATUS(MATRIX_TYPE_NOT_SUPPORTED, "this kind of matrix is not supported"),
                STATUS(ZERO_PIVOT, "a pivot is zero"),
                STATUS(NOT_SUPPORTED, "this is not supported"),
                STATUS(INSUFFICIENT_RESOURCES, "the problem is too large")};

const char *cusparseGetErrorName(cusparseStatus_t status) {
    return (unsigned)status < COUNT_OF(statuses) ? statuses[status].name : "unknown status";
}

const char *cusparseGetErrorString(cusparseStatus_t status) {
    return (unsigned)status < COUNT_OF(statuses) ? statuses[status].text : "unknown status";
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType part, int *value) {
    static const int version[] = {CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH};
    return c2cl_sparse_status(c2cl_version_part(part, version, value));
}

Sparse c2cl_csr(Count rows, Count columns, Count entries, const void *offsets, const void *indices,
                const void *values, cudaDataType type, int base) {
    return (Sparse){{rows, columns, entries, 1, 1, .format = CSR, .base = base, .type = type},
                    (void *)offsets,
                    (void *)indices,
                    (void *)values};
}

static void *advanced(void *pointer, Count count, size_t size) {
    return pointer ? (char *)pointer + count * (Count)size : NULL;
}

Sparse c2cl_operated_sparse(const struct cusparseSpMatDescr *a, cusparseOperation_t operation,
                            Count batch) {
    Sparse m = a->matrix;
    m.pattern.is_transposed ^= operation != CUSPARSE_OPERATION_NON_TRANSPOSE;
    m.pattern.conjugates = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    batch *= a->batches > 1;
    m.offsets = advanced(m.offsets, batch * a->offset_step, m.pattern.has_wide_offsets ? 8 : 4);
    m.indices = advanced(m.indices, batch * a->index_step, m.pattern.has_wide_indices ? 8 : 4);
    m.values = advanced(m.values, batch * a->value_step, c2cl_size_of(m.pattern.type));
    return m;
}

Dense c2cl_operated_dense(const Dense *a, cusparseOperation_t operation, Count batch) {
    Dense d = *a;
    d.matrix.view.offset += (a->extent.batches > 1) * batch * d.matrix.view.batch_step;
    if (operation == CUSPARSE_OPERATION_NON_TRANSPOSE)
        return d;
    d.matrix = operation == CUSPARSE_OPERATION_TRANSPOSE ? c2cl_transposed(d.matrix)
                                                         : c2cl_adjoint(d.matrix);
    d.extent = (Extent){a->extent.columns, a->extent.rows, a->extent.batches};
    return d;
}

cudaError_t c2cl_give_int(cusparseHandle_t handle, int *to, int value) {
    EXPECT(to);
    if (ON_DEVICE)
        return c2cl_copy_bytes(to, &value, sizeof value, handle->stream);
    *to = value;
    return cudaSuccess;
}

cudaError_t c2cl_find_starts(Scratch *scratch, const int *counts, Count count, Count **starts,
                             Count *total) {
    TRY(c2cl_take(scratch, (size_t)(count + 1) * sizeof **starts, (void *)starts));
    TRY(c2cl_sum_counts(counts, *starts, count, scratch->stream));
    return c2cl_download(total, *starts + count, sizeof *total, scratch->stream);
}

// ---- Making descriptors

static cudaError_t keep(void *pointer_to_set, const void *contents, size_t size) {
    EXPECT(pointer_to_set);
    void *copy = malloc(size);
    if (!copy)
        return cudaErrorMemoryAllocation;
    memcpy(copy, contents, size);
    memcpy(pointer_to_set, (const void *)&copy, sizeof copy);
    return cudaSuccess;
}

static cudaError_t set_index_types(Pattern *p, cusparseIndexType_t offset_type,
                                   cusparseIndexType_t index_type) {
    EXPECT(is_valid(*p) && p->height > 0 && p->width > 0);
    SUPPORT(offset_type >= CUSPARSE_INDEX_32I && index_type >= CUSPARSE_INDEX_32I &&
            c2cl_size_of(p->type));
    p->has_wide_offsets = offset_type == CUSPARSE_INDEX_64I;
    p->has_wide_indices = index_type == CUSPARSE_INDEX_64I;
    return cudaSuccess;
}

static cudaError_t make_matrix(void *made, cusparseFormat_t format, Count count, Sparse m,
                               cusparseIndexType_t offset_type, cusparseIndexType_t index_type) {
    TRY(set_index_types(&m.pattern, offset_type, index_type));
    struct cusparseSpMatDescr a = {m, format, count, .batches = 1};
    return keep(made, &a, sizeof a);
}
#define MATRIX(its_format, count, offsets, offset_type, ...)                                       \
    make_matrix((void *)made, CUSPARSE_FORMAT_##its_format, count,                                 \
                (Sparse){{__VA_ARGS__, .base = base, .type = type},                                \
                         (void *)offsets,                                                          \
                         (void *)indices,                                                          \
                         (void *)values},                                                          \
                offset_type, index_type)

static cudaError_t make_vector(void *made, Sparse m, cusparseIndexType_t index_type) {
    TRY(set_index_types(&m.pattern, index_type, index_type));
    EXPECT(m.pattern.entries <= m.pattern.columns);
    return keep(made, &m, sizeof m);
}

static cudaError_t make_dense(void *made, Count rows, Count columns, Count leading,
                              const void *values, cudaDataType type, cusparseOrder_t order) {
    bool is_by_rows = order == CUSPARSE_ORDER_ROW;
    EXPECT(rows >= 0 && columns >= 0 && leading >= (is_by_rows ? columns : rows) &&
           (is_by_rows || order == CUSPARSE_ORDER_COL));
    SUPPORT(c2cl_size_of(type));
    Matrix matrix = c2cl_matrix(values, type, leading);
    Dense dense = {is_by_rows ? c2cl_transposed(matrix) : matrix, {rows, columns, 1}, order};
    return keep(made, &dense, sizeof dense);
}

#define CREATORS(Name, Kind, call)                                                                 \
    cusparseStatus_t cusparseCreate##Name(cusparse##Kind##Descr_t *made,                           \
                                          C2CL_CREATE_##Name(void)) {                              \
        return c2cl_sparse_status(call);                                                           \
    }                                                                                              \
    cusparseStatus_t cusparseCreateConst##Name(cusparseConst##Kind##Descr_t *made,                 \
                                               C2CL_CREATE_##Name(const void)) {                   \
        return c2cl_sparse_status(call);                                                           \
    }
// clang-format off
CREATORS(SpVec, SpVec, make_vector((void *)made, c2cl_csr(1, size, count, NULL, indices, values, type, base), index_type))
CREATORS(DnVec, DnVec, make_dense((void *)made, size, 1, size, values, type, CUSPARSE_ORDER_COL))
CREATORS(DnMat, DnMat, make_dense((void *)made, rows, columns, leading, values, type, order))
CREATORS(Csr, SpMat, MATRIX(CSR, count, offsets, offset_type, rows, columns, count, 1, 1, .format = CSR))
CREATORS(Csc, SpMat, MATRIX(CSC, count, offsets, offset_type, columns, rows, count, 1, 1, .format = CSR, .is_transposed = true))
CREATORS(Coo, SpMat, MATRIX(COO, count, offsets, index_type, rows, columns, count, 1, 1, .format = COO))
CREATORS(Bsr, SpMat, MATRIX(BSR, count, offsets, offset_type, rows * height, columns * width, count * height * width,
                            height, width, .format = BSR, .has_blocks_by_rows = order == CUSPARSE_ORDER_ROW))
CREATORS(SlicedEll, SpMat, MATRIX(SLICED_ELLPACK, count, offsets, offset_type, rows, columns, stored, height, 1, .format = SLICED_ELL))
CREATORS(BlockedEll, SpMat, MATRIX(BLOCKED_ELL, rows * stored_columns, NULL, index_type, rows, columns,
                                   rows * stored_columns, height, height, stored_columns, BLOCKED_ELL))
// clang-format on

// ---- Reading and changing them

#define ACCESS(name, is_possible, action, ...)                                                     \
    cusparseStatus_t cusparse##name(__VA_ARGS__) {                                                 \
        if (!(is_possible))                                                                        \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                  \
        action;                                                                                    \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }
#define GIVE(to, value) (to ? (void)(*to = value) : (void)0)
#define INDEX_TYPE(is_wide) (from->matrix.pattern.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I)
#define GIVE_ENTRIES                                                                               \
    GIVE(indices, from->matrix.indices), GIVE(values, from->matrix.values),                        \
        GIVE(index_type, INDEX_TYPE(has_wide_indices)), GIVE(base, from->matrix.pattern.base),     \
        GIVE(type, from->matrix.pattern.type)
#define GIVE_MATRIX                                                                                \
    get_size(from, rows, columns, count), GIVE(offsets, from->matrix.offsets), GIVE_ENTRIES
#define GIVE_DENSE GIVE(values, from->dense.matrix.base), GIVE(type, from->dense.matrix.view.type)
#define GETTERS(Name, Kind, is_possible, ...)                                                      \
    ACCESS(Name##Get, from &&is_possible, (__VA_ARGS__), cusparse##Kind##Descr_t from,             \
           C2CL_GET_##Name(void))                                                                  \
    ACCESS(Const##Name##Get, from &&is_possible, (__VA_ARGS__), cusparseConst##Kind##Descr_t from, \
           C2CL_GET_##Name(const void))
#define DESCRIPTOR(Kind, field)                                                                    \
    ACCESS(Destroy##Kind, true, free((void *)descriptor), cusparseConst##Kind##Descr_t descriptor) \
    ACCESS(Kind##GetValues, from &&values, *values = from->field, cusparse##Kind##Descr_t from,    \
           void **values)                                                                          \
    ACCESS(Const##Kind##GetValues, from &&values, *values = from->field,                           \
           cusparseConst##Kind##Descr_t from, const void **values)                                 \
    ACCESS(Kind##SetValues, to, to->field = values, cusparse##Kind##Descr_t to, void *values)
#define OLD_ATTRIBUTE(Name, Type, field, most)                                                     \
    ACCESS(SetMat##Name, about && (unsigned)value <= most, about->field = value,                   \
           cusparseMatDescr_t about, Type value)                                                   \
    Type cusparseGetMat##Name(cusparseMatDescr_t about) { return about ? about->field : 0; }

static void get_size(cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns, int64_t *count) {
    Pattern p = a->matrix.pattern;
    GIVE(rows, extent_meant(p).rows / (p.format == BSR ? p.height : 1));
    GIVE(columns, extent_meant(p).columns / (p.format == BSR ? p.width : 1));
    GIVE(count, a->count);
}

static void set_batch(cusparseSpMatDescr_t a, int count, Count offsets, Count indices,
                      Count values) {
    a->batches = count;
    a->offset_step = offsets;
    a->index_step = indices;
    a->value_step = values;
}

static void set_pointers(Sparse *a, void *offsets, void *indices, void *values) {
    *a = (Sparse){a->pattern, offsets, indices, values};
}

static bool is_attribute(cusparseSpMatAttribute_t which, size_t size) {
    return (unsigned)which <= CUSPARSE_SPMAT_DIAG_TYPE && size == sizeof(int);
}

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) {
    if (c2clGetDeviceFacts(&(C2clDeviceFacts){0}))
        return CUSPARSE_STATUS_NOT_INITIALIZED;
    return c2cl_sparse_status(keep((void *)handle, &(struct cusparseContext){0}, sizeof **handle));
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *about) {
    return c2cl_sparse_status(keep((void *)about, &(struct cusparseMatDescr){0}, sizeof **about));
}

// clang-format off
DESCRIPTOR(SpVec, matrix.values)
DESCRIPTOR(SpMat, matrix.values)
DESCRIPTOR(DnVec, dense.matrix.base)
DESCRIPTOR(DnMat, dense.matrix.base)
GETTERS(SpVec, SpVec, true, GIVE(size, from->matrix.pattern.columns), GIVE(count, from->matrix.pattern.entries), GIVE_ENTRIES)
GETTERS(DnVec, DnVec, true, GIVE(size, from->dense.extent.rows), GIVE_DENSE)
GETTERS(DnMat, DnMat, true, GIVE(rows, from->dense.extent.rows), GIVE(columns, from->dense.extent.columns),
        GIVE(leading, from->dense.matrix.view.row_step * from->dense.matrix.view.column_step),
        GIVE(order, from->dense.order), GIVE_DENSE)
GETTERS(Csr, SpMat, from->format == CUSPARSE_FORMAT_CSR, GIVE(offset_type, INDEX_TYPE(has_wide_offsets)), GIVE_MATRIX)
GETTERS(Csc, SpMat, from->format == CUSPARSE_FORMAT_CSC, GIVE(offset_type, INDEX_TYPE(has_wide_offsets)), GIVE_MATRIX)
GETTERS(Coo, SpMat, from->format == CUSPARSE_FORMAT_COO, GIVE_MATRIX)
GETTERS(BlockedEll, SpMat, from->format == CUSPARSE_FORMAT_BLOCKED_ELL, get_size(from, rows, columns, NULL),
        GIVE(height, from->matrix.pattern.height), GIVE(stored_columns, from->matrix.pattern.stored_columns), GIVE_ENTRIES)
OLD_ATTRIBUTE(Type, cusparseMatrixType_t, kind, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
OLD_ATTRIBUTE(FillMode, cusparseFillMode_t, fill, CUSPARSE_FILL_MODE_UPPER)
OLD_ATTRIBUTE(DiagType, cusparseDiagType_t, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
OLD_ATTRIBUTE(IndexBase, cusparseIndexBase_t, base, CUSPARSE_INDEX_BASE_ONE)
ACCESS(Destroy, handle, free(handle), cusparseHandle_t handle)
ACCESS(DestroyMatDescr, true, free(about), cusparseMatDescr_t about)
ACCESS(SpMatGetFormat, a && format, *format = a->format,
       cusparseConstSpMatDescr_t a, cusparseFormat_t *format)
ACCESS(SpMatGetIndexBase, a && base, *base = a->matrix.pattern.base,
       cusparseConstSpMatDescr_t a, cusparseIndexBase_t *base)
ACCESS(SpVecGetIndexBase, x && base, *base = x->matrix.pattern.base,
       cusparseConstSpVecDescr_t x, cusparseIndexBase_t *base)
ACCESS(SpMatGetSize, a && rows && columns && count, get_size(a, rows, columns, count),
       cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns, int64_t *count)
ACCESS(SpMatGetStridedBatch, a && count, *count = a->batches,
       cusparseConstSpMatDescr_t a, int *count)
ACCESS(CooSetStridedBatch, a && count > 0, set_batch(a, count, step, step, step),
       cusparseSpMatDescr_t a, int count, int64_t step)
ACCESS(CsrSetStridedBatch, a && count > 0, set_batch(a, count, offset_step, step, step),
       cusparseSpMatDescr_t a, int count, int64_t offset_step, int64_t step)
ACCESS(BsrSetStridedBatch, a && count > 0, set_batch(a, count, offset_step, index_step, value_step),
       cusparseSpMatDescr_t a, int count, int64_t offset_step, int64_t index_step, int64_t value_step)
ACCESS(DnMatSetStridedBatch, a && count > 0, (a->dense.extent.batches = count, a->dense.matrix.view.batch_step = step),
       cusparseDnMatDescr_t a, int count, int64_t step)
ACCESS(DnMatGetStridedBatch, a && count && step, (*count = (int)a->dense.extent.batches, *step = a->dense.matrix.view.batch_step),
       cusparseConstDnMatDescr_t a, int *count, int64_t *step)
ACCESS(SpMatSetAttribute, a && value && is_attribute(which, size), a->attributes[which] = *(int *)value,
       cusparseSpMatDescr_t a, cusparseSpMatAttribute_t which, void *value, size_t size)
ACCESS(SpMatGetAttribute, a && value && is_attribute(which, size), *(int *)value = a->attributes[which],
       cusparseConstSpMatDescr_t a, cusparseSpMatAttribute_t which, void *value, size_t size)
ACCESS(CsrSetPointers, a, set_pointers(&a->matrix, offsets, indices, values),
       cusparseSpMatDescr_t a, void *offsets, void *indices, void *values)
ACCESS(CscSetPointers, a, set_pointers(&a->matrix, offsets, indices, values),
       cusparseSpMatDescr_t a, void *offsets, void *indices, void *values)
ACCESS(CooSetPointers, a, set_pointers(&a->matrix, offsets, indices, values),
       cusparseSpMatDescr_t a, void *offsets, void *indices, void *values)
ACCESS(SetStream, handle, handle->stream = stream,
       cusparseHandle_t handle, cudaStream_t stream)
ACCESS(GetStream, handle && stream, *stream = handle->stream,
       cusparseHandle_t handle, cudaStream_t *stream)
ACCESS(SetPointerMode, handle && (unsigned)mode <= 1, handle->pointer_mode = mode,
       cusparseHandle_t handle, cusparsePointerMode_t mode)
ACCESS(GetPointerMode, handle && mode, *mode = handle->pointer_mode,
       cusparseHandle_t handle, cusparsePointerMode_t *mode)
ACCESS(GetVersion, handle && version, *version = CUSPARSE_VERSION,
       cusparseHandle_t handle, int *version)

#define DEFINE_SIZE(name, suffix, type, parameters, ...) \
    DEFINE(name, , type, parameters, bytes ? *bytes = TOKEN_SIZE, cudaSuccess : cudaErrorInvalidValue)
C2CL_SPARSE_SIZES(DEFINE_SIZE)
// clang-format on

// NOLINTEND(misc-unused-parameters)
