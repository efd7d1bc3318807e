// A thread runs nothing after a failed assertion, however deep the call, and others go on.
#include <cassert>
#include <cstdio>

__device__ int *checked(int *data, long index) {
    assert(index < 16);
    return data + index;
}

__device__ int read(int *data, long index) { return *checked(data, index) + 1; }

__global__ void reach(int *data, long far) {
    int value = read(data, threadIdx.x == 3 ? far : threadIdx.x);
    __syncthreads();
    data[threadIdx.x == 3 ? far : threadIdx.x] = value;
}

int main() {
    int *data;
    cudaMalloc(&data, 64);
    reach<<<1, 8>>>(data, 1L << 40);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
