// Launches from kernels. A kernel only records them (cuda2cl/device_runtime.h), so the launching
// thread waits for it, and then puts them into the same stream. A kernel's children and all that
// they launch come before its tail launches, and those before whatever follows the kernel.
#include "runtime/launch/launch.h"

#include <cuda2cl/runtime/images.h>
#include <cuda2cl/runtime/launch_records.h>
#include <stdlib.h>
#include <string.h>

// CUDA starts children while their parent runs, so it needs less room for pending ones.
enum { LEAST_BUFFER_SIZE = 32 << 20, MOST_BUFFER_SIZE = 1 << 30, LARGEST_RECORD = 4096 };

typedef struct Pending {
    struct Pending *next;
    const Kernel *parent;
    _Alignas(16) C2clLaunchRecord record; // with its arguments behind it
} Pending;

typedef struct {
    C2clStream *stream;
    C2clPlace buffer;
    unsigned capacity;
    Pending *pending;
    const Kernel *latest_parent;
    Kernel *latest_child;
} Family;

static c2clError_t read_buffer(const Family *family, size_t offset, void *data, size_t size) {
    return C2CL_CALL(clEnqueueReadBuffer, family->stream->device->service_queue,
                     family->buffer.buffer, CL_TRUE, family->buffer.offset + offset, size, data, 0,
                     NULL, NULL);
}

static c2clError_t queue_records(Family *family, const Kernel *parent, const char *records,
                                 size_t size) {
    Pending **link = &family->pending;
    for (unsigned is_tail = 0; is_tail < 2; is_tail++) {
        for (size_t offset = 0; offset < size;) {
            const C2clLaunchRecord *record = (const C2clLaunchRecord *)(records + offset);
            if (record->size < sizeof *record || record->size > size - offset)
                return c2cl_poison(family->stream->device, c2clErrorIllegalAddress);
            offset += record->size;
            if (record->is_tail != is_tail)
                continue;
            Pending *added = malloc(sizeof *added + record->size);
            if (!added)
                return c2clErrorMemoryAllocation;
            *added = (Pending){.next = *link, .parent = parent};
            memcpy((char *)added + offsetof(Pending, record), record, record->size);
            *link = added;
            link = &added->next;
        }
    }
    return c2clSuccess;
}

static c2clError_t run_parent(Family *family, DeviceKernel *kernel, Launch launch) {
    C2clLaunchHeader header = {.capacity = family->capacity};
    C2CL_TRY(c2cl_write_place(&family->buffer, 0, &header, sizeof header));
    launch.children = &family->buffer;
    C2CL_TRY(c2cl_run_alone(kernel, family->stream, &launch));
    C2CL_TRY(c2cl_wait_for_stream(family->stream));
    C2CL_TRY(read_buffer(family, 0, &header, sizeof header));
    if (header.dropped) {
        c2cl_warn("%u launches from %s did not fit in the buffer; raise "
                  "cudaLimitDevRuntimePendingLaunchCount",
                  header.dropped, kernel->kernel->about->cuda_name);
        return c2cl_poison(kernel->device, c2clErrorLaunchPendingCountExceeded);
    }
    if (!header.used)
        return c2clSuccess;
    char *records = malloc(header.used);
    c2clError_t error = records ? read_buffer(family, sizeof header, records, header.used)
                                : c2clErrorMemoryAllocation;
    if (!error)
        error = queue_records(family, kernel->kernel, records, header.used);
    free(records);
    return error;
}

// Files may each have a kernel of one name, so the parent's own comes first.
static Kernel *find_child(Family *family, const Pending *pending) {
    Kernel *found = family->latest_child;
    if (found && family->latest_parent == pending->parent &&
        c2cl_text_number(found->about->mangled_name) == pending->record.kernel)
        return found;
    found = NULL;
    const Module *module = pending->parent->module;
    for (Kernel *kernel = module->library->kernels; kernel; kernel = kernel->next)
        if ((!found || kernel->module == module) &&
            c2cl_text_number(kernel->about->mangled_name) == pending->record.kernel)
            found = kernel;
    family->latest_parent = pending->parent;
    return family->latest_child = found;
}

