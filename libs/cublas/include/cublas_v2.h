/* Stands in for the CUDA header of this name: cuBLAS's functions without their ending _v2. */
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names to different functions; include only one"
#endif

#include <cublas_api.h>

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2

C2CL_BEGIN_C
#define C2CL_DECLARE(name, suffix, type, parameters, ...)                                          \
    cublasStatus_t name##suffix parameters __asm__(#name "_v2" #suffix);
C2CL_BLAS_STANDARD(C2CL_DECLARE)
#undef C2CL_DECLARE
C2CL_END_C

#endif
