// The memory that kernels get without the program passing it: device variables, log and heap.
#ifndef CUDA2CL_RUNTIME_SYMBOLS_H
#define CUDA2CL_RUNTIME_SYMBOLS_H

#include "runtime/launch/kernel_support.h"

typedef struct LogWriter LogWriter;

// Takes in a module's variables. False, with a warning, for one from another version of cuda2cl.
bool c2cl_accept_module(const C2clModule *module);
c2clError_t c2cl_find_variable(C2clDevice *device, const char *key, C2clPlace *place);

c2clError_t c2cl_find_heap(C2clDevice *device, C2clPlace *place);
void c2cl_forget_heap(C2clDevice *device);

// The log is not read between these two. The second takes over the launch's event, or NULL.
c2clError_t c2cl_begin_logging(C2clStream *stream, C2clPlace *place, LogWriter **writer);
void c2cl_end_logging(LogWriter *writer, cl_event event);
void c2cl_forget_log(C2clDevice *device);

// A blocking write to internal memory that no kernel is using.
c2clError_t c2cl_write_place(C2clDevice *device, const C2clPlace *place, size_t offset,
                             const void *data, size_t size);

#endif
