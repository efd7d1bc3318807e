// Making, finding and destroying streams, and the API around them.
#include "runtime/graphs/capture.h"
#include "runtime/launch/kernel_support.h"

#include <stdlib.h>

static atomic_bool default_is_per_thread;

// Each thread's own streams, which go back to their devices when it ends.
static _Thread_local C2clStream *thread_streams[C2CL_MAX_DEVICES];
static pthread_key_t thread_end;

static C2clStream *take_destroyed_stream(C2clDevice *device) {
    for (C2clStream *stream = device->streams; stream; stream = stream->next)
        if (stream->is_destroyed && !stream->capture && !c2cl_poll_stream(stream))
            return stream;
    return NULL;
}

// Its queue is made with its first command.
static C2clStream *new_stream(C2clDevice *device) {
    C2clStream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return NULL;
    stream->device = device;
    // Events make queries exact, but slow down NVIDIA's launches. The first is the legacy stream.
    stream->keeps_events = device->streams || !device->listed->is_nvidia;
    stream->next = device->streams;
    device->streams = stream;
    return stream;
}

c2clError_t c2cl_create_stream(C2clDevice *device, unsigned flags, C2clStream **stream) {
    pthread_mutex_lock(&device->order_lock);
    C2clStream *made = take_destroyed_stream(device);
    if (!made)
        made = new_stream(device);
    if (made) {
        made->flags = flags;
        made->is_destroyed = made->is_per_thread = made->is_exported = false;
        made->access_policy = (c2clStreamAttrValue){0};
        *stream = made;
    }
    pthread_mutex_unlock(&device->order_lock);
    return made ? c2clSuccess : c2clErrorMemoryAllocation;
}

void c2cl_reset_streams(C2clDevice *device) {
    pthread_mutex_lock(&device->order_lock);
    for (C2clStream *stream = device->streams; stream; stream = stream->next)
        if (stream != device->legacy_stream && !stream->is_per_thread)
            stream->is_destroyed = true;
    pthread_mutex_unlock(&device->order_lock);
}

static void release_thread_streams(void *data) {
    C2clStream **streams = data;
    for (int i = 0; i < C2CL_MAX_DEVICES; i++) {
        if (streams[i])
            streams[i]->is_destroyed = true;
        streams[i] = NULL;
    }
}

static void watch_thread_ends(void) { pthread_key_create(&thread_end, release_thread_streams); }

static c2clError_t find_thread_stream(C2clDevice *device, C2clStream **stream) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    C2clStream **own = &thread_streams[device->ordinal];
    if (!*own) {
        C2CL_TRY(c2cl_create_stream(device, c2clStreamDefault, own));
        (*own)->is_per_thread = true;
        pthread_once(&once, watch_thread_ends);
        pthread_setspecific(thread_end, thread_streams);
    }
    *stream = *own;
    return c2clSuccess;
}

static bool is_default(c2clStream_t handle) {
    return !handle || handle == c2clStreamLegacy || handle == c2clStreamPerThread;
}

c2clError_t c2cl_find_stream(c2clStream_t handle, C2clStream **stream) {
    if (!is_default(handle)) {
        *stream = handle;
        return handle->is_destroyed ? c2clErrorInvalidResourceHandle : handle->device->sticky_error;
    }
    C2clDevice *device;
    C2CL_TRY(c2cl_current_device(&device));
    if (handle == c2clStreamPerThread || (!handle && default_is_per_thread))
        return find_thread_stream(device, stream);
    *stream = device->legacy_stream;
    return c2clSuccess;
}

void c2clUsePerThreadDefaultStream(void) { default_is_per_thread = true; }

c2clError_t c2clStreamCreateWithFlags(c2clStream_t *stream, unsigned flags) {
    C2clDevice *device;
    C2CL_EXPECT(stream && !(flags & ~c2clStreamNonBlocking));
    C2CL_REQUIRE(c2cl_current_device(&device));
    return c2cl_record(c2cl_create_stream(device, flags, stream));
}

c2clError_t c2clStreamCreate(c2clStream_t *stream) {
    return c2clStreamCreateWithFlags(stream, c2clStreamDefault);
}

// CUDA clamps a priority to the device's range, which here is 0 to 0.
c2clError_t c2clStreamCreateWithPriority(c2clStream_t *stream, unsigned flags, int priority) {
    (void)priority;
    return c2clStreamCreateWithFlags(stream, flags);
}

c2clError_t c2clDeviceGetStreamPriorityRange(int *least, int *greatest) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_selected_device(&device));
    if (least)
        *least = 0;
    if (greatest)
        *greatest = 0;
    return c2clSuccess;
}

c2clError_t c2clStreamDestroy(c2clStream_t stream) {
    if (is_default(stream) || atomic_exchange(&stream->is_destroyed, true))
        return c2cl_record(c2clErrorInvalidResourceHandle);
    return c2clSuccess;
}

c2clError_t c2clStreamSynchronize(c2clStream_t stream) {
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    return c2cl_record(c2cl_wait_for_stream(stream));
}

// The legacy stream is not done before the streams that it would wait for.
static c2clError_t poll_with_blocking_streams(C2clStream *stream) {
    if (stream != stream->device->legacy_stream)
        return c2cl_poll_stream(stream);
    for (C2clStream *other = stream->device->streams; other; other = other->next)
        if (!(other->flags & c2clStreamNonBlocking))
            C2CL_TRY(c2cl_poll_stream(other));
    return c2clSuccess;
}

c2clError_t c2clStreamQuery(c2clStream_t stream) {
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (stream->capture)
        return c2cl_record(c2cl_invalidate_capture(stream, c2clErrorStreamCaptureUnsupported));
    pthread_mutex_lock(&stream->device->order_lock);
    c2clError_t error = poll_with_blocking_streams(stream);
    pthread_mutex_unlock(&stream->device->order_lock);
    return c2cl_record(error ? error : c2cl_after_wait(stream->device));
}

c2clError_t c2clStreamGetFlags(c2clStream_t stream, unsigned *flags) {
    C2CL_EXPECT(flags);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    *flags = stream->flags;
    return c2clSuccess;
}

c2clError_t c2clStreamGetPriority(c2clStream_t stream, int *priority) {
    C2CL_EXPECT(priority);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    *priority = 0;
    return c2clSuccess;
}

c2clError_t c2clStreamGetDevice(c2clStream_t stream, int *device) {
    C2CL_EXPECT(device);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    *device = stream->device->ordinal;
    return c2clSuccess;
}

// The access policy is a hint for the cache. It is only kept, to be read back.
c2clError_t c2clStreamSetAttribute(c2clStream_t stream, c2clStreamAttrID attribute,
                                   const c2clStreamAttrValue *value) {
    C2CL_EXPECT(value && attribute == c2clStreamAttributeAccessPolicyWindow);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    pthread_mutex_lock(&stream->device->order_lock);
    stream->access_policy = *value;
    pthread_mutex_unlock(&stream->device->order_lock);
    return c2clSuccess;
}

c2clError_t c2clStreamGetAttribute(c2clStream_t stream, c2clStreamAttrID attribute,
                                   c2clStreamAttrValue *value) {
    C2CL_EXPECT(value && attribute == c2clStreamAttributeAccessPolicyWindow);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    pthread_mutex_lock(&stream->device->order_lock);
    *value = stream->access_policy;
    pthread_mutex_unlock(&stream->device->order_lock);
    return c2clSuccess;
}
