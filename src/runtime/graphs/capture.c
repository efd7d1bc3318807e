// Stream capture. Each stream in a recording has a frontier: the nodes that its next one follows.
// Events carry frontiers from one stream to another, which makes forks and joins.
//
// A call that CUDA forbids during a capture fails, and spoils it. Some are always forbidden. Others
// are only unsafe, and the modes of the capture and of the calling thread decide.
#include "runtime/graphs/graphs.h"

#include <stdlib.h>

typedef struct Recording {
    struct Recording *next;
    uint64_t id;
    C2clGraph *graph;
    C2clStream *origin;
    struct C2clCapture *members;
    bool is_invalid;
    c2clStreamCaptureMode mode;
    pthread_t thread;
} Recording;

typedef struct C2clCapture {
    struct C2clCapture *next;
    Recording *recording;
    C2clStream *stream;
    C2clNodes frontier;
} Member;

struct C2clCapturePoint {
    uint64_t recording_id;
    size_t count;
    C2clNode *frontier[];
};

typedef struct {
    pthread_mutex_t lock;
    Recording *recordings;
    uint64_t last_id;
} Captures;
C2CL_PROCESS_WIDE(Captures, captures)

static c2clError_t unlock(c2clError_t error) {
    pthread_mutex_unlock(&captures()->lock);
    return error;
}

static c2clError_t merge(C2clNodes *into, const C2clNodes *from) {
    for (size_t i = 0; i < from->count; i++)
        if (!c2cl_has_node(into, from->items[i]))
            C2CL_TRY(c2cl_push_node(into, from->items[i]));
    return c2clSuccess;
}

static c2clError_t add_member(Recording *recording, C2clStream *stream) {
    Member *member = malloc(sizeof *member);
    if (!member)
        return c2clErrorMemoryAllocation;
    *member = (Member){recording->members, recording, stream, {0}};
    stream->capture = recording->members = member;
    return c2clSuccess;
}

static c2clError_t spoil(const Member *member, c2clError_t error) {
    if (member && error)
        member->recording->is_invalid = true;
    return error;
}

static void spoil_stream(C2clStream *stream) {
    pthread_mutex_lock(&captures()->lock);
    unlock(spoil(stream->capture, c2clErrorStreamCaptureInvalidated));
}

static Recording *recording_at(const C2clCapturePoint *point) {
    Recording *recording = captures()->recordings;
    while (recording && recording->id != point->recording_id)
        recording = recording->next;
    return recording;
}

static void spoil_at(const C2clCapturePoint *point) {
    pthread_mutex_lock(&captures()->lock);
    const Recording *recording = recording_at(point);
    unlock(spoil(recording ? recording->members : NULL, c2clErrorCapturedEvent));
}

static bool forbids_unsafe_calls(const Recording *recording) {
    c2clStreamCaptureMode own = c2cl_thread()->capture_mode;
    if (own == c2clStreamCaptureModeRelaxed || recording->mode == c2clStreamCaptureModeRelaxed)
        return false;
    return pthread_equal(recording->thread, pthread_self()) ||
           (own == c2clStreamCaptureModeGlobal && recording->mode == c2clStreamCaptureModeGlobal);
}

static c2clError_t forbid(const C2clDevice *device) {
    c2clError_t error = c2clSuccess;
    pthread_mutex_lock(&captures()->lock);
    for (const Recording *recording = captures()->recordings; recording;
         recording = recording->next)
        if (device ? recording->origin->device == device : forbids_unsafe_calls(recording))
            error = spoil(recording->members, c2clErrorStreamCaptureUnsupported);
    return unlock(error);
}

static c2clError_t add_node(Member *member, C2clWork work) {
    if (!member || member->recording->is_invalid)
        return c2clErrorStreamCaptureInvalidated;
    C2clNode *node;
    C2CL_TRY(c2cl_add_node(member->recording->graph, member->frontier.items, member->frontier.count,
                           work, &node));
    member->frontier.count = 0;
    return c2cl_push_node(&member->frontier, node);
}

static c2clError_t capture_work(C2clStream *stream, C2clWork work) {
    pthread_mutex_lock(&captures()->lock);
    return unlock(spoil(stream->capture, add_node(stream->capture, work)));
}

