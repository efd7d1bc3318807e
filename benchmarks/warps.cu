// Kernels that depend on warp operations, barriers and atomics. Build it with nvcc and with
// `cuda2cl nvcc`, and compare. The argument is the number of elements, as a power of two.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

const int Block = 256, Bins = 256;
const unsigned FullMask = 0xffffffffu;

__device__ float warpSum(float value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(FullMask, value, offset);
    return value;
}

__global__ void shuffleReduction(const float *in, float *out, int n) {
    __shared__ float partial[Block / 32];
    int i = blockIdx.x * Block + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float sum = warpSum(i < n ? in[i] : 0);
    if (lane == 0)
        partial[warp] = sum;
    __syncthreads();
    if (warp == 0) {
        sum = warpSum(lane < Block / 32 ? partial[lane] : 0);
        if (lane == 0)
            atomicAdd(&out[blockIdx.x % Bins], sum);
    }
}

// The same with barriers alone. It needs no portable variant.
__global__ void treeReduction(const float *in, float *out, int n) {
    __shared__ float partial[Block];
    int i = blockIdx.x * Block + threadIdx.x;
    partial[threadIdx.x] = i < n ? in[i] : 0;
    for (int half = Block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(&out[blockIdx.x % Bins], partial[0]);
}

// Shuffles in both arms of a branch, which takes the scheduler.
__global__ void meetingReduction(const float *in, float *out, int n) {
    int i = blockIdx.x * Block + threadIdx.x;
    float sum = i < n ? in[i] : 0;
    if (threadIdx.x / 32 % 2)
        sum = warpSum(sum);
    else
        sum = -warpSum(-sum);
    if (threadIdx.x % 32 == 0)
        atomicAdd(&out[i / 32 % Bins], sum);
}

__global__ void histogram(const float *in, float *out, int n) {
    __shared__ float bins[Bins];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * Block + threadIdx.x; i < n; i += gridDim.x * Block)
        atomicAdd(&bins[i * 2654435761u >> 24], in[i]);
    __syncthreads();
    atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}

// Prints the best time of several rounds, and the sum of the output, which is the same for all.
static void measure(const char *name, void (*kernel)(const float *, float *, int), int blocks,
                    const float *in, float *out, int n) {
    const int rounds = 5, launches = 10;
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaMemset(out, 0, Bins * sizeof(float));
    kernel<<<blocks, Block>>>(in, out, n);
    float sums[Bins], best = 1e30f, time;
    cudaError_t error = cudaMemcpy(sums, out, sizeof sums, cudaMemcpyDeviceToHost);
    for (int round = 0; round < rounds; round++) {
        cudaEventRecord(start);
        for (int launch = 0; launch < launches; launch++)
            kernel<<<blocks, Block>>>(in, out, n);
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&time, start, stop);
        best = std::min(best, time);
    }
    if (error != cudaSuccess || (error = cudaGetLastError()) != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", name, cudaGetErrorString(error));
        exit(1);
    }
    double total = 0;
    for (float sum : sums)
        total += sum;
    printf("%-20s %10.1f us   sum %.0f\n", name, best * 1000 / launches, total);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
}

int main(int argc, char **argv) {
    int power = argc > 1 ? atoi(argv[1]) : 26;
    if (power < 12 || power > 28) {
        fprintf(stderr, "usage: %s [POWER], from 12 to 28\n", argv[0]);
        return 2;
    }
    int n = 1 << power;
    std::vector<float> values(n);
    for (int i = 0; i < n; i++)
        values[i] = i % 3;
    float *in, *out;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, Bins * sizeof(float));
    cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("%s, 2^%d floats\n", device.name, power);
    measure("shuffle reduction", shuffleReduction, n / Block, in, out, n);
    measure("tree reduction", treeReduction, n / Block, in, out, n);
    measure("meeting reduction", meetingReduction, n / Block, in, out, n);
    measure("histogram", histogram, n / Block / 16, in, out, n);
    cudaFree(in);
    cudaFree(out);
}
