// Results that are right although their bytes differ from run to run or from device to device.
// It reads a scale from standard input and values from the file that its argument names, and
// writes sums.txt and scaled.bin. FAULT names a part that is to go wrong.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>

#define N 2048
#define WORKERS 4

struct Node {
    char tag; // followed by padding
    Node *next;
    size_t address;
    double weight;
};

struct View {
    float *values;
    Node **heads;
    int n;
};

__device__ int found;
__constant__ float scale;

__global__ void chain(Node *nodes, int n, int fault) {
    int i = threadIdx.x;
    Node node; // its padding is not initialised
    node.tag = 'a' + i;
    node.next = i + 1 < n ? nodes + (i + 1 + (i == 2 && fault)) : nullptr;
    node.address = (size_t)&nodes[i].weight;
    node.weight = 1.0 / (i + 1);
    nodes[i] = node;
}

__global__ void rescale(View view, Node *nodes, int fault) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    view.values[i] = scale * expf(view.values[i]) + (i == 77 && fault);
    if (i < 4) view.heads[i] = nodes + 2 * i;
}

// Only the start of `kept` is written, in the order in which the threads arrive.
__global__ void select_large(const float *values, int *kept, float *total, int fault) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 3 == 0) kept[atomicAdd(&found, 1)] = fault == 3 ? N / 3 * 3 - i : i + (i == 300 && fault == 1);
    atomicAdd(total + i % 8, fault == 2 && i < 64 ? 0 : values[i]);
}

__global__ void fill(int *part, int worker, int fault) {
    part[threadIdx.x] = 1000 * worker + threadIdx.x + (worker == 2 && threadIdx.x == 9 && fault);
}

static int is_fault(const char *name) { return getenv("FAULT") && !strcmp(getenv("FAULT"), name); }

static void work(int worker, int *result) {
    cudaStream_t stream;
    int *part;
    cudaStreamCreate(&stream);
    cudaMalloc(&part, 64 * sizeof(int));
    fill<<<1, 64, 0, stream>>>(part, worker, is_fault("thread"));
    cudaMemcpyAsync(result, part, 64 * sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    cudaFree(part);
    cudaStreamDestroy(stream);
}

int main(int argc, char **argv) {
    float factor;
    std::vector<float> values(N);
    FILE *input = argc > 1 ? fopen(argv[1], "r") : nullptr;
    if (!input || scanf("%f", &factor) != 1 || fscanf(input, "%f", &values[0]) != 1) return 3;
    fclose(input);
    for (int i = 1; i < N; i++) values[i] = values[0] * (i % 97) / 97;

    View view = {nullptr, nullptr, N};
    Node *nodes, host_nodes[8], *heads[4];
    int *kept, count;
    float *total, sums[8];
    cudaMalloc(&view.values, N * sizeof(float));
    cudaMalloc(&view.heads, sizeof heads);
    cudaMalloc(&nodes, sizeof host_nodes);
    cudaMalloc(&kept, N * sizeof(int));
    cudaMalloc(&total, sizeof sums);
    cudaMemset(total, 0, sizeof sums);
    cudaMemcpy(view.values, values.data(), N * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(scale, &factor, sizeof factor);

    chain<<<1, 8>>>(nodes, 8, is_fault("pointer"));
    rescale<<<N / 128, 128>>>(view, nodes, is_fault("member"));
    select_large<<<N / 32, 32>>>(view.values, kept, total, is_fault("kept") + 2 * is_fault("sum") + 3 * is_fault("order"));

    std::vector<int> indices(N);
    cudaMemcpy(host_nodes, nodes, sizeof host_nodes, cudaMemcpyDeviceToHost);
    cudaMemcpy(heads, view.heads, sizeof heads, cudaMemcpyDeviceToHost);
    cudaMemcpy(values.data(), view.values, N * sizeof(float), cudaMemcpyDeviceToHost);
    cudaMemcpy(indices.data(), kept, N * sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(sums, total, sizeof sums, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&count, found, sizeof count);

    int parts[WORKERS][64];
    std::vector<std::thread> workers;
    for (int i = 0; i < WORKERS; i++) {
        int worker = is_fault("none, but reversed") ? WORKERS - 1 - i : i;
        workers.emplace_back(work, worker, parts[worker]);
    }
    for (std::thread &worker : workers) worker.join();

    FILE *text = fopen("sums.txt", "w"), *binary = fopen("scaled.bin", "wb");
    for (float sum : sums) fprintf(text, "%.6g\n", sum + is_fault("text"));
    values[5] += is_fault("binary");
    fwrite(values.data(), sizeof(float), N, binary);
    fclose(text);
    fclose(binary);
    printf("%d kept; node %c weighs %g; the last part ends in %d\n", count, host_nodes[3].tag,
           host_nodes[3].weight, parts[WORKERS - 1][63]);
    return cudaGetLastError() != cudaSuccess;
}
