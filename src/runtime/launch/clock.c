// Makes the device's time stamps around a kernel comparable with CUDA's, for `cuda2cl verify`.
#include "runtime/launch/launch.h"

#include "runtime/streams/timing.h"

enum { EMPTY_LAUNCHES = 16, DRAIN_NANOSECONDS = 200000 };

// The pause lasts until the host has enqueued the launch behind it, which is slow after a large
// copy has emptied the host's caches. It gives up in the end, since the driver may wait for an idle
// card.
static const char clock_source[] =
    "kernel void empty(void) {}\n"
    "kernel void pause(ulong ended, uint number) {\n"
    "    volatile local float cell;\n"
    "    float x = cell = 1;\n"
    "    for (int i = 0; i < 10000; i++) x = x * x + 0.25f;\n"
    "    cell = x;\n"
    "    for (int i = 0; i < 1000 && *(volatile global uint *)ended < number; i++) {}\n"
    "}\n";

typedef struct {
    cl_kernel kernel;
    C2clBuffer ended; // the number of the last pause that may end
    cl_uint number;
} Pause;

typedef Pause Pauses[C2CL_MAX_DEVICES]; // each under its device's order lock
C2CL_PROCESS_WIDE(Pauses, pauses)

static c2clError_t launch_one(cl_command_queue queue, cl_kernel kernel, cl_event *event) {
    const size_t one = 1;
    return C2CL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &one, &one, 0, NULL, event);
}

static c2clError_t start_pause(const C2clDevice *device, cl_command_queue queue) {
    Pause *pause = &(*pauses())[device->ordinal];
    cl_ulong ended = pause->ended.address;
    pause->number++;
    C2CL_TRY(C2CL_CALL(clSetKernelArg, pause->kernel, 0, sizeof ended, &ended));
    C2CL_TRY(C2CL_CALL(clSetKernelArg, pause->kernel, 1, sizeof pause->number, &pause->number));
    return launch_one(queue, pause->kernel, NULL);
}

void c2cl_end_pause(const C2clDevice *device) {
    const Pause *pause = &(*pauses())[device->ordinal];
    if (pause->kernel)
        *(volatile cl_uint *)pause->ended.host = pause->number;
}

static void time_empty_kernel(const C2clDevice *device, cl_kernel empty) {
    cl_command_queue queue =
        clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, NULL);
    uint64_t least = UINT64_MAX, time;
    cl_event event;
    for (int i = 0; queue && i < EMPTY_LAUNCHES; i++) {
        if (start_pause(device, queue) || launch_one(queue, empty, &event))
            break;
        c2cl_end_pause(device);
        if (!C2CL_CALL(clWaitForEvents, 1, &event) && c2cl_read_duration(event, &time) &&
            time < least)
            least = time;
        clReleaseEvent(event);
    }
    if (least != UINT64_MAX)
        c2cl_trace_time(C2CL_TIME_EMPTY_KERNEL, NULL, 0, least);
    if (queue)
        clReleaseCommandQueue(queue);
}

// Stamps cost more in a queue with a backlog than in the empty one that they are measured in. The
// wait has a limit, since the stream may wait for the host; behind long kernels the error is small.
static void let_queue_drain(const C2clStream *stream) {
    uint64_t limit = c2cl_now() + DRAIN_NANOSECONDS;
    while (stream->last && c2cl_poll_event(stream->last) == c2clErrorNotReady && c2cl_now() < limit)
        continue;
}

static c2clError_t set_up_clock(C2clDevice *device, Pause *pause) {
    cl_kernel empty;
    if (!pause->ended.host)
        C2CL_TRY(c2cl_create_host_buffer(device, sizeof pause->number, &pause->ended));
    C2CL_TRY(c2cl_zero_buffer(device, &pause->ended));
    C2CL_TRY(c2cl_build_own_kernel(device, clock_source, "empty", &empty));
    c2clError_t error = c2cl_build_own_kernel(device, clock_source, "pause", &pause->kernel);
    if (!error)
        time_empty_kernel(device, empty);
    clReleaseKernel(empty);
    return error;
}

// An idle GPU takes its first time stamp while the host is still handing over the kernel. Behind a
// pause, the stamps cost each kernel the same, which the empty one shows.
c2clError_t c2cl_prepare_timed_kernel(C2clStream *stream) {
    C2clDevice *device = stream->device;
    Pause *pause = &(*pauses())[device->ordinal];
    if (!device->quirks.takes_ptx) // no other device is timed with CUDA too
        return c2clSuccess;
    if (!pause->kernel)
        C2CL_TRY(set_up_clock(device, pause));
    let_queue_drain(stream);
    return start_pause(device, stream->queue);
}
