/* Graphs: built node by node or captured from streams, then instantiated and launched. */
#ifndef CUDA2CL_RUNTIME_GRAPHS_H
#define CUDA2CL_RUNTIME_GRAPHS_H

#include <cuda2cl/runtime/memory.h>
#include <cuda2cl/runtime/streams.h>
#include <cuda2cl/vector_types.h>

typedef enum c2clStreamCaptureMode {
    c2clStreamCaptureModeGlobal,
    c2clStreamCaptureModeThreadLocal,
    c2clStreamCaptureModeRelaxed
} c2clStreamCaptureMode;

typedef enum c2clStreamCaptureStatus {
    c2clStreamCaptureStatusNone,
    c2clStreamCaptureStatusActive,
    c2clStreamCaptureStatusInvalidated
} c2clStreamCaptureStatus;

typedef enum c2clGraphNodeType {
    c2clGraphNodeTypeKernel,
    c2clGraphNodeTypeMemcpy,
    c2clGraphNodeTypeMemset,
    c2clGraphNodeTypeHost,
    c2clGraphNodeTypeGraph,
    c2clGraphNodeTypeEmpty,
    c2clGraphNodeTypeWaitEvent,
    c2clGraphNodeTypeEventRecord,
    c2clGraphNodeTypeMemAlloc = 10,
    c2clGraphNodeTypeMemFree,
    c2clGraphNodeTypeConditional = 13
} c2clGraphNodeType;

typedef enum c2clStreamUpdateCaptureDependenciesFlags {
    c2clStreamAddCaptureDependencies,
    c2clStreamSetCaptureDependencies
} c2clStreamUpdateCaptureDependenciesFlags;

/* Only zeros are supported, which stand for a plain dependency. */
typedef struct c2clGraphEdgeData {
    unsigned char from_port, to_port, type, reserved[5];
} c2clGraphEdgeData;

typedef enum c2clGraphInstantiateFlags {
    c2clGraphInstantiateFlagAutoFreeOnLaunch = 1,
    c2clGraphInstantiateFlagUseNodePriority = 8
} c2clGraphInstantiateFlags;

typedef enum c2clGraphDebugDotFlags {
    c2clGraphDebugDotFlagsVerbose = 1,
    c2clGraphDebugDotFlagsKernelNodeParams = 4,
    c2clGraphDebugDotFlagsMemcpyNodeParams = 8,
    c2clGraphDebugDotFlagsMemsetNodeParams = 16,
    c2clGraphDebugDotFlagsHostNodeParams = 32,
    c2clGraphDebugDotFlagsEventNodeParams = 64,
    c2clGraphDebugDotFlagsKernelNodeAttributes = 512,
    c2clGraphDebugDotFlagsHandles = 1024
} c2clGraphDebugDotFlags;

typedef enum c2clGraphExecUpdateResult {
    c2clGraphExecUpdateSuccess,
    c2clGraphExecUpdateError,
    c2clGraphExecUpdateErrorTopologyChanged,
    c2clGraphExecUpdateErrorNodeTypeChanged,
    c2clGraphExecUpdateErrorParametersChanged = 5
} c2clGraphExecUpdateResult;

typedef struct c2clGraphExecUpdateResultInfo {
    c2clGraphExecUpdateResult result;
    c2clGraphNode_t errorNode, errorFromNode;
} c2clGraphExecUpdateResultInfo;

typedef struct c2clKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
} c2clKernelNodeParams;

typedef struct c2clMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
} c2clMemsetParams;

typedef struct c2clHostNodeParams {
    c2clHostFn_t fn;
    void *userData;
} c2clHostNodeParams;

typedef struct c2clMemAllocNodeParams {
    c2clMemPoolProps poolProps;
    size_t bytesize;
    void *dptr;
} c2clMemAllocNodeParams;

typedef enum c2clGraphMemAttributeType {
    c2clGraphMemAttrUsedMemCurrent = 0,
    c2clGraphMemAttrReservedMemCurrent = 2
} c2clGraphMemAttributeType;

C2CL_BEGIN_C
c2clError_t
c2clStreamBeginCapture(c2clStream_t stream,
                       c2clStreamCaptureMode mode C2CL_DEFAULT(c2clStreamCaptureModeGlobal));