// A tagged pointer leads to memory that only the parent has.
static bool find_arguments(const C2clKernel *about, char *bytes, void **arguments) {
    for (int i = 0; i < about->parameter_count && about->parameters[i].passing <= C2CL_BUFFER;
         i++) {
        bool is_pointer = about->parameters[i].passing == C2CL_BUFFER;
        uint64_t tag = is_pointer ? *(const uint64_t *)bytes >> 62 : 0;
        if (tag && *(const uint64_t *)bytes >> 56 != 0xff)
            return false;
        arguments[i] = bytes;
        bytes += C2CL_RECORDED_SIZE(is_pointer ? sizeof(void *) : about->parameters[i].size);
    }
    return true;
}

static c2clError_t run_child(Family *family, Kernel *child, const C2clLaunchRecord *record,
                             void **arguments) {
    DeviceKernel *kernel;
    Launch launch = {.shared_size = record->shared_size, .arguments = arguments};
    memcpy(launch.grid, record->grid, sizeof launch.grid);
    memcpy(launch.block, record->block, sizeof launch.block);
    C2CL_TRY(c2cl_put_on_device(child, family->stream->device, &kernel));
    C2CL_TRY(c2cl_check_configuration(kernel, &launch));
    return kernel->has_children ? run_parent(family, kernel, launch)
                                : c2cl_run_alone(kernel, family->stream, &launch);
}

static c2clError_t run_pending(Family *family, Pending *pending) {
    const C2clLaunchRecord *record = &pending->record;
    char *bytes = (char *)pending + offsetof(Pending, record) + sizeof *record;
    const C2clRecordedTransfer *transfer = (const C2clRecordedTransfer *)bytes;
    if (record->kernel == C2CL_RECORDED_COPY)
        return c2clMemcpyAsync((void *)(uintptr_t)transfer->to,
                               (void *)(uintptr_t)transfer->from_or_value, transfer->size,
                               c2clMemcpyDefault, family->stream);
    if (record->kernel == C2CL_RECORDED_FILL)
        return c2clMemsetAsync((void *)(uintptr_t)transfer->to, (int)transfer->from_or_value,
                               transfer->size, family->stream);
    Kernel *child = find_child(family, pending);
    if (!child)
        return c2clErrorInvalidDeviceFunction;
    void **arguments = calloc((size_t)child->about->parameter_count + 1, sizeof *arguments);
    c2clError_t error = !arguments ? c2clErrorMemoryAllocation
                        : find_arguments(child->about, bytes, arguments)
                            ? run_child(family, child, record, arguments)
                            : c2clErrorInvalidAddressSpace;
    free(arguments);
    return error;
}

static c2clError_t run_descendants(Family *family, c2clError_t error) {
    for (Pending *pending; (pending = family->pending); free(pending)) {
        family->pending = pending->next;
        if (error || !(error = run_pending(family, pending)) ||
            family->stream->device->sticky_error)
            continue;
        // The kernel that made this launch can no longer be told.
        const C2clKernel *about = pending->parent->about;
        c2cl_warn("%s:%d: a launch from %s failed: %s", about->file, about->line, about->cuda_name,
                  c2clGetErrorString(error));
        c2cl_poison(family->stream->device, c2clErrorLaunchFailure);
    }
    return error;
}

c2clError_t c2cl_run_with_children(DeviceKernel *kernel, C2clStream *stream, const Launch *launch) {
    size_t wanted = kernel->device->limits[c2clLimitDevRuntimePendingLaunchCount];
    size_t size =
        wanted < MOST_BUFFER_SIZE / LARGEST_RECORD ? wanted * LARGEST_RECORD : MOST_BUFFER_SIZE;
    size = size < LEAST_BUFFER_SIZE ? LEAST_BUFFER_SIZE : size;
    Family family = {.stream = stream, .capacity = (unsigned)(size - sizeof(C2clLaunchHeader))};
    C2clAllocation *buffer;
    C2CL_TRY(c2cl_allocate_on_device(kernel->device, size, NULL, true, &buffer));
    c2clError_t error = c2cl_find_place(kernel->device, (void *)buffer->start, &family.buffer);
    if (!error)
        error = run_descendants(&family, run_parent(&family, kernel, *launch));
    c2cl_free_allocation(buffer, NULL, NULL);
    return error;
}
