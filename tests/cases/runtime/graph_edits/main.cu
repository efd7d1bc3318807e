// Reading a graph's edges, taking parts out of it, and switching nodes of an instance off.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

int *number;

void run(const char *title, cudaGraphExec_t instance) {
  int found = 0;
  cudaGraphLaunch(instance, 0);
  cudaMemcpy(&found, number, sizeof found, cudaMemcpyDeviceToHost);
  printf("%s: %d\n", title, found);
}

int main() {
  cudaMalloc(&number, sizeof *number);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t nodes[4], from[5], to[5];
  cudaMemsetParams fill = {number, 0, 7, 4, 1, 1}, read = {};
  cudaGraphAddMemsetNode(nodes, graph, nullptr, 0, &fill);
  int digit;
  void *arguments[] = {&number, &digit};
  cudaKernelNodeParams launch = {(void *)append, 1, 1, 0, arguments, nullptr};
  for (digit = 1; digit < 4; digit++)
    cudaGraphAddKernelNode(nodes + digit, graph, nodes + digit - 1, 1, &launch);

  size_t all = 0, listed = 5, before = 5, after = 5;
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &all);
  cudaGraphGetEdges(graph, from, to, nullptr, &listed);
  printf("edges: %zu %zu %d\n", all, listed, !from[3] && !to[4]);
  cudaGraphNodeGetDependencies(nodes[2], from, nullptr, &before);
  cudaGraphNodeGetDependentNodes(nodes[2], to, nullptr, &after);
  printf("neighbours: %zu %zu %d\n", before, after, from[0] == nodes[1] && to[0] == nodes[3]);
  cudaGraphMemsetNodeGetParams(nodes[0], &read);
  printf("fill: %d %u %u %zu\n", read.dst == number, read.value, read.elementSize, read.width);

  cudaGraphExec_t whole, shorter;
  cudaGraphInstantiate(&whole, graph, 0);
  run("whole", whole);
  cudaGraphNodeSetEnabled(whole, nodes[2], 0);
  cudaGraphExecUpdateResultInfo info;
  cudaGraphExecUpdate(whole, graph, &info);
  unsigned is_enabled = 1;
  cudaGraphNodeGetEnabled(whole, nodes[2], &is_enabled);
  run(is_enabled ? "enabled" : "disabled", whole);

  char path[] = "/tmp/graph-XXXXXX", line[200];
  FILE *drawing = fdopen(mkstemp(path), "r");
  cudaGraphDebugDotPrint(graph, path, cudaGraphDebugDotFlagsVerbose);
  int arrows = 0;
  while (fgets(line, sizeof line, drawing))
    arrows += strstr(line, " -> ") != nullptr;
  printf("arrows: %d\n", arrows);
  fclose(drawing);
  unlink(path);

  // What is left runs as 0, 3, 2.
  cudaGraphDestroyNode(nodes[1]);
  cudaGraphRemoveDependencies(graph, nodes + 2, nodes + 3, nullptr, 1);
  printf("again: %s\n", cudaGetErrorName(cudaGraphRemoveDependencies(graph, nodes + 2, nodes + 3, nullptr, 1)));
  cudaGraphAddDependencies(graph, nodes, nodes + 3, nullptr, 1);
  cudaGraphAddDependencies(graph, nodes + 3, nodes + 2, nullptr, 1);
  cudaGraphInstantiate(&shorter, graph, 0);
  run("shorter", shorter);
  digit = 9;
  cudaGraphExecKernelNodeSetParams(whole, nodes[3], &launch);
  cudaGraphNodeSetEnabled(whole, nodes[2], 1);
  run("first instance", whole);

  cudaGraphExecDestroy(whole);
  cudaGraphExecDestroy(shorter);
  cudaGraphDestroy(graph);
  cudaFree(number);
}
