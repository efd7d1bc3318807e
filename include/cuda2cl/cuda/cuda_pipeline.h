// Stands in for the CUDA header of this name. Copies are done at once, so nothing is left to wait
// for.
#ifndef CUDA2CL_CUDA_PIPELINE_H
#define CUDA2CL_CUDA_PIPELINE_H

#include <cuda2cl/host.h>

#include <string.h>

// The size is 4, 8 or 16 and is the alignment too. The last `zeros` bytes are filled, not read.
__device__ inline void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                               size_t zeros = 0) {
    if (zeros) {
        memcpy(to, from, size - zeros);
        memset((char *)to + size - zeros, 0, zeros);
    } else if (size == 16) {
        *(uint4 *)to = *(const uint4 *)from;
    } else if (size == 8) {
        *(uint2 *)to = *(const uint2 *)from;
    } else {
        *(unsigned *)to = *(const unsigned *)from;
    }
}

__device__ inline void __pipeline_commit() {}
__device__ inline void __pipeline_wait_prior(size_t) {}

#endif
