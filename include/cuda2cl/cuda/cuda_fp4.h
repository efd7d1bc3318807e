/* Stands in for the CUDA header of this name: 4-bit numbers, of which a vector has two in a byte.
 */
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__
#ifdef __cplusplus

#include "cuda_fp6.h"

#define __CUDA_FP4_TYPES_EXIST__

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
enum __nv_fp4_interpretation_t { __NV_E2M1 };

namespace c2cl {
typedef FiniteFormat<2, 1> E2m1;
} // namespace c2cl

#define C2CL_FP4(call) ((void)format, c2cl::E2m1::call)
C2CL_FINITE_CONVERSIONS(fp4, 4, C2CL_FP4)
#undef C2CL_FP4

C2CL_NARROW_TYPES(__nv_fp4, e2m1, c2cl::E2m1)

#endif
#endif
