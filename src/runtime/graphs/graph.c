// Building, changing and copying graphs. As in CUDA, one graph is for one thread at a time.
#include "runtime/graphs/graphs.h"

#include <stdlib.h>
#include <string.h>

typedef _Atomic uint64_t NodeCount;
C2CL_PROCESS_WIDE(NodeCount, node_count)

bool c2cl_has_node(const C2clNodes *nodes, const C2clNode *node) {
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i] == node)
            return true;
    return false;
}

c2clError_t c2cl_push_node(C2clNodes *nodes, C2clNode *node) {
    if (nodes->count == nodes->capacity) {
        size_t capacity = nodes->capacity ? 2 * nodes->capacity : 2;
        C2clNode **grown = realloc(nodes->items, capacity * sizeof *grown);
        if (!grown)
            return c2clErrorMemoryAllocation;
        nodes->items = grown;
        nodes->capacity = capacity;
    }
    nodes->items[nodes->count++] = node;
    return c2clSuccess;
}

static size_t padded(size_t size) { return size + -size % _Alignof(max_align_t); }

static size_t argument_size(const C2clParameter *parameter) {
    return parameter->passing == C2CL_VALUE ? parameter->size : sizeof(void *);
}

// Puts the array of pointers and the values behind it into one block.
static c2clError_t copy_arguments(c2clKernelNodeParams *launch) {
    Kernel *found = c2cl_look_up(launch->func, NAME_OF_KERNEL, NULL);
    if (!found)
        return c2clErrorInvalidDeviceFunction;
    launch->func = found; // a library that is loaded later may share the stub
    const C2clKernel *kernel = found->about;
    size_t count = 0, size = 0;
    while (count < (size_t)kernel->parameter_count &&
           kernel->parameters[count].passing <= C2CL_BUFFER)
        size += padded(argument_size(&kernel->parameters[count++]));
    if (launch->extra || (count && !launch->kernelParams))
        return c2clErrorInvalidValue;
    size_t header = padded((count + 1) * sizeof(void *));
    void **arguments = malloc(header + size);
    if (!arguments)
        return c2clErrorMemoryAllocation;
    char *value = (char *)arguments + header;
    for (size_t i = 0; i < count; i++) {
        arguments[i] =
            memcpy(value, launch->kernelParams[i], argument_size(&kernel->parameters[i]));
        value += padded(argument_size(&kernel->parameters[i]));
    }
    launch->kernelParams = arguments;
    return c2clSuccess;
}

static void free_bodies(C2clGraph **bodies, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        c2cl_free_graph(bodies[i]);
    free(bodies);
}

// A new node has none yet, and gets empty ones.
static c2clError_t copy_bodies(c2clConditionalNodeParams *choice) {
    C2clGraph **bodies = calloc(choice->size, sizeof *bodies);
    if (!bodies)
        return c2clErrorMemoryAllocation;
    for (unsigned i = 0; i < choice->size; i++) {
        c2clError_t error = c2cl_clone_graph(
            choice->phGraph_out ? choice->phGraph_out[i] : &(C2clGraph){0}, &bodies[i]);
        if (error) {
            free_bodies(bodies, i);
            return error;
        }
    }
    choice->phGraph_out = bodies;
    return c2clSuccess;
}

static c2clError_t clone_plain_graph(const C2clGraph *graph, C2clGraph **clone) {
    return graph && c2cl_has_conditions(graph) ? c2clErrorNotSupported
                                               : c2cl_clone_graph(graph, clone);
}

static c2clError_t own_work(C2clWork *work) {
    if (work->type == c2clGraphNodeTypeConditional)
        return copy_bodies(&work->choice);
    if (work->type == c2clGraphNodeTypeKernel)
        return copy_arguments(&work->launch);
    if (work->type == C2CL_STEP_NODE) {
        void *copy = malloc(work->step.size);
        work->step.data = copy ? memcpy(copy, work->step.data, work->step.size) : NULL;
        return copy ? c2clSuccess : c2clErrorMemoryAllocation;
    }
    if (work->type == c2clGraphNodeTypeGraph)
        return clone_plain_graph(work->child, &work->child);
    if (work->type == c2clGraphNodeTypeMemAlloc || work->type == c2clGraphNodeTypeMemFree)
        c2cl_retain_for_graph(work->allocation);
    return c2clSuccess;
}

static void free_work(const C2clWork *work) {
    if (work->type == c2clGraphNodeTypeKernel)
        free(work->launch.kernelParams);
    else if (work->type == C2CL_STEP_NODE)
        free(work->step.data);
    else if (work->type == c2clGraphNodeTypeGraph)
        c2cl_free_graph(work->child);
    else if (work->type == c2clGraphNodeTypeConditional)
        free_bodies(work->choice.phGraph_out, work->choice.size);
    else if (work->type == c2clGraphNodeTypeMemAlloc || work->type == c2clGraphNodeTypeMemFree)
        c2cl_release_for_graph(work->allocation);
}

c2clError_t c2cl_set_work(C2clNode *node, C2clWork work) {
    if (!node || node->work.type != work.type)
        return c2clErrorInvalidValue;
    C2CL_TRY(own_work(&work));
    free_work(&node->work);
    node->work = work;
    return c2clSuccess;
}

void c2cl_free_node(C2clNode *node) {
    free_work(&node->work);
    free(node->after.items);
    free(node);
}

static c2clError_t add_edge(C2clNode *from, C2clNode *to) {
    if (!from || !to || from == to || from->graph != to->graph || c2cl_has_node(&to->after, from))
        return c2clErrorInvalidValue;
    return c2cl_push_node(&to->after, from);
}

