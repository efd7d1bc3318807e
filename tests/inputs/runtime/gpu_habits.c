// Gives the default device the habits of NVIDIA's driver that the runtime works around: a build
// waits for all running kernels, and a small upload may arrive after its call has returned.
// Link it with -Wl,--wrap=NAME for each function below.
#include "runtime/device/device.h"

#include <unistd.h>

__typeof__(c2cl_find_quirks) __real_c2cl_find_quirks, __wrap_c2cl_find_quirks;
__typeof__(clCreateCommandQueue) __real_clCreateCommandQueue, __wrap_clCreateCommandQueue;
__typeof__(clBuildProgram) __real_clBuildProgram, __wrap_clBuildProgram;
__typeof__(clEnqueueWriteBuffer) __real_clEnqueueWriteBuffer, __wrap_clEnqueueWriteBuffer;

// As a GPU it also gets variants built in the background.
C2clQuirks __wrap_c2cl_find_quirks(const C2clListedDevice *device, cl_uint vendor) {
    C2clQuirks quirks = __real_c2cl_find_quirks(device, vendor);
    quirks.building_waits = quirks.starts_at_once = quirks.has_slow_events = true;
    quirks.local_argument_limit = 47 << 10;
    ((C2clListedDevice *)device)->type = CL_DEVICE_TYPE_GPU;
    return quirks;
}

static _Atomic(cl_command_queue) queues[64];
static atomic_int queue_count;

cl_command_queue __wrap_clCreateCommandQueue(cl_context context, cl_device_id device,
                                             cl_command_queue_properties properties,
                                             cl_int *status) {
    return queues[queue_count++] = __real_clCreateCommandQueue(context, device, properties, status);
}

cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data) {
    for (int i = 0; queues[i]; i++)
        clFinish(queues[i]);
    return __real_clBuildProgram(program, count, devices, options, notify, data);
}

static void *open_gate(void *gate) {
    usleep(300000);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
    return NULL;
}

cl_int __wrap_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                   size_t offset, size_t size, const void *from, cl_uint count,
                                   const cl_event *after, cl_event *event) {
    if (!blocks) {
        cl_context context;
        pthread_t thread;
        clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
        cl_event gate = clCreateUserEvent(context, NULL);
        clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
        pthread_create(&thread, NULL, open_gate, gate);
        pthread_detach(thread);
    }
    return __real_clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, from, count, after,
                                       event);
}
