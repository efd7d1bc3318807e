/* The way out to plain OpenCL: the objects behind a port's devices, streams and pointers.
   They stay the runtime's: do not release them. */
#ifndef CUDA2CL_OPENCL_H
#define CUDA2CL_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <cuda2cl/runtime/errors.h>

C2CL_BEGIN_C
/* Of the calling thread's current device. */
c2clError_t c2clGetOpenCLContext(cl_context *context);
c2clError_t c2clGetOpenCLDevice(cl_device_id *device);

/* An in-order queue; what you enqueue there takes its place in the stream. Ask again before each
   batch of commands: that is when the stream is ordered behind the legacy default stream. */
c2clError_t c2clGetOpenCLQueue(cl_command_queue *queue, c2clStream_t stream);

/* The buffer that a device pointer points into, and how many bytes into it. */
c2clError_t c2clGetOpenCLBuffer(cl_mem *buffer, size_t *offset, const void *pointer);
C2CL_END_C

#endif
