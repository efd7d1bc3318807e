#pragma once
#include <cuda_runtime.h>

#include "factor.h"

// A kernel that is only in a header.
template <class T> __global__ void scale(T *value) { *value *= FACTOR; }

template <class T> void launch_scale(T *value) { scale<<<1, 1>>>(value); }
