// The linker keeps one stub of scale<int>, but each file's kernel reads that file's own factor.
static __constant__ int factor;
template <class T> __global__ void scale(T *value) { *value = *value * 10 + factor; }

static int scale_in_each_way(int own_factor) {
    int *device, result;
    void *arguments[] = {&device};
    cudaMalloc(&device, sizeof result);
    cudaMemset(device, 0, sizeof result);
    cudaMemcpyToSymbol(factor, &own_factor, sizeof own_factor);
    scale<<<1, 1>>>(device);
    cudaLaunchKernel((const void *)scale<int>, 1, 1, arguments, 0, 0);
    cudaLaunchKernel(scale<int>, 1, 1, arguments);
    cudaLaunchConfig_t configuration = {1, 1};
    cudaLaunchKernelEx(&configuration, scale<int>, device);

    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t instance;
    cudaKernelNodeParams launch = {(void *)scale<int>, 1, 1, 0, arguments, nullptr}, stored;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
    cudaGraphKernelNodeGetParams(node, &stored);
    cudaGraphInstantiate(&instance, graph, 0);
    cudaGraphLaunch(instance, 0);
    cudaMemcpy(&result, device, sizeof result, cudaMemcpyDeviceToHost);
    cudaGraphExecDestroy(instance);
    cudaGraphDestroy(graph);
    return stored.func == launch.func ? result : -1;
}
