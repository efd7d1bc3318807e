// A launch that looks like an earlier one still gets its own values, sizes and memory.
#include <cstdio>

const int THREADS = 32, ROUNDS = 60;

__device__ float bias = 1;

__global__ void step(float *to, const float *from, float add) {
    extern __shared__ float staged[];
    staged[threadIdx.x] = from[threadIdx.x];
    __syncthreads();
    to[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x] + add + bias;
}

static void check(const char *name, const float *values, float expected) {
    float host[THREADS];
    bool is_right = !cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
    for (float value : host)
        is_right &= value == expected;
    printf("%s: %s\n", name, is_right && !cudaGetLastError() ? "right" : "wrong");
}

static void rotate(const char *name, int count) {
    const size_t size = THREADS * sizeof(float);
    float *buffers[8], expected = 0;
    for (int i = 0; i < count; i++) {
        cudaMalloc(&buffers[i], size);
        cudaMemset(buffers[i], 0, size);
    }
    for (int round = 0; round < ROUNDS; round++) {
        step<<<1, THREADS, size>>>(buffers[(round + 1) % count], buffers[round % count], round);
        expected += round + 1;
    }
    check(name, buffers[ROUNDS % count], expected);
    for (int i = 0; i < count; i++)
        cudaFree(buffers[i]);
}

// The arguments stay the same while the variable's memory goes and comes back.
__global__ void count_up() { bias++; }

static void count_from_start(const char *name) {
    float result = 0;
    for (int round = 0; round < ROUNDS; round++)
        count_up<<<1, 1>>>();
    cudaMemcpyFromSymbol(&result, bias, sizeof result);
    printf("%s: %s\n", name, result == 1 + ROUNDS ? "right" : "wrong");
}

int main() {
    rotate("two buffers", 2);
    rotate("three buffers", 3);
    rotate("eight buffers", 8);
    rotate("one buffer", 1);
    count_from_start("a variable");
    cudaDeviceReset();
    rotate("two buffers after a reset", 2);
    count_from_start("a variable after a reset");
}
