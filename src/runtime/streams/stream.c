// Making, finding and destroying streams, and the API around them.
#include "runtime/streams/streams.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

// A thread's own streams. When the thread ends, this copy of the runtime may be gone, so the key's
// destructor is sem_post, and whoever next makes such streams takes the old ones back.
typedef struct OwnStreams {
    sem_t has_ended;
    struct OwnStreams *next;
    C2clStream *on_device[C2CL_MAX_DEVICES];
} OwnStreams;

typedef struct {
    pthread_once_t has_key;
    pthread_key_t key;
    pthread_mutex_t lock;
    OwnStreams *first;
} StreamOwners;
C2CL_PROCESS_WIDE(StreamOwners, owners)

typedef _Atomic unsigned long long StreamCount;
C2CL_PROCESS_WIDE(StreamCount, stream_count)

static C2clStream *take_destroyed_stream(C2clDevice *device) {
    for (C2clStream *stream = device->streams; stream; stream = stream->next)
        if (stream->is_destroyed && !stream->capture && !c2cl_poll_stream(stream)) {
            stream->id = ++*stream_count();
            return stream;
        }
    return NULL;
}

// Its queue is made with its first command.
static C2clStream *new_stream(C2clDevice *device) {
    C2clStream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return NULL;
    stream->device = device;
    stream->id = ++*stream_count();
    stream->next = device->streams;
    device->streams = stream;
    return stream;
}

c2clError_t c2cl_find_legacy_stream(C2clDevice *device, C2clStream **stream) {
    if (!device->legacy_stream) {
        pthread_mutex_lock(&device->order_lock);
        if (!device->legacy_stream)
            device->legacy_stream = new_stream(device);
        pthread_mutex_unlock(&device->order_lock);
    }
    *stream = device->legacy_stream;
    return *stream ? c2clSuccess : c2clErrorMemoryAllocation;
}

static c2clError_t create_stream(C2clDevice *device, unsigned flags, C2clStream **stream) {
    C2clStream *legacy;
    C2CL_TRY(c2cl_find_legacy_stream(device, &legacy));
    C2CL_TRY(c2cl_allow_other_queues(device));
    pthread_mutex_lock(&device->order_lock);
    C2clStream *made = take_destroyed_stream(device);
    if (!made)
        made = new_stream(device);
    if (made) {
        made->flags = flags;
        made->is_destroyed = made->is_per_thread = made->is_exported = false;
        made->access_policy = (c2clStreamAttrValue){0};
    }
    pthread_mutex_unlock(&device->order_lock);
    if (made) // only now, since the place may be managed memory that has to come home
        *stream = made;
    return made ? c2clSuccess : c2clErrorMemoryAllocation;
}

void c2cl_reset_streams(C2clDevice *device) {
    pthread_mutex_lock(&device->order_lock);
    for (C2clStream *stream = device->streams; stream; stream = stream->next) {
        if (stream != device->legacy_stream && !stream->is_per_thread)
            stream->is_destroyed = true;
        memset(stream->scratch, 0, sizeof stream->scratch); // it goes with all other memory
    }
    pthread_mutex_unlock(&device->order_lock);
}

static void make_owner_key(void) {
    pthread_key_create(&owners()->key, (void (*)(void *))(void (*)(void))sem_post);
}

static void release_ended_owners(void) {
    for (OwnStreams **link = &owners()->first; *link;) {
        OwnStreams *own = *link;
        if (sem_trywait(&own->has_ended) != 0) {
            link = &own->next;
            continue;
        }
        for (int i = 0; i < C2CL_MAX_DEVICES; i++)
            if (own->on_device[i])
                own->on_device[i]->is_destroyed = true;
        *link = own->next;
        free(own);
    }
}

static OwnStreams *find_own_streams(void) {
    pthread_once(&owners()->has_key, make_owner_key);
    OwnStreams *own = pthread_getspecific(owners()->key);
    if (own || !(own = calloc(1, sizeof *own)))
        return own;
    sem_init(&own->has_ended, 0, 0);
    pthread_mutex_lock(&owners()->lock);
    release_ended_owners();
    own->next = owners()->first;
    owners()->first = own;
    pthread_mutex_unlock(&owners()->lock);
    pthread_setspecific(owners()->key, own);
    return own;
}

static c2clError_t find_thread_stream(C2clDevice *device, C2clStream **stream) {
    OwnStreams *streams = find_own_streams();
    if (!streams)
        return c2clErrorMemoryAllocation;
    C2clStream **own = &streams->on_device[device->ordinal];
    if (!*own) {
        C2CL_TRY(create_stream(device, c2clStreamDefault, own));
        (*own)->is_per_thread = true;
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
    if (handle == c2clStreamPerThread || (!handle && c2cl_thread()->uses_own_stream))
        return find_thread_stream(device, stream);
    return c2cl_find_legacy_stream(device, stream);
}

c2clError_t c2clStreamCreateWithFlags(c2clStream_t *stream, unsigned flags) {
    C2clDevice *device;
    C2CL_EXPECT(stream && !(flags & ~c2clStreamNonBlocking));
    C2CL_REQUIRE(c2cl_current_device(&device));
    return c2cl_record(create_stream(device, flags, stream));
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

static c2clError_t check_may_wait(C2clStream *stream) {
    if (stream->capture)
        return c2cl_spoil_capture(stream, c2clErrorStreamCaptureUnsupported);
    C2CL_TRY(c2cl_check_implicit_capture(stream, true));
    return c2cl_check_unsafe_call();
}

c2clError_t c2clDeviceSynchronize(void) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_current_device(&device));
    if (device->has_head_start)
        c2cl_wait_for_head_start(device);
    c2clError_t error = c2clSuccess;
    if (c2cl_process()->capture_count)
        C2CL_WITH_HOOKS(C2clCaptureHooks, hooks, C2CL_CAPTURE_HOOKS) {
            error = hooks->forbid(device);
        }
    return c2cl_record(error ? error : c2cl_wait_for_device(device));
}

c2clError_t c2clStreamSynchronize(c2clStream_t stream) {
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    C2CL_REQUIRE(check_may_wait(stream));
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
    C2CL_REQUIRE(check_may_wait(stream));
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

c2clError_t c2clStreamGetId(c2clStream_t stream, unsigned long long *id) {
    C2CL_EXPECT(id);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    *id = stream->id;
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

C2CL_PER_THREAD(c2clStreamSynchronize, c2clStream_t)
C2CL_PER_THREAD(c2clStreamQuery, c2clStream_t)
C2CL_PER_THREAD(c2clStreamGetFlags, c2clStream_t, unsigned *)
C2CL_PER_THREAD(c2clStreamGetPriority, c2clStream_t, int *)
C2CL_PER_THREAD(c2clStreamGetId, c2clStream_t, unsigned long long *)
C2CL_PER_THREAD(c2clStreamGetDevice, c2clStream_t, int *)
C2CL_PER_THREAD(c2clStreamSetAttribute, c2clStream_t, c2clStreamAttrID, const c2clStreamAttrValue *)
C2CL_PER_THREAD(c2clStreamGetAttribute, c2clStream_t, c2clStreamAttrID, c2clStreamAttrValue *)
