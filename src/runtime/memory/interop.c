// The OpenCL objects behind devices, streams and pointers, for code that is written by hand.
#include "runtime/memory/memory.h"

#include <cuda2cl/opencl.h>

c2clError_t c2clGetOpenCLContext(cl_context *context) {
    C2clDevice *device;
    C2CL_EXPECT(context);
    C2CL_REQUIRE(c2cl_current_device(&device));
    C2CL_REQUIRE(c2cl_allow_other_queues(device));
    *context = device->context;
    return c2clSuccess;
}

c2clError_t c2clGetOpenCLDevice(cl_device_id *device) {
    C2clDevice *selected;
    C2CL_EXPECT(device);
    C2CL_REQUIRE(c2cl_selected_device(&selected));
    *device = selected->id;
    return c2clSuccess;
}

// The stream stays on its profiling queue from now on, so that the handle stays good.
c2clError_t c2clGetOpenCLQueue(cl_command_queue *queue, c2clStream_t stream) {
    C2CL_EXPECT(queue);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    C2CL_REQUIRE(c2cl_allow_other_queues(stream->device));
    C2CL_REQUIRE(c2cl_begin(stream, true));
    stream->is_exported = true;
    c2cl_next_event(stream, false); // the program's commands will come after that one
    *queue = stream->queue;
    return c2cl_record(c2cl_end(stream, c2clSuccess));
}

c2clError_t c2clGetOpenCLBuffer(cl_mem *buffer, size_t *offset, const void *pointer) {
    C2clDevice *device;
    C2clPlace place;
    C2CL_EXPECT(buffer && offset);
    C2CL_REQUIRE(c2cl_current_device(&device));
    C2CL_REQUIRE(c2cl_find_place(device, pointer, &place));
    C2CL_EXPECT(place.allocation);
    // A mirror of host memory is up to date only around our own launches.
    if (place.allocation->kind != C2CL_DEVICE_MEMORY &&
        place.address + place.offset - place.allocation->start > place.size)
        return c2cl_record(c2clErrorNotSupported);
    C2CL_REQUIRE(c2cl_allow_other_queues(device));
    c2cl_keep_at_home(place.allocation);
    device->keeps_addresses = false; // the program may map the buffer, or migrate it
    *buffer = place.buffer;
    *offset = place.offset;
    return c2clSuccess;
}

C2CL_PER_THREAD(c2clGetOpenCLQueue, cl_command_queue *, c2clStream_t)
