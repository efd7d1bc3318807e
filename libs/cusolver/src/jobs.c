// Carries arrays to LAPACK and back.
#include "solver.h"

#include <stdlib.h>

cudaError_t c2cl_begin_solving(int *info, Count count, int bad_position, cudaStream_t stream) {
    if (info && !bad_position)
        return cudaMemsetAsync(info, 0, (size_t)count * sizeof *info, stream);
    if (info)
        TRY(c2cl_fill_matrix((Extent){1, 1, 1}, WHOLE, -bad_position, 0,
                             c2cl_matrix(info, CUDA_R_32I, 1), stream));
    return bad_position ? cudaErrorInvalidValue : cudaSuccess;
}

static size_t bytes_of(const Array *array) {
    return (size_t)(array->rows * array->columns) * c2cl_size_of(array->matrix.view.type);
}

// A batch, or a matrix that is stored in another way than by columns, is gathered on the device.
static cudaError_t move(const Array *array, Count batches, void *host, bool to_host,
                        cudaStream_t stream) {
    View view = array->matrix.view;
    size_t size = c2cl_size_of(view.type), width = (size_t)array->rows * size;
    if (!array->matrix.base || !bytes_of(array) || !(array->use & (to_host ? READ : WRITTEN)))
        return cudaSuccess;
    if (batches == 1 && view.row_step == 1 && !view.is_listed && !view.conjugates) {
        char *device = (char *)array->matrix.base + view.offset * (Count)size;
        size_t pitch = GREATER((size_t)view.column_step * size, width);
        return to_host
                   ? c2clCopyForLibrary(host, width, device, pitch, width, array->columns, stream)
                   : c2clCopyForLibrary(device, pitch, host, width, width, array->columns, stream);
    }
    SCRATCH(scratch, stream);
    Extent extent = {array->rows, array->columns, batches};
    Matrix dense = strided(c2cl_matrix(NULL, view.type, array->rows), array->rows * array->columns);
    size_t bytes = bytes_of(array) * (size_t)batches;
    TRY(c2cl_take(&scratch, bytes, (void *)&dense.base));
    if (to_host)
        TRY(c2cl_copy_matrix(extent, array->matrix, dense, stream));
    TRY(c2cl_copy_bytes(to_host ? host : dense.base, to_host ? dense.base : host, bytes, stream));
    return to_host ? cudaSuccess : c2cl_copy_matrix(extent, dense, array->matrix, stream);
}

cudaError_t c2cl_do_job(const Job *job, cudaStream_t stream) {
    size_t starts[MOST_ARRAYS + 1] = {0};
    for (int i = 0; i < MOST_ARRAYS; i++)
        starts[i + 1] =
            starts[i] + (bytes_of(&job->arrays[i]) * (size_t)job->batches / 64 + 1) * 64;
    OWNED char *host = calloc(starts[MOST_ARRAYS] + (size_t)job->batches * sizeof(int), 1);
    if (!host)
        return cudaErrorMemoryAllocation;
    for (int i = 0; i < MOST_ARRAYS; i++)
        TRY(move(&job->arrays[i], job->batches, host + starts[i], true, stream));
    TRY(cudaStreamSynchronize(stream));

    int *infos = (int *)(host + starts[MOST_ARRAYS]);
    for (Count batch = 0; batch < job->batches; batch++) {
        void *arrays[MOST_ARRAYS];
        for (int i = 0; i < MOST_ARRAYS; i++)
            arrays[i] = host + starts[i] + (size_t)batch * bytes_of(&job->arrays[i]);
        int info = job->numerics(job, arrays, batch);
        if (info == LAPACK_WORK_MEMORY_ERROR)
            return cudaErrorMemoryAllocation;
        // The arguments are known to be good, so LAPACKE has found a NaN, and nothing converges.
        infos[batch] = info < 0 ? GREATER(job->n, 1) : info;
    }
    for (int i = 0; i < MOST_ARRAYS; i++)
        TRY(move(&job->arrays[i], job->batches, host + starts[i], false, stream));
    return job->info
               ? c2cl_copy_bytes(job->info, infos, (size_t)job->batches * sizeof *infos, stream)
               : cudaSuccess;
}

static cudaError_t run_job(cudaStream_t stream, const void *job) {
    return c2cl_do_job(job, stream);
}

cudaError_t c2cl_submit_job(const Job *job, cudaStream_t stream) {
    return c2clRunStep(stream, run_job, job, sizeof *job);
}
