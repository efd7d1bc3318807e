// Stream capture. Each stream in a recording has a frontier: the nodes that its next one follows.
// Events carry frontiers from one stream to another, which makes forks and joins.
#include "runtime/graphs/capture.h"

#include "runtime/launch/kernel_support.h"

#include <stdlib.h>

typedef struct Recording {
    struct Recording *next;
    uint64_t id;
    C2clGraph *graph;
    C2clStream *origin;
    struct C2clCapture *members;
    bool is_invalid;
} Recording;

typedef struct C2clCapture {
    struct C2clCapture *next;
    Recording *recording;
    C2clStream *stream;
    C2clNodes frontier;
} Member;

struct C2clCapturePoint {
    uint64_t recording_id;
    C2clNodes frontier;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Recording *recordings;

static c2clError_t unlock(c2clError_t error) {
    pthread_mutex_unlock(&lock);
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

c2clError_t c2cl_invalidate_capture(C2clStream *stream, c2clError_t error) {
    pthread_mutex_lock(&lock);
    return unlock(spoil(stream->capture, error));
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

c2clError_t c2cl_capture(C2clStream *stream, C2clWork work) {
    pthread_mutex_lock(&lock);
    return unlock(spoil(stream->capture, add_node(stream->capture, work)));
}

c2clError_t c2cl_capture_kernel(C2clStream *stream, const c2clKernelNodeParams *launch) {
    return c2cl_capture(stream, (C2clWork){c2clGraphNodeTypeKernel, .launch = *launch});
}

c2clError_t c2cl_get_capture_point(C2clStream *stream, C2clCapturePoint **point) {
    *point = calloc(1, sizeof **point);
    if (!*point)
        return c2clErrorMemoryAllocation;
    pthread_mutex_lock(&lock);
    const Member *member = stream->capture;
    c2clError_t error = c2clErrorStreamCaptureInvalidated;
    if (member) {
        (*point)->recording_id = member->recording->id;
        error = merge(&(*point)->frontier, &member->frontier);
    }
    if (error)
        c2cl_free_capture_point(*point);
    return unlock(error);
}

void c2cl_free_capture_point(C2clCapturePoint *point) {
    if (point)
        free(point->frontier.items);
    free(point);
}

static c2clError_t join(C2clStream *stream, const C2clCapturePoint *point) {
    Recording *recording = recordings;
    while (recording && recording->id != point->recording_id)
        recording = recording->next;
    if (!recording)
        return c2clErrorCapturedEvent;
    if (stream == stream->device->legacy_stream)
        return spoil(recording->members, c2clErrorStreamCaptureImplicit);
    if (!stream->capture)
        C2CL_TRY(add_member(recording, stream));
    Member *member = stream->capture;
    if (member->recording != recording)
        return spoil(recording->members, c2clErrorStreamCaptureMerge);
    return merge(&member->frontier, &point->frontier);
}

c2clError_t c2cl_join_capture(C2clStream *stream, const C2clCapturePoint *point) {
    pthread_mutex_lock(&lock);
    c2clError_t error = join(stream, point);
    return unlock(spoil(stream->capture, error));
}

static c2clError_t start_recording(C2clStream *stream) {
    static uint64_t last_id;
    if (stream == stream->device->legacy_stream)
        return c2clErrorStreamCaptureUnsupported;
    if (stream->capture)
        return c2clErrorIllegalState;
    Recording *recording = malloc(sizeof *recording);
    C2clGraph *graph = calloc(1, sizeof *graph);
    if (recording)
        *recording = (Recording){recordings, ++last_id, graph, stream, NULL, false};
    if (!recording || !graph || add_member(recording, stream)) {
        free(recording);
        free(graph);
        return c2clErrorMemoryAllocation;
    }
    recordings = recording;
    return c2clSuccess;
}

// The mode only says which calls CUDA forbids meanwhile, and here they are all harmless.
c2clError_t c2clStreamBeginCapture(c2clStream_t stream, c2clStreamCaptureMode mode) {
    C2CL_EXPECT((unsigned)mode <= c2clStreamCaptureModeRelaxed);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    pthread_mutex_lock(&lock);
    return c2cl_record(unlock(start_recording(stream)));
}

c2clError_t c2clThreadExchangeStreamCaptureMode(c2clStreamCaptureMode *mode) {
    static _Thread_local c2clStreamCaptureMode current;
    C2CL_EXPECT(mode && (unsigned)*mode <= c2clStreamCaptureModeRelaxed);
    c2clStreamCaptureMode previous = current;
    current = *mode;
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
    Recording **link = &recordings;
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
}

// Gives the graph even on failure, for the caller to free.
static c2clError_t stop_recording(C2clStream *stream, C2clGraph **graph) {
    const Member *member = stream->capture;
    if (!member)
        return c2clErrorIllegalState;
    Recording *recording = member->recording;
    if (recording->origin != stream)
        return spoil(member, c2clErrorStreamCaptureUnmatched);
    c2clError_t error =
        recording->is_invalid ? c2clErrorStreamCaptureInvalidated : check_joined(member);
    *graph = recording->graph;
    free_recording(recording);
    return error;
}

c2clError_t c2clStreamEndCapture(c2clStream_t stream, c2clGraph_t *graph) {
    C2CL_EXPECT(graph);
    *graph = NULL;
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    pthread_mutex_lock(&lock);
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
    pthread_mutex_lock(&lock);
    const Member *member = stream->capture;
    if (!member)
        *status = c2clStreamCaptureStatusNone;
    else
        *status = member->recording->is_invalid ? c2clStreamCaptureStatusInvalidated
                                                : c2clStreamCaptureStatusActive;
    return unlock(c2clSuccess);
}
