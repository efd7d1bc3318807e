// Writes a graph in the DOT language of Graphviz.
#include "runtime/graphs/graphs.h"

#include <stdio.h>

static void print_label(FILE *out, const C2clWork *work) {
    static const char *const kinds[] = {[c2clGraphNodeTypeMemcpy] = "copy",
                                        [c2clGraphNodeTypeMemset] = "fill",
                                        [c2clGraphNodeTypeHost] = "host function",
                                        [c2clGraphNodeTypeGraph] = "graph",
                                        [c2clGraphNodeTypeEmpty] = "empty",
                                        [c2clGraphNodeTypeWaitEvent] = "wait for event",
                                        [c2clGraphNodeTypeEventRecord] = "record event",
                                        [c2clGraphNodeTypeMemAlloc] = "allocate",
                                        [c2clGraphNodeTypeMemFree] = "free",
                                        [c2clGraphNodeTypeConditional] = "condition"};
    if (work->type != c2clGraphNodeTypeKernel) {
        fputs(work->type == C2CL_STEP_NODE ? "library call" : kinds[work->type], out);
        return;
    }
    const Kernel *kernel = c2cl_look_up(work->launch.func, NAME_OF_KERNEL, NULL);
    dim3 grid = work->launch.gridDim, block = work->launch.blockDim;
    fprintf(out, "%s\\n(%u, %u, %u) blocks of (%u, %u, %u)",
            kernel ? kernel->about->mangled_name : "unloaded kernel", grid.x, grid.y, grid.z,
            block.x, block.y, block.z);
}

static void print_graph(FILE *out, const C2clGraph *graph);

static void print_inner_graph(FILE *out, const C2clNode *holder, const C2clGraph *graph) {
    fprintf(out, "subgraph \"cluster %p\" {\nlabel=\"of node %zu\";\n", (const void *)graph,
            holder->index);
    print_graph(out, graph);
    fputs("}\n", out);
}

static void print_graph(FILE *out, const C2clGraph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const C2clNode *node = graph->nodes.items[i];
        fprintf(out, "\"%p\" [label=\"%zu: ", (const void *)node, i);
        print_label(out, &node->work);
        fputs("\"];\n", out);
        for (size_t k = 0; k < node->after.count; k++)
            fprintf(out, "\"%p\" -> \"%p\";\n", (const void *)node->after.items[k],
                    (const void *)node);
        if (node->work.type == c2clGraphNodeTypeGraph)
            print_inner_graph(out, node, node->work.child);
        for (unsigned k = 0; k < c2cl_body_count(&node->work); k++)
            print_inner_graph(out, node, node->work.choice.phGraph_out[k]);
    }
}

// The flags ask for more detail, which is left to each implementation.
c2clError_t c2clGraphDebugDotPrint(c2clGraph_t graph, const char *path, unsigned flags) {
    (void)flags;
    C2CL_EXPECT(graph && path);
    FILE *out = fopen(path, "we");
    if (!out)
        return c2cl_record(c2clErrorOperatingSystem);
    fputs("digraph dot {\n", out);
    print_graph(out, graph);
    fputs("}\n", out);
    return c2cl_record(fclose(out) ? c2clErrorOperatingSystem : c2clSuccess);
}
