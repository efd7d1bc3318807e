// Sums an array in two passes with warp shuffles. Usage: reduction [COUNT]
#include <cstdio>
#include <cstdlib>
#include <vector>

#define THREADS 128
#define BLOCKS 32

// Lane 0 gets the sum over its warp.
__device__ float warp_sum(float value) {
    for (int distance = warpSize / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(0xffffffff, value, distance);
    }
    return value;
}

// Each block writes one element of `sums`.
__global__ void block_sums(const float *values, float *sums, int n) {
    __shared__ float by_warp[THREADS / 32];
    int lane = threadIdx.x % warpSize;
    int warp = threadIdx.x / warpSize;

    float sum = 0.0f;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS) {
        sum += values[i];
    }
    sum = warp_sum(sum);
    if (lane == 0) {
        by_warp[warp] = sum;
    }
    __syncthreads();

    if (warp == 0) {
        sum = warp_sum(lane < THREADS / 32 ? by_warp[lane] : 0.0f);
        if (lane == 0) {
            sums[blockIdx.x] = sum;
        }
    }
}

int main(int argc, char **argv) {
    const int n = argc > 1 ? atoi(argv[1]) : 100000;
    if (n < 1 || n > 1 << 30) {
        fprintf(stderr, "reduction: the count must be from 1 to 2^30\n");
        return 2;
    }
    std::vector<float> values(n);
    for (int i = 0; i < n; i++) {
        values[i] = 1.0f / (1 + i % 101);
    }

    float *device_values, *device_sums, *device_total;
    cudaMalloc(&device_values, n * sizeof(float));
    cudaMalloc(&device_sums, BLOCKS * sizeof(float));
    cudaMalloc(&device_total, sizeof(float));
    cudaMemcpy(device_values, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);

    block_sums<<<BLOCKS, THREADS>>>(device_values, device_sums, n);
    block_sums<<<1, THREADS>>>(device_sums, device_total, BLOCKS);

    float total = 0;
    cudaMemcpy(&total, device_total, sizeof total, cudaMemcpyDeviceToHost);
    cudaFree(device_values);
    cudaFree(device_sums);
    cudaFree(device_total);
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "reduction: %s\n", cudaGetErrorString(error));
        return 1;
    }
    printf("sum of %d values: %.2f\n", n, total);
    return 0;
}