static c2clError_t capture_allocation(C2clStream *stream, const C2clCapturedAllocation *wanted) {
    C2clWork work;
    C2CL_TRY(c2cl_allocating_work(stream->device, wanted->size, &work));
    c2clError_t error = capture_work(stream, work);
    *wanted->pointer = error ? NULL : (void *)work.allocation->start;
    c2cl_release_for_graph(work.allocation);
    return error;
}

static c2clError_t capture(C2clStream *stream, c2clGraphNodeType type, const void *details) {
    C2clWork work = {.type = type};
    if (type == C2CL_STEP_NODE)
        return capture_work(stream, (C2clWork){type, .step = *(const C2clCapturedStep *)details});
    switch (type) {
    case c2clGraphNodeTypeKernel:
        work.launch = ((const C2clCapturedLaunch *)details)->parameters;
        work.is_cooperative = ((const C2clCapturedLaunch *)details)->is_cooperative;
        break;
    case c2clGraphNodeTypeMemcpy:
        work.copy = *(const C2clCopy *)details;
        break;
    case c2clGraphNodeTypeMemset:
        work.fill = *(const C2clFill *)details;
        break;
    case c2clGraphNodeTypeHost:
        work.call = *(const c2clHostNodeParams *)details;
        break;
    case c2clGraphNodeTypeGraph:
        work.child = (C2clGraph *)details;
        break;
    case c2clGraphNodeTypeMemAlloc:
        return capture_allocation(stream, details);
    case c2clGraphNodeTypeMemFree:
        C2CL_TRY(c2cl_freeing_work(details, &work));
        break;
    default:
        work.event = (c2clEvent_t)details;
    }
    return capture_work(stream, work);
}

// The point is one block, which its event frees.
static c2clError_t get_point(C2clStream *stream, C2clCapturePoint **point) {
    pthread_mutex_lock(&captures()->lock);
    const Member *member = stream->capture;
    if (!member)
        return unlock(c2clErrorStreamCaptureInvalidated);
    size_t count = member->frontier.count;
    if (!(*point = malloc(sizeof **point + count * sizeof(C2clNode *))))
        return unlock(c2clErrorMemoryAllocation);
    **point = (C2clCapturePoint){member->recording->id, count};
    for (size_t i = 0; i < count; i++)
        (*point)->frontier[i] = member->frontier.items[i];
    return unlock(c2clSuccess);
}

static c2clError_t join(C2clStream *stream, const C2clCapturePoint *point) {
    Recording *recording = recording_at(point);
    if (!recording)
        return c2clErrorCapturedEvent;
    if (stream == stream->device->legacy_stream)
        return spoil(recording->members, c2clErrorStreamCaptureImplicit);
    if (!stream->capture)
        C2CL_TRY(add_member(recording, stream));
    Member *member = stream->capture;
    if (member->recording != recording)
        return spoil(recording->members, c2clErrorStreamCaptureMerge);
    return merge(&member->frontier, &(C2clNodes){(C2clNode **)point->frontier, point->count, 0});
}

static c2clError_t join_capture(C2clStream *stream, const C2clCapturePoint *point) {
    pthread_mutex_lock(&captures()->lock);
    c2clError_t error = join(stream, point);
    return unlock(spoil(stream->capture, error));
}

static const C2clCaptureHooks capture_hooks = {capture, spoil_stream, spoil_at,
                                               forbid,  get_point,    join_capture};
C2CL_OFFER_HOOKS(C2CL_CAPTURE_HOOKS, &capture_hooks)

static c2clError_t start_recording(C2clStream *stream, c2clStreamCaptureMode mode) {
    if (stream == stream->device->legacy_stream)
        return c2clErrorStreamCaptureUnsupported;
    if (stream->capture)
        return c2clErrorIllegalState;
    Recording *recording = malloc(sizeof *recording);
    C2clGraph *graph = calloc(1, sizeof *graph);
    if (recording)
        *recording = (Recording){
            captures()->recordings, ++captures()->last_id, graph, stream, NULL, false, mode,
            pthread_self()};
    if (!recording || !graph || add_member(recording, stream)) {
        free(recording);
        free(graph);
        return c2clErrorMemoryAllocation;
    }
    captures()->recordings = recording;
    c2cl_process()->capture_count++;
    return c2clSuccess;
}

