// cuBLASLt's handles and descriptors. A table for each kind says where its attributes are.
#include "lt_descriptors.h"

#include <stdlib.h>
#include <string.h>

typedef struct __attribute__((may_alias)) {
    uint32_t search_mode, reductions, alignments[OPERAND_COUNT];
    float most_waves;
    uint64_t workspace_bytes, implementations;
} Preference;

typedef struct __attribute__((may_alias)) {
    int32_t settings[CUBLASLT_ALGO_CONFIG_STAGES_ID + 1];
} Algorithm;

typedef struct {
    size_t offset, size;
} Field;
#define FIELD(Type, name)                                                                          \
    { offsetof(Type, name), sizeof((Type *)0)->name }

#define LAYOUT(attribute, name) [CUBLASLT_MATRIX_LAYOUT_##attribute] = FIELD(Layout, name)
static const Field layout_fields[] = {LAYOUT(TYPE, type),
                                      LAYOUT(ORDER, order),
                                      LAYOUT(ROWS, rows),
                                      LAYOUT(COLS, columns),
                                      LAYOUT(LD, leading),
                                      LAYOUT(BATCH_COUNT, batches),
                                      LAYOUT(STRIDED_BATCH_OFFSET, batch_step),
                                      LAYOUT(BATCH_MODE, batch_mode)};

#define OPERATION(attribute, name) [CUBLASLT_MATMUL_DESC_##attribute] = FIELD(Operation, name)
#define SCALE(X)                                                                                   \
    OPERATION(X##_SCALE_POINTER, scales[OPERAND_##X]),                                             \
        OPERATION(X##_SCALE_MODE, scale_modes[OPERAND_##X])
static const Field operation_fields[] = {OPERATION(COMPUTE_TYPE, compute),
                                         OPERATION(SCALE_TYPE, scale_type),
                                         OPERATION(POINTER_MODE, pointer_mode),
                                         OPERATION(TRANSA, operations[0]),
                                         OPERATION(TRANSB, operations[1]),
                                         OPERATION(TRANSC, operations[2]),
                                         OPERATION(FILL_MODE, fill_mode),
                                         OPERATION(EPILOGUE, epilogue),
                                         OPERATION(BIAS_POINTER, bias),
                                         OPERATION(BIAS_BATCH_STRIDE, bias_step),
                                         OPERATION(BIAS_DATA_TYPE, bias_type),
                                         OPERATION(EPILOGUE_AUX_POINTER, auxiliary),
                                         OPERATION(EPILOGUE_AUX_LD, auxiliary_leading),
                                         OPERATION(EPILOGUE_AUX_BATCH_STRIDE, auxiliary_step),
                                         OPERATION(EPILOGUE_AUX_DATA_TYPE, auxiliary_type),
                                         OPERATION(ALPHA_VECTOR_BATCH_STRIDE, alpha_step),
                                         OPERATION(SM_COUNT_TARGET, processor_target),
                                         OPERATION(AMAX_D_POINTER, largest),
                                         OPERATION(FAST_ACCUM, sums_fast),
                                         SCALE(A),
                                         SCALE(B),
                                         SCALE(C),
                                         SCALE(D)};

static const Field transform_fields[] = {
    FIELD(Transform, scale_type), FIELD(Transform, pointer_mode), FIELD(Transform, operations[0]),
    FIELD(Transform, operations[1])};

#define PREFERENCE(attribute, name) [CUBLASLT_MATMUL_PREF_##attribute] = FIELD(Preference, name)
#define ALIGNMENT(X) PREFERENCE(MIN_ALIGNMENT_##X##_BYTES, alignments[OPERAND_##X])
static const Field preference_fields[] = {PREFERENCE(SEARCH_MODE, search_mode),
                                          PREFERENCE(MAX_WORKSPACE_BYTES, workspace_bytes),
                                          PREFERENCE(REDUCTION_SCHEME_MASK, reductions),
                                          PREFERENCE(MAX_WAVES_COUNT, most_waves),
                                          PREFERENCE(IMPL_MASK, implementations),
                                          ALIGNMENT(A),
                                          ALIGNMENT(B),
                                          ALIGNMENT(C),
                                          ALIGNMENT(D)};

#define SETTING(i) FIELD(Algorithm, settings[i])
static const Field algorithm_fields[] = {SETTING(0), SETTING(1), SETTING(2), SETTING(3),
                                         SETTING(4), SETTING(5), SETTING(6)};

static cudaError_t set_field(void *descriptor, Field field, const void *value, size_t size) {
    SUPPORT(field.size);
    EXPECT(descriptor && value && size == field.size);
    memcpy((char *)descriptor + field.offset, value, size);
    return cudaSuccess;
}

// With a size of 0, it only tells the right one.
static cudaError_t get_field(const void *descriptor, Field field, void *value, size_t size,
                             size_t *written) {
    SUPPORT(field.size);
    EXPECT(descriptor && (size ? value && size == field.size : written != NULL));
    if (size)
        memcpy(value, (const char *)descriptor + field.offset, size);
    if (written)
        *written = field.size;
    return cudaSuccess;
}

#define FIELD_OF(fields) ((unsigned)attribute < COUNT_OF(fields) ? fields[attribute] : (Field){0})
#define ATTRIBUTES(Name, Settable, Gettable, Attribute, fields)                                    \
    cublasStatus_t Name##SetAttribute(Settable descriptor, Attribute attribute, const void *value, \
                                      size_t size) {                                               \
        return c2cl_blas_status(set_field(descriptor, FIELD_OF(fields), value, size));             \
    }                                                                                              \
    cublasStatus_t Name##GetAttribute(Gettable descriptor, Attribute attribute, void *value,       \
                                      size_t size, size_t *written) {                              \
        return c2cl_blas_status(get_field(descriptor, FIELD_OF(fields), value, size, written));    \
    }
