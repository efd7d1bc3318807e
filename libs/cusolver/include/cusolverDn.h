/* Stands in for the CUDA header of this name: factorisations of dense matrices. */
#ifndef CUSOLVERDN_H_
#define CUSOLVERDN_H_

#include <cublas_v2.h>
#include <cusolver_common.h>
#include <stdio.h>

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;
typedef struct cusolverDnIRSParams *cusolverDnIRSParams_t;
typedef struct cusolverDnIRSInfos *cusolverDnIRSInfos_t;
typedef enum { CUSOLVERDN_GETRF, CUSOLVERDN_POTRF, CUSOLVERDN_SYEVBATCHED } cusolverDnFunction_t;

C2CL_BEGIN_C
cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *object);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t object);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream);
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t mode);
cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                cusolverDeterministicMode_t *mode);
cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *object);
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t object);
cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm);

#define C2CL_DN_JACOBI(Name, name)                                                                 \
    cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t *info);                             \
    cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t info);                             \
    cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t info, double tolerance);         \
    cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t info, int sweeps);               \
    cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t info, int sorts);                  \
    cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t info,  \
                                                    double *residual);                             \
    cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t info,    \
                                                  int *sweeps);
C2CL_DN_JACOBI(Syevj, syevj)
C2CL_DN_JACOBI(Gesvdj, gesvdj)
#undef C2CL_DN_JACOBI

cusolverStatus_t cusolverDnIRSParamsCreate(cusolverDnIRSParams_t *object);
cusolverStatus_t cusolverDnIRSParamsDestroy(cusolverDnIRSParams_t object);
cusolverStatus_t cusolverDnIRSParamsSetSolverMainPrecision(cusolverDnIRSParams_t params,
                                                           cusolverPrecType_t precision);
cusolverStatus_t cusolverDnIRSParamsSetSolverPrecisions(cusolverDnIRSParams_t params,
                                                        cusolverPrecType_t precision,
                                                        cusolverPrecType_t lowest);
cusolverStatus_t cusolverDnIRSParamsSetSolverLowestPrecision(cusolverDnIRSParams_t params,
                                                             cusolverPrecType_t lowest);
cusolverStatus_t cusolverDnIRSParamsSetRefinementSolver(cusolverDnIRSParams_t params,
                                                        cusolverIRSRefinement_t refinement);
cusolverStatus_t cusolverDnIRSParamsSetTol(cusolverDnIRSParams_t params, double tolerance);
cusolverStatus_t cusolverDnIRSParamsSetMaxIters(cusolverDnIRSParams_t params, int iterations);
cusolverStatus_t cusolverDnIRSInfosCreate(cusolverDnIRSInfos_t *object);
cusolverStatus_t cusolverDnIRSInfosDestroy(cusolverDnIRSInfos_t object);
cusolverStatus_t cusolverDnIRSXgesv_bufferSize(cusolverDnHandle_t handle,
                                               cusolverDnIRSParams_t params, int n, int columns,
                                               size_t *lwork);
cusolverStatus_t cusolverDnIRSXgesv(cusolverDnHandle_t handle, cusolverDnIRSParams_t params,
                                    cusolverDnIRSInfos_t infos, int n, int columns, void *a,
                                    int lda, void *b, int ldb, void *x, int ldx, void *work,
                                    size_t bytes, int *iterations, int *info);

#include <cusolver_families.h>

#define C2CL_DECLARE(name, suffix, type, parameters, ...) cusolverStatus_t name parameters;
C2CL_DN_FUNCTIONS(C2CL_DECLARE)
C2CL_DN_SIZES(C2CL_DECLARE)
C2CL_DN_X_SIZES(C2CL_DECLARE)
#undef C2CL_DECLARE
C2CL_END_C

#endif
