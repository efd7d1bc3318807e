/* The parameters of cuSPARSE's computing functions, and the lists of them. */
#ifndef CUDA2CL_CUSPARSE_FAMILIES_H
#define CUDA2CL_CUSPARSE_FAMILIES_H

#include <cuda2cl_families.h>

/* clang-format off */
/* What the steps of one operation start with. */
#define C2CL_SPARSE_MV cusparseHandle_t handle, cusparseOperation_t a_operation, \
    const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, \
    const void *beta, cusparseDnVecDescr_t y, cudaDataType compute, cusparseSpMVAlg_t algorithm
#define C2CL_SPARSE_MM cusparseHandle_t handle, cusparseOperation_t a_operation, \
    cusparseOperation_t b_operation, const void *alpha, cusparseConstSpMatDescr_t a, \
    cusparseConstDnMatDescr_t b, const void *beta, cusparseDnMatDescr_t c, cudaDataType compute, \
    cusparseSpMMAlg_t algorithm
#define C2CL_SPARSE_SDDMM cusparseHandle_t handle, cusparseOperation_t a_operation, \
    cusparseOperation_t b_operation, const void *alpha, cusparseConstDnMatDescr_t a, \
    cusparseConstDnMatDescr_t b, const void *beta, cusparseSpMatDescr_t c, cudaDataType compute, \
    cusparseSDDMMAlg_t algorithm
#define C2CL_SPARSE_SV cusparseHandle_t handle, cusparseOperation_t a_operation, \
    const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, \
    cusparseDnVecDescr_t y, cudaDataType compute, cusparseSpSVAlg_t algorithm, \
    cusparseSpSVDescr_t plan
#define C2CL_SPARSE_SM cusparseHandle_t handle, cusparseOperation_t a_operation, \
    cusparseOperation_t b_operation, const void *alpha, cusparseConstSpMatDescr_t a, \
    cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType compute, \
    cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t plan
#define C2CL_SPARSE_GEMM cusparseHandle_t handle, cusparseOperation_t a_operation, \
    cusparseOperation_t b_operation, const void *alpha, cusparseConstSpMatDescr_t a, \
    cusparseConstSpMatDescr_t b, const void *beta, cusparseSpMatDescr_t c, cudaDataType compute, \
    cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
#define C2CL_SPARSE_GEMM_REUSE cusparseHandle_t handle, cusparseOperation_t a_operation, \
    cusparseOperation_t b_operation, cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, \
    cusparseSpMatDescr_t c, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
#define C2CL_SPARSE_TO_DENSE cusparseHandle_t handle, cusparseConstSpMatDescr_t a, \
    cusparseDnMatDescr_t b, cusparseSparseToDenseAlg_t algorithm
#define C2CL_SPARSE_FROM_DENSE cusparseHandle_t handle, cusparseConstDnMatDescr_t a, \
    cusparseSpMatDescr_t b, cusparseDenseToSparseAlg_t algorithm
#define C2CL_SPARSE_TRANSPOSE cusparseHandle_t handle, int m, int n, int count, \
    const void *values, const int *offsets, const int *indices, void *to_values, int *to_offsets, \
    int *to_indices, cudaDataType value_type, cusparseAction_t action, cusparseIndexBase_t base, \
    cusparseCsr2CscAlg_t algorithm

#define C2CL_SPARSE_GEAM(T, R, I) (cusparseHandle_t handle, int m, int n, const T *alpha, \
    cusparseMatDescr_t a_about, int a_count, const T *a_values, const int *a_offsets, \
    const int *a_indices, const T *beta, cusparseMatDescr_t b_about, int b_count, \
    const T *b_values, const int *b_offsets, const int *b_indices, \
    cusparseMatDescr_t c_about, T *c_values, int *c_offsets, int *c_indices, void *buffer)
#define C2CL_SPARSE_GEAM_SIZE(T, R, I) (cusparseHandle_t handle, int m, int n, const T *alpha, \
    cusparseMatDescr_t a_about, int a_count, const T *a_values, const int *a_offsets, \
    const int *a_indices, const T *beta, cusparseMatDescr_t b_about, int b_count, \
    const T *b_values, const int *b_offsets, const int *b_indices, \
    cusparseMatDescr_t c_about, const T *c_values, const int *c_offsets, \
    const int *c_indices, size_t *bytes)
#define C2CL_SPARSE_NNZ(T, R, I) (cusparseHandle_t handle, cusparseDirection_t direction, int m, \
    int n, cusparseMatDescr_t about, const T *a, int lda, int *counts, int *total)
