// The API for each kind of node: adding one, and changing it in a graph or in an instance.
#include "runtime/graphs/graphs.h"

static c2clError_t launch_work(const c2clKernelNodeParams *launch, C2clWork *work) {
    if (!launch)
        return c2clErrorInvalidValue;
    *work = (C2clWork){c2clGraphNodeTypeKernel, .launch = *launch};
    return c2clSuccess;
}

static c2clError_t copy_work(const c2clMemcpy3DParms *copy, C2clWork *work) {
    work->type = c2clGraphNodeTypeMemcpy;
    return c2cl_describe_copy_3d(copy, &work->copy);
}

static c2clError_t fill_work(const c2clMemsetParams *fill, C2clWork *work) {
    if (!fill || (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4))
        return c2clErrorInvalidValue;
    c2clExtent extent = {fill->width * fill->elementSize, fill->height, 1};
    *work =
        (C2clWork){c2clGraphNodeTypeMemset,
                   .fill = {{fill->dst, fill->pitch, 0}, extent, fill->value, fill->elementSize}};
    return c2clSuccess;
}

static c2clError_t call_work(const c2clHostNodeParams *call, C2clWork *work) {
    if (!call || !call->fn)
        return c2clErrorInvalidValue;
    *work = (C2clWork){c2clGraphNodeTypeHost, .call = *call};
    return c2clSuccess;
}

static c2clError_t add(c2clGraphNode_t *node, c2clGraph_t graph, const c2clGraphNode_t *after,
                       size_t count, C2clWork work) {
    return c2cl_record(c2cl_add_node(graph, after, count, work, node));
}

c2clError_t c2clGraphAddKernelNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                   const c2clGraphNode_t *after, size_t count,
                                   const c2clKernelNodeParams *launch) {
    C2clWork work;
    C2CL_REQUIRE(launch_work(launch, &work));
    return add(node, graph, after, count, work);
}

c2clError_t c2clGraphKernelNodeSetParams(c2clGraphNode_t node, const c2clKernelNodeParams *launch) {
    C2clWork work;
    C2CL_REQUIRE(launch_work(launch, &work));
    work.is_cooperative = node && node->work.is_cooperative;
    return c2cl_record(c2cl_set_work(node, work));
}

c2clError_t c2clGraphExecKernelNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                             const c2clKernelNodeParams *launch) {
    return c2clGraphKernelNodeSetParams(c2cl_find_in_instance(instance, node), launch);
}

c2clError_t c2clGraphAddMemcpyNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                   const c2clGraphNode_t *after, size_t count,
                                   const c2clMemcpy3DParms *copy) {
    C2clWork work;
    C2CL_REQUIRE(copy_work(copy, &work));
    return add(node, graph, after, count, work);
}

c2clError_t c2clGraphMemcpyNodeSetParams(c2clGraphNode_t node, const c2clMemcpy3DParms *copy) {
    C2clWork work;
    C2CL_REQUIRE(copy_work(copy, &work));
    return c2cl_record(c2cl_set_work(node, work));
}

c2clError_t c2clGraphExecMemcpyNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                             const c2clMemcpy3DParms *copy) {
    return c2clGraphMemcpyNodeSetParams(c2cl_find_in_instance(instance, node), copy);
}

c2clError_t c2clGraphAddMemsetNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                   const c2clGraphNode_t *after, size_t count,
                                   const c2clMemsetParams *fill) {
    C2clWork work;
    C2CL_REQUIRE(fill_work(fill, &work));
    return add(node, graph, after, count, work);
}

c2clError_t c2clGraphMemsetNodeSetParams(c2clGraphNode_t node, const c2clMemsetParams *fill) {
    C2clWork work;
    C2CL_REQUIRE(fill_work(fill, &work));
    return c2cl_record(c2cl_set_work(node, work));
}

c2clError_t c2clGraphExecMemsetNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                             const c2clMemsetParams *fill) {
    return c2clGraphMemsetNodeSetParams(c2cl_find_in_instance(instance, node), fill);
}

