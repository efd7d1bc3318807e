// The devices that the program sees: what they can do, how their drivers differ, and their
// contexts. Each has an OpenCL context of its own, made at first use.
#ifndef CUDA2CL_RUNTIME_DEVICE_H
#define CUDA2CL_RUNTIME_DEVICE_H

#include "runtime/device/platforms.h"

#include <stdio.h>

#pragma GCC visibility push(hidden)

typedef struct c2clStream_st C2clStream;

// What is behind the buffers of a device, which decides whether the host can share them.
typedef enum {
    C2CL_PLAIN_BUFFERS, // a kernel tells each buffer's address
    C2CL_FIXED_BUFFERS, // the driver does, and keeps it there
    C2CL_COARSE_SVM,
    C2CL_FINE_SVM
} C2clMemoryModel;

#define C2CL_WIDE_ATOMICS (C2CL_NEEDS_INT64_ATOMICS | C2CL_NEEDS_INT64_EXTENDED_ATOMICS)

// How to ask for the free memory of a card.
typedef struct {
    void *handle, *ask; // NULL if there is no way
} C2clCard;

typedef struct C2clDevice {
    int ordinal; // below C2CL_MAX_DEVICES
    const C2clListedDevice *listed;
    cl_device_id id;
    C2clQuirks quirks;
    unsigned abilities;         // the C2CL_NEEDS_ bits that it meets
    bool divides_exactly;       // it can round float quotients and roots correctly
    atomic_bool owes_denormals; // it has none, and the user has yet to hear of that
    bool has_clock;             // without one, the times of its events mean nothing
    bool locks_wide_atomics;    // it meets C2CL_WIDE_ATOMICS only in software
    const char *warp_preamble;  // makes warps wait as sub-groups, and not as whole blocks; or NULL
    bool warps_need_one_row;    // it serves only blocks of one dimension
    c2clDeviceProp properties;
    size_t group_size, local_memory_size, usual_allocation; // as OpenCL reports them
    size_t largest_allocation; // more than the usual one, if the driver grants that on request
    C2clMemoryModel memory_model;
    bool has_svm_atomics;    // without which fine SVM is coherent only between kernels
    bool has_unified_memory; // Intel's, as host memory that kernels reach

    _Atomic size_t limits[c2clLimitPersistingL2CacheSize + 1];
    _Atomic unsigned flags, cache_preference, bank_preference;
    _Atomic c2clError_t sticky_error; // fails every call until a reset

    atomic_bool is_open;
    atomic_bool has_head_start, has_launch_in_wait; // see tuning/head_start.c
    cl_context context;
    atomic_int buffer_count;
    C2clCard card;
    atomic_bool keeps_addresses;    // nothing has given its driver a reason to move a buffer
    cl_command_queue service_queue; // for blocking commands that belong to no stream

    _Atomic cl_mem loop_overrun; // the word of c2cl_watch_loops, or NULL

    // The rest is kept by streams/.
    pthread_mutex_t order_lock; // guards the streams, and is held around each enqueue
    C2clStream *_Atomic legacy_stream;
    C2clStream *streams;          // the list only grows, at its head
    atomic_bool has_other_queues; // than the legacy stream's and the service queue
    cl_event early_upload;        // the latest that returned before its bytes had arrived
    atomic_bool has_merged_sums;  // a launch has counted on there being no other queues
    atomic_bool has_waiting_kernels, may_have_log;
} C2clDevice;

// Any device by its number, without opening it.
c2clError_t c2cl_device_at(int ordinal, C2clDevice **device);
// The same for a loop that must not start the driver: NULL after the last.
C2clDevice *c2cl_started_device(int ordinal);
// Gives the device a context if it has none. Fails with its sticky error, if it has one.
c2clError_t c2cl_open_device(C2clDevice *device);
// The calling thread's device: as it is, and opened.
c2clError_t c2cl_selected_device(C2clDevice **device);
c2clError_t c2cl_current_device(C2clDevice **device);
// For as long as the device `has_head_start`.
void c2cl_wait_for_head_start(C2clDevice *device);
void c2cl_end_head_start(C2clDevice *device);
// Makes `error` sticky unless an earlier one is, and returns the one that is.
c2clError_t c2cl_poison(C2clDevice *device, c2clError_t error);

