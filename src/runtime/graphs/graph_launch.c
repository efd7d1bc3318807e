// Instances of graphs. Launching one submits its nodes to the stream, each after those it needs.
#include "runtime/graphs/graphs.h"
#include "runtime/trace/trace_writer.h"

#include <stdlib.h>

struct c2clGraphExec_st {
    C2clGraph *graph;
    C2clStream *last_stream;
    unsigned long long flags;
};

static bool is_ready(const C2clNode *node, const bool *is_placed) {
    for (size_t i = 0; i < node->after.count; i++)
        if (!is_placed[node->after.items[i]->index])
            return false;
    return !is_placed[node->index];
}

// Nodes are mostly added after those that they need, so one pass usually places them all.
static c2clError_t place_nodes(C2clGraph *graph, bool *is_placed) {
    while (graph->schedule.count < graph->nodes.count) {
        size_t placed = graph->schedule.count;
        for (size_t i = 0; i < graph->nodes.count; i++) {
            if (is_ready(graph->nodes.items[i], is_placed)) {
                C2CL_TRY(c2cl_push_node(&graph->schedule, graph->nodes.items[i]));
                is_placed[i] = true;
            }
        }
        if (graph->schedule.count == placed)
            return c2clErrorInvalidValue; // a cycle
    }
    return c2clSuccess;
}

static c2clError_t schedule(C2clGraph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const C2clWork *work = &graph->nodes.items[i]->work;
        if (work->type == c2clGraphNodeTypeGraph)
            C2CL_TRY(schedule(work->child));
        for (unsigned k = 0; k < c2cl_body_count(work); k++)
            C2CL_TRY(schedule(work->choice.phGraph_out[k]));
    }
    bool *is_placed = calloc(graph->nodes.count + 1, sizeof *is_placed);
    c2clError_t error = is_placed ? place_nodes(graph, is_placed) : c2clErrorMemoryAllocation;
    free(is_placed);
    return error;
}

// Later changes still name the nodes of the graph that an instance was made from.
static void keep_origins(const C2clGraph *old, const C2clGraph *new) {
    for (size_t i = 0; i < new->nodes.count; i++) {
        const C2clNode *from = old->nodes.items[i];
        C2clNode *to = new->nodes.items[i];
        to->origin = from->origin;
        to->is_disabled = from->is_disabled;
        for (unsigned k = 0; k < c2cl_body_count(&to->work); k++)
            keep_origins(from->work.choice.phGraph_out[k], to->work.choice.phGraph_out[k]);
    }
}

// Gives the instance a scheduled copy of `graph`, in place of the one that it has.
static c2clError_t load(c2clGraphExec_t instance, const C2clGraph *graph) {
    C2clGraph *copy;
    C2CL_TRY(c2cl_check_conditions(graph, instance->graph));
    C2CL_TRY(c2cl_clone_graph(graph, &copy));
    c2clError_t error = schedule(copy);
    if (error) {
        c2cl_free_graph(copy);
        return error;
    }
    if (instance->graph) {
        keep_origins(instance->graph, copy);
        c2cl_free_graph(instance->graph);
    }
    instance->graph = copy;
    return c2clSuccess;
}

c2clError_t c2clGraphInstantiate(c2clGraphExec_t *instance, c2clGraph_t graph,
                                 unsigned long long flags) {
    const unsigned long long known =
        c2clGraphInstantiateFlagAutoFreeOnLaunch | c2clGraphInstantiateFlagUseNodePriority;
    C2CL_EXPECT(instance && graph && !(flags & ~known));
    c2clGraphExec_t made = calloc(1, sizeof *made);
    if (made)
        made->flags = flags;
    c2clError_t error = made ? load(made, graph) : c2clErrorMemoryAllocation;
    if (error)
        free(made);
    else
        *instance = made;
    return c2cl_record(error);
}

c2clError_t c2clGraphExecDestroy(c2clGraphExec_t instance) {
    C2CL_EXPECT(instance);
    c2cl_free_graph(instance->graph);
    free(instance);
    return c2clSuccess;
}

c2clError_t c2clGraphExecGetFlags(c2clGraphExec_t instance, unsigned long long *flags) {
    C2CL_EXPECT(instance && flags);
    *flags = instance->flags;
    return c2clSuccess;
}

C2clNode *c2cl_find_in_instance(c2clGraphExec_t instance, const C2clNode *node) {
    if (!instance || !node)
        return NULL;
    if (!node->graph->holder)
        return c2cl_find_copy(instance->graph, node);
    const C2clNode *holder = c2cl_find_in_instance(instance, node->graph->holder);
    C2clNode *copy = NULL;
    for (unsigned i = 0; holder && !copy && i < c2cl_body_count(&holder->work); i++)
        copy = c2cl_find_copy(holder->work.choice.phGraph_out[i], node);
    return copy;
}

static c2clGraphExecUpdateResult compare_nodes(const C2clNode *old, const C2clNode *new) {
    if (old->after.count != new->after.count)
        return c2clGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->after.count; i++)
        if (old->after.items[i]->index != new->after.items[i]->index)
            return c2clGraphExecUpdateErrorTopologyChanged;
    if (old->work.type != new->work.type)
        return c2clGraphExecUpdateErrorNodeTypeChanged;
    if (c2cl_body_count(&old->work) && (old->work.choice.type != new->work.choice.type ||
                                        old->work.choice.size != new->work.choice.size))
        return c2clGraphExecUpdateErrorParametersChanged;
    return c2clGraphExecUpdateSuccess;
}

