// Contexts. All those of a device share its memory and streams, so a context only chooses the
// thread's device, and owns what was allocated or loaded under it. A context is never freed, since
// another thread may still have it on its stack.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/driver/driver.h"

#include <search.h>
#include <stdlib.h>

struct CUctx_st {
    struct CUctx_st *next;
    int device;
    unsigned flags;
    atomic_int users; // of a primary one
    atomic_bool is_destroyed;
    void *possessions; // a tree, by address
};

typedef struct {
    void *object;
    C2clPossessionKind kind;
    uint64_t serial; // of an allocation, which the runtime API may have freed
} Possession;

typedef struct {
    pthread_mutex_t lock;
    struct CUctx_st primaries[C2CL_MAX_DEVICES], *created;
} Contexts;
C2CL_PROCESS_WIDE(Contexts, contexts)

static CUcontext primary_of(int device) {
    pthread_mutex_lock(&contexts()->lock);
    contexts()->primaries[device].device = device;
    pthread_mutex_unlock(&contexts()->lock);
    return &contexts()->primaries[device];
}

// A call of the runtime makes the primary context current where none is, or where it sets another
// device.
static CUcontext current_context(void) {
    const C2clThread *thread = c2cl_thread();
    CUcontext top = thread->context_count ? thread->contexts[thread->context_count - 1] : NULL;
    if (top && top->device == thread->device)
        return top;
    return top || thread->uses_runtime ? primary_of(thread->device) : NULL;
}

CUresult c2cl_check_context(void) {
    if (!c2cl_started_device(0))
        return CUDA_ERROR_NOT_INITIALIZED;
    CUcontext context = current_context();
    return !context                ? CUDA_ERROR_INVALID_CONTEXT
           : context->is_destroyed ? CUDA_ERROR_CONTEXT_IS_DESTROYED
                                   : CUDA_SUCCESS;
}

void c2cl_enter_driver_api(void) {
    C2clThread *thread = c2cl_thread();
    thread->kept_error = thread->last_error;
    thread->kept_uses_runtime = thread->uses_runtime;
}

CUresult c2cl_leave_driver_api(c2clError_t error) {
    C2clThread *thread = c2cl_thread();
    thread->last_error = thread->kept_error;
    thread->uses_runtime = thread->kept_uses_runtime;
    switch (error) {
    case c2clErrorInvalidConfiguration:
    case c2clErrorInvalidPitchValue:
    case c2clErrorInvalidChannelDescriptor:
    case c2clErrorInvalidMemcpyDirection:
    case c2clErrorInvalidFilterSetting:
    case c2clErrorInvalidNormSetting:
        return CUDA_ERROR_INVALID_VALUE;
    case c2clErrorInvalidDeviceFunction:
        return CUDA_ERROR_INVALID_HANDLE;
    default:
        return (CUresult)error;
    }
}

static int compare_possessions(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const Possession *)a)->object;
    uintptr_t second = (uintptr_t)((const Possession *)b)->object;
    return (first > second) - (first < second);
}

static uint64_t serial_at(const void *pointer) {
    size_t offset;
    const C2clAllocation *allocation = c2cl_find_allocation(pointer, &offset);
    return allocation ? allocation->range.serial : 0;
}

c2clError_t c2cl_possess(void *object, C2clPossessionKind kind) {
    CUcontext context = current_context();
    if (context == &contexts()->primaries[context->device])
        return c2clSuccess;
    Possession *added = malloc(sizeof *added), **found = NULL;
    pthread_mutex_lock(&contexts()->lock);
    if (added) {
        *added = (Possession){object, kind, serial_at(object)};
        found = tsearch(added, &context->possessions, compare_possessions);
    }
    bool is_kept = found && *found == added;
    if (found)
        **found = *added;
    pthread_mutex_unlock(&contexts()->lock);
    if (!is_kept)
        free(added);
    return found ? c2clSuccess : c2clErrorMemoryAllocation;
}

