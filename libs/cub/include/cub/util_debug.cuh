// Prints CUDA's errors where CUB_STDERR is defined.
#pragma once

#include "config.cuh"

#include <cstdio>
#include <cstdlib>

#if (defined(DEBUG) || defined(_DEBUG)) && !defined(CUB_STDERR)
#define CUB_STDERR
#endif

CUB_NAMESPACE_BEGIN

// It clears the runtime's last error, and returns that if `error` is none.
inline cudaError_t Debug(cudaError_t error, const char *file, int line) {
    cudaError_t last = cudaGetLastError();
    if (error == cudaSuccess)
        error = last;
#ifdef CUB_STDERR
    if (error != cudaSuccess)
        fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", error, file, line,
                cudaGetErrorString(error));
#else
    (void)file, (void)line;
#endif
    return error;
}

CUB_NAMESPACE_END

#ifndef CubDebug
#define CubDebug(error) CUB_NS_QUALIFIER::Debug((cudaError_t)(error), __FILE__, __LINE__)
#endif
#ifndef CubDebugExit
#define CubDebugExit(error)                                                                        \
    if (CubDebug(error)) {                                                                         \
        exit(1);                                                                                   \
    }
#endif
#ifndef _CubLog
#define _CubLog(...) printf(__VA_ARGS__)
#endif
