/* The handles and macros that all parts of the host API share. */
#ifndef CUDA2CL_RUNTIME_BASE_H
#define CUDA2CL_RUNTIME_BASE_H

#include <cuda2cl/runtime/caller.h>
#include <stddef.h>

#ifdef __cplusplus
#define C2CL_BEGIN_C extern "C" {
#define C2CL_END_C }
#define C2CL_DEFAULT(value) = value
#else
#define C2CL_BEGIN_C
#define C2CL_END_C
#define C2CL_DEFAULT(value)
#endif

/* Marks what kernels can call too. device_runtime.h has their versions. */
#ifdef C2CL_FRONTEND
#define C2CL_ALSO_ON_DEVICE __attribute__((host, device))
#else
#define C2CL_ALSO_ON_DEVICE
#endif

/* The version of the CUDA runtime whose behaviour this one follows. */
#define C2CL_RUNTIME_VERSION 12090

typedef struct c2clStream_st *c2clStream_t;
typedef struct c2clEvent_st *c2clEvent_t;
typedef struct c2clArray c2clArray, *c2clArray_t;
typedef const struct c2clArray *c2clArray_const_t;
typedef struct c2clMipmappedArray *c2clMipmappedArray_t;
typedef const struct c2clMipmappedArray *c2clMipmappedArray_const_t;
typedef struct c2clMemPool_st *c2clMemPool_t;
typedef struct c2clGraph_st *c2clGraph_t;
typedef struct c2clGraphNode_st *c2clGraphNode_t;
typedef struct c2clGraphExec_st *c2clGraphExec_t;

#endif