#define C2CL_SPARSE_SORT_SIZE(T, R, I) (cusparseHandle_t handle, int m, int n, int count, \
    T *values, const int *offsets, int *indices, csru2csrInfo_t plan, size_t *bytes)
#define C2CL_SPARSE_SORT(T, R, I) (cusparseHandle_t handle, int m, int n, int count, \
    cusparseMatDescr_t about, T *values, const int *offsets, int *indices, csru2csrInfo_t plan, \
    void *buffer)
#define C2CL_SPARSE_ILU_SIZE(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, T *a_values, const int *a_offsets, const int *a_indices, \
    csrilu02Info_t plan, int *bytes)
#define C2CL_SPARSE_ILU_WIDE_SIZE(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, T *a_values, const int *a_offsets, const int *a_indices, \
    csrilu02Info_t plan, size_t *bytes)
#define C2CL_SPARSE_ILU_ANALYSIS(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, const T *a_values, const int *a_offsets, \
    const int *a_indices, csrilu02Info_t plan, cusparseSolvePolicy_t policy, void *buffer)
#define C2CL_SPARSE_ILU(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, T *a_values, const int *a_offsets, const int *a_indices, \
    csrilu02Info_t plan, cusparseSolvePolicy_t policy, void *buffer)
#define C2CL_SPARSE_IC_SIZE(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, T *a_values, const int *a_offsets, const int *a_indices, \
    csric02Info_t plan, int *bytes)
#define C2CL_SPARSE_IC_WIDE_SIZE(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, T *a_values, const int *a_offsets, const int *a_indices, \
    csric02Info_t plan, size_t *bytes)
#define C2CL_SPARSE_IC_ANALYSIS(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, const T *a_values, const int *a_offsets, \
    const int *a_indices, csric02Info_t plan, cusparseSolvePolicy_t policy, void *buffer)
#define C2CL_SPARSE_IC(T, R, I) (cusparseHandle_t handle, int m, int a_count, \
    cusparseMatDescr_t a_about, T *a_values, const int *a_offsets, const int *a_indices, \
    csric02Info_t plan, cusparseSolvePolicy_t policy, void *buffer)
#define C2CL_SPARSE_BOOST(T, R, I) (cusparseHandle_t handle, csrilu02Info_t plan, int boosts, \
    double *tolerance, T *value)
#define C2CL_SPARSE_GTSV(T, R, I) (cusparseHandle_t handle, int m, int n, const T *below, \
    const T *diagonal, const T *above, T *x, int ldx, void *buffer)
#define C2CL_SPARSE_GTSV_SIZE(T, R, I) (cusparseHandle_t handle, int m, int n, const T *below, \
    const T *diagonal, const T *above, const T *x, int ldx, size_t *bytes)
#define C2CL_SPARSE_GTSV_STRIDED(T, R, I) (cusparseHandle_t handle, int m, const T *below, \
    const T *diagonal, const T *above, T *x, int count, int step, void *buffer)
#define C2CL_SPARSE_GTSV_STRIDED_SIZE(T, R, I) (cusparseHandle_t handle, int m, const T *below, \
    const T *diagonal, const T *above, const T *x, int count, int step, size_t *bytes)
#define C2CL_SPARSE_GTSV_INTERLEAVED(T, R, I) (cusparseHandle_t handle, int algorithm, int m, \
    T *below, T *diagonal, T *above, T *x, int count, void *buffer)
#define C2CL_SPARSE_GTSV_INTERLEAVED_SIZE(T, R, I) (cusparseHandle_t handle, int algorithm, \
    int m, const T *below, const T *diagonal, const T *above, const T *x, int count, \
    size_t *bytes)
#define C2CL_SPARSE_GPSV_INTERLEAVED(T, R, I) (cusparseHandle_t handle, int algorithm, int m, \
    T *lowest, T *below, T *diagonal, T *above, T *highest, T *x, int count, void *buffer)
#define C2CL_SPARSE_GPSV_INTERLEAVED_SIZE(T, R, I) (cusparseHandle_t handle, int algorithm, \
    int m, const T *lowest, const T *below, const T *diagonal, const T *above, const T *highest, \
    const T *x, int count, size_t *bytes)

#define C2CL_cusparseGather (cusparseHandle_t handle, cusparseConstDnVecDescr_t y, \
    cusparseSpVecDescr_t x)
#define C2CL_cusparseScatter (cusparseHandle_t handle, cusparseConstSpVecDescr_t x, \
    cusparseDnVecDescr_t y)
