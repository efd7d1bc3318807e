// mutate.py puts this header before a program's sources. It saves everything that is copied back to
// the host, with the type of the host's pointer, so that results can be compared without the trace
// or the types that verify uses. It also plants the faults of host code.
#ifndef CUDA2CL_TESTS_MUTATION_OBSERVE_H
#define CUDA2CL_TESTS_MUTATION_OBSERVE_H

#include <cuda_runtime.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

inline char observed_type(const void *) { return 'B'; }
inline char observed_type(const float *) { return 'f'; }
inline char observed_type(const float2 *) { return 'f'; }
inline char observed_type(const float4 *) { return 'f'; }
inline char observed_type(const double *) { return 'd'; }
inline char observed_type(const double2 *) { return 'd'; }

// HOST_FAULT is `lost N` or `short N`: the Nth copy is left out, or loses its last eight bytes.
inline size_t observed_size(size_t size) {
    static int count;
    const char *fault = getenv("HOST_FAULT"), *number = fault ? strchr(fault, ' ') : nullptr;
    if (!number || strtol(number, nullptr, 10) != ++count)
        return size;
    return *fault == 'l' || size < 8 ? 0 : size - 8;
}

template <typename To>
cudaError_t observed_copy(To *to, const void *from, size_t size, cudaMemcpyKind kind,
                          cudaStream_t stream = nullptr) {
    cudaError_t error = cudaMemcpyAsync(to, from, observed_size(size), kind, stream);
    cudaStreamSynchronize(stream);
    const char *path = getenv("OBSERVED_COPIES");
    FILE *file = path ? fopen(path, "ab") : nullptr;
    if (!file)
        return error;
    size_t kept = kind == cudaMemcpyDeviceToHost ? size : 0;
    fprintf(file, "%c %zu\n", observed_type(to), kept);
    fwrite(to, 1, kept, file);
    fclose(file);
    return error;
}

#undef cudaMemcpy
#undef cudaMemcpyAsync
#define cudaMemcpy observed_copy
#define cudaMemcpyAsync observed_copy

#endif