void c2cl_disown(void *object) {
    Possession key = {.object = object};
    pthread_mutex_lock(&contexts()->lock);
    for (CUcontext context = contexts()->created; context; context = context->next) {
        Possession **found = tfind(&key, &context->possessions, compare_possessions);
        Possession *gone = found ? *found : NULL;
        tdelete(&key, &context->possessions, compare_possessions);
        free(gone);
    }
    pthread_mutex_unlock(&contexts()->lock);
}

static void release_possession(void *data) {
    Possession *possession = data;
    if (possession->kind == C2CL_MODULE_POSSESSION)
        c2cl_unload_image(possession->object);
    else if (serial_at(possession->object) == possession->serial)
        c2clFree(possession->object);
    free(possession);
}

static CUresult replace_top(CUcontext context) {
    C2clThread *thread = c2cl_thread();
    thread->context_count -= thread->context_count > 0;
    thread->uses_runtime = false;
    if (context)
        thread->contexts[thread->context_count++] = context;
    context = thread->context_count ? thread->contexts[thread->context_count - 1] : NULL;
    return context ? QUIETLY(c2clSetDevice(context->device)) : CUDA_SUCCESS;
}

static CUresult find_primary(CUdevice device, CUcontext *context) {
    C2CL_DRIVER_TRY(cuDeviceGet(&device, device));
    *context = primary_of(device);
    return CUDA_SUCCESS;
}

// Runs `step` with the context's device as the thread's.
static CUresult on_device_of(CUcontext context, c2clError_t (*step)(CUcontext)) {
    C2clThread *thread = c2cl_thread();
    int kept = thread->device;
    thread->device = context->device;
    CUresult result = QUIETLY(step(context));
    thread->device = kept;
    return result;
}

static c2clError_t reset_device(CUcontext context) {
    (void)context;
    return c2clDeviceReset();
}

// A failed kernel spoils only its own context in CUDA. Here the device has to be reset for that.
static c2clError_t empty_context(CUcontext context) {
    bool has_failed = c2clDeviceSynchronize() != c2clSuccess;
    pthread_mutex_lock(&contexts()->lock);
    void *possessions = context->possessions;
    context->possessions = NULL;
    bool is_last = !contexts()->primaries[context->device].users;
    for (CUcontext other = contexts()->created; other; other = other->next)
        is_last &= other->is_destroyed || other->device != context->device;
    pthread_mutex_unlock(&contexts()->lock);
    tdestroy(possessions, release_possession);
    return has_failed && is_last ? c2clDeviceReset() : c2clSuccess;
}

CUresult cuCtxPushCurrent(CUcontext context) {
    C2clThread *thread = c2cl_thread();
    if (!context || context->is_destroyed)
        return context ? CUDA_ERROR_CONTEXT_IS_DESTROYED : CUDA_ERROR_INVALID_VALUE;
    if (thread->context_count + 2 > C2CL_COUNT(thread->contexts))
        return CUDA_ERROR_OUT_OF_MEMORY;
    if (current_context())
        replace_top(current_context());
    thread->context_count++;
    return replace_top(context);
}

CUresult cuCtxPopCurrent(CUcontext *context) {
    CUcontext popped = current_context();
    if (context)
        *context = popped;
    return popped ? replace_top(NULL) : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    return c2cl_started_device(0) ? replace_top(context) : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
    C2CL_DRIVER_TRY(WHEN_STARTED(context ? c2clSuccess : c2clErrorInvalidValue));
    *context = current_context();
    return CUDA_SUCCESS;
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device) {
    C2CL_DRIVER_TRY(cuDeviceGet(context ? &device : NULL, device));
    if (!(*context = calloc(1, sizeof **context)))
        return CUDA_ERROR_OUT_OF_MEMORY;
    pthread_mutex_lock(&contexts()->lock);
    **context = (struct CUctx_st){.next = contexts()->created, .device = device, .flags = flags};
    contexts()->created = *context;
    pthread_mutex_unlock(&contexts()->lock);
    return cuCtxPushCurrent(*context);
}

CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *extras, unsigned flags,
                        CUdevice device) {
    return extras && (extras->numExecAffinityParams || extras->cigParams)
               ? CUDA_ERROR_NOT_SUPPORTED
               : cuCtxCreate_v2(context, flags, device);
}

