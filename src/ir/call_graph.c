// One depth-first search gives both the order of the functions and their cycles. It is Tarjan's
// algorithm: a function stays on a stack until the search leaves the first member of its cycle.
#include "ir/call_graph.h"

#include "ir/walk.h"

#include <assert.h>

typedef struct {
    IrCallNode node;
    size_t number;     // in the order of discovery, from 1
    size_t earliest;   // the lowest number that it reaches among the functions on the stack
    bool is_recursive; // kept here, since a pass may overwrite the calls
} Vertex;

typedef struct {
    Arena *arena;
    IrCallGraph graph;
    LIST(Vertex *) stack;
    size_t count;
    IrExprList *calls; // of the function that is being walked
} Search;

static void note_call(IrExpr *expr, void *context) {
    Search *search = context;
    if (expr->kind == IR_CALL)
        PUSH(search->arena, *search->calls, expr);
}

static void close_cycle(Search *search, const Vertex *first) {
    while (!first->node.cycle)
        search->stack.items[--search->stack.count]->node.cycle = first->number;
}

static void note_caller(Arena *arena, Vertex *callee, IrFunction *caller) {
    FOR_EACH (IrFunction, known, callee->node.callers)
        if (known == caller)
            return;
    PUSH(arena, callee->node.callers, caller);
}

static Vertex *visit(Search *search, IrFunction *function) {
    Arena *arena = search->arena;
    Vertex *vertex = map_get_address(&search->graph.nodes, function);
    if (vertex)
        return vertex;
    vertex = NEW(arena, Vertex);
    vertex->node.function = function;
    vertex->number = vertex->earliest = ++search->count;
    map_put_address(arena, &search->graph.nodes, function, vertex);
    PUSH(arena, search->stack, vertex);
    search->calls = &vertex->node.calls;
    ir_walk_stmt(function->body, &(IrVisitor){note_call, NULL, search});
    FOR_EACH (IrExpr, call, vertex->node.calls) {
        Vertex *callee = visit(search, call->function);
        note_caller(arena, callee, function);
        vertex->is_recursive |= !callee->node.cycle;
        if (!callee->node.cycle && callee->earliest < vertex->earliest)
            vertex->earliest = callee->earliest;
    }
    if (vertex->earliest == vertex->number)
        close_cycle(search, vertex);
    PUSH(arena, search->graph.order, function);
    return vertex;
}

IrCallGraph ir_call_graph(Arena *arena, IrFunctionList roots) {
    Search search = {.arena = arena};
    FOR_EACH (IrFunction, root, roots) {
        visit(&search, root);
        FOR_EACH (IrFunction, form, root->forms)
            visit(&search, form);
    }
    return search.graph;
}

const IrCallNode *ir_call_node(const IrCallGraph *graph, const IrFunction *function) {
    const Vertex *vertex = map_get_address(&graph->nodes, function);
    assert(vertex);
    return &vertex->node;
}

bool ir_call_recurses(const IrCallGraph *graph, const IrFunction *caller, const IrExpr *call) {
    return ir_call_node(graph, caller)->cycle == ir_call_node(graph, call->function)->cycle;
}

bool ir_is_recursive(const IrCallGraph *graph, const IrFunction *function) {
    return ((const Vertex *)ir_call_node(graph, function))->is_recursive;
}

IrFunctionList ir_reachable_functions(const IrModule *module) {
    return ir_call_graph(module->arena, module->kernels).order;
}

IrFunctionList ir_functions_reached_from(Arena *arena, IrFunction *root) {
    Search search = {.arena = arena};
    visit(&search, root);
    return search.graph.order;
}