#define DESCRIPTOR(Name, Contents, Attribute, fields)                                              \
    _Static_assert(sizeof(Contents) <= sizeof(Name##Opaque_t), "it fits");                         \
    ATTRIBUTES(Name, Name##_t, Name##_t, Attribute, fields)                                        \
    cublasStatus_t Name##Destroy(Name##_t descriptor) {                                            \
        free(descriptor);                                                                          \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }
DESCRIPTOR(cublasLtMatrixLayout, Layout, cublasLtMatrixLayoutAttribute_t, layout_fields)
DESCRIPTOR(cublasLtMatmulDesc, Operation, cublasLtMatmulDescAttributes_t, operation_fields)
DESCRIPTOR(cublasLtMatrixTransformDesc, Transform, cublasLtMatrixTransformDescAttributes_t,
           transform_fields)
DESCRIPTOR(cublasLtMatmulPreference, Preference, cublasLtMatmulPreferenceAttributes_t,
           preference_fields)
ATTRIBUTES(cublasLtMatmulAlgoConfig, cublasLtMatmulAlgo_t *, const cublasLtMatmulAlgo_t *,
           cublasLtMatmulAlgoConfigAttributes_t, algorithm_fields)

static cublasStatus_t initialise(void *descriptor, size_t room, const void *contents, size_t size) {
    if (!descriptor || room < size)
        return CUBLAS_STATUS_ALLOC_FAILED;
    memcpy(descriptor, contents, size);
    return CUBLAS_STATUS_SUCCESS;
}
#define INITIALISE(descriptor, Type, ...)                                                          \
    initialise(descriptor, size, &(Type){__VA_ARGS__}, sizeof(Type))
#define NEW(descriptor)                                                                            \
    descriptor ? *descriptor = calloc(1, sizeof **descriptor) : NULL, sizeof **descriptor

cublasStatus_t cublasLtMatrixLayoutInit_internal(cublasLtMatrixLayout_t layout, size_t size,
                                                 cudaDataType type, uint64_t rows, uint64_t columns,
                                                 int64_t leading) {
    return INITIALISE(layout, Layout, type, .batches = 1, .rows = rows, .columns = columns,
                      .leading = leading);
}

cublasStatus_t cublasLtMatmulDescInit_internal(cublasLtMatmulDesc_t descriptor, size_t size,
                                               cublasComputeType_t compute,
                                               cudaDataType scale_type) {
    return INITIALISE(descriptor, Operation, compute, scale_type,
                      .fill_mode = CUBLAS_FILL_MODE_FULL, .epilogue = CUBLASLT_EPILOGUE_DEFAULT,
                      .bias_type = -1, .auxiliary_type = -1);
}

cublasStatus_t cublasLtMatrixTransformDescInit_internal(cublasLtMatrixTransformDesc_t descriptor,
                                                        size_t size, cudaDataType scale_type) {
    return INITIALISE(descriptor, Transform, .scale_type = scale_type);
}

cublasStatus_t cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t preference,
                                                     size_t size) {
    return INITIALISE(preference, Preference, .reductions = CUBLASLT_REDUCTION_SCHEME_MASK,
                      .alignments = {256, 256, 256, 256}, .implementations = UINT64_MAX);
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t leading) {
    return cublasLtMatrixLayoutInit_internal(NEW(layout), type, rows, columns, leading);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *descriptor,
                                        cublasComputeType_t compute, cudaDataType scale_type) {
    return cublasLtMatmulDescInit_internal(NEW(descriptor), compute, scale_type);
}

cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t *descriptor,
                                                 cudaDataType scale_type) {
    return cublasLtMatrixTransformDescInit_internal(NEW(descriptor), scale_type);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) {
    return cublasLtMatmulPreferenceInit_internal(NEW(preference));
}

cublasStatus_t cublasLtMatmulAlgoInit(cublasLtHandle_t handle, cublasComputeType_t compute,
                                      cudaDataType scale_type, cudaDataType a_type,
                                      cudaDataType b_type, cudaDataType c_type, cudaDataType d_type,
                                      int id, cublasLtMatmulAlgo_t *algorithm) {
    Product product = {
        .a.view.type = a_type, .b.view.type = b_type, .c.view.type = c_type, .d.view.type = d_type};
    if (!handle || !algorithm)
        return CUBLAS_STATUS_INVALID_VALUE;
    *algorithm = (cublasLtMatmulAlgo_t){0};
    ((Algorithm *)algorithm)->settings[CUBLASLT_ALGO_CONFIG_ID] = id;
    return c2cl_blas_status(c2cl_choose_precision(&product, compute, &scale_type));
}

// Programs may also cast a handle of cuBLAS.
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    return cublasCreate_v2((cublasHandle_t *)handle);
}
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy_v2((cublasHandle_t)handle);
}
const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
size_t cublasLtGetVersion(void) { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion(void) { return CUDART_VERSION; }
cublasStatus_t cublasLtGetProperty(libraryPropertyType part, int *value) {
    return cublasGetProperty(part, value);
}
