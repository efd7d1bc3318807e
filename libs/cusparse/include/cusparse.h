/* Stands in for the CUDA header of this name: sparse matrices. The values are NVIDIA's. */
#ifndef CUSPARSE_H_
#define CUSPARSE_H_

#include <cuComplex.h>
#include <cuda2cl/host.h>
#include <cuda_fp16.h>
#include <stdint.h>
#include <stdio.h>

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 5
#define CUSPARSE_VER_PATCH 9
#define CUSPARSE_VERSION 12509
#define CUSPARSEAPI

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct csric02Info *csric02Info_t;
typedef struct csrilu02Info *csrilu02Info_t;
typedef struct csru2csrInfo *csru2csrInfo_t;

/* clang-format off */
typedef enum {
    CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_ALLOC_FAILED,
    CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_ARCH_MISMATCH, CUSPARSE_STATUS_MAPPING_ERROR,
    CUSPARSE_STATUS_EXECUTION_FAILED, CUSPARSE_STATUS_INTERNAL_ERROR,
    CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSPARSE_STATUS_ZERO_PIVOT,
    CUSPARSE_STATUS_NOT_SUPPORTED, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
} cusparseStatus_t;
typedef enum {
    CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE
} cusparsePointerMode_t;
typedef enum {
    CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC
} cusparseAction_t;
typedef enum {
    CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC, CUSPARSE_MATRIX_TYPE_HERMITIAN,
    CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;
typedef enum {
    CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER
} cusparseFillMode_t;
typedef enum {
    CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT
} cusparseDiagType_t;
typedef enum {
    CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE
} cusparseIndexBase_t;
typedef enum {
    CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE,
    CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum {
    CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN
} cusparseDirection_t;
typedef enum {
    CUSPARSE_SOLVE_POLICY_NO_LEVEL, CUSPARSE_SOLVE_POLICY_USE_LEVEL
} cusparseSolvePolicy_t;
typedef enum {
    CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1
} cusparseCsr2CscAlg_t;
typedef enum {
    CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO,
    CUSPARSE_FORMAT_BLOCKED_ELL = 5, CUSPARSE_FORMAT_BSR, CUSPARSE_FORMAT_SLICED_ELLPACK
} cusparseFormat_t;
typedef enum {
    CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW
} cusparseOrder_t;
typedef enum {
    CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I
} cusparseIndexType_t;
typedef enum {
    CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE
} cusparseSpMatAttribute_t;
typedef enum {
    CUSPARSE_SPARSETODENSE_ALG_DEFAULT
} cusparseSparseToDenseAlg_t;
typedef enum {
    CUSPARSE_DENSETOSPARSE_ALG_DEFAULT
} cusparseDenseToSparseAlg_t;
typedef enum {
    CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_CSR_ALG1,
    CUSPARSE_SPMV_CSR_ALG2, CUSPARSE_SPMV_COO_ALG2, CUSPARSE_SPMV_SELL_ALG1, CUSPARSE_SPMV_BSR_ALG1
} cusparseSpMVAlg_t;
typedef enum {
    CUSPARSE_SPSV_ALG_DEFAULT
} cusparseSpSVAlg_t;
typedef enum {
    CUSPARSE_SPSV_UPDATE_GENERAL, CUSPARSE_SPSV_UPDATE_DIAGONAL
} cusparseSpSVUpdate_t;
typedef enum {
    CUSPARSE_SPSM_ALG_DEFAULT
} cusparseSpSMAlg_t;
typedef enum {
    CUSPARSE_SPSM_UPDATE_GENERAL, CUSPARSE_SPSM_UPDATE_DIAGONAL
} cusparseSpSMUpdate_t;
typedef enum {
    CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_COO_ALG1, CUSPARSE_SPMM_COO_ALG2,
    CUSPARSE_SPMM_COO_ALG3, CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_COO_ALG4, CUSPARSE_SPMM_CSR_ALG2,
    CUSPARSE_SPMM_CSR_ALG3 = 12, CUSPARSE_SPMM_BLOCKED_ELL_ALG1, CUSPARSE_SPMM_BSR_ALG1
} cusparseSpMMAlg_t;
typedef enum {
    CUSPARSE_SPGEMM_DEFAULT, CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC,
    CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC, CUSPARSE_SPGEMM_ALG1, CUSPARSE_SPGEMM_ALG2,
    CUSPARSE_SPGEMM_ALG3
} cusparseSpGEMMAlg_t;
typedef enum {
    CUSPARSE_SDDMM_ALG_DEFAULT
} cusparseSDDMMAlg_t;
/* clang-format on */

C2CL_BEGIN_C
/* V is void, or const void in the forms that have Const in their names. */
/* clang-format off */
#define C2CL_CREATE_SpVec(V) int64_t size, int64_t count, V *indices, V *values, \
    cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type
#define C2CL_CREATE_DnVec(V) int64_t size, V *values, cudaDataType type
#define C2CL_CREATE_DnMat(V) int64_t rows, int64_t columns, int64_t leading, V *values, \
    cudaDataType type, cusparseOrder_t order
#define C2CL_CREATE_Csr(V) int64_t rows, int64_t columns, int64_t count, V *offsets, \
    V *indices, V *values, cusparseIndexType_t offset_type, cusparseIndexType_t index_type, \
    cusparseIndexBase_t base, cudaDataType type
#define C2CL_CREATE_Coo(V) int64_t rows, int64_t columns, int64_t count, V *offsets, \
    V *indices, V *values, cusparseIndexType_t index_type, cusparseIndexBase_t base, \
    cudaDataType type
#define C2CL_CREATE_Bsr(V) int64_t rows, int64_t columns, int64_t count, int64_t height, \
    int64_t width, V *offsets, V *indices, V *values, cusparseIndexType_t offset_type, \
    cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type, \
    cusparseOrder_t order
#define C2CL_CREATE_BlockedEll(V) int64_t rows, int64_t columns, int64_t height, \
    int64_t stored_columns, V *indices, V *values, cusparseIndexType_t index_type, \
    cusparseIndexBase_t base, cudaDataType type
#define C2CL_CREATE_SlicedEll(V) int64_t rows, int64_t columns, int64_t count, int64_t stored, \
    int64_t height, V *offsets, V *indices, V *values, cusparseIndexType_t offset_type, \
    cusparseIndexType_t index_type, cusparseIndexBase_t base, cudaDataType type
#define C2CL_CREATE_Csc C2CL_CREATE_Csr
#define C2CL_GET_SpVec(V) int64_t *size, int64_t *count, V **indices, V **values, \
    cusparseIndexType_t *index_type, cusparseIndexBase_t *base, cudaDataType *type
#define C2CL_GET_DnVec(V) int64_t *size, V **values, cudaDataType *type
#define C2CL_GET_DnMat(V) int64_t *rows, int64_t *columns, int64_t *leading, V **values, \
    cudaDataType *type, cusparseOrder_t *order
#define C2CL_GET_Csr(V) int64_t *rows, int64_t *columns, int64_t *count, V **offsets, \
    V **indices, V **values, cusparseIndexType_t *offset_type, cusparseIndexType_t *index_type, \
    cusparseIndexBase_t *base, cudaDataType *type
#define C2CL_GET_Coo(V) int64_t *rows, int64_t *columns, int64_t *count, V **offsets, \
    V **indices, V **values, cusparseIndexType_t *index_type, cusparseIndexBase_t *base, \
    cudaDataType *type
#define C2CL_GET_BlockedEll(V) int64_t *rows, int64_t *columns, int64_t *height, \
    int64_t *stored_columns, V **indices, V **values, cusparseIndexType_t *index_type, \
    cusparseIndexBase_t *base, cudaDataType *type
#define C2CL_GET_Csc C2CL_GET_Csr

#define C2CL_CREATORS(Name, Kind) \
    cusparseStatus_t cusparseCreate##Name(cusparse##Kind##Descr_t *made, C2CL_CREATE_##Name(void)); \
    cusparseStatus_t cusparseCreateConst##Name(cusparseConst##Kind##Descr_t *made, C2CL_CREATE_##Name(const void));
#define C2CL_GETTERS(Name, Kind) \
    C2CL_CREATORS(Name, Kind) \
    cusparseStatus_t cusparse##Name##Get(cusparse##Kind##Descr_t from, C2CL_GET_##Name(void)); \
    cusparseStatus_t cusparseConst##Name##Get(cusparseConst##Kind##Descr_t from, C2CL_GET_##Name(const void));
#define C2CL_DESCRIPTOR(Kind) \
    typedef struct cusparse##Kind##Descr *cusparse##Kind##Descr_t; \
    typedef const struct cusparse##Kind##Descr *cusparseConst##Kind##Descr_t; \
    cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t descriptor); \
    cusparseStatus_t cusparse##Kind##GetValues(cusparse##Kind##Descr_t from, void **values); \
    cusparseStatus_t cusparseConst##Kind##GetValues(cusparseConst##Kind##Descr_t from, const void **values); \
    cusparseStatus_t cusparse##Kind##SetValues(cusparse##Kind##Descr_t to, void *values);
#define C2CL_PLAN(Name) \
    typedef struct cusparse##Name##Descr *cusparse##Name##Descr_t; \
    cusparseStatus_t cusparse##Name##_createDescr(cusparse##Name##Descr_t *plan); \
    cusparseStatus_t cusparse##Name##_destroyDescr(cusparse##Name##Descr_t plan);
#define C2CL_OLD_ATTRIBUTE(Name, Type) \
    cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t about, Type value); \
    Type cusparseGetMat##Name(cusparseMatDescr_t about);
