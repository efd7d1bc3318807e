// Graphs, and their capture from streams. An instance is a copy of its graph, with the nodes in an
// order in which they can run. This part is optional: no other folder names it.
#ifndef CUDA2CL_RUNTIME_GRAPHS_GRAPHS_H
#define CUDA2CL_RUNTIME_GRAPHS_GRAPHS_H

#include "runtime/modules/modules.h"

#pragma GCC visibility push(hidden)

typedef struct c2clGraph_st C2clGraph;
typedef struct c2clGraphNode_st C2clNode;

// What a node does.
typedef struct {
    c2clGraphNodeType type;
    union {
        c2clKernelNodeParams launch;
        C2clCopy copy;
        C2clFill fill;
        c2clHostNodeParams call;
        C2clCapturedStep step;
        C2clGraph *child;
        c2clEvent_t event;
        C2clAllocation *allocation;
    };
    bool is_cooperative;
} C2clWork;

typedef struct {
    C2clNode **items;
    size_t count, capacity;
} C2clNodes;

struct c2clGraphNode_st {
    C2clGraph *graph;
    size_t index;    // in its graph, and in copies of that
    uint64_t origin; // the same in a node and its copies
    C2clWork work;   // it owns the arguments of a launch or step, and a child
    C2clNodes after;
};

struct c2clGraph_st {
    C2clNodes nodes;
    C2clNodes schedule; // in an instance
};

bool c2cl_has_node(const C2clNodes *nodes, const C2clNode *node);
c2clError_t c2cl_push_node(C2clNodes *nodes, C2clNode *node);

// Both copy what `work` points to.
c2clError_t c2cl_add_node(C2clGraph *graph, C2clNode *const *after, size_t count, C2clWork work,
                          C2clNode **node);
c2clError_t c2cl_set_work(C2clNode *node, C2clWork work);

// The work of nodes that allocate and free. The caller of the first adds its node, or fails to,
// and then calls c2cl_release_for_graph.
c2clError_t c2cl_allocating_work(C2clDevice *device, size_t size, C2clWork *work);
c2clError_t c2cl_freeing_work(const void *pointer, C2clWork *work);

c2clError_t c2cl_clone_graph(const C2clGraph *graph, C2clGraph **clone);
void c2cl_free_graph(C2clGraph *graph);
// The copy of `node` in `graph`, or NULL.
C2clNode *c2cl_find_copy(const C2clGraph *graph, const C2clNode *node);
C2clNode *c2cl_find_in_instance(c2clGraphExec_t instance, const C2clNode *node);

#pragma GCC visibility pop

#endif
