// Data that does not fit OpenCL's limits on constant memory and on kernel parameters.
#include <cstdio>

__constant__ int c0 = 1, c1 = 2, c2 = 3, c3 = 4, c4 = 5, c5 = 6, c6 = 7, c7 = 8, c8 = 9, c9 = 10;
__constant__ short large[32000] = {11, 12};

template <class T, int N> __constant__ T weights[N] = {1};

struct Entry {
    const char *name;
    int *counter;
    float weight;
};
__device__ int counters[3] = {100, 200, 300};
__device__ Entry entries[] = {{"ab", &counters[2], -0.5f}, {"cd", counters + 1, 3}};

struct alignas(16) Options {
    bool on;
    size_t count;
    struct {
        int *values[2];
    } inner;
};
struct Empty {};

__global__ void gather(int *out, Empty, bool flag, Options options, int **rows, size_t last) {
    static const double table[1024] = {0.25, 0.5, 1 / 4.0};
    out[0] = c0 + c1 + c2 + c3 + c4 + c5 + c6 + c7 + c8 + c9;
    out[1] = large[flag] + large[31999];
    out[2] = *entries[0].counter * entries[0].weight + *entries[flag].counter;
    out[3] = entries[flag].name[1];
    out[4] = 100 * (table[flag] + table[last] + table[1023]);
    out[5] = options.on + options.count + *options.inner.values[1];
    out[6] = rows[0][1];
    out[7] = weights<float, 2>[1] + weights<short, 3>[0];
}

int main() {
    int *out, **rows, found[8];
    float second = 20;
    cudaMemcpyToSymbol((weights<float, 2>), &second, sizeof second, sizeof second);
    cudaMalloc(&out, sizeof found);
    cudaMalloc(&rows, sizeof out);
    cudaMemcpy(rows, &out, sizeof out, cudaMemcpyHostToDevice);
    gather<<<1, 1>>>(out, Empty(), true, Options{true, 1000, {{nullptr, out}}}, rows, 2);
    cudaMemcpy(found, out, sizeof found, cudaMemcpyDeviceToHost);
    for (int value : found) printf("%d\n", value);
}
