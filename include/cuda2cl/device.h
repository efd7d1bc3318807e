// What nvcc gives every .cu file without an #include. The device functions themselves are rows of
// the rule table, which the translator declares before it reads this file.
#ifndef CUDA2CL_DEVICE_H
#define CUDA2CL_DEVICE_H

#include "vector_types.h"

#ifdef C2CL_FRONTEND
#include "device_libc.h"
#include "device_sort.h"

// <cmath> takes its other overloads from the global namespace by itself.
namespace std {
using ::isfinite;
using ::isinf;
using ::isnan;
using ::signbit;
} // namespace std

extern const __attribute__((device)) uint3 threadIdx, blockIdx;
extern const __attribute__((device)) dim3 blockDim, gridDim;
extern const __attribute__((device)) int warpSize;
#else
// Declared for the host compiler, which still reads `decltype` and default arguments.
extern const uint3 threadIdx, blockIdx;
#ifdef __cplusplus
extern const dim3 blockDim, gridDim;
#endif
extern const int warpSize;
#endif

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include "host_math.h"
#include "intrinsics.h"
#include "ordered_atomics.h"
#include "texture_fetch.h"
#include "warp.h"
#endif

#endif
