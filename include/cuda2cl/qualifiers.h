/* CUDA's qualifiers. The translator reads them as attributes; a host compiler mostly drops them. */
#ifndef CUDA2CL_QUALIFIERS_H
#define CUDA2CL_QUALIFIERS_H

#if defined(C2CL_FRONTEND)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("c2cl_managed")))
#define __launch_bounds__(...) __attribute__((annotate("c2cl_launch_bounds", __VA_ARGS__)))
#else
/* Code that also builds without CUDA often defines the first two itself. */
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
/* Empty, because libraries write __attribute__((__noinline__)). */
#define __noinline__
#endif

#ifndef __forceinline__
#define __forceinline__ __inline__
#endif
#define __inline_hint__
#define __grid_constant__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define CUDARTAPI
#define CUDART_CB
#define CUDA_CB

/* Host code keeps in this the device code that uses __COUNTER__, which is expanded and dropped. */
#define C2CL_ONLY_COUNT(...) C2CL_DROP(__VA_ARGS__)
#define C2CL_DROP(...)

#endif