c2clError_t c2clStreamBeginCaptureToGraph(c2clStream_t stream, c2clGraph_t graph,
                                          const c2clGraphNode_t *after,
                                          const c2clGraphEdgeData *edges, size_t count,
                                          c2clStreamCaptureMode mode);
c2clError_t c2clStreamGetCaptureInfo(c2clStream_t stream, c2clStreamCaptureStatus *status,
                                     unsigned long long *id C2CL_DEFAULT(0),
                                     c2clGraph_t *graph C2CL_DEFAULT(0),
                                     const c2clGraphNode_t **after C2CL_DEFAULT(0),
                                     const c2clGraphEdgeData **edges C2CL_DEFAULT(0),
                                     size_t *count C2CL_DEFAULT(0));
c2clError_t c2clStreamUpdateCaptureDependencies(c2clStream_t stream, c2clGraphNode_t *after,
                                                const c2clGraphEdgeData *edges, size_t count,
                                                unsigned flags C2CL_DEFAULT(0));
c2clError_t c2clStreamEndCapture(c2clStream_t stream, c2clGraph_t *graph);
c2clError_t c2clStreamIsCapturing(c2clStream_t stream, c2clStreamCaptureStatus *status);
c2clError_t c2clThreadExchangeStreamCaptureMode(c2clStreamCaptureMode *mode);

c2clError_t c2clGraphCreate(c2clGraph_t *graph, unsigned flags);
c2clError_t c2clGraphClone(c2clGraph_t *clone, c2clGraph_t graph);
c2clError_t c2clGraphDestroy(c2clGraph_t graph);
c2clError_t c2clGraphGetNodes(c2clGraph_t graph, c2clGraphNode_t *nodes, size_t *count);
c2clError_t c2clGraphGetRootNodes(c2clGraph_t graph, c2clGraphNode_t *nodes, size_t *count);
c2clError_t c2clGraphNodeGetType(c2clGraphNode_t node, c2clGraphNodeType *type);
c2clError_t c2clGraphNodeFindInClone(c2clGraphNode_t *found, c2clGraphNode_t node,
                                     c2clGraph_t clone);
c2clError_t c2clGraphAddDependencies(c2clGraph_t graph, const c2clGraphNode_t *from,
                                     const c2clGraphNode_t *to, size_t count);
c2clError_t c2clGraphRemoveDependencies(c2clGraph_t graph, const c2clGraphNode_t *from,
                                        const c2clGraphNode_t *to, const c2clGraphEdgeData *data,
                                        size_t count);
c2clError_t c2clGraphGetEdges(c2clGraph_t graph, c2clGraphNode_t *from, c2clGraphNode_t *to,
                              c2clGraphEdgeData *data, size_t *count);
c2clError_t c2clGraphNodeGetDependencies(c2clGraphNode_t node, c2clGraphNode_t *nodes,
                                         c2clGraphEdgeData *data, size_t *count);
c2clError_t c2clGraphNodeGetDependentNodes(c2clGraphNode_t node, c2clGraphNode_t *nodes,
                                           c2clGraphEdgeData *data, size_t *count);
c2clError_t c2clGraphDestroyNode(c2clGraphNode_t node);
c2clError_t c2clGraphDebugDotPrint(c2clGraph_t graph, const char *path, unsigned flags);

/* The new node runs after the `count` nodes of `after`. */
c2clError_t c2clGraphAddKernelNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                   const c2clGraphNode_t *after, size_t count,
                                   const c2clKernelNodeParams *launch);
c2clError_t c2clGraphAddMemcpyNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                   const c2clGraphNode_t *after, size_t count,
                                   const c2clMemcpy3DParms *copy);
c2clError_t c2clGraphAddMemcpyNode1D(c2clGraphNode_t *node, c2clGraph_t graph,
                                     const c2clGraphNode_t *after, size_t count, void *to,
                                     const void *from, size_t size, c2clMemcpyKind kind);
c2clError_t c2clGraphAddMemsetNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                   const c2clGraphNode_t *after, size_t count,
                                   const c2clMemsetParams *fill);
c2clError_t c2clGraphAddHostNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                 const c2clGraphNode_t *after, size_t count,
                                 const c2clHostNodeParams *call);
