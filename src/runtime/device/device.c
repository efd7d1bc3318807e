// The devices that the program sees: opening, selecting, waiting for and resetting them.
#include "runtime/base/own_random.h"
#include "runtime/launch/kernel_support.h"
#include "runtime/streams/timing.h"

#include <stdlib.h>

static C2clDevice devices[C2CL_MAX_DEVICES];
static int device_count;
static c2clError_t start_error;
static _Thread_local int current_ordinal;

static void restore_settings(C2clDevice *device) {
    static const size_t limits[C2CL_COUNT(device->limits)] = {
        [c2clLimitStackSize] = 1024,
        [c2clLimitPrintfFifoSize] = 8 << 20,
        [c2clLimitMallocHeapSize] = 8 << 20,
        [c2clLimitDevRuntimeSyncDepth] = 2,
        [c2clLimitDevRuntimePendingLaunchCount] = 2048,
        [c2clLimitMaxL2FetchGranularity] = 64};
    for (size_t i = 0; i < C2CL_COUNT(limits); i++)
        device->limits[i] = limits[i];
    device->flags = c2clDeviceMapHost;
    device->cache_preference = c2clFuncCachePreferNone;
    device->bank_preference = c2clSharedMemBankSizeFourByte;
}

static void describe_devices(void) {
    int count;
    const C2clListedDevice *listed = c2cl_list_devices(&count);
    for (int i = 0; i < count && !start_error; i++) {
        if (listed[i].ordinal < 0)
            continue;
        C2clDevice *device = &devices[device_count++];
        device->ordinal = listed[i].ordinal;
        device->listed = &listed[i];
        device->id = listed[i].id;
        pthread_mutex_init(&device->order_lock, NULL);
        restore_settings(device);
        if (c2cl_describe_device(device))
            start_error = c2clErrorInitializationError;
    }
    if (!device_count)
        start_error = c2clErrorNoDevice;
}

static c2clError_t start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_devices);
    return start_error;
}

c2clError_t c2cl_device_at(int ordinal, C2clDevice **device) {
    C2CL_TRY(start());
    if (ordinal < 0 || ordinal >= device_count)
        return c2clErrorInvalidDevice;
    *device = &devices[ordinal];
    return c2clSuccess;
}

// A driver may crash if it is unloaded under running commands.
static void finish_at_exit(void) {
    if (c2cl_is_in_host_step())
        return;
    for (int i = 0; i < device_count; i++)
        if (devices[i].is_open)
            c2cl_finish_streams(&devices[i]);
    c2cl_flush_times();
}

// After a failure, the next call goes on from the step that failed.
static c2clError_t create_context(C2clDevice *device) {
    cl_int status = CL_SUCCESS;
    if (!device->context)
        device->context = clCreateContext(NULL, 1, &device->id, NULL, NULL, &status);
    C2CL_TRY(c2cl_check(status, "clCreateContext"));
    if (!device->service_queue)
        device->service_queue = clCreateCommandQueue(device->context, device->id, 0, &status);
    C2CL_TRY(c2cl_check(status, "clCreateCommandQueue"));
    C2CL_TRY(c2cl_create_stream(device, c2clStreamDefault, &device->legacy_stream));
    c2cl_note("device %d is %s (%s)", device->ordinal, device->listed->name,
              device->listed->platform_name);
    c2cl_trace_device(device->listed->name);
    atexit(finish_at_exit);
    device->is_open = true;
    return c2clSuccess;
}

c2clError_t c2cl_open_device(C2clDevice *device) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (device->is_open)
        return device->sticky_error;
    pthread_mutex_lock(&lock);
    c2cl_use_own_random(true);
    c2clError_t error = device->is_open ? c2clSuccess : create_context(device);
    c2cl_use_own_random(false);
    pthread_mutex_unlock(&lock);
    return error;
}

c2clError_t c2cl_selected_device(C2clDevice **device) {
    return c2cl_device_at(current_ordinal, device);
}

c2clError_t c2cl_current_device(C2clDevice **device) {
    *device = &devices[current_ordinal];
    if ((*device)->is_open) // every launch comes here, and need not check the start-up again
        return (*device)->sticky_error;
    C2CL_TRY(c2cl_selected_device(device));
    return c2cl_open_device(*device);
}

c2clError_t c2cl_poison(C2clDevice *device, c2clError_t error) {
    c2clError_t earlier = c2clSuccess;
    return atomic_compare_exchange_strong(&device->sticky_error, &earlier, error) ? error : earlier;
}

static c2clError_t or_sticky(c2clError_t error) {
    return error ? error : devices[current_ordinal].sticky_error;
}

c2clError_t c2clGetLastError(void) { return or_sticky(c2cl_last_error(true)); }

c2clError_t c2clPeekAtLastError(void) { return or_sticky(c2cl_last_error(false)); }

c2clError_t c2clGetDeviceCount(int *count) {
    if (!count)
        return c2cl_record(c2clErrorInvalidValue);
    c2clError_t error = start();
    *count = error ? 0 : device_count;
    return c2cl_record(error);
}

c2clError_t c2clGetDevice(int *device) {
    if (!device)
        return c2cl_record(c2clErrorInvalidValue);
    *device = current_ordinal;
    return c2cl_record(start());
}

// Like CUDA 12 this makes the context, so that a program's later timings leave that out.
c2clError_t c2clSetDevice(int device) {
    C2clDevice *found;
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    current_ordinal = device;
    return found->is_open ? c2clSuccess : c2cl_record(c2cl_open_device(found));
}

c2clError_t c2clChooseDevice(int *device, const c2clDeviceProp *wanted) {
    C2CL_EXPECT(device && wanted);
    C2CL_REQUIRE(start());
    int best_score = -1;
    for (int i = 0; i < device_count; i++) {
        const c2clDeviceProp *has = &devices[i].properties;
        int score = (has->major * 100 + has->minor >= wanted->major * 100 + wanted->minor) +
                    (has->totalGlobalMem >= wanted->totalGlobalMem) +
                    (has->multiProcessorCount >= wanted->multiProcessorCount);
        if (score > best_score) {
            best_score = score;
            *device = i;
        }
    }
    return c2clSuccess;
}

c2clError_t c2clDeviceSynchronize(void) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_current_device(&device));
    return c2cl_record(c2cl_wait_for_device(device));
}

// The context stays, and with it the kernels that were built.
c2clError_t c2clDeviceReset(void) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_selected_device(&device));
    if (device->is_open) {
        C2CL_REQUIRE(c2cl_finish_streams(device));
        c2cl_after_wait(device);
        c2cl_reset_kernels(device);
        c2cl_reset_textures(device);
        c2cl_reset_memory(device);
        c2cl_reset_streams(device);
    }
    restore_settings(device);
    device->sticky_error = c2clSuccess;
    c2cl_last_error(true);
    return c2clSuccess;
}
