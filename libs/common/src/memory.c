// Temporary memory, and copies that are a library's own affair.
#include "common.h"

#include <stdlib.h>
#include <string.h>

cudaError_t c2cl_take(Scratch *scratch, size_t bytes, void *pointer_to_set) {
    if (scratch->count == COUNT_OF(scratch->blocks))
        return cudaErrorMemoryAllocation;
    void **block = &scratch->blocks[scratch->count];
    TRY(c2clTakeScratch(block, GREATER(bytes, 1), scratch->stream));
    scratch->count++;
    memcpy(pointer_to_set, (const void *)block, sizeof *block);
    return cudaSuccess;
}

// Each column starts at a multiple of 16 bytes, as the kernels for tensor cores need.
cudaError_t c2cl_take_matrix(Scratch *scratch, cudaDataType type, Extent extent, Matrix *matrix) {
    Count size = (Count)c2cl_size_of(type);
    Count leading = PIECES(GREATER(extent.rows, 1) * size, 16) * 16 / size;
    *matrix = c2cl_matrix(NULL, type, leading);
    matrix->view.batch_step = leading * extent.columns;
    return c2cl_take(scratch, (size_t)(matrix->view.batch_step * extent.batches * size),
                     (void *)&matrix->base);
}

void c2cl_free_scratch(Scratch *scratch) {
    while (scratch->count)
        c2clGiveScratch(scratch->blocks[--scratch->count], scratch->stream);
}

void c2cl_free_owned(void *pointer_to_pointer) {
    void *pointer;
    memcpy((void *)&pointer, pointer_to_pointer, sizeof pointer);
    free(pointer);
}

cudaError_t c2cl_copy_bytes(void *to, const void *from, size_t bytes, cudaStream_t stream) {
    return c2clCopyForLibrary(to, bytes, from, bytes, bytes, 1, stream);
}

// In a capture the copy would be recorded, so it is left out, and the wait fails.
cudaError_t c2cl_download(void *host, const void *device, size_t bytes, cudaStream_t stream) {
    cudaStreamCaptureStatus capture;
    TRY(cudaStreamIsCapturing(stream, &capture));
    if (capture == cudaStreamCaptureStatusNone)
        TRY(c2cl_copy_bytes(host, device, bytes, stream));
    return cudaStreamSynchronize(stream);
}

bool c2cl_is_device_memory(const void *pointer) {
    struct cudaPointerAttributes attributes;
    return !cudaPointerGetAttributes(&attributes, pointer) &&
           attributes.type == cudaMemoryTypeDevice;
}
