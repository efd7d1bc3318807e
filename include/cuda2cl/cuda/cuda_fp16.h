/* Stands in for the CUDA header of this name: IEEE's 16-bit numbers. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#ifdef __cplusplus

#define __CUDA_FP16_TYPES_EXIST__
#define C2CL_TYPE(suffix) __half##suffix
#define C2CL_NAME(before, after) before##half##after
#define C2CL_FRACTION_BITS 10
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define C2CL_IMPLICIT_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define C2CL_SCALAR_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define C2CL_PAIR_OPERATORS
#endif
#include <cuda2cl/small_floats/format.h>

#include <cuda2cl/small_floats/types.h>

#include <cuda2cl/small_floats/functions.h>

C2CL_SMALL __half2 __half2half2(__half x) { return {x, x}; }

#ifndef CUDA_NO_HALF
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)

#endif
#endif