CUresult cuCtxDestroy(CUcontext context) {
    if (!context || context == &contexts()->primaries[context->device] ||
        atomic_exchange(&context->is_destroyed, true))
        return context ? CUDA_ERROR_INVALID_CONTEXT : CUDA_ERROR_INVALID_VALUE;
    CUresult result = on_device_of(context, empty_context);
    if (current_context() == context)
        replace_top(NULL);
    return result;
}

CUresult cuCtxGetFlags(unsigned *flags) {
    C2CL_DRIVER_TRY(IN_CONTEXT(flags ? c2clSuccess : c2clErrorInvalidValue));
    *flags = current_context()->flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
    if (!context && !current_context())
        return CUDA_ERROR_INVALID_CONTEXT;
    if (!version)
        return CUDA_ERROR_INVALID_VALUE;
    *version = 3020; // the API has not changed its types since
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    if (!context)
        return CUDA_ERROR_INVALID_VALUE;
    C2CL_DRIVER_TRY(find_primary(device, context));
    (*context)->users++;
    return (CUresult)c2cl_open_device(c2cl_started_device(device));
}

// The runtime may be using it too, so it is left as it is.
CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    CUcontext context;
    C2CL_DRIVER_TRY(find_primary(device, &context));
    if (!context->users)
        return CUDA_ERROR_INVALID_CONTEXT;
    context->users--;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
    CUcontext context;
    C2CL_DRIVER_TRY(find_primary(device, &context));
    return on_device_of(context, reset_device);
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
    CUcontext context;
    C2CL_DRIVER_TRY(find_primary(device, &context));
    context->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *is_active) {
    CUcontext context;
    C2CL_DRIVER_TRY(find_primary(device, &context));
    if (!flags || !is_active)
        return CUDA_ERROR_INVALID_VALUE;
    *flags = context->flags;
    *is_active = context->users > 0 || current_context() == context;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device) { return IN_CONTEXT(c2clGetDevice(device)); }

CUresult cuCtxSynchronize(void) { return IN_CONTEXT(c2clDeviceSynchronize()); }

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
    return IN_CONTEXT(c2clDeviceSetLimit((c2clLimit)limit, value));
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
    return IN_CONTEXT(c2clDeviceGetLimit(value, (c2clLimit)limit));
}

CUresult cuCtxSetCacheConfig(CUfunc_cache preference) {
    return IN_CONTEXT(c2clDeviceSetCacheConfig((c2clFuncCache)preference));
}

CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
    return IN_CONTEXT(c2clDeviceGetStreamPriorityRange(least, greatest));
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    return IN_CONTEXT(c2clDeviceEnablePeerAccess(peer ? peer->device : -1, flags));
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
    return IN_CONTEXT(c2clDeviceDisablePeerAccess(peer ? peer->device : -1));
}

CUresult cuProfilerStart(void) { return IN_CONTEXT(c2clProfilerStart()); }

CUresult cuProfilerStop(void) { return IN_CONTEXT(c2clProfilerStop()); }

// The contexts of a device share its streams, so a stream's own is known only where there is one.
CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
    int device = 0;
    if (!stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD)
        return c2cl_check_context() ? c2cl_check_context() : cuCtxGetCurrent(context);
    C2CL_DRIVER_TRY(
        WHEN_STARTED(context ? c2clStreamGetDevice(stream, &device) : c2clErrorInvalidValue));
    bool has_others = false;
    pthread_mutex_lock(&contexts()->lock);
    for (CUcontext other = contexts()->created; other; other = other->next)
        has_others |= !other->is_destroyed && other->device == device;
    pthread_mutex_unlock(&contexts()->lock);
    if (has_others) {
        c2cl_warn("cannot tell a stream's context on a device that has one from cuCtxCreate; use "
                  "cuDevicePrimaryCtxRetain in its place");
        return CUDA_ERROR_NOT_SUPPORTED;
    }
    *context = primary_of(device);
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *preference) {
    return IN_CONTEXT(c2clDeviceGetCacheConfig((c2clFuncCache *)preference));
}
