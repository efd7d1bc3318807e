// Graphs, and their capture from streams. An instance is a copy of its graph, with the nodes in an
// order in which they can run. This part is optional: no other folder names it.
#ifndef CUDA2CL_RUNTIME_GRAPHS_GRAPHS_H
#define CUDA2CL_RUNTIME_GRAPHS_GRAPHS_H

#include "runtime/modules/modules.h"

#pragma GCC visibility push(hidden)

typedef struct c2clGraph_st C2clGraph;
typedef struct c2clGraphNode_st C2clNode;
typedef struct C2clConditions C2clConditions;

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
        c2clConditionalNodeParams choice;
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
    C2clWork work;   // it owns the arguments of a launch or step, a child, and bodies
    C2clNodes after;
    bool is_disabled; // only in an instance
};

struct c2clGraph_st {
    C2clNodes nodes;
    C2clNodes schedule; // in an instance
    C2clNode *holder;   // of a body: its conditional node

    // These are used only in the outermost graph.
    C2clConditions *conditions;
    atomic_int capture_count; // of the captures into it and its bodies
    bool is_abandoned;        // by a capture that failed, so the last of those frees it
};

static inline unsigned c2cl_body_count(const C2clWork *work) {
    return work->type == c2clGraphNodeTypeConditional ? work->choice.size : 0;
}

bool c2cl_has_node(const C2clNodes *nodes, const C2clNode *node);
c2clError_t c2cl_push_node(C2clNodes *nodes, C2clNode *node);

// Fails unless `edges` is NULL or all of them are plain.
c2clError_t c2cl_check_edges(const c2clGraphEdgeData *edges, size_t count);

// Both copy what `work` points to.
c2clError_t c2cl_add_node(C2clGraph *graph, C2clNode *const *after, size_t count, C2clWork work,
                          C2clNode **node);
c2clError_t c2cl_set_work(C2clNode *node, C2clWork work);
void c2cl_free_node(C2clNode *node);

// The work of nodes that allocate and free. The caller of the first adds its node, or fails to,
// and then calls c2cl_release_for_graph.
c2clError_t c2cl_allocating_work(C2clDevice *device, size_t size, C2clWork *work);
c2clError_t c2cl_freeing_work(const void *pointer, C2clWork *work);

c2clError_t c2cl_clone_graph(const C2clGraph *graph, C2clGraph **clone);
void c2cl_free_graph(C2clGraph *graph);
// The copy of `node` in `graph`, or NULL.
C2clNode *c2cl_find_copy(const C2clGraph *graph, const C2clNode *node);
C2clNode *c2cl_find_in_instance(c2clGraphExec_t instance, const C2clNode *node);

// conditions.c
C2clGraph *c2cl_outermost_graph(C2clGraph *graph);
c2clError_t c2cl_add_conditional(C2clGraph *graph, C2clNode *const *after, size_t count,
                                 c2clConditionalNodeParams *wanted, C2clNode **node);
// Such a graph cannot be cloned or be a child, since its kernels would still set the same words.
bool c2cl_has_conditions(const C2clGraph *graph);
// Whether an instance may take the graph, in the place of `replaced` or of NULL.
c2clError_t c2cl_check_conditions(const C2clGraph *graph, const C2clGraph *replaced);
void c2cl_share_conditions(const C2clGraph *graph, C2clGraph *copy);
void c2cl_release_conditions(C2clConditions *conditions);
c2clError_t c2cl_assign_defaults(const C2clGraph *graph, C2clStream *stream);
// Waits for the stream, and gives the body that is to run now, or NULL.
c2clError_t c2cl_choose_body(const c2clConditionalNodeParams *choice, C2clStream *stream,
                             const C2clGraph **body);

#pragma GCC visibility pop

#endif