#define C2CL_cusparseAxpby (cusparseHandle_t handle, const void *alpha, \
    cusparseConstSpVecDescr_t x, const void *beta, cusparseDnVecDescr_t y)
#define C2CL_cusparseRot (cusparseHandle_t handle, const void *c, const void *s, \
    cusparseSpVecDescr_t x, cusparseDnVecDescr_t y)
#define C2CL_cusparseSpVV (cusparseHandle_t handle, cusparseOperation_t a_operation, \
    cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y, void *result, cudaDataType compute, \
    void *buffer)
#define C2CL_cusparseSpMV (C2CL_SPARSE_MV, void *buffer)
#define C2CL_cusparseSpMM (C2CL_SPARSE_MM, void *buffer)
#define C2CL_cusparseSDDMM (C2CL_SPARSE_SDDMM, void *buffer)
#define C2CL_cusparseSpMV_preprocess (C2CL_SPARSE_MV, void *buffer)
#define C2CL_cusparseSpMM_preprocess (C2CL_SPARSE_MM, void *buffer)
#define C2CL_cusparseSDDMM_preprocess (C2CL_SPARSE_SDDMM, void *buffer)
#define C2CL_cusparseSpSV_analysis (C2CL_SPARSE_SV, void *buffer)
#define C2CL_cusparseSpSV_solve (C2CL_SPARSE_SV)
#define C2CL_cusparseSpSV_updateMatrix (cusparseHandle_t handle, cusparseSpSVDescr_t plan, \
    void *values, cusparseSpSVUpdate_t part)
#define C2CL_cusparseSpSM_analysis (C2CL_SPARSE_SM, void *buffer)
#define C2CL_cusparseSpSM_solve (C2CL_SPARSE_SM)
#define C2CL_cusparseSpSM_updateMatrix (cusparseHandle_t handle, cusparseSpSMDescr_t plan, \
    void *values, cusparseSpSMUpdate_t part)
#define C2CL_cusparseSpGEMM_workEstimation (C2CL_SPARSE_GEMM, size_t *bytes, void *buffer)
#define C2CL_cusparseSpGEMM_estimateMemory (C2CL_SPARSE_GEMM, float share, size_t *bytes, \
    void *buffer, size_t *compute_bytes)
#define C2CL_cusparseSpGEMM_compute (C2CL_SPARSE_GEMM, size_t *bytes, void *buffer)
#define C2CL_cusparseSpGEMM_copy (C2CL_SPARSE_GEMM)
#define C2CL_cusparseSpGEMMreuse_workEstimation (C2CL_SPARSE_GEMM_REUSE, size_t *bytes, \
    void *buffer)
#define C2CL_cusparseSpGEMMreuse_nnz (C2CL_SPARSE_GEMM_REUSE, size_t *bytes, void *buffer, \
    size_t *second_bytes, void *second, size_t *third_bytes, void *third)
#define C2CL_cusparseSpGEMMreuse_copy (C2CL_SPARSE_GEMM_REUSE, size_t *bytes, void *buffer)
#define C2CL_cusparseSpGEMMreuse_compute (C2CL_SPARSE_GEMM)
#define C2CL_cusparseSparseToDense (C2CL_SPARSE_TO_DENSE, void *buffer)
#define C2CL_cusparseDenseToSparse_analysis (C2CL_SPARSE_FROM_DENSE, void *buffer)
#define C2CL_cusparseDenseToSparse_convert (C2CL_SPARSE_FROM_DENSE, void *buffer)
#define C2CL_cusparseCsr2cscEx2 (C2CL_SPARSE_TRANSPOSE, void *buffer)
#define C2CL_cusparseXcoo2csr (cusparseHandle_t handle, const int *rows, int count, int m, \
    int *offsets, cusparseIndexBase_t base)
#define C2CL_cusparseXcsr2coo (cusparseHandle_t handle, const int *offsets, int count, int m, \
    int *rows, cusparseIndexBase_t base)
#define C2CL_cusparseCreateIdentityPermutation (cusparseHandle_t handle, int n, int *places)
#define C2CL_cusparseXcoosortByRow (cusparseHandle_t handle, int m, int n, int count, int *rows, \
    int *columns, int *places, void *buffer)
#define C2CL_cusparseXcoosortByColumn (cusparseHandle_t handle, int m, int n, int count, \
    int *rows, int *columns, int *places, void *buffer)
#define C2CL_cusparseXcsrsort (cusparseHandle_t handle, int m, int n, int count, \
    cusparseMatDescr_t about, const int *offsets, int *indices, int *places, void *buffer)
