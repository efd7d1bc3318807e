// Reading the edges of a graph, and taking edges and nodes out of it.
#include "runtime/graphs/graphs.h"

// CUDA's way with lists: without an array a call counts, and with one it clears what is left over.
typedef struct {
    C2clNode **from, **to;
    c2clGraphEdgeData *data;
    size_t room, count;
} Listing;

static void list_edge(Listing *listing, C2clNode *from, C2clNode *to) {
    if (listing->count == listing->room)
        return;
    if (listing->from)
        listing->from[listing->count] = from;
    if (listing->to)
        listing->to[listing->count] = to;
    if (listing->data)
        listing->data[listing->count] = (c2clGraphEdgeData){0};
    listing->count++;
}

// Only those at `source` and `target`, where they are not NULL.
static c2clError_t list_edges(const C2clGraph *graph, const C2clNode *source,
                              const C2clNode *target, Listing listing, size_t *count) {
    bool counts = !listing.from && !listing.to;
    C2CL_EXPECT(graph && count && !(counts && listing.data));
    listing.room = counts ? SIZE_MAX : *count;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        C2clNode *node = graph->nodes.items[i];
        for (size_t k = 0; (!target || node == target) && k < node->after.count; k++)
            if (!source || node->after.items[k] == source)
                list_edge(&listing, node->after.items[k], node);
    }
    *count = listing.count;
    while (!counts && listing.count < listing.room)
        list_edge(&listing, NULL, NULL);
    return c2clSuccess;
}

c2clError_t c2clGraphGetEdges(c2clGraph_t graph, c2clGraphNode_t *from, c2clGraphNode_t *to,
                              c2clGraphEdgeData *data, size_t *count) {
    C2CL_EXPECT(!from == !to);
    return list_edges(graph, NULL, NULL, (Listing){from, to, .data = data}, count);
}

c2clError_t c2clGraphNodeGetDependencies(c2clGraphNode_t node, c2clGraphNode_t *nodes,
                                         c2clGraphEdgeData *data, size_t *count) {
    C2CL_EXPECT(node);
    return list_edges(node->graph, NULL, node, (Listing){.from = nodes, .data = data}, count);
}

c2clError_t c2clGraphNodeGetDependentNodes(c2clGraphNode_t node, c2clGraphNode_t *nodes,
                                           c2clGraphEdgeData *data, size_t *count) {
    C2CL_EXPECT(node);
    return list_edges(node->graph, node, NULL, (Listing){.to = nodes, .data = data}, count);
}

static void leave_out(C2clNodes *nodes, const C2clNode *node) {
    size_t kept = 0;
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i] != node)
            nodes->items[kept++] = nodes->items[i];
    nodes->count = kept;
}

c2clError_t c2clGraphRemoveDependencies(c2clGraph_t graph, const c2clGraphNode_t *from,
                                        const c2clGraphNode_t *to, const c2clGraphEdgeData *data,
                                        size_t count) {
    C2CL_EXPECT(graph && !c2cl_check_edges(data, count));
    for (size_t i = 0; i < count; i++)
        C2CL_EXPECT(from && to && to[i] && to[i]->graph == graph &&
                    c2cl_has_node(&to[i]->after, from[i]));
    for (size_t i = 0; i < count; i++)
        leave_out(&to[i]->after, from[i]);
    return c2clSuccess;
}

// A capture may still name the node. As in CUDA, a graph that allocates keeps all its nodes.
c2clError_t c2clGraphDestroyNode(c2clGraphNode_t node) {
    C2CL_EXPECT(node);
    C2clNodes *nodes = &node->graph->nodes;
    if (c2cl_outermost_graph(node->graph)->capture_count)
        return c2cl_record(c2clErrorIllegalState);
    if (c2cl_body_count(&node->work))
        return c2cl_record(c2clErrorNotSupported);
    for (size_t i = 0; i < nodes->count; i++)
        C2CL_EXPECT(nodes->items[i]->work.type != c2clGraphNodeTypeMemAlloc &&
                    nodes->items[i]->work.type != c2clGraphNodeTypeMemFree);
    leave_out(nodes, node);
    for (size_t i = 0; i < nodes->count; i++) {
        nodes->items[i]->index = i;
        leave_out(&nodes->items[i]->after, node);
    }
    c2cl_free_node(node);
    return c2clSuccess;
}