c2clError_t c2cl_check_edges(const c2clGraphEdgeData *edges, size_t count) {
    for (size_t i = 0; edges && i < count; i++)
        if (edges[i].from_port || edges[i].to_port || edges[i].type)
            return c2clErrorNotSupported;
    return c2clSuccess;
}

c2clError_t c2cl_add_node(C2clGraph *graph, C2clNode *const *after, size_t count, C2clWork work,
                          C2clNode **node) {
    if (!graph || !node || (count && !after))
        return c2clErrorInvalidValue;
    C2CL_TRY(own_work(&work));
    C2clNode *added = malloc(sizeof *added);
    if (!added) {
        free_work(&work);
        return c2clErrorMemoryAllocation;
    }
    *added = (C2clNode){graph, graph->nodes.count, ++*node_count(), work, .after = {0}};
    for (unsigned i = 0; i < c2cl_body_count(&work); i++)
        work.choice.phGraph_out[i]->holder = added;
    c2clError_t error = c2clSuccess;
    for (size_t i = 0; i < count && !error; i++)
        error = add_edge(after[i], added);
    if (!error)
        error = c2cl_push_node(&graph->nodes, added);
    if (error)
        c2cl_free_node(added);
    else
        *node = added;
    return error;
}

void c2cl_free_graph(C2clGraph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        c2cl_free_node(graph->nodes.items[i]);
    free(graph->nodes.items);
    free(graph->schedule.items);
    c2cl_release_conditions(graph->conditions);
    free(graph);
}

static c2clError_t copy_nodes(const C2clNodes *nodes, C2clGraph *clone) {
    for (size_t i = 0; i < nodes->count; i++) {
        C2clNode *copy;
        C2CL_TRY(c2cl_add_node(clone, NULL, 0, nodes->items[i]->work, &copy));
        copy->origin = nodes->items[i]->origin;
        copy->is_disabled = nodes->items[i]->is_disabled;
    }
    C2clNode **copies = clone->nodes.items;
    for (size_t i = 0; i < nodes->count; i++)
        for (size_t k = 0; k < nodes->items[i]->after.count; k++)
            C2CL_TRY(
                c2cl_push_node(&copies[i]->after, copies[nodes->items[i]->after.items[k]->index]));
    return c2clSuccess;
}

c2clError_t c2cl_clone_graph(const C2clGraph *graph, C2clGraph **clone) {
    if (!graph || !clone)
        return c2clErrorInvalidValue;
    C2clGraph *copy = calloc(1, sizeof *copy);
    if (!copy)
        return c2clErrorMemoryAllocation;
    c2cl_share_conditions(graph, copy);
    c2clError_t error = copy_nodes(&graph->nodes, copy);
    if (error)
        c2cl_free_graph(copy);
    else
        *clone = copy;
    return error;
}

C2clNode *c2cl_find_copy(const C2clGraph *graph, const C2clNode *node) {
    // It has the same index, unless nodes have been destroyed since.
    for (size_t i = 0; graph && node && i < graph->nodes.count; i++) {
        C2clNode *copy = graph->nodes.items[(node->index + i) % graph->nodes.count];
        if (copy->origin == node->origin)
            return copy;
    }
    return NULL;
}

c2clError_t c2clGraphCreate(c2clGraph_t *graph, unsigned flags) {
    C2CL_EXPECT(!flags);
    return c2clGraphClone(graph, &(C2clGraph){0});
}

c2clError_t c2clGraphClone(c2clGraph_t *clone, c2clGraph_t graph) {
    return c2cl_record(clone_plain_graph(graph, clone));
}

c2clError_t c2clGraphDestroy(c2clGraph_t graph) {
    C2CL_EXPECT(graph && !graph->holder);
    if (graph->capture_count)
        return c2cl_record(c2clErrorIllegalState);
    c2cl_free_graph(graph);
    return c2clSuccess;
}

static c2clError_t list_nodes(const C2clGraph *graph, bool only_roots, C2clNode **nodes,
                              size_t *count) {
    C2CL_EXPECT(graph && count);
    size_t room = nodes ? *count : SIZE_MAX, found = 0;
    for (size_t i = 0; i < graph->nodes.count && found < room; i++) {
        if (only_roots && graph->nodes.items[i]->after.count)
            continue;
        if (nodes)
            nodes[found] = graph->nodes.items[i];
        found++;
    }
    for (size_t i = found; nodes && i < room; i++)
        nodes[i] = NULL;
    *count = found;
    return c2clSuccess;
}

c2clError_t c2clGraphGetNodes(c2clGraph_t graph, c2clGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, false, nodes, count);
}

c2clError_t c2clGraphGetRootNodes(c2clGraph_t graph, c2clGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, true, nodes, count);
}

c2clError_t c2clGraphNodeGetType(c2clGraphNode_t node, c2clGraphNodeType *type) {
    C2CL_EXPECT(node && type);
    *type = node->work.type == C2CL_STEP_NODE ? c2clGraphNodeTypeKernel : node->work.type;
    return c2clSuccess;
}

c2clError_t c2clGraphNodeFindInClone(c2clGraphNode_t *found, c2clGraphNode_t node,
                                     c2clGraph_t clone) {
    C2CL_EXPECT(found && c2cl_find_copy(clone, node));
    *found = c2cl_find_copy(clone, node);
    return c2clSuccess;
}

c2clError_t c2clGraphAddDependencies(c2clGraph_t graph, const c2clGraphNode_t *from,
                                     const c2clGraphNode_t *to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        C2CL_EXPECT(from && to && to[i] && to[i]->graph == graph);
        C2CL_REQUIRE(add_edge(from[i], to[i]));
    }
    return c2clSuccess;
}