C2CL_DESCRIPTOR(SpVec) C2CL_DESCRIPTOR(DnVec) C2CL_DESCRIPTOR(SpMat) C2CL_DESCRIPTOR(DnMat)
C2CL_GETTERS(SpVec, SpVec) C2CL_GETTERS(DnVec, DnVec) C2CL_GETTERS(DnMat, DnMat)
C2CL_GETTERS(Csr, SpMat) C2CL_GETTERS(Csc, SpMat) C2CL_GETTERS(Coo, SpMat)
C2CL_GETTERS(BlockedEll, SpMat) C2CL_CREATORS(Bsr, SpMat) C2CL_CREATORS(SlicedEll, SpMat)
C2CL_PLAN(SpSV) C2CL_PLAN(SpSM) C2CL_PLAN(SpGEMM)
C2CL_OLD_ATTRIBUTE(Type, cusparseMatrixType_t) C2CL_OLD_ATTRIBUTE(FillMode, cusparseFillMode_t)
C2CL_OLD_ATTRIBUTE(DiagType, cusparseDiagType_t) C2CL_OLD_ATTRIBUTE(IndexBase, cusparseIndexBase_t)
#undef C2CL_CREATORS
#undef C2CL_GETTERS
#undef C2CL_DESCRIPTOR
#undef C2CL_PLAN
#undef C2CL_OLD_ATTRIBUTE
    /* clang-format on */

    cusparseStatus_t cusparseCreate(cusparseHandle_t *handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetProperty(libraryPropertyType part, int *value);
const char *cusparseGetErrorName(cusparseStatus_t status);
const char *cusparseGetErrorString(cusparseStatus_t status);
cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *about);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t about);
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t *plan);
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t plan);
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *plan);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t plan);
cusparseStatus_t cusparseCreateCsru2csrInfo(csru2csrInfo_t *plan);
cusparseStatus_t cusparseDestroyCsru2csrInfo(csru2csrInfo_t plan);
cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t a, cusparseFormat_t *format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t a, cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t x, cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns,
                                      int64_t *count);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t a, int *count);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t step);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t offset_step,
                                            int64_t step);
cusparseStatus_t cusparseBsrSetStridedBatch(cusparseSpMatDescr_t a, int count, int64_t offset_step,
                                            int64_t index_step, int64_t value_step);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t a, int count, int64_t step);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t a, int *count,
                                              int64_t *step);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t a, cusparseSpMatAttribute_t which,
                                           void *value, size_t size);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t a,
                                           cusparseSpMatAttribute_t which, void *value,
                                           size_t size);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t a, void *offsets, void *indices,
                                        void *values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t a, void *offsets, void *indices,
                                        void *values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t a, void *offsets, void *indices,
                                        void *values);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version);

#include <cusparse_families.h>

#define C2CL_DECLARE(name, suffix, type, parameters, ...) cusparseStatus_t name parameters;
C2CL_SPARSE_FUNCTIONS(C2CL_DECLARE)
C2CL_SPARSE_SIZES(C2CL_DECLARE)
#undef C2CL_DECLARE
C2CL_END_C

#endif
