/* Declares the functions of the driver API. */
#ifndef CUDA2CL_DRIVER_CALLS_H
#define CUDA2CL_DRIVER_CALLS_H

#include <cuda2cl/driver/tensor_maps.h>
#include <cuda2cl/driver/types.h>

/* The linker gets other names, since NVIDIA's OpenCL driver may load the library that has these. */
#define C2CL_DRIVER_CALL(name, ...) CUresult name(__VA_ARGS__) __asm__("c2cl_" #name)

C2CL_BEGIN_C
#include <cuda2cl/driver/call_list.h>
C2CL_END_C

#undef C2CL_DRIVER_CALL
#define cuDeviceGetUuid_v2 cuDeviceGetUuid
#define cuGraphInstantiateWithFlags cuGraphInstantiate

/* CUDA 13 has given it a fourth parameter. */
#define C2CL_FIFTH(a, b, c, d, fifth, ...) fifth
#define cuCtxCreate(...) C2CL_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, )(__VA_ARGS__)

#endif
