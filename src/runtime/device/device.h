// A device that the program sees. Each has an OpenCL context of its own, made at first use.
#ifndef CUDA2CL_RUNTIME_DEVICE_H
#define CUDA2CL_RUNTIME_DEVICE_H

#include "runtime/device/platforms.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct c2clStream_st C2clStream;

// What is behind the buffers of a device, which decides whether the host can share them.
typedef enum {
    C2CL_PLAIN_BUFFERS, // a kernel tells each buffer's address
    C2CL_COARSE_SVM,
    C2CL_FINE_SVM
} C2clMemoryModel;

typedef struct {
    int ordinal; // below C2CL_MAX_DEVICES
    const C2clListedDevice *listed;
    cl_device_id id;
    c2clDeviceProp properties;
    size_t local_memory_size, largest_allocation; // as OpenCL reports them
    C2clMemoryModel memory_model;

    _Atomic size_t limits[c2clLimitPersistingL2CacheSize + 1];
    _Atomic unsigned flags, cache_preference, bank_preference;
    _Atomic c2clError_t sticky_error; // fails every call until a reset

    atomic_bool is_open;
    cl_context context;
    cl_command_queue service_queue; // for blocking commands that belong to no stream

    pthread_mutex_t order_lock;          // guards the streams, and is held around each enqueue
    C2clStream *legacy_stream, *streams; // the list only grows, at its head
} C2clDevice;

// Any device by its number, without opening it.
c2clError_t c2cl_device_at(int ordinal, C2clDevice **device);
// Gives the device a context if it has none. Fails with its sticky error, if it has one.
c2clError_t c2cl_open_device(C2clDevice *device);
// The calling thread's device: as it is, and opened.
c2clError_t c2cl_selected_device(C2clDevice **device);
c2clError_t c2cl_current_device(C2clDevice **device);
// Makes `error` sticky unless an earlier one is, and returns the one that is.
c2clError_t c2cl_poison(C2clDevice *device, c2clError_t error);

// Frees every allocation, texture and array of an idle device.
void c2cl_reset_memory(C2clDevice *device);
void c2cl_reset_textures(C2clDevice *device);

// Fills in what OpenCL tells about the device.
c2clError_t c2cl_describe_device(C2clDevice *device);

#endif