// Gives the device its first flags, limits and preferences.
void c2cl_restore_settings(C2clDevice *device);
// Call this first in each API function that CUDA forbids while a stream is being captured.
c2clError_t c2cl_check_unsafe_call(void);

// What graphs/ offers to the folders below it. streams/streams.h describes the functions.
typedef struct C2clCapturePoint C2clCapturePoint;
typedef struct {
    c2clError_t (*add)(C2clStream *stream, c2clGraphNodeType type, const void *details);
    void (*spoil)(C2clStream *stream);
    void (*spoil_at)(const C2clCapturePoint *point);
    // Spoils all captures on the device, or with NULL those that forbid unsafe calls to this
    // thread.
    c2clError_t (*forbid)(const C2clDevice *device);
    c2clError_t (*get_point)(C2clStream *stream, C2clCapturePoint **point);
    c2clError_t (*join)(C2clStream *stream, const C2clCapturePoint *point);
} C2clCaptureHooks;

#define C2CL_QUERY(device, name, place)                                                            \
    C2CL_TRY(C2CL_CALL(clGetDeviceInfo, (device)->id, name, sizeof(place), &(place), NULL))

// Fills in what OpenCL tells about the device.
c2clError_t c2cl_describe_device(C2clDevice *device);
void c2cl_write_bus_id(const c2clDeviceProp *properties, char *text, size_t size);

// card_memory.c
cl_context c2cl_create_context(C2clDevice *device, cl_int *status);
// What all processes have left, with the `spare` bytes that ours could release. SIZE_MAX if
// unknown.
size_t c2cl_room_on_card(const C2clDevice *device, size_t spare);
// Call this before the driver is asked for device memory, and do without that if it is false.
bool c2cl_claim_room(C2clDevice *device, size_t size);

// quirks.c
void c2cl_prepare_drivers(void);
void c2cl_after_first_context(void);
cl_uint c2cl_find_unregistered_platforms(cl_platform_id *platforms, cl_uint room);
cl_int c2cl_get_devices(cl_platform_id platform, cl_device_id ids[C2CL_MAX_DEVICES],
                        cl_uint *count);
C2clQuirks c2cl_find_quirks(const C2clListedDevice *device, cl_uint vendor);
c2clError_t c2cl_describe_by_vendor(C2clDevice *device, const char *extensions);
void c2cl_print_driver_options(FILE *out, const C2clDevice *device, unsigned form_flags,
                               unsigned ignored_abilities, unsigned register_limit);
// Host memory that kernels reach directly. NULL, with success, if the driver has no such thing.
cl_mem c2cl_create_vendor_host_buffer(const C2clDevice *device, size_t size, cl_int *status);
// For C2CL_FIXED_BUFFERS. The second takes the addresses of all that a kernel may reach.
cl_mem c2cl_create_fixed_buffer(const C2clDevice *device, size_t size, void **address,
                                cl_int *status);
c2clError_t c2cl_let_reach_fixed(cl_kernel kernel, size_t count, void *const *addresses);
// What the driver must be told to grant an allocation of this size.
cl_mem_flags c2cl_flags_for_size(const C2clDevice *device, size_t size);
// For a device with `has_unified_memory`. The last is for a kernel that reads pointers from memory.
void *c2cl_allocate_unified(const C2clDevice *device, size_t size);
void c2cl_free_unified(const C2clDevice *device, void *memory);
c2clError_t c2cl_let_reach_unified(cl_kernel kernel);
c2clError_t c2cl_error_of_failed_wait(const C2clDevice *device, cl_int status);

#pragma GCC visibility pop

#endif