#define C2CL_cusparseXcscsort (cusparseHandle_t handle, int m, int n, int count, \
    cusparseMatDescr_t about, const int *offsets, int *indices, int *places, void *buffer)
#define C2CL_cusparseXcsrgeam2Nnz (cusparseHandle_t handle, int m, int n, \
    cusparseMatDescr_t a_about, int a_count, const int *a_offsets, const int *a_indices, \
    cusparseMatDescr_t b_about, int b_count, const int *b_offsets, const int *b_indices, \
    cusparseMatDescr_t c_about, int *c_offsets, int *count, void *buffer)
#define C2CL_cusparseXcsrilu02_zeroPivot (cusparseHandle_t handle, csrilu02Info_t plan, \
    int *place)
#define C2CL_cusparseXcsric02_zeroPivot (cusparseHandle_t handle, csric02Info_t plan, \
    int *place)

#define C2CL_SPARSE_ONE(X, name, ...) X(name, , CUDA_R_32F, C2CL_##name, __VA_ARGS__)
#define C2CL_SPARSE_FUNCTIONS(X) \
    C2CL_SPARSE_ONE(X, cusparseGather, ) \
    C2CL_SPARSE_ONE(X, cusparseScatter, ) \
    C2CL_SPARSE_ONE(X, cusparseAxpby, ) \
    C2CL_SPARSE_ONE(X, cusparseRot, ) \
    C2CL_SPARSE_ONE(X, cusparseSpVV, ) \
    C2CL_SPARSE_ONE(X, cusparseSpMV, ) \
    C2CL_SPARSE_ONE(X, cusparseSpMM, ) \
    C2CL_SPARSE_ONE(X, cusparseSDDMM, ) \
    C2CL_SPARSE_ONE(X, cusparseSpMV_preprocess, ) \
    C2CL_SPARSE_ONE(X, cusparseSpMM_preprocess, ) \
    C2CL_SPARSE_ONE(X, cusparseSDDMM_preprocess, ) \
    C2CL_SPARSE_ONE(X, cusparseSpSV_analysis, ) \
    C2CL_SPARSE_ONE(X, cusparseSpSV_solve, ) \
    C2CL_SPARSE_ONE(X, cusparseSpSV_updateMatrix, ) \
    C2CL_SPARSE_ONE(X, cusparseSpSM_analysis, ) \
    C2CL_SPARSE_ONE(X, cusparseSpSM_solve, ) \
    C2CL_SPARSE_ONE(X, cusparseSpSM_updateMatrix, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMM_workEstimation, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMM_estimateMemory, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMM_compute, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMM_copy, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMMreuse_workEstimation, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMMreuse_nnz, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMMreuse_copy, ) \
    C2CL_SPARSE_ONE(X, cusparseSpGEMMreuse_compute, ) \
    C2CL_SPARSE_ONE(X, cusparseSparseToDense, ) \
    C2CL_SPARSE_ONE(X, cusparseDenseToSparse_analysis, ) \
    C2CL_SPARSE_ONE(X, cusparseDenseToSparse_convert, ) \
    C2CL_SPARSE_ONE(X, cusparseCsr2cscEx2, ) \
    C2CL_SPARSE_ONE(X, cusparseXcoo2csr, ) \
    C2CL_SPARSE_ONE(X, cusparseXcsr2coo, ) \
    C2CL_SPARSE_ONE(X, cusparseCreateIdentityPermutation, ) \
    C2CL_SPARSE_ONE(X, cusparseXcoosortByRow, ) \
    C2CL_SPARSE_ONE(X, cusparseXcoosortByColumn, ) \
    C2CL_SPARSE_ONE(X, cusparseXcsrsort, ) \
    C2CL_SPARSE_ONE(X, cusparseXcscsort, ) \
    C2CL_SPARSE_ONE(X, cusparseXcsrgeam2Nnz, ) \
    C2CL_SPARSE_ONE(X, cusparseXcsrilu02_zeroPivot, ) \
    C2CL_SPARSE_ONE(X, cusparseXcsric02_zeroPivot, ) \
    C2CL_SDCZ(X, cusparse, csrgeam2, C2CL_NARROW, C2CL_SPARSE_GEAM, ) \
    C2CL_SDCZ(X, cusparse, csru2csr, C2CL_NARROW, C2CL_SPARSE_SORT, ) \
    C2CL_SDCZ(X, cusparse, nnz, C2CL_NARROW, C2CL_SPARSE_NNZ, ) \
    C2CL_SDCZ(X, cusparse, csrilu02_analysis, C2CL_NARROW, C2CL_SPARSE_ILU_ANALYSIS, ) \
    C2CL_SDCZ(X, cusparse, csrilu02, C2CL_NARROW, C2CL_SPARSE_ILU, ) \
    C2CL_SDCZ(X, cusparse, csric02_analysis, C2CL_NARROW, C2CL_SPARSE_IC_ANALYSIS, ) \
    C2CL_SDCZ(X, cusparse, csric02, C2CL_NARROW, C2CL_SPARSE_IC, ) \
    C2CL_SDCZ(X, cusparse, csrilu02_numericBoost, C2CL_NARROW, C2CL_SPARSE_BOOST, ) \
    C2CL_SDCZ(X, cusparse, gtsv2, C2CL_NARROW, C2CL_SPARSE_GTSV, ) \
    C2CL_SDCZ(X, cusparse, gtsv2_nopivot, C2CL_NARROW, C2CL_SPARSE_GTSV, ) \
    C2CL_SDCZ(X, cusparse, gtsv2StridedBatch, C2CL_NARROW, C2CL_SPARSE_GTSV_STRIDED, ) \
    C2CL_SDCZ(X, cusparse, gtsvInterleavedBatch, C2CL_NARROW, C2CL_SPARSE_GTSV_INTERLEAVED, ) \
    C2CL_SDCZ(X, cusparse, gpsvInterleavedBatch, C2CL_NARROW, C2CL_SPARSE_GPSV_INTERLEAVED, )

