// Streams, events and captured graphs.
#include "runtime/driver/driver.h"

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    return IN_CONTEXT(c2clStreamCreateWithFlags(stream, flags));
}

CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    return IN_CONTEXT(c2clStreamCreateWithPriority(stream, flags, priority));
}

CUresult cuStreamDestroy(CUstream stream) { return IN_CONTEXT(c2clStreamDestroy(stream)); }

CUresult cuStreamSynchronize(CUstream stream) { return IN_CONTEXT(c2clStreamSynchronize(stream)); }

CUresult cuStreamQuery(CUstream stream) { return IN_CONTEXT(c2clStreamQuery(stream)); }

CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
    return IN_CONTEXT(c2clStreamGetFlags(stream, flags));
}

CUresult cuStreamGetPriority(CUstream stream, int *priority) {
    return IN_CONTEXT(c2clStreamGetPriority(stream, priority));
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    return IN_CONTEXT(c2clStreamWaitEvent(stream, event, flags));
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return IN_CONTEXT(c2clLaunchHostFunc(stream, function, data));
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
    return IN_CONTEXT(c2clEventCreateWithFlags(event, flags));
}

CUresult cuEventDestroy(CUevent event) { return IN_CONTEXT(c2clEventDestroy(event)); }

CUresult cuEventRecord(CUevent event, CUstream stream) {
    return IN_CONTEXT(c2clEventRecord(event, stream));
}

CUresult cuEventQuery(CUevent event) { return IN_CONTEXT(c2clEventQuery(event)); }

CUresult cuEventSynchronize(CUevent event) { return IN_CONTEXT(c2clEventSynchronize(event)); }

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    return IN_CONTEXT(c2clEventElapsedTime(milliseconds, start, end));
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    return IN_CONTEXT(c2clStreamBeginCapture(stream, (c2clStreamCaptureMode)mode));
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    return IN_CONTEXT(c2clStreamEndCapture(stream, graph));
}

CUresult cuGraphInstantiate(CUgraphExec *instance, CUgraph graph, unsigned long long flags) {
    return IN_CONTEXT(c2clGraphInstantiate(instance, graph, flags));
}

CUresult cuGraphLaunch(CUgraphExec instance, CUstream stream) {
    return IN_CONTEXT(c2clGraphLaunch(instance, stream));
}

CUresult cuGraphExecDestroy(CUgraphExec instance) {
    return IN_CONTEXT(c2clGraphExecDestroy(instance));
}

CUresult cuGraphDestroy(CUgraph graph) { return IN_CONTEXT(c2clGraphDestroy(graph)); }

CUresult cuStreamGetId(CUstream stream, unsigned long long *id) {
    return IN_CONTEXT(c2clStreamGetId(stream, id));
}

CUresult cuStreamGetDevice(CUstream stream, CUdevice *device) {
    return IN_CONTEXT(c2clStreamGetDevice(stream, device));
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
    return IN_CONTEXT(c2clStreamIsCapturing(stream, (c2clStreamCaptureStatus *)status));
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
    return IN_CONTEXT(c2clEventRecordWithFlags(event, stream, flags));
}
