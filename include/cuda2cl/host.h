/* What a port includes in place of cuda_runtime.h. */
#ifndef CUDA2CL_HOST_H
#define CUDA2CL_HOST_H

#define CUDA_VERSION 12090
#define CUDART_VERSION 12090

/* Programs test these to learn whether the runtime API is declared. */
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

/* Programs get this through NVIDIA's libraries, without cuda.h. */
#ifndef CUDA2CL_DRIVER_TYPES_H
#define CUDA_SUCCESS c2clSuccess
#endif

#include "launch.h"
#include "qualifiers.h"
#include "runtime.h"
#include "runtime/data_types.h"
#include "vector_types.h"

/* Programs rely on cuda_runtime.h for this. */
#include <limits.h>

/* For CUDA names that macros paste together, and for files that were not rewritten. */
#include <cuda2cl/names.h>

#endif