c2clError_t c2clStreamBeginCapture(c2clStream_t stream, c2clStreamCaptureMode mode) {
    C2CL_EXPECT((unsigned)mode <= c2clStreamCaptureModeRelaxed);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    pthread_mutex_lock(&captures()->lock);
    return c2cl_record(unlock(start_recording(stream, mode)));
}

c2clError_t c2clThreadExchangeStreamCaptureMode(c2clStreamCaptureMode *mode) {
    C2CL_EXPECT(mode && (unsigned)*mode <= c2clStreamCaptureModeRelaxed);
    c2clStreamCaptureMode previous = c2cl_thread()->capture_mode;
    c2cl_thread()->capture_mode = *mode;
    *mode = previous;
    return c2clSuccess;
}

// Every node must lead to the frontier of the stream that began the capture.
static c2clError_t check_joined(const Member *origin) {
    const C2clNodes *nodes = &origin->recording->graph->nodes;
    bool *leads_there = calloc(nodes->count + 1, sizeof *leads_there);
    if (!leads_there)
        return c2clErrorMemoryAllocation;
    for (size_t i = 0; i < origin->frontier.count; i++)
        leads_there[origin->frontier.items[i]->index] = true;
    size_t left = nodes->count;
    for (; left && leads_there[left - 1]; left--)
        for (size_t k = 0; k < nodes->items[left - 1]->after.count; k++)
            leads_there[nodes->items[left - 1]->after.items[k]->index] = true;
    free(leads_there);
    return left ? c2clErrorStreamCaptureUnjoined : c2clSuccess;
}

static void free_recording(Recording *recording) {
    Recording **link = &captures()->recordings;
    while (*link != recording)
        link = &(*link)->next;
    *link = recording->next;
    for (Member *member = recording->members, *next; member; member = next) {
        next = member->next;
        member->stream->capture = NULL;
        free(member->frontier.items);
        free(member);
    }
    free(recording);
    c2cl_process()->capture_count--;
}

// Gives the graph even on failure, for the caller to free.
static c2clError_t stop_recording(C2clStream *stream, C2clGraph **graph) {
    const Member *member = stream->capture;
    if (!member)
        return c2clErrorIllegalState;
    Recording *recording = member->recording;
    if (recording->origin != stream)
        return spoil(member, c2clErrorStreamCaptureUnmatched);
    bool is_foreign = recording->mode != c2clStreamCaptureModeRelaxed &&
                      !pthread_equal(recording->thread, pthread_self());
    c2clError_t error = is_foreign              ? c2clErrorStreamCaptureWrongThread
                        : recording->is_invalid ? c2clErrorStreamCaptureInvalidated
                                                : check_joined(member);
    *graph = recording->graph;
    free_recording(recording);
    return error;
}

c2clError_t c2clStreamEndCapture(c2clStream_t stream, c2clGraph_t *graph) {
    C2CL_EXPECT(graph);
    *graph = NULL;
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    pthread_mutex_lock(&captures()->lock);
    c2clError_t error = unlock(stop_recording(stream, graph));
    if (error && *graph) {
        c2cl_free_graph(*graph);
        *graph = NULL;
    }
    return c2cl_record(error);
}

c2clError_t c2clStreamIsCapturing(c2clStream_t stream, c2clStreamCaptureStatus *status) {
    C2CL_EXPECT(status);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    C2CL_REQUIRE(c2cl_check_implicit_capture(stream, false));
    pthread_mutex_lock(&captures()->lock);
    const Member *member = stream->capture;
    if (!member)
        *status = c2clStreamCaptureStatusNone;
    else
        *status = member->recording->is_invalid ? c2clStreamCaptureStatusInvalidated
                                                : c2clStreamCaptureStatusActive;
    return unlock(c2clSuccess);
}

C2CL_PER_THREAD(c2clStreamBeginCapture, c2clStream_t, c2clStreamCaptureMode)
C2CL_PER_THREAD(c2clStreamEndCapture, c2clStream_t, c2clGraph_t *)
C2CL_PER_THREAD(c2clStreamIsCapturing, c2clStream_t, c2clStreamCaptureStatus *)