c2clError_t c2clGraphAddChildGraphNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                       const c2clGraphNode_t *after, size_t count,
                                       c2clGraph_t child);
c2clError_t c2clGraphAddEmptyNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                  const c2clGraphNode_t *after, size_t count);
c2clError_t c2clGraphAddEventRecordNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                        const c2clGraphNode_t *after, size_t count,
                                        c2clEvent_t event);
c2clError_t c2clGraphAddEventWaitNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                      const c2clGraphNode_t *after, size_t count,
                                      c2clEvent_t event);
c2clError_t c2clGraphAddMemAllocNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                     const c2clGraphNode_t *after, size_t count,
                                     c2clMemAllocNodeParams *memory);
c2clError_t c2clGraphAddMemFreeNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                    const c2clGraphNode_t *after, size_t count, void *pointer);

c2clError_t c2clDeviceGetGraphMemAttribute(int device, c2clGraphMemAttributeType attribute,
                                           void *value);
c2clError_t c2clDeviceGraphMemTrim(int device);

c2clError_t c2clGraphKernelNodeGetParams(c2clGraphNode_t node, c2clKernelNodeParams *launch);
c2clError_t c2clGraphKernelNodeSetParams(c2clGraphNode_t node, const c2clKernelNodeParams *launch);
c2clError_t c2clGraphMemcpyNodeSetParams(c2clGraphNode_t node, const c2clMemcpy3DParms *copy);
c2clError_t c2clGraphMemsetNodeSetParams(c2clGraphNode_t node, const c2clMemsetParams *fill);
c2clError_t c2clGraphHostNodeSetParams(c2clGraphNode_t node, const c2clHostNodeParams *call);
c2clError_t c2clGraphHostNodeGetParams(c2clGraphNode_t node, c2clHostNodeParams *call);
c2clError_t c2clGraphMemsetNodeGetParams(c2clGraphNode_t node, c2clMemsetParams *fill);
c2clError_t c2clGraphMemcpyNodeSetParams1D(c2clGraphNode_t node, void *to, const void *from,
                                           size_t size, c2clMemcpyKind kind);

c2clError_t c2clGraphInstantiate(c2clGraphExec_t *instance, c2clGraph_t graph,
                                 unsigned long long flags C2CL_DEFAULT(0));
c2clError_t c2clGraphLaunch(c2clGraphExec_t instance, c2clStream_t stream);
c2clError_t c2clGraphUpload(c2clGraphExec_t instance, c2clStream_t stream);
c2clError_t c2clGraphExecDestroy(c2clGraphExec_t instance);
c2clError_t c2clGraphExecUpdate(c2clGraphExec_t instance, c2clGraph_t graph,
                                c2clGraphExecUpdateResultInfo *info);
c2clError_t c2clGraphExecKernelNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                             const c2clKernelNodeParams *launch);
c2clError_t c2clGraphExecMemcpyNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                             const c2clMemcpy3DParms *copy);
c2clError_t c2clGraphExecMemsetNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                             const c2clMemsetParams *fill);
c2clError_t c2clGraphExecHostNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                           const c2clHostNodeParams *call);
c2clError_t c2clGraphExecMemcpyNodeSetParams1D(c2clGraphExec_t instance, c2clGraphNode_t node,
                                               void *to, const void *from, size_t size,
                                               c2clMemcpyKind kind);
c2clError_t c2clGraphExecGetFlags(c2clGraphExec_t instance, unsigned long long *flags);
c2clError_t c2clGraphNodeSetEnabled(c2clGraphExec_t instance, c2clGraphNode_t node,
                                    unsigned is_enabled);
c2clError_t c2clGraphNodeGetEnabled(c2clGraphExec_t instance, c2clGraphNode_t node,
                                    unsigned *is_enabled);
C2CL_END_C