c2clError_t c2clGraphAddHostNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                 const c2clGraphNode_t *after, size_t count,
                                 const c2clHostNodeParams *call) {
    C2clWork work;
    C2CL_REQUIRE(call_work(call, &work));
    return add(node, graph, after, count, work);
}

c2clError_t c2clGraphHostNodeSetParams(c2clGraphNode_t node, const c2clHostNodeParams *call) {
    C2clWork work;
    C2CL_REQUIRE(call_work(call, &work));
    return c2cl_record(c2cl_set_work(node, work));
}

c2clError_t c2clGraphExecHostNodeSetParams(c2clGraphExec_t instance, c2clGraphNode_t node,
                                           const c2clHostNodeParams *call) {
    return c2clGraphHostNodeSetParams(c2cl_find_in_instance(instance, node), call);
}

c2clError_t c2clGraphKernelNodeGetParams(c2clGraphNode_t node, c2clKernelNodeParams *launch) {
    C2CL_EXPECT(node && launch && node->work.type == c2clGraphNodeTypeKernel);
    *launch = node->work.launch;
    const Kernel *kernel = c2cl_look_up(launch->func, NAME_OF_KERNEL, NULL);
    launch->func = kernel ? (void *)kernel->stub : NULL;
    return c2clSuccess;
}

c2clError_t c2clGraphAddMemcpyNode1D(c2clGraphNode_t *node, c2clGraph_t graph,
                                     const c2clGraphNode_t *after, size_t count, void *to,
                                     const void *from, size_t size, c2clMemcpyKind kind) {
    return add(
        node, graph, after, count,
        (C2clWork){c2clGraphNodeTypeMemcpy, .copy = c2cl_describe_copy(to, from, size, kind)});
}

c2clError_t c2clGraphAddChildGraphNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                       const c2clGraphNode_t *after, size_t count,
                                       c2clGraph_t child) {
    return add(node, graph, after, count, (C2clWork){c2clGraphNodeTypeGraph, .child = child});
}

c2clError_t c2clGraphAddEmptyNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                  const c2clGraphNode_t *after, size_t count) {
    return add(node, graph, after, count, (C2clWork){.type = c2clGraphNodeTypeEmpty});
}

c2clError_t c2clGraphAddEventRecordNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                        const c2clGraphNode_t *after, size_t count,
                                        c2clEvent_t event) {
    C2CL_EXPECT(event);
    return add(node, graph, after, count, (C2clWork){c2clGraphNodeTypeEventRecord, .event = event});
}

c2clError_t c2clGraphAddEventWaitNode(c2clGraphNode_t *node, c2clGraph_t graph,
                                      const c2clGraphNode_t *after, size_t count,
                                      c2clEvent_t event) {
    C2CL_EXPECT(event);
    return add(node, graph, after, count, (C2clWork){c2clGraphNodeTypeWaitEvent, .event = event});
}

c2clError_t c2clGraphHostNodeGetParams(c2clGraphNode_t node, c2clHostNodeParams *call) {
    C2CL_EXPECT(node && call && node->work.type == c2clGraphNodeTypeHost);
    *call = node->work.call;
    return c2clSuccess;
}

c2clError_t c2clGraphMemsetNodeGetParams(c2clGraphNode_t node, c2clMemsetParams *fill) {
    C2CL_EXPECT(node && fill && node->work.type == c2clGraphNodeTypeMemset);
    const C2clFill *own = &node->work.fill;
    if (own->extent.depth > 1) // it was captured from cudaMemset3DAsync
        return c2cl_record(c2clErrorNotSupported);
    *fill = (c2clMemsetParams){(void *)own->to.pointer,
                               own->to.pitch,
                               own->value,
                               own->element_size,
                               own->extent.width / own->element_size,
                               own->extent.height};
    return c2clSuccess;
}