static c2clGraphExecUpdateResultInfo compare(const C2clNodes *old, const C2clNodes *new) {
    if (old->count != new->count)
        return (c2clGraphExecUpdateResultInfo){.result = c2clGraphExecUpdateErrorTopologyChanged};
    for (size_t i = 0; i < old->count; i++) {
        c2clGraphExecUpdateResult result = compare_nodes(old->items[i], new->items[i]);
        if (result)
            return (c2clGraphExecUpdateResultInfo){result, new->items[i], NULL};
        for (unsigned k = 0; k < c2cl_body_count(&old->items[i]->work); k++) {
            c2clGraphExecUpdateResultInfo inner =
                compare(&old->items[i]->work.choice.phGraph_out[k]->nodes,
                        &new->items[i]->work.choice.phGraph_out[k]->nodes);
            if (inner.result)
                return inner;
        }
    }
    return (c2clGraphExecUpdateResultInfo){.result = c2clGraphExecUpdateSuccess};
}

c2clError_t c2clGraphExecUpdate(c2clGraphExec_t instance, c2clGraph_t graph,
                                c2clGraphExecUpdateResultInfo *info) {
    C2CL_EXPECT(info);
    *info = (c2clGraphExecUpdateResultInfo){.result = c2clGraphExecUpdateError};
    C2CL_EXPECT(instance && graph);
    c2clGraphExecUpdateResultInfo compared = compare(&instance->graph->nodes, &graph->nodes);
    if (!compared.result)
        C2CL_REQUIRE(load(instance, graph));
    *info = compared;
    return c2cl_record(compared.result ? c2clErrorGraphExecUpdateFailure : c2clSuccess);
}

static c2clError_t replay(const C2clGraph *graph, C2clStream *stream);

static c2clError_t run_bodies(const c2clConditionalNodeParams *choice, C2clStream *stream) {
    const C2clGraph *body;
    do {
        C2CL_TRY(c2cl_choose_body(choice, stream, &body));
        if (body)
            C2CL_TRY(replay(body, stream));
    } while (body && choice->type == c2clGraphCondTypeWhile);
    return c2clSuccess;
}

static c2clError_t submit(const C2clWork *work, C2clStream *stream) {
    const c2clKernelNodeParams *launch = &work->launch;
    if (work->type == C2CL_STEP_NODE)
        return work->step.run(stream, work->step.data);
    switch (work->type) {
    case c2clGraphNodeTypeKernel:
        return (work->is_cooperative ? c2clLaunchCooperativeKernel : c2clLaunchKernel)(
            launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
            launch->sharedMemBytes, stream);
    case c2clGraphNodeTypeMemcpy:
        return c2cl_copy(&work->copy, stream, true);
    case c2clGraphNodeTypeMemset:
        return c2cl_fill(&work->fill, stream, true);
    case c2clGraphNodeTypeHost:
        return c2clLaunchHostFunc(stream, work->call.fn, work->call.userData);
    case c2clGraphNodeTypeGraph:
        return replay(work->child, stream);
    case c2clGraphNodeTypeConditional:
        return run_bodies(&work->choice, stream);
    case c2clGraphNodeTypeWaitEvent:
        return c2clStreamWaitEvent(stream, work->event, 0);
    case c2clGraphNodeTypeEventRecord:
        return c2clEventRecord(work->event, stream);
    case c2clGraphNodeTypeMemAlloc:
    case c2clGraphNodeTypeMemFree:
        c2cl_set_freed(work->allocation, work->type == c2clGraphNodeTypeMemFree);
        return c2clSuccess;
    default:
        return c2clSuccess;
    }
}

static c2clError_t replay(const C2clGraph *graph, C2clStream *stream) {
    for (size_t i = 0; i < graph->schedule.count; i++)
        if (!graph->schedule.items[i]->is_disabled)
            C2CL_TRY(submit(&graph->schedule.items[i]->work, stream));
    return c2clSuccess;
}

// Launches of one instance never overlap, even in different streams.
static c2clError_t launch_after_previous(c2clGraphExec_t instance, C2clStream *stream) {
    if (instance->last_stream && instance->last_stream != stream)
        C2CL_TRY(c2cl_follow_stream(stream, instance->last_stream));
    instance->last_stream = stream;
    C2CL_TRY(c2cl_assign_defaults(instance->graph, stream));
    if (c2cl_trace_mode() != C2CL_TRACE_DATA)
        return replay(instance->graph, stream);
    uint64_t ticket = c2cl_trace_graph();
    c2clError_t error = replay(instance->graph, stream);
    if (!error)
        error = c2cl_finish_streams(stream->device);
    c2cl_trace_graph_done(ticket, error ? NULL : c2cl_read_memory);
    return error;
}

c2clError_t c2clGraphLaunch(c2clGraphExec_t instance, c2clStream_t stream) {
    C2CL_EXPECT(instance);
    C2CL_REQUIRE(c2cl_find_stream(stream, &stream));
    if (stream->capture)
        return c2cl_record(c2cl_capture(stream, c2clGraphNodeTypeGraph, instance->graph));
    return c2cl_record(launch_after_previous(instance, stream));
}

// An instance keeps nothing on the device, so there is nothing to send ahead.
c2clError_t c2clGraphUpload(c2clGraphExec_t instance, c2clStream_t stream) {
    C2CL_EXPECT(instance);
    return c2cl_record(c2cl_find_stream(stream, &stream));
}

C2CL_PER_THREAD(c2clGraphLaunch, c2clGraphExec_t, c2clStream_t)
C2CL_PER_THREAD(c2clGraphUpload, c2clGraphExec_t, c2clStream_t)