/* These tell the size of a buffer in `bytes`. */
#define C2CL_SPARSE_SIZES(X) \
    X(cusparseSpVV_bufferSize, , CUDA_R_32F, (cusparseHandle_t handle, cusparseOperation_t \
      a_operation, cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y, const void *result, \
      cudaDataType compute, size_t *bytes), ) \
    X(cusparseSpMV_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_MV, size_t *bytes), ) \
    X(cusparseSpMM_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_MM, size_t *bytes), ) \
    X(cusparseSDDMM_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_SDDMM, size_t *bytes), ) \
    X(cusparseSpSV_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_SV, size_t *bytes), ) \
    X(cusparseSpSM_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_SM, size_t *bytes), ) \
    X(cusparseSparseToDense_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_TO_DENSE, size_t *bytes), ) \
    X(cusparseDenseToSparse_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_FROM_DENSE, size_t *bytes), ) \
    X(cusparseCsr2cscEx2_bufferSize, , CUDA_R_32F, (C2CL_SPARSE_TRANSPOSE, size_t *bytes), ) \
    X(cusparseXcoosort_bufferSizeExt, , CUDA_R_32F, (cusparseHandle_t handle, int m, int n, int \
      count, const int *rows, const int *columns, size_t *bytes), ) \
    X(cusparseXcsrsort_bufferSizeExt, , CUDA_R_32F, (cusparseHandle_t handle, int m, int n, int \
      count, const int *offsets, const int *indices, size_t *bytes), ) \
    X(cusparseXcscsort_bufferSizeExt, , CUDA_R_32F, (cusparseHandle_t handle, int m, int n, int \
      count, const int *offsets, const int *indices, size_t *bytes), ) \
    C2CL_SDCZ(X, cusparse, csru2csr_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_SORT_SIZE, ) \
    C2CL_SDCZ(X, cusparse, csrgeam2_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_GEAM_SIZE, ) \
    C2CL_SDCZ(X, cusparse, csrilu02_bufferSize, C2CL_NARROW, C2CL_SPARSE_ILU_SIZE, ) \
    C2CL_SDCZ(X, cusparse, csrilu02_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_ILU_WIDE_SIZE, ) \
    C2CL_SDCZ(X, cusparse, csric02_bufferSize, C2CL_NARROW, C2CL_SPARSE_IC_SIZE, ) \
    C2CL_SDCZ(X, cusparse, csric02_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_IC_WIDE_SIZE, ) \
    C2CL_SDCZ(X, cusparse, gtsv2_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_GTSV_SIZE, ) \
    C2CL_SDCZ(X, cusparse, gtsv2_nopivot_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_GTSV_SIZE, ) \
    C2CL_SDCZ(X, cusparse, gtsv2StridedBatch_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_GTSV_STRIDED_SIZE, ) \
    C2CL_SDCZ(X, cusparse, gtsvInterleavedBatch_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_GTSV_INTERLEAVED_SIZE, ) \
    C2CL_SDCZ(X, cusparse, gpsvInterleavedBatch_bufferSizeExt, C2CL_NARROW, C2CL_SPARSE_GPSV_INTERLEAVED_SIZE, )
/* clang-format on */

#endif
