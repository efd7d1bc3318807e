/* The macros by which nvcc makes itself known to a .cu file. */
#ifndef CUDA2CL_COMPILER_H
#define CUDA2CL_COMPILER_H

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __NVCC__
#define __NVCC__ 1
#endif
#ifndef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ 750 /* a port has the code of one architecture */
#endif
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1

/* NVIDIA's own CCCL, where a program brings it along, must do without what cuda2cl lacks. */
#ifndef CCCL_DISABLE_NVFP4_SUPPORT
#define CCCL_DISABLE_NVFP4_SUPPORT
#endif
#ifndef CCCL_DISABLE_NVFP6_SUPPORT
#define CCCL_DISABLE_NVFP6_SUPPORT
#endif
#ifndef CCCL_DISABLE_NVFP8_SUPPORT
#define CCCL_DISABLE_NVFP8_SUPPORT
#endif
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

/* Clang's own rests on `long double`, which it makes half as large on the device as on the host. */
#ifdef C2CL_FRONTEND
#define __CLANG_MAX_ALIGN_T_DEFINED
typedef struct __attribute__((aligned(16))) {
    long long c2cl_words[4];
} max_align_t;
#endif

/* Code that should differ under this translator can test for it. */
#define __CUDA2CL__ 1

#endif
