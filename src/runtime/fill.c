// Fills. OpenCL fills only a range, so a box gets its first row filled and then copied.
#include "capture.h"

#include <stdlib.h>
#include <string.h>

enum { PATTERN_SIZE = 16 };

typedef struct {
    C2clRegion to;
    c2clExtent extent;
    char pattern[PATTERN_SIZE];
} Job;

static c2clError_t enqueue_range(C2clStream *stream, const Job *job, size_t size) {
    // The widest pattern is the fastest. Any that is aligned holds whole elements.
    size_t width = PATTERN_SIZE;
    while ((job->to.offset | size) % width)
        width /= 2;
    return C2CL_CALL(clEnqueueFillBuffer, stream->queue, job->to.buffer, job->pattern, width,
                     job->to.offset, size, 0, NULL, c2cl_next_event(stream, false));
}

// Copies the box of `size` at the start of `from` to `distance` bytes further on.
static c2clError_t repeat(C2clStream *stream, const C2clRegion *from, const size_t *size,
                          size_t distance) {
    C2clRegion to = *from;
    to.offset += distance;
    return C2CL_CALL(clEnqueueCopyBufferRect, stream->queue, from->buffer, to.buffer,
                     C2CL_ORIGIN(from), C2CL_ORIGIN(&to), size, to.pitch, to.slice_pitch, to.pitch,
                     to.slice_pitch, 0, NULL, c2cl_next_event(stream, false));
}

static size_t next_batch(size_t done, size_t all) { return done < all - done ? done : all - done; }

static c2clError_t enqueue_fill(C2clStream *stream, const Job *job) {
    const C2clRegion *to = &job->to;
    c2clExtent extent = job->extent;
    if (c2cl_is_dense(to, extent))
        return enqueue_range(stream, job, c2cl_volume(extent));
    C2CL_TRY(enqueue_range(stream, job, extent.width));
    for (size_t rows = 1; rows < extent.height; rows *= 2)
        C2CL_TRY(repeat(stream, to, (size_t[]){extent.width, next_batch(rows, extent.height), 1},
                        rows * to->pitch));
    for (size_t slices = 1; slices < extent.depth; slices *= 2)
        C2CL_TRY(repeat(stream, to,
                        (size_t[]){extent.width, extent.height, next_batch(slices, extent.depth)},
                        slices * to->slice_pitch));
    return c2clSuccess;
}

static void fill_row(char *row, size_t size, const char *pattern) {
    size_t done = size < PATTERN_SIZE ? size : PATTERN_SIZE;
    memcpy(row, pattern, done);
    for (; done < size; done *= 2)
        memcpy(row + done, row, next_batch(done, size));
}

static c2clError_t fill_on_host(void *data, c2clError_t status) {
    Job *job = data;
    for (size_t z = 0; !status && z < job->extent.depth; z++)
        for (size_t y = 0; y < job->extent.height; y++)
            fill_row(job->to.host + z * job->to.slice_pitch + y * job->to.pitch, job->extent.width,
                     job->pattern);
    free(job);
    return c2clSuccess;
}

static c2clError_t submit_host_fill(C2clStream *stream, const Job *job, bool is_async) {
    Job *kept = malloc(sizeof *kept);
    if (!kept)
        return c2clErrorMemoryAllocation;
    *kept = *job;
    C2CL_TRY(c2cl_submit_host_step(stream, fill_on_host, kept));
    return is_async ? c2clSuccess : c2cl_wait_for_stream(stream);
}

static c2clError_t submit_fill(C2clStream *stream, const Job *job) {
    C2CL_TRY(c2cl_begin(stream, false));
    return c2cl_end(stream, enqueue_fill(stream, job));
}

c2clError_t c2cl_fill(const C2clFill *fill, c2clStream_t handle, bool is_async) {
    C2clStream *stream;
    Job job = {.extent = fill->extent};
    C2CL_TRY(c2cl_find_stream(handle, &stream));
    if (!job.extent.width || !job.extent.height || !job.extent.depth)
        return c2clSuccess;
    if (c2cl_find_region(fill->to, job.extent, &job.to) || !job.to.allocation ||
        job.to.offset % fill->element_size)
        return c2clErrorInvalidValue;
    if (stream->capture && is_async)
        return c2cl_capture(stream, (C2clWork){c2clGraphNodeTypeMemset, .fill = *fill});
    for (unsigned i = 0; i < PATTERN_SIZE; i++)
        job.pattern[i] = (char)(fill->value >> 8 * (i % fill->element_size));

    if (job.to.host)
        return submit_host_fill(stream, &job, is_async);
    C2clDevice *owner = job.to.allocation->device;
    if (owner == stream->device)
        return submit_fill(stream, &job);
    C2CL_TRY(c2cl_take_turn(stream));
    C2CL_TRY(submit_fill(owner->legacy_stream, &job));
    return c2cl_wait_for_stream(owner->legacy_stream);
}

static c2clError_t set_bytes(c2clPitchedPtr to, int value, c2clExtent extent, c2clStream_t stream,
                             bool is_async) {
    C2clFill fill = {{to.ptr, to.pitch, to.pitch * to.ysize}, extent, (unsigned)value, 1};
    return c2cl_record(c2cl_fill(&fill, stream, is_async));
}

c2clError_t c2clMemset(void *to, int value, size_t size) {
    return c2clMemset2D(to, size, value, size, 1);
}

c2clError_t c2clMemsetAsync(void *to, int value, size_t size, c2clStream_t stream) {
    return c2clMemset2DAsync(to, size, value, size, 1, stream);
}

c2clError_t c2clMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return c2clMemset3D((c2clPitchedPtr){to, pitch, width, height}, value,
                        (c2clExtent){width, height, 1});
}

c2clError_t c2clMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              c2clStream_t stream) {
    return c2clMemset3DAsync((c2clPitchedPtr){to, pitch, width, height}, value,
                             (c2clExtent){width, height, 1}, stream);
}

c2clError_t c2clMemset3D(c2clPitchedPtr to, int value, c2clExtent extent) {
    return set_bytes(to, value, extent, NULL, false);
}

c2clError_t c2clMemset3DAsync(c2clPitchedPtr to, int value, c2clExtent extent,
                              c2clStream_t stream) {
    return set_bytes(to, value, extent, stream, true);
}
