// Blocks that are larger, or have more shared memory, than some devices allow.
#include <cstdio>
#include <vector>

struct Unused {
    double weight;
    int count;
};

__global__ void number(int *out, const Unused *unused) {
    int block = blockIdx.y * gridDim.x + blockIdx.x;
    int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] = block * 10000 + thread + (unused ? unused->count : 0);
}

constexpr int THREADS = 64, FIXED = 10000, MORE = 9000;

struct Totals {
    int fixed, more;
};

__global__ void mirror(Totals *out, int blocks) {
    __shared__ int fixed[FIXED];
    __shared__ Totals totals;
    extern __shared__ int more[];
    if (blockIdx.x >= blocks)
        return;
    for (int i = threadIdx.x; i < FIXED; i += THREADS) {
        fixed[i] = i + blockIdx.x;
        if (i < MORE)
            more[i] = 2 * i;
    }
    if (threadIdx.x == 0)
        totals = {0, 0};
    __syncthreads();
    int own = fixed[FIXED - 1 - threadIdx.x];
    atomicAdd(&totals.fixed, own + __shfl_xor_sync(~0u, own, 1));
    atomicAdd(&totals.more, more[MORE - 1 - threadIdx.x]);
    __syncthreads();
    if (threadIdx.x > 0)
        return;
    out[blockIdx.x] = totals;
}

int main() {
    int *numbers;
    cudaMalloc(&numbers, 6 * 1024 * sizeof *numbers);
    for (dim3 block : {dim3(1024), dim3(32, 32), dim3(10, 10, 10), dim3(509), dim3(2, 8, 64)}) {
        int threads = block.x * block.y * block.z, wrong = 0;
        number<<<dim3(3, 2), block>>>(numbers, nullptr);
        std::vector<int> got(6 * threads);
        cudaMemcpy(got.data(), numbers, got.size() * sizeof(int), cudaMemcpyDeviceToHost);
        for (int i = 0; i < 6 * threads; i++)
            wrong += got[i] != i / threads * 10000 + i % threads;
        printf("%d threads: %s, %d wrong\n", threads, cudaGetErrorName(cudaGetLastError()), wrong);
    }

    const int blocks = 23; // more than can have their shared memory in global memory at once
    Totals got[blocks];
    cudaFuncSetAttribute(mirror, cudaFuncAttributeMaxDynamicSharedMemorySize, MORE * sizeof(int));
    mirror<<<blocks + 20, THREADS, MORE * sizeof(int)>>>((Totals *)numbers, blocks);
    cudaMemcpy(got, numbers, sizeof got, cudaMemcpyDeviceToHost);
    int wrong = 0, below = THREADS * (THREADS + 1) / 2;
    for (int i = 0; i < blocks; i++)
        wrong += got[i].fixed != 2 * (THREADS * (FIXED + i) - below) || got[i].more != 2 * (THREADS * MORE - below);
    printf("shared: %s, %d wrong\n", cudaGetErrorName(cudaGetLastError()), wrong);
    cudaFree(numbers);
}