#ifdef C2CL_NAMES_CALLER
static inline const c2clKernelNodeParams *c2clNodeHere(const c2clKernelNodeParams *launch,
                                                       c2clKernelNodeParams *own) {
    if (!launch)
        return launch;
    *own = *launch;
    own->func = (void *)C2CL_HERE(launch->func);
    return own;
}
static inline c2clError_t c2clGraphAddKernelNodeHere(c2clGraphNode_t *node, c2clGraph_t graph,
                                                     const c2clGraphNode_t *after, size_t count,
                                                     const c2clKernelNodeParams *launch) {
    c2clKernelNodeParams own;
    return c2clGraphAddKernelNode(node, graph, after, count, c2clNodeHere(launch, &own));
}
static inline c2clError_t c2clGraphKernelNodeSetParamsHere(c2clGraphNode_t node,
                                                           const c2clKernelNodeParams *launch) {
    c2clKernelNodeParams own;
    return c2clGraphKernelNodeSetParams(node, c2clNodeHere(launch, &own));
}
static inline c2clError_t c2clGraphExecKernelNodeSetParamsHere(c2clGraphExec_t instance,
                                                               c2clGraphNode_t node,
                                                               const c2clKernelNodeParams *launch) {
    c2clKernelNodeParams own;
    return c2clGraphExecKernelNodeSetParams(instance, node, c2clNodeHere(launch, &own));
}
#define c2clGraphAddKernelNode c2clGraphAddKernelNodeHere
#define c2clGraphKernelNodeSetParams c2clGraphKernelNodeSetParamsHere
#define c2clGraphExecKernelNodeSetParams c2clGraphExecKernelNodeSetParamsHere
#endif

#ifdef __cplusplus
extern "C++" {
/* The forms from before CUDA 12. */
inline c2clError_t c2clGraphInstantiate(c2clGraphExec_t *instance, c2clGraph_t graph,
                                        c2clGraphNode_t *error_node, char *log, size_t log_size) {
    if (error_node)
        *error_node = 0;
    if (log && log_size)
        *log = 0;
    return c2clGraphInstantiate(instance, graph, 0);
}
inline c2clError_t c2clGraphExecUpdate(c2clGraphExec_t instance, c2clGraph_t graph,
                                       c2clGraphNode_t *error_node,
                                       c2clGraphExecUpdateResult *result) {
    c2clGraphExecUpdateResultInfo info;
    c2clError_t error = c2clGraphExecUpdate(instance, graph, &info);
    if (error_node)
        *error_node = info.errorNode;
    if (result)
        *result = info.result;
    return error;
}
/* The forms from before CUDA 13. The first is a template, so that it yields where both fit. */
template <class Count>
inline c2clError_t c2clStreamGetCaptureInfo(c2clStream_t stream, c2clStreamCaptureStatus *status,
                                            unsigned long long *id, c2clGraph_t *graph,
                                            const c2clGraphNode_t **after, Count *count) {
    return c2clStreamGetCaptureInfo(stream, status, id, graph, after, 0, count);
}
inline c2clError_t c2clStreamUpdateCaptureDependencies(c2clStream_t stream, c2clGraphNode_t *after,
                                                       size_t count, unsigned flags = 0) {
    return c2clStreamUpdateCaptureDependencies(stream, after, 0, count, flags);
}
inline c2clError_t c2clGraphRemoveDependencies(c2clGraph_t graph, const c2clGraphNode_t *from,
                                               const c2clGraphNode_t *to, size_t count) {
    return c2clGraphRemoveDependencies(graph, from, to, 0, count);
}
inline c2clError_t c2clGraphGetEdges(c2clGraph_t graph, c2clGraphNode_t *from, c2clGraphNode_t *to,
                                     size_t *count) {
    return c2clGraphGetEdges(graph, from, to, 0, count);
}
inline c2clError_t c2clGraphNodeGetDependencies(c2clGraphNode_t node, c2clGraphNode_t *nodes,
                                                size_t *count) {
    return c2clGraphNodeGetDependencies(node, nodes, 0, count);
}
inline c2clError_t c2clGraphNodeGetDependentNodes(c2clGraphNode_t node, c2clGraphNode_t *nodes,
                                                  size_t *count) {
    return c2clGraphNodeGetDependentNodes(node, nodes, 0, count);
}
/* CUDA 13's form, without data on the edges. */
inline c2clError_t c2clGraphAddDependencies(c2clGraph_t graph, const c2clGraphNode_t *from,
                                            const c2clGraphNode_t *to, const void *edge_data,
                                            size_t count) {
    return edge_data ? c2clErrorNotSupported : c2clGraphAddDependencies(graph, from, to, count);
}
}
#endif

#endif