c2clError_t c2clGraphMemcpyNodeSetParams1D(c2clGraphNode_t node, void *to, const void *from,
                                           size_t size, c2clMemcpyKind kind) {
    C2clWork work = {c2clGraphNodeTypeMemcpy, .copy = c2cl_describe_copy(to, from, size, kind)};
    return c2cl_record(c2cl_set_work(node, work));
}

c2clError_t c2clGraphExecMemcpyNodeSetParams1D(c2clGraphExec_t instance, c2clGraphNode_t node,
                                               void *to, const void *from, size_t size,
                                               c2clMemcpyKind kind) {
    return c2clGraphMemcpyNodeSetParams1D(c2cl_find_in_instance(instance, node), to, from, size,
                                          kind);
}

static bool can_be_disabled(const C2clNode *node) {
    return node &&
           (node->work.type == c2clGraphNodeTypeKernel || node->work.type == C2CL_STEP_NODE ||
            node->work.type == c2clGraphNodeTypeMemcpy ||
            node->work.type == c2clGraphNodeTypeMemset);
}

c2clError_t c2clGraphNodeSetEnabled(c2clGraphExec_t instance, c2clGraphNode_t node,
                                    unsigned is_enabled) {
    C2clNode *copy = c2cl_find_in_instance(instance, node);
    C2CL_EXPECT(can_be_disabled(copy));
    copy->is_disabled = !is_enabled;
    return c2clSuccess;
}

c2clError_t c2clGraphNodeGetEnabled(c2clGraphExec_t instance, c2clGraphNode_t node,
                                    unsigned *is_enabled) {
    const C2clNode *copy = c2cl_find_in_instance(instance, node);
    C2CL_EXPECT(can_be_disabled(copy) && is_enabled);
    *is_enabled = !copy->is_disabled;
    return c2clSuccess;
}

c2clError_t c2clGraphAddNode(c2clGraphNode_t *node, c2clGraph_t graph, const c2clGraphNode_t *after,
                             const c2clGraphEdgeData *edges, size_t count,
                             c2clGraphNodeParams *parameters) {
    C2CL_EXPECT(parameters);
    C2CL_REQUIRE(c2cl_check_edges(edges, count));
    switch (parameters->type) {
    case c2clGraphNodeTypeKernel:
        return c2clGraphAddKernelNode(node, graph, after, count, &parameters->kernel);
    case c2clGraphNodeTypeMemcpy:
        C2CL_EXPECT(!parameters->memcpy.flags);
        return c2clGraphAddMemcpyNode(node, graph, after, count, &parameters->memcpy.copyParams);
    case c2clGraphNodeTypeMemset:
        return c2clGraphAddMemsetNode(node, graph, after, count, &parameters->memset);
    case c2clGraphNodeTypeHost:
        return c2clGraphAddHostNode(node, graph, after, count, &parameters->host);
    case c2clGraphNodeTypeGraph:
        C2CL_EXPECT(parameters->graph.ownership == c2clGraphChildGraphOwnershipClone);
        return c2clGraphAddChildGraphNode(node, graph, after, count, parameters->graph.graph);
    case c2clGraphNodeTypeEmpty:
        return c2clGraphAddEmptyNode(node, graph, after, count);
    case c2clGraphNodeTypeWaitEvent:
        return c2clGraphAddEventWaitNode(node, graph, after, count, parameters->eventWait.event);
    case c2clGraphNodeTypeEventRecord:
        return c2clGraphAddEventRecordNode(node, graph, after, count,
                                           parameters->eventRecord.event);
    case c2clGraphNodeTypeMemAlloc:
        return c2clGraphAddMemAllocNode(node, graph, after, count, &parameters->alloc);
    case c2clGraphNodeTypeMemFree:
        return c2clGraphAddMemFreeNode(node, graph, after, count, parameters->free.dptr);
    case c2clGraphNodeTypeConditional:
        return c2cl_record(
            c2cl_add_conditional(graph, after, count, &parameters->conditional, node));
    }
    return c2cl_record(c2clErrorInvalidValue);
}
