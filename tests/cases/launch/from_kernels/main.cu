// Launches from kernels: nesting, tail launches, streams, and what else a kernel may call.
#include <cstdio>

struct Step {
    char scale;
    float shift;
    int *data;
};

// The host never names this.
template <class T> __global__ void apply(char first, Step step, T extra) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = step.data[first + threadIdx.x];
    __syncthreads();
    step.data[first + threadIdx.x] =
        staged[blockDim.x - 1 - threadIdx.x] * step.scale + step.shift + extra;
}

__global__ void add(int *to, const int *a, const int *b) { *to = *a + *b; }

// A tail launch sees what all descendants of its parent have done.
__global__ void sum(int *data, int count) {
    if (count == 1)
        return;
    sum<<<1, 1, 0, cudaStreamFireAndForget>>>(data, count / 2);
    add<<<1, 1, 0, cudaStreamTailLaunch>>>(data, data, data + count / 2);
    sum<<<1, 1, 0, cudaStreamFireAndForget>>>(data + count / 2, count - count / 2);
}

__global__ void count_down(int *rounds, int left) {
    ++*rounds;
    if (left)
        count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(rounds, left - 1);
}

__global__ void release(int *heap, int *out) {
    *out = heap[1];
    cudaFree(heap);
}

__device__ void start(int *data) {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    apply<<<1, 4, 4 * sizeof(int), stream>>>(threadIdx.x * 4, Step{2, 1, data}, 10L);
    apply<short><<<1, dim3(4), 16, stream>>>(threadIdx.x * 4, {3, 0, data}, 0);
    cudaStreamDestroy(stream);
}

__global__ void parent(int *data) {
    for (int i = 0; i < 4; i++)
        data[threadIdx.x * 4 + i] = threadIdx.x * 4 + i;
    start(data);
    if (threadIdx.x > 0)
        return;
    add<<<1, 2000>>>(data, data, data);
    cudaError_t error = cudaGetLastError();
    printf("%s: %s; then %d\n", cudaGetErrorName(error), cudaGetErrorString(error),
           cudaGetLastError());
    int *heap;
    cudaMalloc(&heap, 2 * sizeof(int));
    cudaMemsetAsync(heap, 1, 2 * sizeof(int));
    release<<<1, 1>>>(heap, data + 8);
    cudaMemcpyAsync(data + 9, data + 8, sizeof(int), cudaMemcpyDeviceToDevice);
}

int main() {
    int *data, got[10];
    cudaMalloc(&data, sizeof got);
    parent<<<1, 2>>>(data);
    cudaMemcpy(got, data, sizeof got, cudaMemcpyDeviceToHost);
    for (int value : got)
        printf("%d ", value);
    sum<<<1, 1>>>(data, 7);
    count_down<<<1, 1>>>(data + 7, 99);
    cudaMemcpy(got, data, sizeof got, cudaMemcpyDeviceToHost);
    printf("\n%d %d %s\n", got[0], got[7], cudaGetErrorName(cudaGetLastError()));
}
