/* Stands in for the CUDA header of this name: 6-bit numbers, each stored in a byte. */
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__
#ifdef __cplusplus

#include "cuda_fp8.h"

#define __CUDA_FP6_TYPES_EXIST__

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;
enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };

namespace c2cl {
typedef FiniteFormat<2, 3> E2m3;
typedef FiniteFormat<3, 2> E3m2;
} // namespace c2cl

#define C2CL_FP6(call) (format == __NV_E2M3 ? c2cl::E2m3::call : c2cl::E3m2::call)
C2CL_FINITE_CONVERSIONS(fp6, 8, C2CL_FP6)
#undef C2CL_FP6

C2CL_NARROW_TYPES(__nv_fp6, e2m3, c2cl::E2m3)
C2CL_NARROW_TYPES(__nv_fp6, e3m2, c2cl::E3m2)

#endif
#endif
