// A crowd that adds to one real by compare-and-swap spends its time on retries. There are two
// remedies, for a kernel that never looks at its totals:
// - It *merges* its terms, as atomics.cl describes. Memory holds parts of a total meanwhile, so no
//   other stream may be running.
// - A large launch also *spreads* them. Each block adds to one of many copies of a small
// allocation,
//   which belong to its stream, and a second kernel adds those to the real one.
#include "runtime/modules/sums.h"

#include "runtime/compile/splice.h"

#include <string.h>

enum {
    MOST_SPREAD = 4,          // parameters of one kernel
    FEWEST_THREADS = 1 << 15, // that are worth a second kernel
    COLUMNS = SUM_COPY_SIZE / sizeof(float),
    SIZE_OF_COPIES = COPY_COUNT * SUM_COPY_SIZE
};

// Between launches the copies hold -0, which adds nothing.
static const char gathering_source[] =
    "kernel void gather_sums(global uint *copies, uint start, uint copy_count, global uint "
    "*totals,\n"
    "                        ulong first, uint count) {\n"
    "    uint column = get_global_id(0), columns = get_global_size(0);\n"
    "    global uint *terms = copies + start + column;\n"
    "    float sum = -0.0f;\n"
    "    _Pragma(\"unroll 16\")\n"
    "    for (uint i = 0; i < copy_count; i++) sum += as_float(terms[i * columns]);\n"
    "    for (uint i = 0; i < copy_count; i++) terms[i * columns] = 0x80000000;\n"
    "    if (column >= count || as_uint(sum) == 0x80000000) return;\n"
    "    volatile global uint *total = totals + first + column;\n"
    "    uint old = *total, expected;\n"
    "    do old = atomic_cmpxchg(total, expected = old, as_uint(as_float(old) + sum));\n"
    "    while (old != expected);\n"
    "}\n";

typedef struct {
    pthread_mutex_t lock;
    cl_kernel on_device[C2CL_MAX_DEVICES]; // the device's order lock guards their arguments
} Gatherers;
C2CL_PROCESS_WIDE(Gatherers, gatherers)

static bool is_summed(const DeviceKernel *kernel, int index) {
    return kernel->kernel->about->parameters[index].flags & C2CL_ONLY_SUMMED;
}

static bool is_unseen(const DeviceKernel *kernel, const C2clAllocation *sums) {
    for (int i = 0; sums && i < kernel->kernel->about->parameter_count; i++)
        if (kernel->places[i].allocation == sums &&
            (sums->kind != C2CL_DEVICE_MEMORY || !is_summed(kernel, i)))
            return false;
    return true;
}

static bool fits_copy(const DeviceKernel *kernel, int index) {
    const char *layout = kernel->kernel->about->parameters[index].layout;
    const C2clPlace *place = &kernel->places[index];
    return place->allocation && place->allocation->size <= SUM_COPY_SIZE && layout &&
           strcmp(layout, "f") == 0;
}

void c2cl_plan_sums(const DeviceKernel *kernel, const Launch *launch, Shape *shape) {
    const C2clKernel *about = kernel->kernel->about;
    const C2clDevice *device = kernel->device;
    if (device->abilities & C2CL_NEEDS_PTX || c2cl_process()->has_kernels_that_wait)
        return;
    int count = 0;
    bool all_fit = about->flags & C2CL_IGNORES_ADDRESSES && !device->quirks.checks_bounds;
    for (int i = 0; i < about->parameter_count; i++) {
        if (!is_summed(kernel, i))
            continue;
        if (!is_unseen(kernel, kernel->places[i].allocation))
            return;
        all_fit &= fits_copy(kernel, i);
        count++;
    }
    double threads = 1;
    for (int i = 0; i < 3; i++)
        threads *= (double)launch->grid[i] * launch->block[i];
    shape->spreads_sums = count && all_fit && count <= MOST_SPREAD && threads >= FEWEST_THREADS;
    shape->merges_sums = shape->spreads_sums || (count && !device->has_other_queues);
}

static c2clError_t make_copies(C2clStream *stream) {
    C2clDevice *device = stream->device;
    size_t size = (size_t)MOST_SPREAD * SIZE_OF_COPIES;
    cl_int status = CL_SUCCESS;
    cl_mem copies = clCreateBuffer(device->context, CL_MEM_READ_WRITE, size, NULL, &status);
    C2CL_TRY(c2cl_check(status, "clCreateBuffer"));
    c2clError_t error = C2CL_CALL(clEnqueueFillBuffer, device->service_queue, copies,
                                  &(float){-0.0F}, sizeof(float), 0, size, 0, NULL, NULL);
    if (!error)
        error = C2CL_CALL(clFinish, device->service_queue);
    if (error)
        clReleaseMemObject(copies);
    else
        stream->sum_copies = copies;
    return error;
}

c2clError_t c2cl_prepare_copies(C2clStream *stream) {
    cl_kernel *gatherer = &gatherers()->on_device[stream->device->ordinal];
    c2clError_t error = c2clSuccess;
    pthread_mutex_lock(&gatherers()->lock);
    if (!*gatherer)
        error = c2cl_build_own_kernel(stream->device, gathering_source, "gather_sums", gatherer);
    if (!error && !stream->sum_copies)
        error = make_copies(stream);
    pthread_mutex_unlock(&gatherers()->lock);
    return error;
}

static size_t start_of_copies(const DeviceKernel *kernel, int index) {
    size_t start = 0;
    for (int i = 0; i < index; i++)
        start += is_summed(kernel, i) ? SIZE_OF_COPIES : 0;
    return start;
}

static size_t start_of_allocation(const C2clPlace *place) {
    return place->allocation->storage.offset;
}

C2clPlace c2cl_place_in_copies(const DeviceKernel *kernel, const C2clStream *stream, int index) {
    const C2clPlace *place = &kernel->places[index];
    return (C2clPlace){.buffer = stream->sum_copies,
                       .offset = start_of_copies(kernel, index) + place->offset -
                                 start_of_allocation(place)};
}

static c2clError_t gather(const DeviceKernel *kernel, C2clStream *stream, int index) {
    cl_kernel gatherer = gatherers()->on_device[stream->device->ordinal];
    const C2clPlace *place = &kernel->places[index];
    cl_uint start = (cl_uint)(start_of_copies(kernel, index) / sizeof(float));
    cl_ulong first = start_of_allocation(place) / sizeof(float);
    cl_uint count = (cl_uint)(place->allocation->size / sizeof(float));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, gatherer, 0, sizeof(cl_mem), &stream->sum_copies));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, gatherer, 1, sizeof start, &start));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, gatherer, 2, sizeof(cl_uint), &(cl_uint){COPY_COUNT}));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, gatherer, 3, sizeof(cl_mem), &place->buffer));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, gatherer, 4, sizeof first, &first));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, gatherer, 5, sizeof count, &count));
    return C2CL_CALL(clEnqueueNDRangeKernel, stream->queue, gatherer, 1, NULL, &(size_t){COLUMNS},
                     &(size_t){32}, 0, NULL, c2cl_next_event(stream, false));
}

c2clError_t c2cl_gather_sums(const DeviceKernel *kernel, C2clStream *stream) {
    for (int i = 0; i < kernel->kernel->about->parameter_count; i++)
        if (is_summed(kernel, i))
            C2CL_TRY(gather(kernel, stream, i));
    return c2clSuccess;
}
