// Enqueues a kernel with what it needs around it: the memory that it may reach, and mirrors of host
// memory.
//
// A mirror is filled before the launch. Afterwards only the bytes that the kernel changed go back,
// so the host may work on other parts meanwhile. Launches that share a mirror take turns.
#include "runtime/launch/launch.h"
#include "runtime/modules/sums.h"
#include "runtime/streams/timing.h"

#include <stdlib.h>
#include <string.h>

static c2clError_t take_snapshot(void *data, c2clError_t status) {
    C2clView *mirror = data;
    if (!status)
        memcpy(mirror->before, (char *)mirror->allocation->start, mirror->allocation->size);
    return c2clSuccess;
}

static c2clError_t merge_changes(void *data, c2clError_t status) {
    const C2clView *mirror = data;
    char *host = (char *)mirror->allocation->start;
    for (size_t i = 0; !status && i < mirror->allocation->size; i++)
        if (mirror->after[i] != mirror->before[i])
            host[i] = mirror->after[i];
    return c2clSuccess;
}

static c2clError_t fill_mirror(C2clStream *stream, C2clView *mirror) {
    if (mirror->last_use)
        C2CL_TRY(c2cl_enqueue_barrier(stream, mirror->last_use));
    C2CL_TRY(c2cl_enqueue_host_step(stream, take_snapshot, mirror, NULL));
    return C2CL_CALL(clEnqueueWriteBuffer, stream->queue, mirror->buffer.handle, CL_FALSE, 0,
                     mirror->allocation->size, mirror->before, 0, NULL,
                     c2cl_next_event(stream, false));
}

static c2clError_t empty_mirror(C2clStream *stream, C2clView *mirror, C2clPin **pin) {
    C2CL_TRY(C2CL_CALL(clEnqueueReadBuffer, stream->queue, mirror->buffer.handle, CL_FALSE, 0,
                       mirror->allocation->size, mirror->after, 0, NULL,
                       c2cl_next_event(stream, false)));
    C2clPin *handed_over = *pin;
    *pin = NULL;
    C2CL_TRY(c2cl_enqueue_host_step(stream, merge_changes, mirror, handed_over));
    if (mirror->last_use)
        clReleaseEvent(mirror->last_use);
    mirror->last_use = NULL;
    return c2cl_tail_event(stream, &mirror->last_use);
}

static c2clError_t add_mirror(C2clReach *reach, C2clView *mirror, int most) {
    for (size_t i = 0; i < reach->mirror_count; i++)
        if (reach->mirrors[i] == mirror)
            return c2clSuccess;
    if (!reach->mirrors && !(reach->mirrors = malloc((size_t)most * sizeof *reach->mirrors)))
        return c2clErrorMemoryAllocation;
    reach->mirrors[reach->mirror_count++] = mirror;
    return c2clSuccess;
}

static c2clError_t reach_arguments(C2clDevice *device, const C2clKernelCommand *command,
                                   C2clReach *reach) {
    for (int i = 0; i < command->place_count; i++) {
        C2clAllocation *allocation = command->places[i].allocation;
        if (!allocation || allocation->kind == C2CL_DEVICE_MEMORY)
            continue;
        C2clView *view;
        C2CL_TRY(c2cl_find_view(allocation, device, &view));
        if (view->before)
            C2CL_TRY(add_mirror(reach, view, command->place_count));
    }
    return c2clSuccess;
}

static c2clError_t reach_everything(C2clDevice *device, cl_kernel kernel, C2clReach *reach) {
    C2CL_TRY(c2cl_find_reach(device, reach));
    if (reach->has_unshared_managed) {
        c2cl_warn(
            "%s cannot share managed memory with the host, so it cannot run kernels that read "
            "pointers from memory while there is any",
            device->listed->name);
        return c2clErrorNotSupported;
    }
    if (device->has_unified_memory)
        C2CL_TRY(c2cl_let_reach_unified(kernel));
    if (!reach->resident_count)
        return c2clSuccess;
    if (device->memory_model == C2CL_FIXED_BUFFERS)
        return c2cl_let_reach_fixed(kernel, reach->resident_count, reach->residents);
    return C2CL_CALL(clSetKernelExecInfo, kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                     reach->resident_count * sizeof(void *), reach->residents);
}

static c2clError_t keep_as_waiting(C2clStream *stream, cl_event event) {
    C2CL_TRY(C2CL_CALL(clRetainEvent, event));
    if (stream->waiting_kernel)
        clReleaseEvent(stream->waiting_kernel);
    stream->waiting_kernel = event;
    stream->device->has_waiting_kernels = true;
    return c2clSuccess;
}

static c2clError_t enqueue_with_mirrors(C2clStream *stream, const C2clKernelCommand *command,
                                        const C2clReach *reach, C2clPin **pin) {
    if (command->merges_sums && stream->device->has_other_queues)
        return c2clErrorNotReady;
    if (command->merges_sums)
        stream->device->has_merged_sums = true;
    for (size_t i = 0; i < reach->mirror_count; i++)
        C2CL_TRY(fill_mirror(stream, reach->mirrors[i]));
    bool is_traced = c2cl_traces_times();
    if (is_traced)
        C2CL_TRY(c2cl_prepare_timed_kernel(stream));
    cl_event *event = c2cl_next_event(stream, command->event || command->may_wait || is_traced);
    cl_uint dimensions = command->global_size[2] > 1 ? 3 : command->global_size[1] > 1 ? 2 : 1;
    C2CL_TRY(C2CL_CALL(clEnqueueNDRangeKernel, stream->queue, command->kernel, dimensions, NULL,
                       command->global_size, command->local_size, 0, NULL, event));
    if (is_traced) {
        c2cl_end_pause(stream->device);
        c2cl_time_command(stream->last, C2CL_TIME_KERNEL, command->mangled_name, 0);
    }

    // The kernel is under way, so from here on a failure leaves memory half updated.
    c2clError_t error = command->event ? C2CL_CALL(clRetainEvent, *event) : c2clSuccess;
    if (command->event && !error)
        *command->event = *event;
    if (command->may_wait && !error)
        error = keep_as_waiting(stream, *event);
    if (command->spreads_sums && !error)
        error = c2cl_gather_sums(command->spreads_sums, stream);
    for (size_t i = 0; i < reach->mirror_count && !error; i++)
        error = empty_mirror(stream, reach->mirrors[i],
                             i + 1 == reach->mirror_count ? pin : &(C2clPin *){NULL});
    return error ? c2cl_poison(stream->device, error) : c2clSuccess;
}

c2clError_t c2cl_enqueue_kernel(C2clStream *stream, const C2clKernelCommand *command) {
    C2clReach reach = {0};
    c2clError_t error = command->follows_pointers || c2cl_texture_use()->has_any
                            ? reach_everything(stream->device, command->kernel, &reach)
                            : reach_arguments(stream->device, command, &reach);
    // The last of the host steps takes the pin over, since they run in order.
    C2clPin *pin = !error && reach.mirror_count ? c2cl_pin_library(&c2cl_library) : NULL;
    if (!error)
        error = c2cl_begin(stream, command->timed);
    if (!error)
        error = c2cl_end(stream, enqueue_with_mirrors(stream, command, &reach, &pin));
    c2cl_unpin_library(pin);
    free(reach.residents);
    free(reach.mirrors);
    return error;
}
