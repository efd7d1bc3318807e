// A graph with copies, kernels, a device variable and memory of its own. Nothing that it computes
// is printed, and `unseen` is never copied back. FAULT names a part that is to go wrong.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define N 64

__device__ float offsets[N];

__global__ void prepare(const float *input, float *scratch) {
    int i = threadIdx.x;
    offsets[i] += 0.1f;
    scratch[i] = expf(input[i]) + offsets[i];
}

__global__ void finish(const float *scratch, float *shown, int *unseen, int fault) {
    int i = threadIdx.x;
    shown[i] = scratch[N - 1 - i] + (i == 3 && fault == 1);
    unseen[i] += i + (i == 9 && fault == 2);
}

static int is_fault(const char *name) { return getenv("FAULT") && !strcmp(getenv("FAULT"), name); }

int main() {
    float *pinned, *input, *scratch, *shown, result[N] = {};
    int *unseen;
    cudaMemcpyToSymbol(offsets, result, sizeof result);
    cudaMallocHost(&pinned, sizeof result);
    cudaMalloc(&input, sizeof result);
    cudaMalloc(&shown, sizeof result);
    cudaMalloc(&unseen, N * sizeof(int));
    cudaMemset(unseen, 0, N * sizeof(int));
    for (int i = 0; i < N; i++) pinned[i] = i / 32.0f;

    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemcpyAsync(input, pinned, sizeof result, cudaMemcpyHostToDevice, stream);
    cudaMallocAsync(&scratch, sizeof result, stream);
    prepare<<<1, N, 0, stream>>>(input, scratch);
    finish<<<1, N, 0, stream>>>(scratch, shown, unseen, is_fault("shown") + 2 * is_fault("unseen"));
    cudaFreeAsync(scratch, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&instance, graph, 0);
    for (int i = is_fault("fewer"); i < 3; i++) cudaGraphLaunch(instance, stream);
    cudaStreamSynchronize(stream);
    cudaMemcpy(result, shown, sizeof result, cudaMemcpyDeviceToHost);

    cudaGraphExecDestroy(instance);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(stream);
    cudaFreeHost(pinned);
    cudaFree(input);
    cudaFree(shown);
    cudaFree(unseen);
    puts(cudaGetErrorString(cudaGetLastError()));
}
