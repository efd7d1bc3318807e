// The devices that the program sees: starting, opening and selecting them.
#include "runtime/device/device.h"

#include "runtime/trace/trace_writer.h"

#include <time.h>
#include <unistd.h>

enum { HEAD_START_PATIENCE = 5 }; // seconds

typedef struct {
    _Atomic pid_t starter; // the process that has called the driver, or 0
    pthread_once_t is_started;
    atomic_bool is_described;
    c2clError_t start_error;
    pthread_mutex_t opening, head_start_lock;
    pthread_cond_t head_start_ended;
    int count;
    C2clDevice devices[C2CL_MAX_DEVICES];
} Devices;
C2CL_PROCESS_WIDE(Devices, all)

void c2cl_restore_settings(C2clDevice *device) {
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
    all()->starter = getpid();
    const C2clListedDevice *listed = c2cl_list_devices(&count);
    for (int i = 0; i < count && !all()->start_error; i++) {
        if (listed[i].ordinal < 0)
            continue;
        C2clDevice *device = &all()->devices[all()->count++];
        device->ordinal = listed[i].ordinal;
        device->listed = &listed[i];
        device->id = listed[i].id;
        device->quirks = listed[i].quirks;
        c2cl_restore_settings(device);
        if (c2cl_describe_device(device))
            all()->start_error = c2clErrorInitializationError;
    }
    if (!all()->count)
        all()->start_error = c2clErrorNoDevice;
    all()->is_described = true;
}

// A child has none of the driver's threads. As in CUDA, it gets an error from whatever needs them.
static void notice_fork(void) {
    if (!all()->starter || all()->starter == getpid())
        return;
    c2cl_process()->is_forked = true;
    for (int i = 0; i < C2CL_MAX_DEVICES; i++)
        all()->devices[i].sticky_error = c2clErrorInitializationError;
}

// The fork may have happened while no copy of the runtime was loaded.
__attribute__((constructor(101))) static void watch_forks(void) {
    notice_fork();
    pthread_atfork(NULL, NULL, notice_fork);
}

static c2clError_t start(void) {
    if (!all()->is_described && c2cl_process()->is_forked)
        return c2clErrorInitializationError;
    pthread_once(&all()->is_started, describe_devices);
    return all()->start_error;
}

c2clError_t c2cl_device_at(int ordinal, C2clDevice **device) {
    C2CL_TRY(start());
    if (ordinal < 0 || ordinal >= all()->count)
        return c2clErrorInvalidDevice;
    *device = &all()->devices[ordinal];
    return c2clSuccess;
}

C2clDevice *c2cl_started_device(int ordinal) {
    return all()->is_described && ordinal < all()->count ? &all()->devices[ordinal] : NULL;
}

// After a failure, the next call goes on from the step that failed.
static c2clError_t create_context(C2clDevice *device) {
    cl_uint address_bits = 0;
    C2CL_QUERY(device, CL_DEVICE_ADDRESS_BITS, address_bits);
    if (address_bits != 64) {
        c2cl_warn(
            "%s has addresses of %u bits, and CUDA's data needs 64; choose another device with "
            "CUDA2CL_DEVICE",
            device->listed->name, address_bits);
        return c2clErrorNotSupported;
    }
    cl_int status = CL_SUCCESS;
    if (!device->context)
        device->context = c2cl_create_context(device, &status);
    c2cl_after_first_context();
    C2CL_TRY(c2cl_check(status, "clCreateContext"));
    if (!device->service_queue)
        device->service_queue = clCreateCommandQueue(device->context, device->id, 0, &status);
    C2CL_TRY(c2cl_check(status, "clCreateCommandQueue"));
    c2cl_note("device %d is %s (%s)", device->ordinal, device->listed->name,
              device->listed->platform_name);
    if (device->quirks.miscompiles_ordinary_code)
        c2cl_warn("%s %s gives wrong results for some valid kernels; use a later release of it",
                  device->listed->platform_name, device->listed->driver_version);
    c2cl_trace_device(device->listed->name);
    bool is_known = false;
    C2CL_WITH_HOOKS(C2clPreloadHooks, hooks, C2CL_PRELOAD_HOOKS) { is_known = hooks->load(device); }
    const C2clHeadStartHook *head_start = c2cl_own_hooks(C2CL_HEAD_START_HOOK);
    if (head_start && !is_known)
        head_start->begin(device);
    device->is_open = true;
    return c2clSuccess;
}

