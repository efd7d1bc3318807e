// Graphs that are built node by node, changed and nested, and captures that go wrong.
#include <cstdio>

const int N = 32;

__global__ void affine(int *data, int scale, int offset) {
  data[threadIdx.x] = data[threadIdx.x] * scale + offset + threadIdx.x;
}

static void CUDART_CB report(void *data) {
  const int *h = static_cast<int *>(data);
  long sum = 0;
  for (int i = 0; i < N; i++)
    sum += (i + 1L) * h[i];
  printf("sum=%ld first=%d last=%d\n", sum, h[0], h[N - 1]);
}

static void launch(const char *label, cudaGraphExec_t instance, cudaStream_t stream) {
  printf("%s: ", label);
  cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);
}

static void explicitNodes(int *h, int *d, cudaStream_t stream) {
  cudaGraph_t graph, child, clone;
  cudaGraphNode_t fill, first, nested, inner, copy, print;
  int scale = 2, offset = 5;
  void *arguments[] = {&d, &scale, &offset};
  cudaKernelNodeParams kernel = {};
  kernel.func = (void *)affine;
  kernel.gridDim = 1;
  kernel.blockDim = N;
  kernel.kernelParams = arguments;
  cudaMemsetParams pattern = {};
  pattern.dst = d;
  pattern.value = 0x10203;
  pattern.elementSize = 4;
  pattern.width = N;
  pattern.height = 1;
  cudaHostNodeParams call = {report, h};

  // The last nodes come first, so that the order of adding is not the order of running.
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, h, d, N * sizeof(int), cudaMemcpyDeviceToHost);
  cudaGraphAddHostNode(&print, graph, &copy, 1, &call);
  cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &pattern);
  cudaGraphAddKernelNode(&first, graph, &fill, 1, &kernel);
  scale = -1;
  cudaGraphCreate(&child, 0);
  cudaGraphAddKernelNode(&inner, child, nullptr, 0, &kernel);
  cudaGraphAddChildGraphNode(&nested, graph, &first, 1, child);
  cudaGraphAddDependencies(graph, &nested, &copy, nullptr, 1);
  size_t nodes, roots;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  printf("nodes=%zu roots=%zu\n", nodes, roots);

  cudaGraphExec_t instance;
  cudaGraphInstantiate(&instance, graph, nullptr, nullptr, 0);
  launch("as built", instance, stream);
  scale = 3;
  cudaGraphExecKernelNodeSetParams(instance, first, &kernel);
  launch("changed in the instance", instance, stream);

  cudaGraphNode_t twin;
  cudaGraphExecUpdateResultInfo info;
  cudaGraphClone(&clone, graph);
  cudaGraphNodeFindInClone(&twin, fill, clone);
  pattern.value = 7;
  cudaGraphMemsetNodeSetParams(twin, &pattern);
  cudaGraphExecUpdate(instance, clone, &info);
  launch("updated from a clone", instance, stream);
  printf("status=%d\n", cudaGetLastError());
  cudaError_t status = cudaGraphExecUpdate(instance, child, &info);
  printf("another shape: %d %d\n", status, info.result);
  cudaGraphExecDestroy(instance);
  for (cudaGraph_t each : {graph, child, clone})
    cudaGraphDestroy(each);
}

static void capturedMemory(int *h, cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t instance;
  int *scratch;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&scratch, N * sizeof(int), stream);
  cudaMemsetAsync(scratch, 0, N * sizeof(int), stream);
  affine<<<1, N, 0, stream>>>(scratch, 1, 40);
  cudaMemcpyAsync(h, scratch, N * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(scratch, stream);
  cudaLaunchHostFunc(stream, report, h);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&instance, graph, 0);
  launch("own memory", instance, stream);
  launch("again", instance, stream);
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(graph);
}

// One graph allocates memory, which outlives it, and another frees it.
static void memoryNodes(int *h, cudaStream_t stream) {
  cudaGraph_t making, freeing;
  cudaGraphExec_t instance;
  cudaGraphNode_t node, fill;
  cudaMemAllocNodeParams memory = {};
  memory.poolProps.allocType = cudaMemAllocationTypePinned;
  memory.poolProps.location.type = cudaMemLocationTypeDevice;
  memory.bytesize = N * sizeof(int);
  cudaGraphCreate(&making, 0);
  cudaGraphAddMemAllocNode(&node, making, nullptr, 0, &memory);
  cudaMemsetParams pattern = {memory.dptr, 0, 11, 4, N, 1};
  cudaGraphAddMemsetNode(&fill, making, &node, 1, &pattern);
  cudaGraphInstantiate(&instance, making, 0);
  cudaGraphLaunch(instance, stream);
  cudaFreeAsync(memory.dptr, stream);
  cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(making);
  unsigned long long held;
  cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &held);
  printf("after its graph: %d held=%d ", cudaMemcpy(h, memory.dptr, N * sizeof(int), cudaMemcpyDefault), held > 0);
  report(h);

  cudaGraphCreate(&freeing, 0);
  printf("free node: %d\n", cudaGraphAddMemFreeNode(&node, freeing, nullptr, 0, memory.dptr));
  cudaGraphInstantiate(&instance, freeing, 0);
  cudaGraphLaunch(instance, stream);
  cudaStreamSynchronize(stream);
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(freeing);
  cudaDeviceGraphMemTrim(0);
  cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &held);
  printf("held: %llu\n", held);
}

static void badCaptures(int *d, cudaStream_t stream) {
  cudaGraph_t graph;
  cudaStreamCaptureStatus state;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  for (int i = 0; i < 2; i++) {
    cudaThreadExchangeStreamCaptureMode(&mode);
    printf("mode was %d\n", mode);
  }
  printf("legacy stream: %d\n", cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  printf("synchronize inside: %d\n", cudaStreamSynchronize(stream));
  cudaStreamIsCapturing(stream, &state);
  printf("state: %d, end: %d\n", state, cudaStreamEndCapture(stream, &graph));

  cudaStream_t side;
  cudaEvent_t fork;
  cudaStreamCreate(&side);
  cudaEventCreate(&fork);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(fork, stream);
  cudaStreamWaitEvent(side, fork);
  affine<<<1, N, 0, side>>>(d, 1, 1);
  printf("not joined: %d\n", cudaStreamEndCapture(stream, &graph));
  cudaEventDestroy(fork);
}

int main() {
  int *h, *d;
  cudaStream_t stream;
  cudaMallocHost(&h, N * sizeof(int));
  cudaMalloc(&d, N * sizeof(int));
  cudaStreamCreate(&stream);
  explicitNodes(h, d, stream);
  capturedMemory(h, stream);
  memoryNodes(h, stream);
  badCaptures(d, stream);
}
