/* The macros by which nvcc makes itself known to a .cu file. */
#ifndef CUDA2CL_COMPILER_H
#define CUDA2CL_COMPILER_H

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __NVCC__
#define __NVCC__ 1
#endif
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1

/* Code that should differ under this translator can test for it. */
#define __CUDA2CL__ 1

#endif