c2clError_t c2cl_open_device(C2clDevice *device) {
    if (device->is_open || c2cl_process()->is_forked)
        return device->sticky_error;
    pthread_mutex_lock(&all()->opening);
    c2cl_enter_driver();
    c2clError_t error = device->is_open ? c2clSuccess : create_context(device);
    c2cl_leave_driver();
    pthread_mutex_unlock(&all()->opening);
    return error;
}

// The wait has an end, since the caller may hold the loader's lock, which a build can need.
void c2cl_wait_for_head_start(C2clDevice *device) {
    uint64_t start = c2cl_now();
    struct timespec deadline = {.tv_sec = time(NULL) + HEAD_START_PATIENCE};
    pthread_mutex_lock(&all()->head_start_lock);
    while (device->has_head_start)
        if (pthread_cond_timedwait(&all()->head_start_ended, &all()->head_start_lock, &deadline))
            device->has_head_start = false;
    pthread_mutex_unlock(&all()->head_start_lock);
    c2cl_trace_time(C2CL_TIME_BUILD, NULL, 0, c2cl_now() - start);
}

void c2cl_end_head_start(C2clDevice *device) {
    pthread_mutex_lock(&all()->head_start_lock);
    device->has_head_start = false;
    pthread_cond_broadcast(&all()->head_start_ended);
    pthread_mutex_unlock(&all()->head_start_lock);
}

c2clError_t c2cl_selected_device(C2clDevice **device) {
    return c2cl_device_at(c2cl_thread()->device, device);
}

c2clError_t c2cl_current_device(C2clDevice **device) {
    C2clThread *thread = c2cl_thread();
    thread->uses_runtime = true;
    *device = &all()->devices[thread->device];
    if ((*device)->is_open) // every launch comes here, and need not check the start-up again
        return (*device)->sticky_error;
    C2CL_TRY(c2cl_selected_device(device));
    return c2cl_open_device(*device);
}

c2clError_t c2cl_poison(C2clDevice *device, c2clError_t error) {
    c2clError_t earlier = c2clSuccess;
    return atomic_compare_exchange_strong(&device->sticky_error, &earlier, error) ? error : earlier;
}

c2clError_t c2cl_check_unsafe_call(void) {
    if (c2cl_process()->is_forked)
        return c2clErrorInitializationError;
    c2clError_t error = c2clSuccess;
    if (c2cl_process()->capture_count)
        C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) {
            error = hooks->forbid(NULL);
        }
    return error;
}

static c2clError_t or_sticky(c2clError_t error) {
    return error ? error : all()->devices[c2cl_thread()->device].sticky_error;
}

c2clError_t c2clGetLastError(void) { return or_sticky(c2cl_last_error(true)); }

c2clError_t c2clPeekAtLastError(void) { return or_sticky(c2cl_last_error(false)); }

c2clError_t c2clGetDeviceCount(int *count) {
    if (!count)
        return c2cl_record(c2clErrorInvalidValue);
    c2clError_t error = start();
    *count = error ? 0 : all()->count;
    return c2cl_record(error);
}

c2clError_t c2clGetDevice(int *device) {
    if (!device)
        return c2cl_record(c2clErrorInvalidValue);
    *device = c2cl_thread()->device;
    return c2cl_record(start());
}

// Like CUDA 12 this makes the context, so that a program's later timings leave that out.
c2clError_t c2clSetDevice(int device) {
    C2clDevice *found = NULL;
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    c2cl_thread()->device = device;
    c2cl_thread()->uses_runtime = true;
    return found->is_open ? c2clSuccess : c2cl_record(c2cl_open_device(found));
}

c2clError_t c2clChooseDevice(int *device, const c2clDeviceProp *wanted) {
    C2CL_EXPECT(device && wanted);
    C2CL_REQUIRE(start());
    int best_score = -1;
    for (int i = 0; i < all()->count; i++) {
        const c2clDeviceProp *has = &all()->devices[i].properties;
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
