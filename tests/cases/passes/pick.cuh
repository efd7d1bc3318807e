// On the device, `pick` gives a pointer that may point into more than one address space.
#pragma once
#include "../language/agree.cuh"

#ifdef __CUDA_ARCH__
#define SHARED __shared__
#else
#define SHARED static
#endif
template <class T> BOTH T *pick(int n, T *own) { SHARED T shared[4]; for (int i = 0; i < 4; i++) shared[i] = own[i]; return n == 3 ? shared : n == 4 ? own : nullptr; }
